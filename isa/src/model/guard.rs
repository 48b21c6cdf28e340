//! What a hold protects, from whom, and what cures a conflict.

use bitflags::bitflags;
use strum::{EnumCount, VariantArray};

use crate::{
    AluField, Class, Counter, HazardKind, Instruction, Operand, Part, Pattern, Reg, RegOperand,
    Rule, Traits, Usage, op, with_immediate,
};

bitflags! {
    /// The ways in which an instruction touches a range of registers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Roles: u16 {
        /// Reads VGPRs.
        const VGPR_READ = 1 << 0;
        /// Writes VGPRs.
        const VGPR_WRITE = 1 << 1;
        /// Reads scalar registers or SCC.
        const SGPR_READ = 1 << 2;
        /// Writes scalar registers or SCC, but not EXEC.
        const SGPR_WRITE = 1 << 3;
        /// The EXEC that a VMEM instruction would read again if replayed.
        const EXEC_READ = 1 << 4;
        /// Writes EXEC.
        const EXEC_WRITE = 1 << 5;
        /// Beside `VGPR_READ`: matrix A, matrix B or the sparse index.
        const MATRIX_INPUT = 1 << 6;
        /// Beside `VGPR_READ`: matrix C.
        const ACCUMULATOR = 1 << 7;
        /// Beside `SGPR_WRITE`: `s102` or `s103` is among them.
        const SCRATCH_BASE = 1 << 8;
        /// Beside a write: it overlaps one of the instruction's own sources.
        const OVER_OWN_SOURCE = 1 << 9;
        /// Every VGPR, on which code outside the function may have left work. Never a victim's.
        const LEFT_VGPRS = 1 << 10;
        /// Every SGPR, likewise.
        const LEFT_SGPRS = 1 << 11;

        /// Any read that an operand makes.
        const READ = Self::VGPR_READ.bits() | Self::SGPR_READ.bits();
        /// Any write but to EXEC.
        const WRITE = Self::VGPR_WRITE.bits() | Self::SGPR_WRITE.bits();
    }
}

/// Names a [`Guard`]. There are at most 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, VariantArray)]
pub enum GuardId {
    /// The result of a VALU in expert mode.
    ValuResult,
    /// Its sources.
    ValuSource,
    /// A VALU in normal mode, which only a mode switch can expose.
    InterlockedValu,
    /// The VGPR sources of a memory instruction in expert mode.
    MemorySource,
    /// The same in normal mode, which only a mode switch can expose.
    InterlockedSource,
    /// The result of a VMEM load.
    LoadResult,
    /// The result of an LDS instruction.
    LdsResult,
    /// The result of a flat load that memory serves.
    FlatMemoryResult,
    /// The result of a flat load that LDS serves.
    FlatLdsResult,
    /// The result of a scalar load or message.
    ScalarResult,
    /// SCC from `s_barrier_signal_isfirst`.
    BarrierResult,
    /// The sources of a VMEM instruction that may be replayed.
    VmemReplay,
    /// The same, against flat loads.
    ReplayGroup,
    /// A flat load's own source, against the rest of its group.
    FlatOverSource,
    /// A VMEM instruction whose replay would repeat a later atomic.
    BeforeAtomic,
    /// The sources of a scalar load that may be replayed.
    SmemReplay,
    /// Matrix D, against other matrix instructions.
    MatrixChain,
    /// Matrix D, against other VALU.
    MatrixResult,
    /// Matrices A and B, and the sparse index.
    MatrixInput,
    /// Matrix C.
    Accumulator,
    /// The result of the f32 WMMA.
    F32MatrixChain,
    /// The result of a transcendental.
    TransResult,
    /// Its sources.
    TransSource,
    /// EXEC after `v_cmpx`.
    VectorExecWrite,
    /// The slot after `v_perm_pk16_*`.
    AfterPerm,
    /// Any work, against a status read.
    BeforeStatusRead,
    /// `s102` and `s103`, against a read of the scratch base.
    ScratchBase,
    /// Any work, against the asynchronous barrier arrive.
    BeforeArrive,
    /// The slot after that arrive.
    AfterArrive,
    /// VALU, against a MODE write.
    BeforeModeWrite,
    /// The slot after a MODE write.
    AfterModeWrite,
    /// A tensor instruction, against the next.
    AfterTensor,
    /// The slot after `s_setprio` or `s_sethalt`.
    AfterStateWrite,
    /// A scratch store, against freeing the VGPRs.
    ScratchStore,
    /// VGPRs that have been freed.
    FreedVgprs,
}

/// Says which of a producer's registers are held, and which later instructions conflict.
#[derive(Clone, Debug)]
pub struct Guard {
    /// Its name.
    pub id: GuardId,
    /// What its findings are filed under.
    pub counter: Counter,
    /// The producer's accesses with one of these roles are held, and with no such access there is
    /// no hold. When empty, [`crate::Reg::WAVE`] is held.
    pub subject: Roles,
    /// Who must not touch them. The first that matches names the rule.
    pub conflicts: Vec<Conflict>,
    /// What to insert before a victim.
    pub cure: Cure,
}

impl Guard {
    /// Whether code whose traits add up to `traits` can have a victim. If not, holds of this guard
    /// need no tracking there.
    pub fn matters_among(&self, traits: Traits) -> bool {
        self.conflicts.iter().any(|conflict| traits.intersects(conflict.victims.any))
    }
}

/// One way to conflict with a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The rule broken; see also [`Conflict::rule_for`].
    pub rule: Rule,
    /// How the accesses cross.
    pub kind: HazardKind,
    /// The instructions that can be victims.
    pub victims: Pattern,
    /// What a victim must do to the held registers.
    pub touch: Touch,
}

impl Conflict {
    /// The rule to cite when the producer is of `class`.
    pub fn rule_for(&self, producer: Class) -> Rule {
        match producer {
            Class::Entry => Rule::Abi2,
            Class::Call => Rule::Sm8,
            _ => self.rule,
        }
    }
}

/// What makes an instruction that matches a conflict's pattern a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// An access with one of these roles that overlaps a held register.
    Operand(Roles),
    /// Nothing more: it conflicts with any hold of the guard.
    Anything,
}

/// What ends a hold in time for its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cure {
    /// A wait on the guard's counter.
    Wait,
    /// As many of these as it takes for the hold to expire.
    Fill(Filler),
    /// Nothing.
    Impossible,
}

/// An instruction inserted only to end a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filler {
    /// `v_nop`.
    VectorNop,
    /// A real VALU that changes nothing: `v_cmp_eq_u32_e64 null, 0, 0`.
    VectorWork,
    /// `s_nop 0`.
    ScalarNop,
    /// `s_wait_alu depctr_vm_vsrc(0)`.
    AwaitSources,
    /// `s_wait_alu depctr_sa_sdst(0) depctr_va_sdst(0)`.
    AwaitSgprs,
    /// `s_wait_alu 0`.
    AwaitAlu,
    /// `s_wait_idle`.
    AwaitIdle,
    /// `s_wait_tensorcnt 10`.
    AwaitTensorRoom,
}

impl Filler {
    /// The instruction to insert.
    pub fn instruction(self) -> Instruction {
        let alu = |fields: &[AluField]| {
            with_immediate(
                op::S_WAIT_ALU,
                fields.iter().fold(AluField::NO_WAIT, |immediate, field| field.set(immediate, 0)),
            )
        };
        let bare = |opcode| Instruction { opcode, operands: Default::default() };
        match self {
            Filler::VectorNop => bare(op::V_NOP),
            Filler::VectorWork => {
                let null = RegOperand {
                    first: Reg::NULL,
                    len: 1,
                    part: Part::Whole,
                    usage: Usage::Write,
                    slot: None,
                };
                let operands = [Operand::Reg(null), Operand::Constant(0), Operand::Constant(0)];
                Instruction { opcode: op::V_CMP_EQ_U32, operands: operands.into_iter().collect() }
            }
            Filler::ScalarNop => with_immediate(op::S_NOP, 0),
            Filler::AwaitSources => alu(&[AluField::VmVsrc]),
            Filler::AwaitSgprs => alu(&[AluField::SaSdst, AluField::VaSdst]),
            Filler::AwaitAlu => with_immediate(op::S_WAIT_ALU, 0),
            Filler::AwaitIdle => bare(op::S_WAIT_IDLE),
            Filler::AwaitTensorRoom => with_immediate(op::S_WAIT_TENSORCNT, 10),
        }
    }
}
