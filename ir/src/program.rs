//! Functions with their control flow, physical registers and modes resolved.

use std::ops::Range;

use petgraph::graph::{DiGraph, NodeIndex};
use waveproof_isa::model::{Kind, Roles};
use waveproof_isa::{Opcode, Reg, Traits};

use crate::{Listing, StatementId};

/// A position in [`Function::insts`].
pub type InstId = u32;
/// A node of a function's control-flow graph.
pub type BlockId = NodeIndex<u32>;
/// A control-flow graph. Node 0 is the entry, and nodes are numbered in reverse post-order.
pub type Cfg = DiGraph<Block, Edge, u32>;

/// A listing, resolved. Build one with [`Program::new`].
#[derive(Clone, Debug)]
pub struct Program {
    /// What was read.
    pub listing: Listing,
    /// One for each place where a wave or a call can enter, in layout order.
    pub functions: Vec<Function>,
}

/// All the code that can run from one entry point.
///
/// A local subroutine is copied in at each call, so that analyses need no notion of a call stack.
/// Several instructions, in one function or in several, may therefore share a statement.
#[derive(Clone, Debug)]
pub struct Function {
    /// The entry's symbol, or empty for code that has none.
    pub name: String,
    /// How it is entered.
    pub kind: FunctionKind,
    /// The instructions, block after block in the order of the graph's nodes.
    pub insts: Vec<Inst>,
    /// The accesses of all instructions.
    pub accesses: Vec<Access>,
    /// The blocks, each reachable from the entry. One with no successor ends the function.
    pub cfg: Cfg,
    /// The union of its instructions' traits.
    pub traits: Traits,
    /// What was not understood. A function with doubts is never proved.
    pub doubts: Vec<Doubt>,
}

/// How a function is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// At launch, with nothing pending (ABI-1).
    Kernel,
    /// By a call (ABI-2). Its first block holds only an instruction of class `Entry`, which shares
    /// the first statement, and no edge leads back to that block.
    Callable,
}

/// A run of instructions entered only at its start. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its range in [`Function::insts`].
    pub insts: Range<InstId>,
    /// Whether it belongs to a copy of a local subroutine.
    pub in_subroutine: bool,
}

/// How control passes from the last instruction of one block to the next block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// To the next statement; after a conditional branch, when it is not taken.
    FallThrough,
    /// A branch taken, a jump, or one of a `.stir` block's successors.
    Taken,
    /// Into a local subroutine.
    Call,
    /// Back from it.
    Return,
}

/// An instruction, with all that the hazard rules need to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inst {
    /// For matching against the model's patterns.
    pub traits: Traits,
    /// Its statement, which has its operands and its place in the input.
    pub statement: StatementId,
    /// Where its accesses start; see [`Function::accesses_of`].
    pub first_access: u32,
    /// The mnemonic.
    pub opcode: Opcode,
    /// The low 16 bits of the constant of a wait, `s_clause` or `s_delay_alu`; otherwise 0.
    pub immediate: u16,
    /// The union of its accesses' roles.
    pub roles: Roles,
    /// For [`waveproof_isa::Model::behaviour`].
    pub kind: Kind,
    /// How many accesses it has.
    pub access_count: u8,
    /// The bank fields in force, as `s_set_vgpr_msb` encodes them.
    pub banks: u8,
}

/// A range of physical registers that an instruction touches, by an operand or implicitly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The first register.
    pub first: Reg,
    /// How many. The range never passes the end of its register file.
    pub len: u16,
    /// How they are touched.
    pub roles: Roles,
}

/// Something that stands in the way of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    /// Where.
    pub statement: StatementId,
    /// What.
    pub kind: DoubtKind,
}

/// Why a statement is not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum DoubtKind {
    /// Not in the instruction table, or data on a reachable path.
    #[error("unknown instruction")]
    UnknownInstruction,
    /// A jump whose target cannot be worked out.
    #[error("the target of this jump is not known")]
    UnresolvedJump,
    /// A local subroutine that calls itself, or copies of subroutines past the limit.
    #[error("this local subroutine is recursive or nested too deeply to follow")]
    UnfollowedCall,
    /// DEP_MODE 1 or 3, or a value that is not a constant (SM-1).
    #[error("this sets a scheduling mode that is not known to be 0 or 2 (SM-1)")]
    UnknownSchedulingMode,
    /// A VGPR whose bank field was last written with an unknown value (MSB-6).
    #[error("the register bank is not known after `s_setreg_b32` to MODE (MSB-6)")]
    UnknownBank,
}

impl Access {
    /// The registers, as indices.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.first.index()..self.first.index() + usize::from(self.len)
    }

    /// The first register that both touch.
    #[inline]
    pub fn overlap(self, other: Access) -> Option<Reg> {
        let first = self.first.max(other.first);
        (first.index() < self.range().end.min(other.range().end)).then_some(first)
    }
}

impl Block {
    /// Its instructions, as indices.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.insts.start as usize..self.insts.end as usize
    }
}

impl Function {
    /// The registers that `inst` touches.
    #[inline]
    pub fn accesses_of(&self, inst: &Inst) -> &[Access] {
        &self.accesses[inst.first_access as usize..][..usize::from(inst.access_count)]
    }

    /// The block that holds `inst`.
    pub fn block_of(&self, inst: InstId) -> BlockId {
        BlockId::new(self.cfg.raw_nodes().partition_point(|node| node.weight.insts.end <= inst))
    }

    /// Whether any of it may run in expert scheduling mode.
    pub fn enters_expert_mode(&self) -> bool {
        self.insts.iter().any(|inst| inst.kind.context.is_expert())
    }
}
