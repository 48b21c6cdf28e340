//! The lattice: holds that may last, their order, and their join.

use std::cmp::Reverse;
use std::iter::zip;

use waveproof_ir::InstId;
use waveproof_isa::Reg;
use waveproof_isa::model::{GuardId, Hold, Queues};

use crate::levels::Counts;

/// Stands for no instruction, and is later than all.
pub(crate) const NEVER: InstId = InstId::MAX;
/// How many states are told apart for one [`Key`] before they are merged.
const MAX_STATES: usize = 64;

/// The state of a hold, but for its counts. Holds of one shape have the same future.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The queues that the stage and its followers have joined.
    pub queues: Queues,
    /// The instruction in this block that will wait for one of them.
    pub deadline: InstId,
    /// Which expiries it has; see [`crate::plan::Plans::lifetime`].
    pub lifetime: u16,
    pub progress: [u8; Hold::MAX_EXPIRIES],
    pub exec_is_non_zero: bool,
}

/// What is held, and by whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub guard: GuardId,
    pub first: Reg,
    pub len: u16,
    pub producer: InstId,
    /// The last wait on the guard's counter that the hold has outlived.
    pub fell_short: InstId,
    /// The first victim whose cure would have ended it.
    pub cured_by: InstId,
}

/// A hold that may last at some point, and its state there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub claim: Claim,
    pub shape: Shape,
    pub counts: Counts,
}

/// Only facts with the same key are compared.
type Key = u64;

impl Shape {
    #[inline]
    pub fn outlasts(&self, other: &Shape) -> bool {
        other.queues.contains(self.queues)
            && self.deadline >= other.deadline
            && self.exec_is_non_zero <= other.exec_is_non_zero
            && none_above(&self.progress, &other.progress)
    }
}

#[inline]
fn none_above<const N: usize>(low: &[u8; N], high: &[u8; N]) -> bool {
    zip(low, high).fold(true, |all, (low, high)| all & (low <= high))
}

impl Fact {
    #[inline]
    fn key(&self) -> Key {
        let Claim { guard, first, len, .. } = self.claim;
        [first.0, len, self.shape.lifetime]
            .into_iter()
            .fold(guard as Key, |key, part| key << 16 | Key::from(part))
    }

    /// The order in which facts are kept.
    #[inline]
    fn rank(&self) -> (Key, Reverse<InstId>) {
        (self.key(), Reverse(self.claim.producer))
    }

    /// Whether this lasts wherever `other` does, with or without the imagined cures.
    #[inline]
    fn outlasts(&self, other: &Fact) -> bool {
        self.shape.outlasts(&other.shape)
            && none_above(&self.counts, &other.counts)
            && (self.claim.cured_by == NEVER || other.claim.cured_by != NEVER)
    }

    /// Makes this outlast `other` too.
    fn widen(&mut self, other: &Fact) {
        let (shape, theirs) = (&mut self.shape, &other.shape);
        shape.queues &= theirs.queues;
        shape.deadline = shape.deadline.max(theirs.deadline);
        shape.exec_is_non_zero &= theirs.exec_is_non_zero;
        let lows = shape.progress.iter_mut().chain(&mut self.counts);
        for (low, &other) in zip(lows, theirs.progress.iter().chain(&other.counts)) {
            *low = other.min(*low);
        }
        self.claim.cured_by = self.claim.cured_by.max(other.claim.cured_by);
    }

    /// Whether both count on the same gauges. Widening any others would give a fact that counts on
    /// fewer, or on none, so that not even a wait for zero would end it.
    fn is_kin(&self, other: &Fact) -> bool {
        self.counts.map(|count| count > 0) == other.counts.map(|count| count > 0)
    }

    /// Widens this by its kin among `rivals` if there are `most` of them, and says whether it did.
    #[inline]
    fn widen_if_crowded(&mut self, rivals: &[Fact], most: usize) -> bool {
        let narrow = *self;
        let kin = rivals.iter().filter(|rival| narrow.is_kin(rival));
        let is_crowded = rivals.len() >= most && kin.clone().count() >= most;
        if is_crowded {
            kin.for_each(|rival| self.widen(rival));
        }
        is_crowded
    }
}

/// Sorts `facts[from..]` and drops those that another outlasts. The latest producer of each key
/// stays in any case, so that a finding can name the nearest.
#[inline]
pub(crate) fn prune(facts: &mut Vec<Fact>, from: usize) {
    if facts.len() > from + 1 {
        facts[from..].sort_by_key(Fact::rank);
        let (mut start, mut end) = (from, from + 1);
        for next in from + 1..facts.len() {
            if facts[start].key() != facts[next].key() {
                start = end;
            }
            facts[end] = facts[next];
            end = start + sift(&mut facts[start..=end], MAX_STATES);
        }
        facts.truncate(end);
    }
}

/// Prunes facts of one key, of which all but the last are pruned already. Tells how many are left,
/// at the front.
#[inline(always)]
fn sift(facts: &mut [Fact], max_states: usize) -> usize {
    let last = facts.len() - 1;
    if last == 0 {
        return 1;
    }
    if facts[..last].iter().any(|kept| kept.outlasts(&facts[last])) {
        return last;
    }
    let (mut fact, mut end) = (facts[last], 1);
    for rival in 1..last {
        if !fact.outlasts(&facts[rival]) {
            facts[end] = facts[rival];
            end += 1;
        }
    }
    if fact.widen_if_crowded(&facts[..end], max_states) {
        for rival in 0..std::mem::take(&mut end) {
            if !fact.is_kin(&facts[rival]) {
                facts[end] = facts[rival];
                end += 1;
            }
        }
    }
    facts[end] = fact;
    end + 1
}

/// Adds `more` to `facts` and prunes them. Both are sorted. `spare` is scratch space.
pub(crate) fn join(facts: &mut Vec<Fact>, more: &[Fact], spare: &mut Vec<Fact>) {
    merge(facts, more, spare, MAX_STATES);
}

fn merge(facts: &mut Vec<Fact>, mut more: &[Fact], merged: &mut Vec<Fact>, max_states: usize) {
    merged.clear();
    let (mut old, mut start, mut key) = (facts.as_slice(), 0, Key::MAX);
    loop {
        let is_new_first =
            more.first().is_some_and(|new| old.first().is_none_or(|old| new.rank() < old.rank()));
        let next = if is_new_first { more.split_off_first() } else { old.split_off_first() };
        let Some(fact) = next else { break };
        if std::mem::replace(&mut key, fact.key()) != key {
            start = merged.len();
        }
        merged.push(*fact);
        let left = sift(&mut merged[start..], max_states);
        merged.truncate(start + left);
    }
    std::mem::swap(facts, merged);
}

/// Keeps in `arrivals` only what nothing in `seen` outlasts, and adds that to `seen`. Both are
/// pruned, and so sorted.
pub(crate) fn admit(seen: &mut Vec<Fact>, arrivals: &mut Vec<Fact>, spare: &mut Vec<Fact>) {
    let mut from = seen.as_slice();
    arrivals.retain_mut(|fact| {
        let key = fact.key();
        from = &from[from.iter().take_while(|old| old.key() < key).count()..];
        let rivals = &from[..from.iter().take_while(|old| old.key() == key).count()];
        let is_new = !rivals.iter().any(|old| old.outlasts(fact));
        if is_new {
            fact.widen_if_crowded(rivals, MAX_STATES);
        }
        is_new
    });
    if !arrivals.is_empty() {
        // A state merged here would not have been passed on, so none may be.
        merge(seen, arrivals, spare, usize::MAX);
    }
}
