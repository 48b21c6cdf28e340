//! Work in flight: what counts it, and what orders it.

use bitflags::bitflags;

use crate::Counter;

/// A count of unfinished stages. A wait on a counter bounds each of the counter's gauges.
///
/// `vm_vsrc` has a gauge for each FIFO, because a flat instruction stands in both and gets the
/// larger of its two follower counts rather than their sum (VM-4). `xcnt` has two because VMEM and
/// SMEM drain separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gauge {
    /// `va_vdst`.
    Valu,
    /// `vm_vsrc`, for the LDS FIFO.
    LdsSources,
    /// `vm_vsrc`, for the TEX FIFO.
    TexSources,
    /// `loadcnt`.
    Load,
    /// `storecnt`.
    Store,
    /// `dscnt`.
    Lds,
    /// `kmcnt`.
    Scalar,
    /// `xcnt`, for VMEM.
    VmemTranslation,
    /// `xcnt`, for SMEM.
    SmemTranslation,
    /// `asynccnt`.
    Async,
    /// `tensorcnt`.
    Tensor,
}

/// A level for each gauge, with `u8::MAX` for none.
pub type Limits = [u8; Gauge::COUNT];

impl Gauge {
    /// How many there are.
    pub const COUNT: usize = 11;
    /// All of them, in order.
    pub const ALL: [Gauge; Gauge::COUNT] = {
        use Gauge::*;
        [
            Valu,
            LdsSources,
            TexSources,
            Load,
            Store,
            Lds,
            Scalar,
            VmemTranslation,
            SmemTranslation,
            Async,
            Tensor,
        ]
    };

    /// The counter that waits for it.
    pub const fn counter(self) -> Counter {
        match self {
            Gauge::Valu => Counter::VaVdst,
            Gauge::LdsSources | Gauge::TexSources => Counter::VmVsrc,
            Gauge::Load => Counter::Loadcnt,
            Gauge::Store => Counter::Storecnt,
            Gauge::Lds => Counter::Dscnt,
            Gauge::Scalar => Counter::Kmcnt,
            Gauge::VmemTranslation | Gauge::SmemTranslation => Counter::Xcnt,
            Gauge::Async => Counter::Asynccnt,
            Gauge::Tensor => Counter::Tensorcnt,
        }
    }

    /// The most it can count: issue stalls rather than pass this (CNT-10). No source gives one for
    /// the ALU counters, and nothing can follow from one where stages are unordered.
    pub const fn capacity(self) -> Option<u8> {
        match self {
            Gauge::Valu
            | Gauge::LdsSources
            | Gauge::TexSources
            | Gauge::Scalar
            | Gauge::SmemTranslation => None,
            _ => Some(63),
        }
    }
}

/// A set of gauges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gauges(pub u16);

impl Gauges {
    /// The set of these.
    pub fn of(gauges: &[Gauge]) -> Gauges {
        Gauges(gauges.iter().fold(0, |bits, &gauge| bits | 1 << gauge as u16))
    }

    /// Whether it has no member.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `gauge` is a member.
    pub const fn contains(self, gauge: Gauge) -> bool {
        self.0 & (1 << gauge as u16) != 0
    }

    /// Its members.
    pub fn iter(self) -> impl Iterator<Item = Gauge> {
        Gauge::ALL.into_iter().filter(move |&gauge| self.contains(gauge))
    }
}

bitflags! {
    /// Pipes, FIFOs and return paths. A stage joins some, and finishes after all that is in others.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Queues: u32 {
        /// The CSMACC pipe.
        const CORE = 1 << 0;
        /// The DPMACC pipe.
        const DOUBLE = 1 << 1;
        /// The TRANS pipe.
        const TRANS = 1 << 2;
        /// The XDL pipe.
        const XDL = 1 << 3;
        /// VALU of unknown pipe (VA-16).
        const UNKNOWN_PIPE = 1 << 4;
        /// Wide XDL instructions, which later CSMACC work finishes after under VA-22.
        const WIDE_XDL = 1 << 5;
        /// The point from which all VALU shares XDL's order, under HIDE-6.
        const SHARED_ORDER = 1 << 6;
        /// The LDS FIFO (group A).
        const LDS_FIFO = 1 << 7;
        /// The TEX FIFO (group B).
        const TEX_FIFO = 1 << 8;
        /// Buffer instructions, where VM-3 is withdrawn.
        const BUFFER_FIFO = 1 << 9;
        /// VMEM address translations.
        const TRANSLATIONS = 1 << 10;
        /// Completions on `loadcnt`.
        const LOADS = 1 << 11;
        /// Completions on `storecnt`.
        const STORES = 1 << 12;
        /// Completions on `dscnt`.
        const LDS = 1 << 13;
        /// Completions of asynchronous loads and arrives.
        const ASYNC_LOADS = 1 << 14;
        /// Completions of asynchronous stores.
        const ASYNC_STORES = 1 << 15;
        /// Completions on `tensorcnt`.
        const TENSORS = 1 << 16;
    }
}

impl Queues {
    /// How many there are.
    pub const COUNT: usize = Queues::all().bits().count_ones() as usize;
}

/// What a stage is, which decides how long it usually takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A VALU reads, computes and writes.
    Execute,
    /// A memory instruction reads its VGPRs.
    ReadSources,
    /// An address is translated. Until then the instruction may be replayed.
    Translate,
    /// A memory instruction or message completes.
    Complete,
    /// Usually takes no time of its own, and exists for its place in an order or on a gauge.
    Order,
}

/// Something that an instruction starts when it issues, and that finishes at any later time its
/// order allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    /// What it is.
    pub step: Step,
    /// The gauge that counts it, by one, until it finishes.
    pub gauge: Option<Gauge>,
    /// The queues that it joins.
    pub joins: Queues,
    /// It finishes after every stage that joined one of these before it, its own instruction's too.
    pub after: Queues,
    /// It also finishes after these earlier stages of its own instruction, one bit each.
    pub after_own: u8,
}

impl Stage {
    /// A counted stage that keeps its place in `queue`.
    pub(super) const fn in_order(step: Step, gauge: Gauge, queue: Queues) -> Stage {
        Stage { step, gauge: Some(gauge), joins: queue, after: queue, after_own: 0 }
    }

    /// A stage in no queue.
    pub(super) const fn unordered(step: Step, gauge: Option<Gauge>) -> Stage {
        Stage { step, gauge, joins: Queues::empty(), after: Queues::empty(), after_own: 0 }
    }

    pub(super) const fn after(mut self, queues: Queues) -> Stage {
        self.after = self.after.union(queues);
        self
    }

    pub(super) const fn after_own(mut self, stage: u8) -> Stage {
        self.after_own |= 1 << stage;
        self
    }

    /// The same stage where later ones wait for it, but it waits for no earlier one in its queue.
    pub(super) const fn overtaking(mut self) -> Stage {
        self.after = self.after.difference(self.joins);
        self
    }
}
