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

/// What is asked of every active track at every instruction, kept close together.
#[derive(Clone, Copy)]
struct Active {
    id: TrackId,
    guard: GuardId,
    gauge: Option<Gauge>,
    /// An instruction with none of these advances no expiry.
    advanced_by: Traits,
}

/// All holds. Steps are stamped with numbers that grow from one path to the next, so that no table
/// needs clearing in between.
#[derive(Default)]
pub struct Holds {
    tracks: Vec<Track>,
    /// The tracks that may have a hold.
    active: Vec<Active>,
    /// The traits that advance the expiries of any of those, and perhaps some more.
    advanced_by: Traits,
    /// The stamp of the path's first step, and one above all stamps given out.
    base: u32,
    next: u32,
}

impl Track {
    fn ways(&self) -> usize {
        let is_ordered = self.stage.is_none_or(|stage| stage.after.intersects(stage.joins));
        if is_ordered { 1 } else { UNORDERED_WAYS }
    }

    #[inline]
    fn hold_range(&mut self, registers: Range<usize>, stamp: u32) {
        if self.holders.len() > ROW {
            self.age(registers.clone(), stamp);
        }
        self.holders[registers].fill(stamp);
    }

    /// Moves the holders of `registers` down a way, to make room for `stamp`.
    fn age(&mut self, registers: Range<usize>, stamp: u32) {
        for register in registers {
            let mut holder = self.holders[register];
            let mut older = self.holders[register..].iter_mut().step_by(ROW).skip(1);
            while (self.floor..stamp).contains(&holder)
                && let Some(place) = older.next()
            {
                holder = std::mem::replace(place, holder);
            }
        }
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
        self.end_where(|_| true, |_| true);
        self.advanced_by = Traits::empty();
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
        let chosen =
            self.active.iter().filter(move |active| guards >> active.guard as u32 & 1 != 0);
        chosen.map(|active| &self.tracks[active.id])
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
            let expiries = track.hold.expiries.iter();
            let advanced_by =
                expiries.map(|expiry| expiry.lead.any | expiry.fillers.any | expiry.ends).collect();
            let gauge = track.stage.and_then(|stage| stage.gauge);
            self.active.push(Active { id, guard: track.hold.guard, gauge, advanced_by });
            self.advanced_by |= advanced_by;
        }
        registers.for_each(|registers| track.hold_range(registers, stamp));
        track.hold_range(ANY_REGISTER..ROW, stamp);
        match track.cohorts.back_mut() {
            _ if track.hold.expiries.is_empty() => {}
            Some((last, [0, 0, 0])) => *last = stamp,
            _ => track.cohorts.push_back((stamp, [0; Hold::MAX_EXPIRIES])),
        }
    }

    /// Counts an instruction towards the expiries. A skipped one counts only as a filler.
    #[inline]
    pub fn advance(&mut self, traits: Traits, is_skipped: bool) {
        if traits.intersects(self.advanced_by) {
            self.end_where(
                |active| traits.intersects(active.advanced_by),
                |track| !(is_skipped && track.stage.is_some() || track.advance(traits)),
            );
        }
    }

    /// Forgets the holds whose stages `gauge` counts, now that it is empty.
    pub fn drained(&mut self, gauge: Gauge) {
        self.end_where(|active| active.gauge == Some(gauge), |_| true);
    }

    /// Forgets the holds of each track that is `concerned` and that `ends`.
    #[inline]
    fn end_where(
        &mut self,
        concerned: impl Fn(&Active) -> bool,
        ends: impl Fn(&mut Track) -> bool,
    ) {
        for position in (0..self.active.len()).rev() {
            let active = &self.active[position];
            if concerned(active) && ends(&mut self.tracks[active.id]) {
                let track = &mut self.tracks[self.active.swap_remove(position).id];
                track.is_active = false;
                track.cohorts.clear();
            }
        }
    }
}
