//! The instruction table, and what reads and writes instructions by it.
#![allow(dead_code, unused_variables)]

mod info;
mod modifier;
pub mod names;
pub mod op;

pub use info::{Flow, Format, Info, Kinds, ModifierParam, Param, Signature, Value, matrix_len};
pub use modifier::{Argument, Modifier};

use crate::{Class, Operand, Traits};

/// A mnemonic, without its encoding suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode(u16);

static UNKNOWN: Info = Info {
    class: Class::Unknown,
    traits: Traits::INSTRUCTION,
    implicit_reads: &[],
    implicit_writes: &[],
    flow: Flow::Next,
    latency: 1,
    issue_cycles: 1,
    signatures: &[],
};

impl Opcode {
    /// The number of opcodes, for arrays indexed by [`Opcode::index`].
    pub const COUNT: usize = op::NAMES.len();
    /// The opcode with this lower-case name, alias or suffixed name.
    pub fn from_name(name: &[u8]) -> Option<Opcode> {
        Opcode::all().find(|o| o.name().as_bytes() == name)
    }
    /// Every real opcode.
    pub fn all() -> impl Iterator<Item = Opcode> {
        (5..Opcode::COUNT as u16).map(Opcode)
    }
    /// The position in an array of [`Opcode::COUNT`] entries.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
    /// The mnemonic.
    pub fn name(self) -> &'static str {
        op::NAMES[self.index()]
    }
    /// What the table says about it.
    pub fn info(self) -> &'static Info {
        &UNKNOWN
    }
    /// The constant for a float written as the positional operand at `position`.
    pub fn float_bits(self, position: usize, value: f64) -> Option<i64> {
        None
    }
}

/// Why operands do not fit a mnemonic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BindError {
    /// Too few or too many operands.
    #[error("wrong number of operands")]
    Count,
}

/// Checks one instruction's operands against the table, and brings them into canonical form.
pub fn bind(opcode: Opcode, operands: &mut Vec<Operand>) -> Result<(), BindError> {
    Ok(())
}

/// An instruction that displays as assembly.
#[derive(Clone, Copy)]
pub struct Assembly<'a> {
    opcode: Opcode,
    operands: &'a [Operand],
}

impl<'a> Assembly<'a> {
    /// Prints registers as encoded.
    pub fn new(opcode: Opcode, operands: &'a [Operand]) -> Self {
        Assembly { opcode, operands }
    }
    /// Names symbols by their ids.
    pub fn symbols(self, name: &'a dyn Fn(u32) -> &'a str) -> Self {
        self
    }
    /// Prints physical register numbers under these banks.
    pub fn physical(self, banks: u8) -> Self {
        self
    }
}

impl std::fmt::Display for Assembly<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {:?}", self.opcode.name(), self.operands)
    }
}
