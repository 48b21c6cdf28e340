//! The hazard rules: for each guard, who conflicts with it.

use super::{Conflict, Cure, Filler, Guard, GuardId, Roles, Touch};
use crate::HazardKind::{self, Raw, War, Waw};
use crate::{Assumption, Assumptions, Counter, Pattern, Rule, Traits};

const ANYONE: Pattern = Pattern::any(Traits::INSTRUCTION);
const MEMORY: Pattern = Pattern::any(Traits::MEMORY);
const VALU: Pattern = Pattern::any(Traits::VALU);
const MATRIX: Pattern = Pattern::any(Traits::MATRIX);
const PLAIN_VALU: Pattern = VALU.except(Traits::MATRIX);
const VMEM_SOURCES: Roles = Roles::READ.union(Roles::EXEC_READ);

/// Builds the guard `id` under `assumptions`.
pub(super) fn guard(id: GuardId, assumptions: Assumptions) -> Guard {
    use GuardId::*;
    let assumes = |assumption| assumptions.has(assumption);
    let unless = |assumption, traits| if assumes(assumption) { Traits::empty() } else { traits };
    let new = |counter, subject, cure| Guard { id, counter, subject, conflicts: Vec::new(), cure };
    let counted = |counter, subject| new(counter, subject, Cure::Wait);
    let coexec = |subject| new(Counter::Coexec, subject, Cure::Fill(Filler::VectorNop));
    let spaced = |subject, filler| new(Counter::Spacing, subject, Cure::Fill(filler));
    let vgpr_results = Roles::VGPR_WRITE | Roles::LEFT_VGPRS;
    let wave = Roles::empty();
    let switches = unless(Assumption::Sm9, Traits::SWITCHES_SCHEDULING);
    let expert = |guard: Guard, kind| {
        guard.bars(Rule::Sm9, kind, switches).bars(Rule::Sm8, kind, Traits::CALL).bars(
            Rule::Abi4,
            kind,
            Traits::RETURN,
        )
    };
    let replayed = |guard: Guard| {
        let prefetches = if assumes(Assumption::X16) { Traits::SMEM } else { Traits::empty() };
        guard
            .bars_matching(Rule::X16, War, Pattern::any(Traits::NEEDS_XCNT_ZERO).except(prefetches))
            .bars(Rule::Abi3, War, Traits::CALL)
            .bars(Rule::Abi4, War, Traits::RETURN)
    };
    let trans_victims =
        if assumes(Assumption::Coex5) { MATRIX } else { VALU.except(Traits::TRANS) };
    let strict_trans_victims = Pattern::any(unless(Assumption::Coex6, Traits::TRANS | Traits::XDL));

    let guard = match id {
        ValuResult => expert(
            counted(Counter::VaVdst, vgpr_results)
                .against(Rule::Va1, Raw, MEMORY, Roles::VGPR_READ)
                .against(Rule::Va2, Waw, MEMORY, Roles::VGPR_WRITE),
            Raw,
        ),
        ValuSource => expert(
            counted(Counter::VaVdst, Roles::VGPR_READ).against(
                Rule::Va3,
                War,
                MEMORY,
                Roles::VGPR_WRITE,
            ),
            War,
        ),
        InterlockedValu => {
            counted(Counter::VaVdst, vgpr_results | Roles::VGPR_READ).bars(Rule::Sm9, Raw, switches)
        }
        MemorySource => expert(
            counted(Counter::VmVsrc, Roles::VGPR_READ | Roles::LEFT_VGPRS)
                .against(Rule::Vm1, War, VALU, Roles::VGPR_WRITE)
                .against(Rule::Vm2, War, MEMORY, Roles::VGPR_WRITE),
            War,
        ),
        InterlockedSource => counted(Counter::VmVsrc, Roles::VGPR_READ | Roles::LEFT_VGPRS).bars(
            Rule::Sm9,
            War,
            switches,
        ),

        LoadResult => counted(Counter::Loadcnt, Roles::VGPR_WRITE)
            .against(Rule::Cnt2, Raw, ANYONE, Roles::VGPR_READ)
            .against(Rule::Cnt7, Waw, Pattern::any(Traits::VMEM), Roles::VGPR_WRITE)
            .against(Rule::Cnt2, Waw, ANYONE.except(Traits::VMEM), Roles::VGPR_WRITE)
            .bars(Rule::Abi4, Raw, Traits::RETURN),
        LdsResult => counted(Counter::Dscnt, Roles::VGPR_WRITE)
            .against(Rule::Cnt2, Raw, ANYONE, Roles::VGPR_READ)
            .against(Rule::Cnt2, Waw, ANYONE.except(Traits::LDS), Roles::VGPR_WRITE)
            .against(
                Rule::Cnt8,
                Waw,
                Pattern::any(unless(Assumption::Cnt8, Traits::LDS)),
                Roles::VGPR_WRITE,
            )
            .bars(Rule::Abi4, Raw, Traits::RETURN),
        FlatMemoryResult => counted(Counter::Loadcnt, vgpr_results).against_any_use(Rule::Cnt4),
        FlatLdsResult => counted(Counter::Dscnt, vgpr_results).against_any_use(Rule::Cnt4),
        ScalarResult => counted(Counter::Kmcnt, Roles::SGPR_WRITE | Roles::LEFT_SGPRS)
            .against_any_use(Rule::Cnt3),
        BarrierResult => counted(Counter::Kmcnt, Roles::SGPR_WRITE).against_any_use(Rule::Cnt14),

        VmemReplay => replayed(
            counted(Counter::Xcnt, VMEM_SOURCES)
                .against(Rule::X5, War, ANYONE.except(Traits::VMEM), Roles::WRITE)
                .against(Rule::X6, War, ANYONE, Roles::EXEC_WRITE)
                .bars_matching(
                    Rule::X11,
                    War,
                    Pattern::any(Traits::SETS_BANKS).except(Traits::KEEPS_GROUP),
                ),
        ),
        ReplayGroup => counted(Counter::Xcnt, VMEM_SOURCES)
            .against(
                Rule::X13,
                War,
                Pattern::any(Traits::FLAT).except(Traits::ATOMIC),
                Roles::VGPR_WRITE,
            )
            .bars_matching(
                Rule::X13,
                War,
                Pattern::any(Traits::OVERWRITES_OWN_SOURCE).except(Traits::SMEM | Traits::ATOMIC),
            ),
        FlatOverSource => {
            counted(Counter::Xcnt, Roles::OVER_OWN_SOURCE).bars(Rule::X13, War, Traits::VMEM)
        }
        BeforeAtomic => counted(Counter::Xcnt, wave).bars_matching(
            Rule::X15,
            War,
            Pattern::any(Traits::ATOMIC).except(Traits::LDS | Traits::BUFFER),
        ),
        SmemReplay => replayed(
            counted(Counter::Xcnt, Roles::SGPR_READ)
                .against(Rule::X14, War, Pattern::any(Traits::SMEM), Roles::SGPR_WRITE)
                .against(
                    Rule::X5,
                    War,
                    ANYONE.except(Traits::SMEM),
                    Roles::SGPR_WRITE | Roles::EXEC_WRITE,
                ),
        ),

        MatrixChain => {
            coexec(Roles::VGPR_WRITE).against(Rule::Coex1, Raw, MATRIX, Roles::MATRIX_INPUT)
        }
        MatrixResult => coexec(Roles::VGPR_WRITE)
            .against(Rule::Coex2, Raw, PLAIN_VALU, Roles::VGPR_READ)
            .against(Rule::Coex2, Waw, PLAIN_VALU, Roles::VGPR_WRITE),
        MatrixInput => {
            coexec(Roles::MATRIX_INPUT).against(Rule::Coex2, War, PLAIN_VALU, Roles::VGPR_WRITE)
        }
        Accumulator => {
            coexec(Roles::ACCUMULATOR).against(Rule::Coex3, War, PLAIN_VALU, Roles::VGPR_WRITE)
        }
        F32MatrixChain => {
            coexec(Roles::VGPR_WRITE).against(Rule::Coex7, Raw, MATRIX, Roles::MATRIX_INPUT)
        }
        TransResult => coexec(Roles::WRITE)
            .against(Rule::Coex5, Raw, trans_victims, Roles::READ)
            .against(Rule::Coex6, Raw, strict_trans_victims, Roles::READ)
            .against(Rule::Coex6, Waw, strict_trans_victims, Roles::WRITE),
        TransSource => coexec(Roles::VGPR_READ)
            .against(Rule::Coex5, War, trans_victims, Roles::VGPR_WRITE)
            .against(Rule::Coex6, War, strict_trans_victims, Roles::VGPR_WRITE),

        VectorExecWrite => {
            let filler =
                if assumes(Assumption::Haz1) { Filler::VectorNop } else { Filler::VectorWork };
            spaced(Roles::EXEC_WRITE, filler).bars(Rule::Haz1, Raw, Traits::PERMLANE)
        }
        AfterPerm if assumes(Assumption::Haz2) => spaced(Roles::VGPR_WRITE, Filler::VectorNop)
            .against(Rule::Haz2, Raw, VALU.except(Traits::MAY_FOLLOW_PERM), Roles::VGPR_READ),
        AfterPerm => spaced(Roles::VGPR_WRITE, Filler::VectorNop).bars_matching(
            Rule::Haz2,
            Raw,
            ANYONE.except(Traits::MAY_FOLLOW_PERM),
        ),
        BeforeStatusRead if assumes(Assumption::Haz3) => {
            spaced(wave, Filler::AwaitAlu).bars(Rule::Haz3, Raw, Traits::READS_STATUS)
        }
        BeforeStatusRead => spaced(wave, Filler::AwaitIdle).bars(
            Rule::Haz3,
            Raw,
            Traits::READS_STATUS | Traits::READS_REPLAY_STATE,
        ),
        ScratchBase => spaced(Roles::SCRATCH_BASE, Filler::AwaitSgprs).bars(
            Rule::Haz4,
            Raw,
            Traits::READS_SCRATCH_BASE,
        ),
        BeforeArrive => {
            spaced(wave, Filler::AwaitSources).bars(Rule::Haz5, War, Traits::ASYNC_ARRIVE)
        }
        AfterArrive => spaced(Roles::VGPR_READ, Filler::AwaitSources).bars_matching(
            Rule::Haz5,
            War,
            ANYONE.except(Traits::WAIT),
        ),
        BeforeModeWrite => {
            let writes = if assumes(Assumption::Haz6) {
                Traits::WRITES_MODE_BIT_0
            } else {
                Traits::WRITES_MODE
            };
            spaced(wave, Filler::VectorNop).bars(Rule::Haz6, War, writes)
        }
        AfterModeWrite => new(Counter::Msb, wave, Cure::Fill(Filler::ScalarNop)).bars(
            Rule::Msb7,
            Waw,
            Traits::SETS_BANKS,
        ),
        AfterTensor => spaced(wave, Filler::AwaitTensorRoom).bars(Rule::Haz7, Waw, Traits::TENSOR),
        AfterStateWrite => {
            spaced(wave, Filler::ScalarNop).bars(Rule::Haz9, Raw, Traits::READS_STATUS)
        }
        ScratchStore => {
            counted(Counter::Storecnt, Roles::VGPR_READ).bars(Rule::Msg3, War, Traits::FREES_VGPRS)
        }
        FreedVgprs => {
            new(Counter::Spacing, wave, Cure::Impossible).bars(Rule::Msg3, Raw, Traits::USES_VGPR)
        }
    };
    match guard.conflicts.first() {
        // The code on the other side of a call is checked with no window open.
        Some(&Conflict { rule, kind, .. }) if guard.counter == Counter::Coexec => {
            guard.bars(rule, kind, unless(Assumption::Abi3Coex, Traits::CALL | Traits::RETURN))
        }
        _ => guard,
    }
}

impl Guard {
    fn with(mut self, conflict: Conflict) -> Guard {
        if !conflict.victims.any.is_empty() {
            self.conflicts.push(conflict);
        }
        self
    }

    /// `victims` conflict where an operand with one of `roles` overlaps a held register.
    fn against(self, rule: Rule, kind: HazardKind, victims: Pattern, roles: Roles) -> Guard {
        self.with(Conflict { rule, kind, victims, touch: Touch::Operand(roles) })
    }

    /// The held registers are yet to be written, so nothing may use them or hand them to a caller.
    fn against_any_use(self, rule: Rule) -> Guard {
        self.against(rule, Raw, ANYONE, Roles::READ).against(rule, Waw, ANYONE, Roles::WRITE).bars(
            Rule::Abi4,
            Raw,
            Traits::RETURN,
        )
    }

    /// `victims` conflict whatever their operands.
    fn bars_matching(self, rule: Rule, kind: HazardKind, victims: Pattern) -> Guard {
        self.with(Conflict { rule, kind, victims, touch: Touch::Anything })
    }

    fn bars(self, rule: Rule, kind: HazardKind, victims: Traits) -> Guard {
        self.bars_matching(rule, kind, Pattern::any(victims))
    }
}
