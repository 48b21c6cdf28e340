//! Schedules: how long each stage takes in each lane.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::{EnumCount, VariantArray};
use waveproof_isa::Counter;

use crate::engine::{OpId, Tape, ones};
use crate::{Timing, Unit};

/// The generator behind every random choice. Its output is the same on every platform.
pub type Random = Xoshiro256PlusPlus;

/// The generator for one purpose under `seed`, independent of all others.
pub fn random(seed: u64, purpose: &[u64]) -> Random {
    Random::seed_from_u64(purpose.iter().fold(mix(0, seed), |state, &word| mix(state, word)))
}

/// One step of a hash that stays the same between versions and platforms.
pub fn mix(state: u64, word: u64) -> u64 {
    let product = (state ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// A chance of one, and a spread of the whole nominal latency.
const CERTAIN: i32 = 1 << 16;
const FULL_SPREAD: i32 = 1 << 8;
/// The longest delay. Two and a half of these fit an `i32`.
pub const LONGEST_DELAY: i32 = 1 << 29;

/// How one unit behaves in each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Temper<const N: usize> {
    /// How far a latency strays from nominal, either way.
    spread: [i32; N],
    /// The chance that a stage is held up besides, and by about how many cycles.
    chance: [i32; N],
    delay: [i32; N],
}

/// One schedule for each of `N` lanes. A lane's depends on no other's, nor on `N`.
pub struct Schedules<const N: usize> {
    seeds: [u32; N],
    units: [Temper<N>; Unit::COUNT],
    /// One op whose stage is held up, and by how many cycles.
    starved: [OpId; N],
    starved_for: [i32; N],
    /// Whether a stage's delay begins only once those before it have finished, so that delays add up.
    is_serial: bool,
}

impl<const N: usize> Schedules<N> {
    /// Every stage takes its nominal latency.
    pub fn nominal() -> Self {
        Schedules {
            seeds: [1; N],
            units: [Temper { spread: [0; N], chance: [0; N], delay: [0; N] }; Unit::COUNT],
            starved: [0; N],
            starved_for: [0; N],
            is_serial: true,
        }
    }

    /// Nominal, but for one stage that takes `cycles` longer.
    pub fn starving(stage: OpId, cycles: i32) -> Self {
        Schedules { starved: [stage; N], starved_for: [cycles; N], ..Self::nominal() }
    }

    /// The schedules of `count` runs from `first_run` on, which are out to break `tape`. Any
    /// further lanes repeat the first.
    pub fn hostile(tape: &Tape, seed: u64, first_run: u64, count: usize) -> Self {
        let mut schedules = Self::nominal();
        let mut units = [0; Unit::COUNT];
        let in_use = ones(tape.units & !(1 << Unit::Order as u32));
        let used = units.iter_mut().zip(in_use).map(|(place, unit)| *place = unit).count();
        if used > 0 {
            for lane in 0..N {
                let run = first_run + if lane < count { lane as u64 } else { 0 };
                schedules.turn_hostile(lane, tape, &units[..used], seed, run);
            }
        }
        schedules
    }

    fn turn_hostile(&mut self, lane: usize, tape: &Tape, units: &[usize], seed: u64, run: u64) {
        let mut random = random(seed, &[run]);
        self.seeds[lane] = random.random::<u32>() | 1;
        // Long enough for all other work to finish first, whatever its jitter.
        let forever = (8 * tape.nominal_bound).clamp(256, LONGEST_DELAY as u64) as i32;
        let spread = random.random_range(0..FULL_SPREAD);
        units.iter().for_each(|&unit| self.units[unit].spread[lane] = spread);
        let mut hold_up = |unit: usize, chance, delay| {
            (self.units[unit].chance[lane], self.units[unit].delay[lane]) = (chance, delay);
        };
        let (round, turn) = (run / 16, run % 16);
        match turn {
            // Each unit in turn finishes its stages only when a wait insists. Where its stages are
            // in order, that shows every wait on it that is too weak, all in one run.
            0..11 => {
                let unit = units[((round * 11 + turn + seed % 64) % units.len() as u64) as usize];
                let rarity = if random.random_ratio(3, 4) { 0 } else { random.random_range(1..4) };
                hold_up(unit, CERTAIN >> rarity, forever);
            }
            // Several units are slow, each on a scale of its own.
            11..14 => {
                for &unit in units {
                    let scale = random.random_range(0..=2 * forever.ilog2());
                    hold_up(unit, CERTAIN >> random.random_range(0..4), forever >> scale.min(31));
                }
            }
            14 => {
                let step = tape.steps[random.random_range(0..tape.steps.len())];
                if step.first_stage < step.issue {
                    self.starved[lane] = random.random_range(step.first_stage..step.issue);
                    self.starved_for[lane] = forever;
                }
            }
            _ => {
                for &unit in units {
                    hold_up(unit, CERTAIN / 16, 16 << random.random_range(0..8));
                }
            }
        }
    }

    /// Schedules with the jitter that `timing` calls realistic. Run 0 is nominal.
    pub fn realistic(timing: &Timing, first_run: u64) -> Self {
        let mut schedules = Schedules { is_serial: false, ..Self::nominal() };
        for lane in (0..N).filter(|&lane| first_run + lane as u64 > 0) {
            schedules.seeds[lane] = mix(0, first_run + lane as u64) as u32 | 1;
            for (temper, &unit) in schedules.units.iter_mut().zip(Unit::VARIANTS) {
                let jitter = &timing.jitter;
                temper.spread[lane] = i32::from(jitter.spread_percent) * FULL_SPREAD / 100;
                if unit.counter() != Some(Counter::VaVdst) {
                    temper.chance[lane] = i32::from(jitter.slow_percent) * CERTAIN / 100;
                    temper.delay[lane] =
                        i32::from(timing.latency(unit)) * i32::from(jitter.slow_extra);
                }
            }
        }
        schedules
    }

    /// The state that [`Schedules::draw`] starts from.
    #[inline(always)]
    pub fn noise(&self) -> [u32; N] {
        self.seeds
    }

    /// The latency of the stage that `op` starts, and the cycles for which it is held up once its
    /// turn has come.
    #[inline(always)]
    pub fn draw(
        &self,
        noise: &mut [u32; N],
        op: OpId,
        unit: Unit,
        nominal: u16,
    ) -> ([i32; N], [i32; N]) {
        let (temper, nominal) = (&self.units[unit as usize], i32::from(nominal));
        let (mut usual, mut extra) = ([0; N], [0; N]);
        for lane in 0..N {
            // Xorshift32, which unlike a library generator steps all lanes in a few instructions.
            let mut bits = noise[lane];
            bits ^= bits << 13;
            bits ^= bits >> 17;
            bits ^= bits << 5;
            noise[lane] = bits;
            let swing = bits as i32 >> 24;
            usual[lane] =
                nominal + (nominal.wrapping_mul(temper.spread[lane].wrapping_mul(swing)) >> 15);
            let delay =
                temper.delay[lane].wrapping_add((temper.delay[lane] >> 8).wrapping_mul(swing));
            let is_held_up = ((bits & 0xffff) as i32) < temper.chance[lane];
            let is_starved = self.starved[lane] == op;
            extra[lane] = (delay & -i32::from(is_held_up))
                .wrapping_add(self.starved_for[lane] & -i32::from(is_starved));
        }
        if !self.is_serial {
            for lane in 0..N {
                usual[lane] += std::mem::take(&mut extra[lane]);
            }
        }
        (usual, extra)
    }
}
