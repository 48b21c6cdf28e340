//! A small count for every gauge at once.

use std::array;
use std::ops::{Add, Sub};

use waveproof_isa::Counter;
use waveproof_isa::model::{Gauge, Gauges, Limits};

const LANES: usize = 16;
/// A spare lane, for the translations that keep their order. The X-8 interlock bounds it.
const ORDERED_TRANSLATIONS: usize = Gauge::COUNT;

/// One lane for each gauge, sized so that every operation is one vector instruction.
///
/// As a hold's score, it counts the stages that cannot finish before the hold ends, the hold's own
/// included. As a limit, it is what a wait leaves in flight. A score above a limit is retired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally([i8; LANES]);

impl Tally {
    pub const ZERO: Tally = Tally([0; LANES]);
    /// Below every score.
    pub const LOWEST: Tally = Tally([i8::MIN / 2; LANES]);
    /// What may be added to a score before it has to be saturated, lest a lane overflow.
    pub const HEADROOM: Tally = Tally([55; LANES]);

    /// The limit that holds with no wait at all (CNT-10).
    pub const CAPACITY: Tally = {
        let (mut lanes, mut lane) = ([i8::MAX; LANES], 0);
        while lane < Gauge::COUNT {
            if let Some(capacity) = Gauge::ALL[lane].capacity() {
                lanes[lane] = capacity as i8;
            }
            lane += 1;
        }
        Tally(lanes)
    };

    /// The scores past which no wait can tell a difference.
    const SATURATION: Tally = {
        let (mut lanes, mut lane) = ([64; LANES], 0);
        while lane < Gauge::COUNT {
            if Gauge::ALL[lane].capacity().is_none() {
                lanes[lane] = Gauge::ALL[lane].counter().weakest_wait() as i8 + 1;
            }
            lane += 1;
        }
        Tally(lanes)
    };

    /// What one stage adds.
    pub fn of_stage(gauge: Option<Gauge>, keeps_order: bool) -> Tally {
        let mut tally = Tally::ZERO;
        if let Some(gauge) = gauge {
            tally.0[gauge as usize] = 1;
            tally.0[ORDERED_TRANSLATIONS] = (gauge == Gauge::VmemTranslation && keeps_order).into();
        }
        tally
    }

    #[inline]
    pub fn limit(limits: Limits) -> Tally {
        let lanes = array::from_fn(|lane| limits.get(lane).map_or(127, |&limit| limit.min(127)));
        Tally(lanes.map(u8::cast_signed)).min(Tally::CAPACITY)
    }

    /// The limit that empties `gauges`, if there are any.
    pub fn draining(gauges: Gauges) -> Option<Tally> {
        let limits = Gauge::ALL.map(|gauge| if gauges.contains(gauge) { 0 } else { u8::MAX });
        (!gauges.is_empty()).then(|| Tally::limit(limits))
    }

    /// The limit that leaves `count` ordered translations unanswered.
    pub fn translations_limit(count: i8) -> Tally {
        let mut tally = Tally::CAPACITY;
        tally.0[ORDERED_TRANSLATIONS] = count;
        tally
    }

    pub fn ordered_translations(self) -> i8 {
        self.0[ORDERED_TRANSLATIONS]
    }

    /// The lanes of `counter`'s gauges, for [`Tally::highest`].
    pub fn lanes_of(counter: Counter) -> Tally {
        let is_its = |lane| Gauge::ALL.get(lane).is_some_and(|g: &Gauge| g.counter() == counter);
        Tally(array::from_fn(|lane| if is_its(lane) { i8::MAX } else { 0 }))
    }

    /// The highest score among `lanes`. A wait of one less retires the hold (GEN-3, VM-4).
    #[inline]
    pub fn highest(self, lanes: Tally) -> u8 {
        self.min(lanes).0.into_iter().map(i8::cast_unsigned).fold(0, u8::max)
    }

    /// Whether some lane is higher than in `other`.
    #[inline]
    pub fn exceeds(self, other: Tally) -> bool {
        self.zip(other, |mine, theirs| -i8::from(mine > theirs)) != Tally::ZERO
    }

    #[inline]
    pub fn saturated(self) -> Tally {
        self.min(Tally::SATURATION)
    }

    #[inline]
    pub fn min(self, other: Tally) -> Tally {
        self.zip(other, i8::min)
    }

    #[inline]
    pub fn max(self, other: Tally) -> Tally {
        self.zip(other, i8::max)
    }

    #[inline(always)]
    fn zip(mut self, other: Tally, combine: impl Fn(i8, i8) -> i8) -> Tally {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Add for Tally {
    type Output = Tally;

    #[inline]
    fn add(self, other: Tally) -> Tally {
        self.zip(other, i8::wrapping_add)
    }
}

impl Sub for Tally {
    type Output = Tally;

    #[inline]
    fn sub(self, other: Tally) -> Tally {
        self.zip(other, i8::wrapping_sub)
    }
}
