//! A number for each gauge, laid out so that arithmetic on all of them is two vector operations.

use std::array::from_fn;
use std::ops::{Add, Sub};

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

    /// One on `gauge`, and zero elsewhere.
    pub fn unit(gauge: Option<Gauge>) -> Levels {
        Levels(from_fn(|lane| i16::from(gauge.is_some_and(|gauge| gauge as usize == lane))))
    }

    #[inline]
    pub fn of(counts: &Counts) -> Levels {
        Levels(from_fn(|lane| counts.get(lane).map_or(0, |&count| count.into())))
    }

    /// These as counts. Past the weakest wait that a counter has, more makes no difference.
    #[inline]
    pub fn saturated(self) -> Counts {
        from_fn(|lane| {
            let gauge = Gauge::ALL[lane];
            let most = gauge.capacity().unwrap_or(0).max(gauge.counter().weakest_wait() + 1);
            self.0[lane].min(most.into()) as u8
        })
    }

    #[inline]
    pub fn get(self, gauge: Gauge) -> i16 {
        self.0[gauge as usize]
    }

    #[inline]
    pub fn max(self, other: Levels) -> Levels {
        Levels(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    /// Whether no gauge is lower here than in `other`.
    #[inline]
    pub fn reaches(self, other: Levels) -> bool {
        self.max(other) == self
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
