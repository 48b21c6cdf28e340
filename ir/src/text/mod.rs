//! Readers and writers of assembly, `.stir` and disassembly listings.

use crate::{Listing, Program, ReadError, no_includes, read};

/// Reads assembly or `.stir` that includes no files.
pub fn listing(text: &str) -> Result<Listing, ReadError> {
    Ok(read(text.as_bytes(), "input", &mut no_includes)?.listing)
}

/// Reads and resolves assembly or `.stir`, for tests and examples.
///
/// # Panics
/// If the text cannot be read.
#[track_caller]
pub fn program(text: &str) -> Program {
    match listing(text) {
        Ok(listing) => Program::new(listing),
        Err(error) => panic!("{error}"),
    }
}

/// Prints a listing as assembly for `llvm-mc`.
pub fn to_assembly(_listing: &Listing) -> String {
    String::new()
}

/// Prints a listing as `.stir`.
pub fn to_stir(_listing: &Listing) -> String {
    String::new()
}
