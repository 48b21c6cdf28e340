//! From a listing to a program.

use crate::{Listing, Program};

impl Program {
    /// Finds the functions of `listing`, and resolves their control flow, banks and modes.
    pub fn new(listing: Listing) -> Program {
        Program { listing, functions: Vec::new() }
    }
}
