//! One run, event by event, for pictures and traces.

use strum::{Display, EnumCount, IntoStaticStr, VariantArray};
use waveproof_ir::InstId;
use waveproof_isa::Counter;

use crate::Clash;

/// Everything that happened in one run. Times are in cycles from the first issue.
///
/// A hostile run may stall for millions of cycles, so a picture should shorten idle stretches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// An index into the program's functions.
    pub function: usize,
    /// The cycle after the last issue. Work may finish later.
    pub cycles: u64,
    /// The instructions, in the order of issue. The other lists index this one.
    pub issues: Vec<Issue>,
    /// In the order of time.
    pub stalls: Vec<Stall>,
    /// In the order of issue.
    pub work: Vec<Work>,
    /// The hazards of a replayed run: first the one that the token was made for, then by time.
    pub crossings: Vec<Crossing>,
}

/// One execution of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Issue {
    /// Which instruction.
    pub inst: InstId,
    /// When it issued, after its stalls.
    pub cycle: u64,
    /// Whether it was dropped because EXEC was zero.
    pub skipped: bool,
}

/// Cycles in which the wave issued nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stall {
    /// The issue that was held up.
    pub issue: usize,
    /// The first cycle lost.
    pub start: u64,
    /// The cycle after the last.
    pub end: u64,
    /// Why.
    pub cause: Cause,
    /// The earlier issue that it waited for.
    pub awaited: Option<usize>,
}

/// Why the wave stalled. It prints as the counter's name, or as its own in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    /// A wait, or an instruction that drains the counter by itself.
    #[strum(to_string = "{0}")]
    Counter(Counter),
    /// The hardware protected a register: normal mode, or X-8.
    Interlock,
    /// A counter or a memory queue was full.
    QueueFull,
    /// A VALU result was not ready, as `s_delay_alu` announced.
    Dependency,
    /// The instruction's pipe was busy.
    PipeBusy,
    /// The matrix pipe was busy, or left no slot for other VALU work.
    MatrixBusy,
    /// A scalar instruction waited for VALU to read or write scalar registers.
    ScalarPort,
    /// A barrier's round trip.
    Barrier,
    /// The refill after a taken branch.
    Branch,
}

/// A pipe, FIFO or return path. It prints in snake case.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Unit {
    /// Ordinary VALU.
    Csmacc,
    /// f64 VALU.
    Dpmacc,
    /// Transcendentals.
    Trans,
    /// Matrix instructions.
    Xdl,
    /// VALU whose pipe is not known.
    UnknownPipe,
    /// Source reads in the LDS FIFO.
    LdsFifo,
    /// Source reads in the TEX FIFO.
    TexFifo,
    /// The source read of a flat instruction, which stands in both.
    FlatFifo,
    /// VMEM address translation. A late one is a replay, which reads the sources again.
    Translation,
    /// The same for scalar loads.
    ScalarTranslation,
    /// VMEM loads.
    Load,
    /// VMEM stores.
    Store,
    /// LDS instructions.
    Lds,
    /// The result of a flat load, where either counter speaks for it (CNT-6).
    FlatResult,
    /// Scalar loads and messages.
    Scalar,
    /// Asynchronous copies.
    Async,
    /// Tensor copies.
    Tensor,
    /// Only a place in an order or on a counter. It takes no time of its own.
    Order,
}

impl Unit {
    /// The counter whose wait covers this unit's work.
    pub fn counter(self) -> Option<Counter> {
        use Unit::*;
        Some(match self {
            Csmacc | Dpmacc | Trans | Xdl | UnknownPipe => Counter::VaVdst,
            LdsFifo | TexFifo | FlatFifo => Counter::VmVsrc,
            Translation | ScalarTranslation => Counter::Xcnt,
            Load | FlatResult => Counter::Loadcnt,
            Store => Counter::Storecnt,
            Lds => Counter::Dscnt,
            Scalar => Counter::Kmcnt,
            Async => Counter::Asynccnt,
            Tensor => Counter::Tensorcnt,
            Order => return None,
        })
    }
}

/// A stage of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    /// The issue that started it.
    pub issue: usize,
    /// Where it ran.
    pub unit: Unit,
    /// The counter that counted it.
    pub counter: Option<Counter>,
    /// When it started.
    pub start: u64,
    /// When it finished.
    pub end: u64,
}

/// Two accesses that happened in the wrong order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// The instructions, register and rule.
    pub clash: Clash,
    /// The producer's issue.
    pub producer: usize,
    /// The victim's issue.
    pub victim: usize,
    /// When the victim touched the register.
    pub early: u64,
    /// The producer's access, which should have come first, as an index into [`Timeline::work`].
    /// There is none for a rule of distance or a fault.
    pub late: Option<usize>,
}

impl Timeline {
    /// The level of `counter` from each cycle at which it changes.
    pub fn levels(&self, counter: Counter) -> Vec<(u64, u32)> {
        let mut counted: Vec<Work> =
            self.work.iter().copied().filter(|work| work.counter == Some(counter)).collect();
        // A flat instruction stands in both FIFOs, but counts once.
        counted.dedup_by(|second, first| {
            let is_same = counter == Counter::VmVsrc && first.issue == second.issue;
            if is_same {
                first.end = first.end.min(second.end);
            }
            is_same
        });
        let mut changes: Vec<(u64, i32)> =
            counted.iter().flat_map(|work| [(work.start, 1), (work.end, -1)]).collect();
        changes.sort_unstable();
        let mut level = 0u32;
        let at_once = changes.chunk_by(|a, b| a.0 == b.0).filter_map(|changes| {
            let change: i32 = changes.iter().map(|change| change.1).sum();
            level = level.saturating_add_signed(change);
            (change != 0).then_some((changes[0].0, level))
        });
        at_once.collect()
    }
}
