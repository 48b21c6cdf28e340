//! Plays a tape under one schedule a lane.

mod tape;
mod vectors;

use std::array::from_fn;

use waveproof_isa::model::{Gauge, Queues};

pub use tape::{Meeting, Op, OpId, Step, StepId, Tape};
pub use vectors::Vectors;

use crate::schedule::Schedules;

/// The schedules played at once.
pub const LANES: usize = 16;

/// A cycle for each lane.
///
/// Floats hold whole numbers exactly up to 2^53, which starved runs need, and unlike 64-bit
/// integers they have a vector maximum on every CPU.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Times<const N: usize>(pub [f64; N]);

impl<const N: usize> Times<N> {
    const ZERO: Self = Times([0.0; N]);

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        let mut out = self;
        for lane in 0..N {
            out.0[lane] = join(self.0[lane], other.0[lane]);
        }
        out
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    fn after(self, cycles: u16) -> Self {
        self.plus(Times([f64::from(cycles); N]))
    }

    #[inline(always)]
    fn of(cycles: [i32; N]) -> Self {
        let mut out = Self::ZERO;
        for (time, cycles) in out.0.iter_mut().zip(cycles) {
            *time = f64::from(cycles);
        }
        out
    }

    /// Whether some lane is later than in `other`.
    #[inline(always)]
    fn passes(self, other: Self) -> bool {
        (0..N).fold(false, |any, lane| any | (self.0[lane] > other.0[lane]))
    }
}

/// One more than the highest level that a wait can name, and a power of two.
const RING: usize = 64;

/// The latest finish times among a gauge's stages, sorted within each lane.
struct Finishes<const N: usize> {
    ring: [Times<N>; RING],
    /// Where the latest is.
    top: usize,
    len: usize,
}

impl<const N: usize> Finishes<N> {
    /// Counts one more stage, and keeps only the `depth` latest.
    #[inline(always)]
    fn add(&mut self, mut finish: Times<N>, depth: usize) {
        self.top = (self.top + 1) % RING;
        let mut at = self.top;
        for _ in 0..self.len.min(depth) {
            let below = at.wrapping_sub(1) % RING;
            let earlier = self.ring[below];
            if !earlier.passes(finish) {
                break;
            }
            self.ring[at] = earlier.max(finish);
            finish = earlier.min(finish);
            at = below;
        }
        self.ring[at] = finish;
        self.len = (self.len + 1).min(depth);
    }

    /// The first time from `now` on at which at most `level` stages are unfinished.
    #[inline(always)]
    fn fall_to(&mut self, level: usize, now: Times<N>) -> Times<N> {
        if self.len <= level {
            return now;
        }
        self.len = level;
        now.max(self.ring[self.top.wrapping_sub(level) % RING])
    }
}

/// A meeting that went wrong in some lanes.
#[derive(Clone, Copy)]
pub struct Hit {
    pub meeting: u32,
    /// One bit a lane.
    pub lanes: u32,
    /// The cycle and lane in which it happened soonest.
    pub soonest: (u64, usize),
}

/// The state of `N` waves that follow one path.
pub struct Engine<const N: usize> {
    /// What the last play found, in the order of the tape.
    pub hits: Vec<Hit>,
    slots: Vec<Times<N>>,
    gauges: Vec<Finishes<N>>,
}

impl<const N: usize> Engine<N> {
    pub fn new() -> Self {
        Engine { hits: Vec::new(), slots: Vec::new(), gauges: Vec::new() }
    }

    /// The time of an op that the tape was told to keep.
    pub fn time_of(&self, tape: &Tape, op: OpId) -> Times<N> {
        self.slots[tape.slots[op as usize] as usize]
    }

    /// Plays `tape`, and gives `log` a time for each op: a stage's finish, or else the clock.
    #[inline(always)]
    fn play(&mut self, tape: &Tape, schedules: &Schedules<N>, mut log: impl FnMut(Times<N>)) {
        self.reset(tape);
        let Engine { hits, slots, gauges } = self;
        let mut noise = schedules.noise();
        let mut now = Times::ZERO;
        // When all that has joined each queue is finished, and the current instruction's stages.
        let mut queues = [Times::ZERO; Queues::COUNT];
        let mut own = [Times::ZERO; 8];
        for (id, (op, &slot)) in tape.ops.iter().zip(&tape.slots).enumerate() {
            match *op {
                Op::Issue { cycles } => {
                    log(now);
                    slots[slot as usize] = now;
                    now = now.after(cycles);
                }
                Op::Start { stage, index, unit, latency, depth } => {
                    let (usual, extra) = schedules.draw(&mut noise, id as OpId, unit, latency);
                    let mut finish = now.plus(Times::of(usual));
                    for queue in ones(stage.after.bits()) {
                        finish = finish.max(queues[queue]);
                    }
                    for earlier in ones(stage.after_own.into()) {
                        finish = finish.max(own[earlier]);
                    }
                    // Added last, so that starved stages of one queue finish far apart.
                    finish = finish.plus(Times::of(extra));
                    for queue in ones(stage.joins.bits()) {
                        queues[queue] = queues[queue].max(finish);
                    }
                    if let Some(gauge) = stage.gauge {
                        gauges[gauge as usize].add(finish, depth.into());
                    }
                    own[usize::from(index)] = finish;
                    slots[slot as usize] = finish;
                    log(finish);
                }
                Op::Until { source, delay, .. } => {
                    now = now.max(slots[tape.slots[source as usize] as usize].after(delay));
                    log(now);
                }
                Op::Await { gauge, level, .. } => {
                    now = gauges[gauge as usize].fall_to(level.into(), now);
                    log(now);
                }
                Op::Touch { source, meeting } => {
                    let released = match source {
                        Some(source) => slots[tape.slots[source as usize] as usize],
                        None => Times([f64::INFINITY; N]),
                    };
                    if released.passes(now) {
                        hits.push(Hit::new(meeting, released, now));
                    }
                    log(now);
                }
            }
        }
    }

    fn reset(&mut self, tape: &Tape) {
        self.hits.clear();
        self.slots.resize(self.slots.len().max(tape.slot_count as usize), Times::ZERO);
        let empty = || Finishes { ring: from_fn(|_| Times::ZERO), top: 0, len: 0 };
        self.gauges.resize_with(Gauge::COUNT, empty);
        self.gauges.iter_mut().for_each(|gauge| gauge.len = 0);
    }
}

impl Engine<1> {
    /// Plays `tape`, and gives the cycle after its last issue.
    pub fn duration(&mut self, tape: &Tape, schedule: &Schedules<1>) -> u64 {
        let mut last_issue = Times::ZERO;
        self.play(tape, schedule, |time| last_issue = time);
        last_issue.0[0] as u64 + tape.steps.last().map_or(0, |&last| tape.issue_cycles(last))
    }

    /// Plays `tape`, and gives a cycle for each op: a stage's finish, or else the clock.
    pub fn trace(&mut self, tape: &Tape, schedule: &Schedules<1>) -> Vec<u64> {
        let mut cycles = Vec::with_capacity(tape.ops.len());
        self.play(tape, schedule, |time| cycles.push(time.0[0] as u64));
        cycles
    }
}

impl Hit {
    #[inline(always)]
    fn new<const N: usize>(meeting: u32, released: Times<N>, now: Times<N>) -> Hit {
        let late =
            released.zip(now, |released, now| if released > now { now } else { f64::INFINITY });
        // Floats that are not negative order as their bits do, which the compiler can vectorise.
        let late = late.0.map(f64::to_bits);
        let lanes_where = |holds: &dyn Fn(u64) -> bool| {
            (0..N).fold(0, |lanes, lane| lanes | u32::from(holds(late[lane])) << lane)
        };
        let soonest = late.into_iter().fold(u64::MAX, u64::min);
        Hit {
            meeting,
            lanes: lanes_where(&|time| time != f64::INFINITY.to_bits()),
            soonest: (
                f64::from_bits(soonest) as u64,
                lanes_where(&|time| time == soonest).trailing_zeros() as usize,
            ),
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
