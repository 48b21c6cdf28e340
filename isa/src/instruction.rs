//! One instruction as a reader or the decoder gives it, before banks and modes are resolved.

use smallvec::SmallVec;

use crate::{Modifier, Opcode, Reg};

/// An instruction that owns its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    /// The mnemonic, or the first half of a VOPD pair.
    pub opcode: Opcode,
    /// Positional operands in assembly order, then modifiers.
    pub operands: SmallVec<[Operand; 6]>,
}

/// An operand. Registers that the syntax leaves out are in [`crate::Info`], not here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A register or a tuple.
    Reg(RegOperand),
    /// A constant. Floats hold their bits at the operand's width. `hwreg(..)`, `sendmsg(..)` and
    /// wait fields hold their packed immediate.
    Constant(i64),
    /// A source such as `src_shared_base`, by its 8-bit source encoding.
    Special(u8),
    /// `off`.
    Off,
    /// A label or an external symbol, by its index in the listing's symbols.
    Symbol {
        /// Which symbol.
        id: u32,
        /// How its address is turned into a value.
        relocation: Relocation,
        /// What is added to the value.
        addend: i64,
    },
    /// A modifier that differs from its default, such as `offset:16`, or `neg` as a source mask.
    Modifier(Modifier, i64),
    /// `::`. The operands that follow belong to this second half of a VOPD pair.
    Dual(Opcode),
}

impl Operand {
    /// The register, if this is a VGPR or a tuple of them.
    #[inline]
    pub fn as_vgpr(&self) -> Option<RegOperand> {
        match *self {
            Operand::Reg(register) if register.first.is_vgpr() => Some(register),
            _ => None,
        }
    }
}

/// How a symbol's address becomes an operand's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relocation {
    /// A branch target, or `label - after_get_pc`, or `label` added to `s_get_pc_i64`'s result.
    Relative,
    /// The upper half of a relative value, as in `@rel32@hi`.
    RelativeHigh,
    /// `@abs64` or `@abs32@lo`.
    Absolute,
    /// `@abs32@hi`.
    AbsoluteHigh,
    /// Any other, such as `@gotpcrel`: the value is not the symbol's address.
    Indirect,
}

/// A register operand and how its instruction uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegOperand {
    /// The first register as encoded, without its bank. Only `.stir` has VGPRs above 255.
    pub first: Reg,
    /// The number of 32-bit registers.
    pub len: u8,
    /// Which part of the register is meant.
    pub part: Part,
    /// How the instruction uses it.
    pub usage: Usage,
    /// The `s_set_vgpr_msb` field that supplies a VGPR's bank.
    pub slot: Option<Slot>,
}

/// The part of a register that an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// All 32 bits.
    Whole,
    /// `.l`.
    Low,
    /// `.h`.
    High,
}

/// How an instruction uses a register operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// Read.
    Read,
    /// Written, perhaps only in part (a half, a lane, a `d16` load).
    Write,
    /// Read and written: `v_fmac`, swaps, `s_addk`, the data of a buffer atomic that returns.
    ReadWrite,
    /// Read as matrix A, matrix B or the sparse index.
    MatrixInput,
    /// Read as matrix C.
    Accumulator,
}

/// A field of `s_set_vgpr_msb`. Its bits start at twice its discriminant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The first source.
    Src0,
    /// The second source.
    Src1,
    /// The third source.
    Src2,
    /// The result.
    Dst,
}

impl Slot {
    /// This field of `banks`, the low byte of an `s_set_vgpr_msb` immediate.
    pub const fn bank(self, banks: u8) -> u8 {
        (banks >> (2 * self as u8)) & 3
    }
}

impl RegOperand {
    /// A register whose usage and slot are still to be set by [`crate::bind`].
    pub const fn new(first: Reg, len: u8, part: Part) -> RegOperand {
        RegOperand { first, len, part, usage: Usage::Read, slot: None }
    }

    /// The first physical register when `banks` is in force (MSB-2).
    pub fn physical(self, banks: u8) -> Reg {
        match self.slot {
            Some(slot) if self.first.0 < 256 => {
                Reg(self.first.0 + 256 * u16::from(slot.bank(banks)))
            }
            _ => self.first,
        }
    }
}
