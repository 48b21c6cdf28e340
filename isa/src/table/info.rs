//! What the table says about a mnemonic.

use bitflags::bitflags;

use crate::{Class, Modifier, Reg, Slot, Traits, Usage};

/// The facts that hold for every instruction with one mnemonic.
#[derive(Debug)]
pub struct Info {
    /// The class before operands refine it.
    pub class: Class,
    /// The traits known from the mnemonic.
    pub traits: Traits,
    /// Registers read although the syntax leaves them out. The EXEC read of every vector
    /// instruction is not listed.
    pub implicit_reads: &'static [Reg],
    /// Registers written although the syntax leaves them out.
    pub implicit_writes: &'static [Reg],
    /// Whether the result keeps part of its register's old value although it counts as a
    /// [`Usage::Write`]: a `d16` load, `v_writelane_b32`, a conversion into one byte. A write of
    /// a half, and DPP, do so too.
    pub merges: bool,
    /// Where control goes afterwards.
    pub flow: Flow,
    /// Cycles until the result is ready, as LLVM's scheduler estimates it.
    pub latency: u16,
    /// Cycles for which it keeps its pipe busy, by the same estimate.
    pub issue_cycles: u8,
    /// The operand lists that it takes, plainest first.
    pub signatures: &'static [&'static Signature],
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flow {
    /// To the next instruction.
    Next,
    /// `s_branch`.
    Jump,
    /// `s_cbranch_*`: to the target or to the next instruction.
    Branch,
    /// `s_call_i64`.
    Call,
    /// `s_swap_pc_i64`.
    SwapPc,
    /// `s_set_pc_i64`.
    SetPc,
    /// `s_add_pc_i64`: by a number of bytes from the next instruction.
    AddPc,
    /// Nowhere: the wave ends.
    End,
    /// Somewhere that the model does not follow, as after `s_rfe_i64` or `s_code_end`.
    Unsupported,
}

/// One operand list of a mnemonic.
#[derive(Debug)]
pub struct Signature {
    /// The encoding that takes this list.
    pub format: Format,
    /// The positional operands, in assembly order.
    pub params: &'static [Param],
    /// The named modifiers, in assembly order.
    pub modifiers: &'static [ModifierParam],
    /// A bit for each of them, by its discriminant, to rule a signature out quickly.
    pub(super) modifier_set: u64,
}

/// A family of encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Anything that is not VALU.
    Plain,
    /// An atomic that returns. `th` must have its lowest bit set.
    AtomicReturn,
    /// An atomic that does not return. `th` must have its lowest bit clear.
    Atomic,
    /// VOP1, VOP2 or VOPC.
    Vop32,
    /// VOP3 or VOP3P.
    Vop64,
    /// Either of those with DPP or DPP8.
    Dpp,
    /// The first half of a VOPD pair.
    DualX,
    /// The second half of a VOPD pair.
    DualY,
    /// The first half of a VOPD3 pair.
    Dual3X,
    /// The second half of a VOPD3 pair.
    Dual3Y,
}

/// A positional operand of a signature.
#[derive(Clone, Copy, Debug)]
pub struct Param {
    /// What may stand here.
    pub kinds: Kinds,
    /// The number of 32-bit registers. VGPR tuples start on an even register, SGPR pairs too,
    /// and longer SGPR tuples on a multiple of four.
    pub len: u8,
    /// How a constant is understood.
    pub value: Value,
    /// How a register is used.
    pub usage: Usage,
    /// The field that supplies a VGPR's bank.
    pub slot: Option<Slot>,
    /// The bit of `op_sel` that chooses a VGPR's half, if one does.
    pub(super) half_mask: u8,
}

bitflags! {
    /// What may stand as a positional operand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Kinds: u16 {
        /// A VGPR.
        const VGPR = 1 << 0;
        /// A scalar register, or `null`.
        const SGPR = 1 << 1;
        /// An inline constant (-16 to 64, and a few floats) or a special source.
        const INLINE = 1 << 2;
        /// Any constant or symbol, in a literal after the instruction.
        const LITERAL = 1 << 3;
        /// A constant or symbol in a field of its own.
        const IMMEDIATE = 1 << 4;
        /// `off`.
        const OFF = 1 << 5;
        /// `vcc_lo`, which this encoding implies.
        const VCC = 1 << 6;
        /// The text may leave it out.
        const OPTIONAL = 1 << 7;
        /// A VGPR here names 16 bits, `.l` unless it says `.h`.
        const HALF = 1 << 8;
        /// It takes `-x`.
        const NEG = 1 << 9;
        /// It takes `|x|`.
        const ABS = 1 << 10;
        /// `m0`, which this encoding implies.
        const M0 = 1 << 11;
        /// An f8f6f4 matrix: `len` is for 8-bit formats, and [`matrix_len`] gives the others.
        const FORMATTED = 1 << 12;
        /// A 32-bit literal is sign-extended to 64 bits.
        const SIGNED = 1 << 13;
    }
}

/// The registers that an f8f6f4 matrix takes in a format of `matrix_a_fmt` or `matrix_b_fmt`.
pub const fn matrix_len(format: i64) -> u8 {
    match format {
        2 | 3 => 12,
        4 => 8,
        _ => 16,
    }
}

/// How a constant operand is understood.
///
/// Constants of up to 32 bits are held sign-extended, except those marked unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A 16-bit integer. A float written for it stands for its f32 bits.
    I16,
    /// An f16.
    F16,
    /// A bf16.
    Bf16,
    /// A 32-bit integer, an f32, or a pair of 16-bit integers.
    B32,
    /// A pair of f16.
    PackedF16,
    /// A pair of bf16.
    PackedBf16,
    /// A 64-bit integer.
    I64,
    /// An f64. A 32-bit literal gives its upper half.
    F64,
    /// A signed 16-bit immediate.
    Signed16,
    /// An unsigned 16-bit immediate.
    Unsigned16,
    /// The signed 24-bit byte offset of a scalar load.
    Offset24,
    /// A branch target: a symbol, or a signed number of words from the next instruction.
    Target,
    /// `hwreg(..)`, unsigned.
    Hwreg,
    /// `sendmsg(..)`, unsigned.
    Message,
    /// The fields of `s_wait_alu`, unsigned.
    WaitAlu,
    /// The fields of `s_delay_alu`, unsigned.
    DelayAlu,
}

/// A named modifier of a signature.
#[derive(Clone, Copy, Debug)]
pub struct ModifierParam {
    /// Which modifier.
    pub modifier: Modifier,
    /// The width of its field. For a list such as `op_sel:[..]`, the number of elements.
    pub bits: u8,
    /// Its value when left out, or `None` if it must be given.
    pub default: Option<u8>,
}
