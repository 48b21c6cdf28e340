//! The victims found so far, each with what it conflicts with and what would cure it.

use waveproof_ir::InstId;

use crate::fact::{Claim, NEVER};
use crate::{Cure, Victim};

/// The victims whose cure is imagined, so that later ones can share their finding.
#[derive(Clone, Copy)]
pub(crate) enum Leaders<'a> {
    Nobody,
    Anybody,
    /// These, which are sorted.
    Among(&'a [Victim]),
}

/// All the conflicts of one victim that one kind of cure ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hazard {
    pub victim: Victim,
    pub cure: Cure,
    pub nearest: Claim,
    /// The claim that decides the cure.
    pub tightest: Claim,
    /// The nearest of the victims whose cures, between them, end all its claims. [`NEVER`] if some
    /// claim outlasts them all.
    pub cured_by: InstId,
    /// Whether its own cure is imagined.
    pub leads: bool,
    /// Another hazard of the same instruction.
    sibling: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Hazards {
    pub all: Vec<Hazard>,
    /// For each instruction up to the last victim, its latest hazard.
    latest: Vec<Option<u32>>,
}

impl Leaders<'_> {
    fn include(self, victim: Victim) -> bool {
        match self {
            Leaders::Nobody => false,
            Leaders::Anybody => true,
            Leaders::Among(victims) => victims.binary_search(&victim).is_ok(),
        }
    }
}

/// Orders instructions by how recently they can have run before `victim`: first those laid out
/// before it, then those that reach it round a loop.
fn distance(earlier: InstId, victim: InstId) -> u32 {
    victim.wrapping_sub(earlier).wrapping_sub(1)
}

impl Hazards {
    pub fn clear(&mut self) {
        self.all.clear();
        self.latest.clear();
    }

    /// The positions in [`Hazards::all`] of the hazards of `inst`.
    #[inline]
    fn of(&self, inst: InstId) -> impl Iterator<Item = usize> {
        let latest = self.latest.get(inst as usize).copied().flatten();
        std::iter::successors(latest, |&index| self.all[index as usize].sibling)
            .map(|index| index as usize)
    }

    /// The hazards of `inst` whose cures are imagined.
    #[inline]
    pub fn led_at(&self, inst: InstId) -> impl Iterator<Item = &Hazard> {
        self.of(inst).map(|index| &self.all[index]).filter(|hazard| hazard.leads)
    }

    /// Notes that `victim` conflicts with `claim`, which `cure` would end.
    pub fn record(&mut self, victim: Victim, claim: Claim, cure: Cure, leaders: Leaders) {
        let is_alike =
            |&index: &usize| self.all[index].victim == victim && self.all[index].cure.is_like(cure);
        let known = self.of(victim.inst).find(is_alike);
        let index = known.unwrap_or_else(|| self.add(victim, claim, cure));
        let hazard = &mut self.all[index];
        let away = |inst| distance(inst, victim.inst);
        let rank = |claim: &Claim, cure: Cure| (cure.laxity(), away(claim.producer));
        if away(claim.producer) < away(hazard.nearest.producer) {
            hazard.nearest = claim;
        }
        if rank(&claim, cure) < rank(&hazard.tightest, hazard.cure) {
            (hazard.tightest, hazard.cure) = (claim, cure);
        }
        if claim.cured_by == NEVER {
            hazard.cured_by = NEVER;
            hazard.leads = leaders.include(victim);
        } else if hazard.cured_by != NEVER && away(claim.cured_by) < away(hazard.cured_by) {
            hazard.cured_by = claim.cured_by;
        }
    }

    fn add(&mut self, victim: Victim, claim: Claim, cure: Cure) -> usize {
        let inst = victim.inst as usize;
        if self.latest.len() <= inst {
            self.latest.resize(inst + 1, None);
        }
        self.all.push(Hazard {
            victim,
            cure,
            nearest: claim,
            tightest: claim,
            cured_by: claim.cured_by,
            leads: false,
            sibling: self.latest[inst].replace(self.all.len() as u32),
        });
        self.all.len() - 1
    }
}
