//! Mnemonics.

use std::fmt;

use super::generated::{
    INFO_INDEX, INFOS, NAME_SLOTS, NAME_TEXT, OPCODES, PSEUDO_OPCODES, SPELLINGS,
};
use super::{Info, hash};

/// A mnemonic, without its encoding suffix. Each half of a VOPD pair has its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode(pub(super) u16);

/// A constant for every opcode.
///
/// `UNKNOWN`, `END`, `SUCCESSORS`, `FENCE` and `ENTRY` stand for no instruction: readers and the
/// resolver put them in a listing, and no name or encoding gives them.
pub mod op {
    use super::Opcode;

    include!(concat!(env!("OUT_DIR"), "/op.rs"));
}

impl Opcode {
    /// The length of an array indexed by opcode.
    pub const COUNT: usize = OPCODES as usize;

    /// The opcode with this lower-case name or alias, with or without an encoding suffix.
    #[inline]
    pub fn from_name(name: &[u8]) -> Option<Opcode> {
        let name = name.strip_suffix(b"_dpp").unwrap_or(name);
        let name = name.strip_suffix(b"_e32").or(name.strip_suffix(b"_e64")).unwrap_or(name);
        hash::probe(name)
            .map(|slot| usize::from(NAME_SLOTS[slot]))
            .take_while(|&entry| entry != 0)
            .find(|&entry| NAME_TEXT.as_bytes()[spelling(entry)] == *name)
            .map(|entry| Opcode(SPELLINGS[entry].2))
    }

    /// Every opcode that stands for an instruction, in the order of their names.
    pub fn all() -> impl ExactSizeIterator<Item = Opcode> + Clone {
        (PSEUDO_OPCODES..OPCODES).map(Opcode)
    }

    /// The position in an array of [`Opcode::COUNT`] entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The mnemonic as LLVM prints it, less any suffix.
    pub fn name(self) -> &'static str {
        &NAME_TEXT[spelling(self.index())]
    }

    /// What the table says about it.
    #[inline]
    pub fn info(self) -> &'static Info {
        &INFOS[usize::from(INFO_INDEX[self.index()])]
    }
}

#[inline]
fn spelling(entry: usize) -> std::ops::Range<usize> {
    let (start, len, _) = SPELLINGS[entry];
    usize::from(start)..usize::from(start + len)
}

impl fmt::Debug for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
