//! The facts at one point inside a block, indexed by guard and register.

use std::ops::Range;

use strum::EnumCount;
use waveproof_ir::InstId;
use waveproof_isa::model::{Guard, GuardId};
use waveproof_isa::{Counter, Reg};

use crate::fact::{self, Claim, Fact, NEVER};
use crate::levels::Levels;
use crate::plan::{GuardSet, Plans, ones};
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
#[derive(Default)]
struct Index {
    /// The registers at which `lists` is valid.
    occupied: [u64; WORDS],
    /// Those of them at which the list is not empty.
    filled: [u64; WORDS],
    /// By register, and empty until the guard is first used.
    lists: Vec<u32>,
    /// The longest range that is held.
    longest: usize,
}

#[derive(Default)]
pub(crate) struct Pending {
    pub tracks: Tracks,
    /// The last wait on each counter, since the facts were loaded.
    last_waits: [Option<InstId>; Counter::WAITABLE.len()],
    /// By guard.
    indices: Vec<Index>,
    /// The guards whose index is not blank.
    indexed: GuardSet,
    /// Those past `lists_in_use` are kept for their capacity.
    lists: Vec<Vec<Entry>>,
    lists_in_use: usize,
}

impl Pending {
    /// Starts again with only `facts`.
    pub fn load(&mut self, plans: &Plans, facts: &[Fact]) {
        self.indices.resize_with(GuardId::COUNT, Index::default);
        for guard in ones(std::mem::take(&mut self.indexed).0) {
            let index = &mut self.indices[guard];
            (index.occupied, index.filled, index.longest) = ([0; WORDS], [0; WORDS], 0);
        }
        self.lists_in_use = 0;
        self.tracks.clear();
        self.last_waits = Default::default();
        for &Fact { claim, shape, ref counts } in facts {
            let (track, birth) =
                self.tracks.enrol(plans, shape, Levels::of(counts), GuardSet::of(claim.guard));
            let list = self.list_for(claim.guard, claim.first, claim.len);
            self.lists[list].push(Entry { birth, track, since: 0, claim });
        }
    }

    /// Replaces `facts` with those that hold now.
    pub fn save(&mut self, plans: &Plans, facts: &mut Vec<Fact>) {
        facts.clear();
        let mut pruned = 0;
        for guard in ones(self.tracks.guards.0).map(|guard| &plans.model.guards()[guard]) {
            self.each(guard, 0..Reg::COUNT, |claim, track, counts| {
                // They come in order of guard and first register, so only each run needs sorting.
                let start = |claim: &Claim| (claim.guard, claim.first);
                if facts.last().is_some_and(|last| start(&last.claim) != start(&claim)) {
                    fact::prune(facts, pruned);
                    pruned = facts.len();
                }
                let counts = counts.saturated(plans.ceilings);
                facts.push(Fact { claim, shape: track.shape, counts });
            });
        }
        fact::prune(facts, pruned);
    }

    /// Roughly what it costs to save and load.
    pub fn size(&self) -> usize {
        self.lists_in_use
    }

    pub fn note_wait(&mut self, counter: Counter, at: InstId) {
        self.last_waits[counter as usize] = Some(at);
    }

    /// Adds a hold that `producer` has just put on `track`.
    #[inline(always)]
    pub fn hold(&mut self, claim: Claim, (track, birth): (TrackId, Levels)) {
        let list = self.list_for(claim.guard, claim.first, claim.len);
        let list = &mut self.lists[list];
        let is_outlasted = |old: &&mut Entry| {
            (old.track == track && old.claim.len == claim.len && birth.reaches(old.birth))
                || self.tracks.family(old.track).all(|track| track.counts(old.birth).is_none())
        };
        let new = || Entry { birth, track, since: claim.producer + 1, claim };
        match list.iter_mut().find(is_outlasted) {
            Some(old) => *old = new(),
            None => list.push(new()),
        }
    }

    #[inline(always)]
    fn list_for(&mut self, guard: GuardId, first: Reg, len: u16) -> usize {
        let (index, first) = (&mut self.indices[guard as usize], first.index());
        index.longest = index.longest.max(len.into());
        let (word, bit) = (&mut index.occupied[first / WORD], 1 << (first % WORD));
        index.filled[first / WORD] |= bit;
        if *word & bit == 0 {
            *word |= bit;
            self.indexed.0 |= GuardSet::of(guard).0;
            index.lists.resize(Reg::COUNT, 0);
            index.lists[first] = self.lists_in_use as u32;
            match self.lists.get_mut(self.lists_in_use) {
                Some(list) => list.clear(),
                None => self.lists.push(Vec::with_capacity(1)),
            }
            self.lists_in_use += 1;
        }
        index.lists[first] as usize
    }

    /// Calls `visit` for each state in which a hold of `guard` on one of `regs` lasts.
    #[inline(always)]
    pub fn each(
        &mut self,
        guard: &Guard,
        regs: Range<usize>,
        mut visit: impl FnMut(Claim, &Track, Levels),
    ) {
        let index = &mut self.indices[guard.id as usize];
        let firsts = (regs.start + 1).saturating_sub(index.longest)..regs.end;
        for word in firsts.start / WORD..firsts.end.div_ceil(WORD) {
            for bit in ones(index.filled[word] & bits_within(&firsts, word)) {
                let last_wait = self.last_waits.get(guard.counter as usize).copied().flatten();
                let first = word * WORD + bit;
                let list = &mut self.lists[index.lists[first] as usize];
                // `Vec::retain` would not inline `visit`.
                let mut kept = 0;
                for position in 0..list.len() {
                    let entry = &list[position];
                    let mut stays = first + usize::from(entry.claim.len) <= regs.start;
                    if !stays {
                        for track in self.tracks.family(entry.track) {
                            if let Some(counts) = track.counts(entry.birth) {
                                visit(
                                    entry.claim_on(track, guard.counter, last_wait),
                                    track,
                                    counts,
                                );
                                stays = true;
                            }
                        }
                    }
                    if stays && kept < position {
                        list[kept] = list[position];
                    }
                    kept += usize::from(stays);
                }
                list.truncate(kept);
                index.filled[word] &= !(u64::from(kept == 0) << bit);
            }
        }
    }
}

impl Entry {
    /// The claim, brought up to date.
    #[inline(always)]
    fn claim_on(&self, track: &Track, counter: Counter, last_wait: Option<InstId>) -> Claim {
        let mut claim = self.claim;
        claim.fell_short = last_wait.filter(|&at| at >= self.since).unwrap_or(claim.fell_short);
        if claim.cured_by == NEVER {
            claim.cured_by = track.cured_by(self.birth, counter, self.since);
        }
        claim
    }
}

/// The bits that stand for `regs` in one word of a set of registers.
#[inline(always)]
fn bits_within(regs: &Range<usize>, word: usize) -> u64 {
    let base = word * WORD;
    let from_start = u64::MAX << regs.start.saturating_sub(base);
    from_start & u64::MAX >> (base + WORD).saturating_sub(regs.end)
}
