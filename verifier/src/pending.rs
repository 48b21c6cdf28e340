//! The facts at one point inside a block, indexed by guard and register.

use std::ops::Range;

use smallvec::SmallVec;
use waveproof_ir::InstId;
use waveproof_isa::model::GuardId;
use waveproof_isa::{Counter, Model, Reg};

use crate::fact::{self, Claim, Fact, NEVER};
use crate::levels::Levels;
use crate::plan::{GuardSet, ones};
use crate::track::{Track, TrackId, Tracks};

const WORD: usize = u64::BITS as usize;
const WORDS: usize = Reg::COUNT.div_ceil(WORD);

/// A claim's place on a track.
#[derive(Clone, Copy)]
struct Entry {
    birth: Levels,
    track: TrackId,
    /// The first instruction whose waits and cures the claim does not yet reflect.
    since: InstId,
    claim: Claim,
}

/// Finds one guard's entries by their first register.
struct Index {
    /// The registers at which `lists` is valid.
    occupied: [u64; WORDS],
    lists: [u32; Reg::COUNT],
    /// The longest range that is held.
    longest: usize,
}

#[derive(Default)]
pub(crate) struct Pending {
    pub tracks: Tracks,
    /// The last wait on each counter, since the facts were loaded.
    last_waits: [Option<InstId>; Counter::WAITABLE.len()],
    /// By guard, each made on first use.
    indices: Vec<Option<Box<Index>>>,
    /// The guards whose index is not blank.
    indexed: GuardSet,
    lists: Vec<SmallVec<[Entry; 1]>>,
}

impl Pending {
    /// Starts again with only `facts`.
    pub fn load(&mut self, facts: &[Fact]) {
        for guard in ones(std::mem::take(&mut self.indexed).0) {
            if let Some(index) = &mut self.indices[guard] {
                (index.occupied, index.longest) = ([0; WORDS], 0);
            }
        }
        self.lists.clear();
        self.tracks.clear();
        self.last_waits = Default::default();
        for &Fact { claim, shape, ref counts } in facts {
            let (track, birth) =
                self.tracks.enrol(shape, Levels::of(counts), GuardSet::of(claim.guard));
            let list = self.list_for(&claim);
            self.lists[list].push(Entry { birth, track, since: 0, claim });
        }
    }

    /// Replaces `facts` with those that hold now.
    pub fn save(&mut self, model: &Model, facts: &mut Vec<Fact>) {
        facts.clear();
        for guard in ones(self.tracks.guards.0) {
            self.each(model, model.guards()[guard].id, 0..Reg::COUNT, |claim, track, counts| {
                facts.push(Fact { claim, shape: track.shape, counts: counts.saturated() })
            });
        }
        fact::prune(facts);
    }

    /// Roughly what it costs to save and load.
    pub fn size(&self) -> usize {
        self.lists.len()
    }

    pub fn note_wait(&mut self, counter: Counter, at: InstId) {
        self.last_waits[counter as usize] = Some(at);
    }

    /// Adds a hold that `producer` has just put on `track`.
    #[inline]
    pub fn hold(&mut self, claim: Claim, (track, birth): (TrackId, Levels)) {
        let new = Entry { birth, track, since: claim.producer + 1, claim };
        let list = self.list_for(&claim);
        let list = &mut self.lists[list];
        let is_outlasted = |old: &&mut Entry| {
            (old.track == track && old.claim.len == claim.len && birth.reaches(old.birth))
                || self.tracks.family(old.track).all(|track| track.counts(old.birth).is_none())
        };
        match list.iter_mut().find(is_outlasted) {
            Some(old) => *old = new,
            None => list.push(new),
        }
    }

    #[inline]
    fn list_for(&mut self, claim: &Claim) -> usize {
        let guard = claim.guard as usize;
        if self.indices.len() <= guard {
            self.indices.resize_with(guard + 1, || None);
        }
        let index = self.indices[guard].get_or_insert_with(Index::blank);
        self.indexed.0 |= 1 << guard;
        index.longest = index.longest.max(claim.len.into());
        let first = claim.first.index();
        let (word, bit) = (&mut index.occupied[first / WORD], 1 << (first % WORD));
        if *word & bit == 0 {
            *word |= bit;
            index.lists[first] = self.lists.len() as u32;
            self.lists.push(SmallVec::new());
        }
        index.lists[first] as usize
    }

    /// Calls `visit` for each state in which a hold of `guard` on one of `regs` lasts.
    #[inline]
    pub fn each(
        &mut self,
        model: &Model,
        guard: GuardId,
        regs: Range<usize>,
        mut visit: impl FnMut(Claim, &Track, Levels),
    ) {
        let Some(Some(index)) = self.indices.get(guard as usize) else { return };
        for first in index.occupied_in((regs.start + 1).saturating_sub(index.longest)..regs.end) {
            self.lists[index.lists[first] as usize].retain(|entry| {
                if first + usize::from(entry.claim.len) <= regs.start {
                    return true;
                }
                let mut lasts = false;
                for track in self.tracks.family(entry.track) {
                    if let Some(counts) = track.counts(entry.birth) {
                        let counter = model.guard(guard).counter;
                        let last_wait = self.last_waits.get(counter as usize).copied().flatten();
                        visit(entry.claim_on(track, counter, last_wait), track, counts);
                        lasts = true;
                    }
                }
                lasts
            });
        }
    }
}

impl Entry {
    /// The claim, brought up to date.
    fn claim_on(&self, track: &Track, counter: Counter, last_wait: Option<InstId>) -> Claim {
        let mut claim = self.claim;
        claim.fell_short = last_wait.filter(|&at| at >= self.since).unwrap_or(claim.fell_short);
        if claim.cured_by == NEVER {
            claim.cured_by = track.cured_by(self.birth, counter, self.since);
        }
        claim
    }
}

impl Index {
    #[cold]
    fn blank() -> Box<Index> {
        Box::new(Index { occupied: [0; WORDS], lists: [0; Reg::COUNT], longest: 0 })
    }

    #[inline]
    fn occupied_in(&self, regs: Range<usize>) -> impl Iterator<Item = usize> {
        (regs.start / WORD..regs.end.div_ceil(WORD)).flat_map(move |word| {
            let base = word * WORD;
            let from_start = u64::MAX << regs.start.saturating_sub(base);
            let up_to_end = u64::MAX >> (base + WORD).saturating_sub(regs.end);
            ones(self.occupied[word] & from_start & up_to_end).map(move |bit| base + bit)
        })
    }
}
