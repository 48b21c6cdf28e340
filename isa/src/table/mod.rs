//! The instruction table, and what reads and writes instructions by it.

mod bind;
mod constant;
mod decode;
mod hash;
mod info;
mod modifier;
pub mod names;
mod opcode;
mod print;

pub use bind::{BindError, bind};
pub use decode::{Decoded, decode};
pub use info::{Flow, Format, Info, Kinds, ModifierParam, Param, Signature, Value, matrix_len};
pub use modifier::{Argument, Modifier};
pub use opcode::{Opcode, op};
pub use print::Assembly;

/// What the build script makes of `data/`.
#[allow(clippy::identity_op)]
mod generated {
    use super::decode::{Form, Piece};
    use super::*;
    use crate::{Class, Reg, Slot, Traits, Usage};

    include!(concat!(env!("OUT_DIR"), "/table.rs"));
}
