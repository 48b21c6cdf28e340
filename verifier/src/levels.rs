//! A number for each gauge, laid out so that arithmetic on all of them is two vector operations.

use std::array::from_fn;
use std::ops::{Add, Sub};

use waveproof_isa::Counter;
use waveproof_isa::model::Gauge;

const LANES: usize = Gauge::COUNT.next_multiple_of(8);

/// One count for each gauge, as facts store them.
pub(crate) type Counts = [u8; Gauge::COUNT];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Levels([i16; LANES]);

impl Levels {
    pub const ZERO: Levels = Levels([0; LANES]);
    pub const LOWEST: Levels = Levels([i16::MIN; LANES]);
    pub const HIGHEST: Levels = Levels([i16::MAX; LANES]);
    /// The furthest that a clock may run, so that no difference overflows or reaches "no limit".
    pub const MAX_CLOCK: usize = 32_000;

    /// A limit on the gauges for which `limit` gives one.
    pub fn limits(limit: impl Fn(Gauge) -> Option<u8>) -> Levels {
        Levels(from_fn(|lane| {
            Gauge::ALL.get(lane).and_then(|&gauge| limit(gauge)).map_or(i16::MAX, i16::from)
        }))
    }

    /// The limits of a wait on one counter.
    pub fn wait(counter: Counter, threshold: u8) -> Levels {
        Levels::limits(|gauge| (gauge.counter() == counter).then_some(threshold))
    }

    /// One on `gauge`, and zero elsewhere.
    pub fn unit(gauge: Option<Gauge>) -> Levels {
        Levels(from_fn(|lane| i16::from(gauge.is_some_and(|gauge| gauge as usize == lane))))
    }

    #[inline]
    pub fn of(counts: &Counts) -> Levels {
        Levels(from_fn(|lane| counts.get(lane).map_or(0, |&count| count.into())))
    }

    /// These as counts, none above its `ceiling`.
    #[inline]
    pub fn saturated(self, ceiling: Levels) -> Counts {
        let all: [u8; LANES] = from_fn(|lane| self.0[lane].min(ceiling.0[lane]) as u8);
        from_fn(|lane| all[lane])
    }

    /// The highest of those that `limits` bounds, or 0.
    #[inline]
    pub fn highest_under(self, limits: Levels) -> i16 {
        let bounded = |lane: usize| if limits.0[lane] == i16::MAX { 0 } else { self.0[lane] };
        (0..LANES).map(bounded).fold(0, i16::max)
    }

    #[inline]
    pub fn max(self, other: Levels) -> Levels {
        Levels(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    /// Whether no gauge is lower here than in `other`.
    #[inline]
    pub fn reaches(self, other: Levels) -> bool {
        (0..LANES).fold(true, |all, lane| all & (self.0[lane] >= other.0[lane]))
    }
}

impl Add for Levels {
    type Output = Levels;

    #[inline]
    fn add(self, other: Levels) -> Levels {
        Levels(from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }
}

impl Sub for Levels {
    type Output = Levels;

    #[inline]
    fn sub(self, other: Levels) -> Levels {
        Levels(from_fn(|lane| self.0[lane].saturating_sub(other.0[lane])))
    }
}
