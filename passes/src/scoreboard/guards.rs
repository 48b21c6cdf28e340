//! The model's guards, numbered in the order in which their cures are chosen.

use waveproof_isa::model::{Cure, Filler, Guard, GuardId, Touch};
use waveproof_isa::{Counter, Model, Traits};

use super::Tally;

/// One bit for each guard, by rank.
pub type GuardSet = u64;

/// The ranks in `set`, lowest first.
pub fn ranks(mut set: GuardSet) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let rank = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        rank
    })
}

/// The guards by rank.
pub struct Guards<'m> {
    ranked: Vec<Ranked<'m>>,
    /// Those that restrict the slot straight after their producer, so that even an inserted
    /// instruction can be their victim.
    pub slots: GuardSet,
    /// Those on `va_vdst`: the only ones towards whose end a skipped VALU would have counted.
    pub valu: GuardSet,
}

pub struct Ranked<'m> {
    pub guard: &'m Guard,
    /// The gauges of its counter.
    pub lanes: Tally,
    /// A victim has one of these.
    victims: Traits,
}

fn guards_a_slot(guard: &Guard) -> bool {
    guard.conflicts.iter().any(|conflict| {
        conflict.touch == Touch::Anything && conflict.victims.any.contains(Traits::INSTRUCTION)
    })
}

/// A cure comes before those that it can make unnecessary: a completion implies the translation
/// and the read of the sources (VM-7, X-12), and any instruction does what `s_nop` does.
fn precedence(guard: &Guard) -> u8 {
    match (guard.cure, guard.counter) {
        _ if guards_a_slot(guard) => 0,
        (Cure::Fill(Filler::VectorWork), _) => 1,
        (Cure::Fill(Filler::VectorNop), _) => 2,
        (Cure::Fill(Filler::ScalarNop), _) | (Cure::Impossible, _) => 8,
        (Cure::Fill(_), _) => 3,
        (Cure::Wait, Counter::Dscnt) => 4,
        (Cure::Wait, Counter::Xcnt) => 6,
        (Cure::Wait, Counter::VaVdst | Counter::VmVsrc) => 7,
        (Cure::Wait, _) => 5,
    }
}

impl<'m> Guards<'m> {
    pub fn new(model: &'m Model) -> Guards<'m> {
        let rank = |guard: &'m Guard| Ranked {
            guard,
            lanes: Tally::lanes_of(guard.counter),
            victims: guard.conflicts.iter().map(|conflict| conflict.victims.any).collect(),
        };
        let mut ranked: Vec<_> = model.guards().iter().map(rank).collect();
        ranked.sort_by_key(|ranked| precedence(ranked.guard));
        let mut guards = Guards { ranked, slots: 0, valu: 0 };
        guards.slots = guards.such_that(guards_a_slot);
        guards.valu = guards.on(Counter::VaVdst);
        guards
    }

    #[inline]
    pub fn get(&self, rank: u8) -> &Ranked<'m> {
        &self.ranked[usize::from(rank)]
    }

    pub fn rank(&self, id: GuardId) -> u8 {
        self.such_that(|guard| guard.id == id).trailing_zeros() as u8
    }

    pub fn such_that(&self, test: impl Fn(&Guard) -> bool) -> GuardSet {
        self.ranked.iter().rfold(0, |set, ranked| set << 1 | GuardSet::from(test(ranked.guard)))
    }

    pub fn on(&self, counter: Counter) -> GuardSet {
        self.such_that(|guard| guard.counter == counter)
    }

    /// Those that can have a victim in code whose traits add up to `traits`.
    pub fn at_stake(&self, traits: Traits) -> GuardSet {
        let has_victim = |ranked: &Ranked| GuardSet::from(ranked.victims.intersects(traits));
        self.ranked.iter().rfold(0, |set, ranked| set << 1 | has_victim(ranked))
    }
}
