//! Which earlier instructions hold each register.
//!
//! This only finds the pairs whose times the engine must compare. A hold is forgotten when it can
//! no longer be the late one: its distance has run out, its gauge has been empty, or a newer hold
//! on the same register is bound to outlast it.

use std::collections::VecDeque;
use std::ops::Range;

use waveproof_isa::model::{Gauge, GuardId, Hold, Stage};
use waveproof_isa::{Reg, Traits};

use crate::engine::StepId;

/// Stands for every register, to find a guard's holds whatever they are on.
pub const ANY_REGISTER: usize = Reg::COUNT;
const ROW: usize = Reg::COUNT + 1;
/// How many holds on one register are kept where their stages finish in any order.
const UNORDERED_WAYS: usize = 6;

/// What a conflict with a hold leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// A hazard.
    Hazard,
    /// A hazard, by the one producer that a directed run is about.
    FocusedHazard,
    /// A stall: the hardware protects the victim.
    Interlock,
}

/// The holds that end alike: the same guard, stage and expiries.
pub struct Track {
    pub hold: Hold,
    pub outcome: Outcome,
    stage: Option<Stage>,
    /// The latest holders of each register by their stamps, a row for each way.
    holders: Vec<u32>,
    /// Holders with a lower stamp are done.
    floor: u32,
    /// Holders that have come equally far towards expiry: the last one's stamp, and the progress.
    cohorts: VecDeque<(u32, [u8; Hold::MAX_EXPIRIES])>,
    is_active: bool,
}

/// A position in the list of tracks.
pub type TrackId = usize;

/// All holds. Steps are stamped with numbers that grow from one path to the next, so that no table
/// needs clearing in between.
#[derive(Default)]
pub struct Holds {
    tracks: Vec<Track>,
    /// The tracks that may have a hold.
    active: Vec<(TrackId, GuardId)>,
    /// How many of those have expiries.
    expiring: usize,
    /// The stamp of the path's first step, and one above all stamps given out.
    base: u32,
    next: u32,
}

impl Track {
    fn ways(&self) -> usize {
        let is_ordered = self.stage.is_none_or(|stage| stage.after.intersects(stage.joins));
        if is_ordered { 1 } else { UNORDERED_WAYS }
    }

    /// Whether any hold is left after an instruction with `traits`.
    fn advance(&mut self, traits: Traits) -> bool {
        let mut expired = 0;
        for (index, (last, progress)) in self.cohorts.iter_mut().enumerate() {
            for (expiry, progress) in self.hold.expiries.iter().zip(progress) {
                *progress = expiry.advance(*progress, traits);
                if *progress == expiry.total {
                    (expired, self.floor) = (index + 1, *last + 1);
                }
            }
        }
        (0..expired).for_each(|_| _ = self.cohorts.pop_front());
        !self.cohorts.is_empty()
    }
}

impl Holds {
    /// Forgets all holds, for a new path.
    pub fn clear(&mut self) {
        self.end_where(|_| true);
        if self.next > u32::MAX / 2 {
            self.tracks.iter_mut().for_each(|track| track.holders.fill(0));
            self.next = 0;
        }
        self.next += 1;
        self.base = self.next;
    }

    /// The track for `hold`, whose stage is among `stages`.
    pub fn track_for(&mut self, hold: &Hold, stages: &[Stage], outcome: Outcome) -> TrackId {
        let stage = hold.stage.map(|index| stages[usize::from(index)]);
        let is_same =
            |track: &Track| track.hold == *hold && (track.stage, track.outcome) == (stage, outcome);
        self.tracks.iter().position(is_same).unwrap_or_else(|| {
            self.tracks.push(Track {
                hold: hold.clone(),
                outcome,
                stage,
                holders: Vec::new(),
                floor: 0,
                cohorts: VecDeque::new(),
                is_active: false,
            });
            self.tracks.len() - 1
        })
    }

    /// The tracks that may have a hold, among `guards`, which has a bit for each.
    pub fn active(&self, guards: u64) -> impl Iterator<Item = &Track> {
        let chosen = self.active.iter().filter(move |(_, guard)| guards >> *guard as u32 & 1 != 0);
        chosen.map(|&(id, _)| &self.tracks[id])
    }

    /// Gives `visit` each step that holds one of `registers` in `track`, with the register.
    #[inline]
    pub fn holders(
        &self,
        track: &Track,
        registers: Range<usize>,
        mut visit: impl FnMut(StepId, usize),
    ) {
        for row in track.holders.chunks_exact(ROW) {
            let mut previous = 0;
            for (register, &stamp) in registers.clone().zip(&row[registers.clone()]) {
                if stamp >= track.floor && stamp != previous {
                    visit(stamp - self.base, register);
                    previous = stamp;
                }
            }
            // Older ways hold older stamps.
            if previous == 0 {
                break;
            }
        }
    }

    /// Makes `step` a holder of `registers`, if there are any.
    #[inline]
    pub fn take(
        &mut self,
        id: TrackId,
        step: StepId,
        registers: impl Iterator<Item = Range<usize>>,
    ) {
        let (track, stamp) = (&mut self.tracks[id], self.base + step);
        let mut registers = registers.peekable();
        if registers.peek().is_none() {
            return;
        }
        self.next = stamp + 1;
        if !track.is_active {
            track.holders.resize(track.ways() * ROW, 0);
            (track.is_active, track.floor) = (true, stamp);
            self.active.push((id, track.hold.guard));
            self.expiring += usize::from(!track.hold.expiries.is_empty());
        }
        let holders = &mut track.holders[..];
        let mut hold = |register: usize| {
            if holders.len() > ROW && holders[register] != stamp {
                for way in (1..UNORDERED_WAYS).rev() {
                    holders[way * ROW + register] = holders[(way - 1) * ROW + register];
                }
            }
            holders[register] = stamp;
        };
        registers.flatten().for_each(&mut hold);
        hold(ANY_REGISTER);
        match track.cohorts.back_mut() {
            _ if track.hold.expiries.is_empty() => {}
            Some((last, [0, 0, 0])) => *last = stamp,
            _ => track.cohorts.push_back((stamp, [0; Hold::MAX_EXPIRIES])),
        }
    }

    /// Counts an instruction towards the expiries. A skipped one counts only as a filler.
    #[inline]
    pub fn advance(&mut self, traits: Traits, is_skipped: bool) {
        if self.expiring > 0 {
            self.end_where(|track| {
                let counts = !(is_skipped && track.stage.is_some());
                counts && !track.cohorts.is_empty() && !track.advance(traits)
            });
        }
    }

    /// Forgets the holds whose stages `gauge` counts, now that it is empty.
    pub fn drained(&mut self, gauge: Gauge) {
        self.end_where(|track| track.stage.is_some_and(|stage| stage.gauge == Some(gauge)));
    }

    fn end_where(&mut self, mut ends: impl FnMut(&mut Track) -> bool) {
        self.active.retain(|&(id, _)| {
            let track = &mut self.tracks[id];
            if ends(track) {
                track.is_active = false;
                track.cohorts.clear();
                self.expiring -= usize::from(!track.hold.expiries.is_empty());
            }
            track.is_active
        });
    }
}
