//! Finds an instruction's conflicts, and plans the weakest cure for each.

use waveproof_ir::{Access, StatementId};
use waveproof_isa::model::{Cure, Filler, Replay, Touch};
use waveproof_isa::{Assumption, Class, Counter, Traits, Wait};

use super::plan::{Item, Site, info};
use super::step::COUNTED_FILLERS;
use super::{Inserter, Outcome, Purpose, Scope};
use crate::scoreboard::{Claim, EffectId, GuardSet, ranks};
use crate::{Hazard, Reason};

/// A hold, and the operand by which a victim conflicts with it, unless any instruction would.
#[derive(Clone, Copy)]
struct Clash {
    claim: Claim,
    access: Option<Access>,
    /// A wait of one less retires it.
    score: u8,
}

impl Inserter<'_> {
    /// Deals with every conflict of the instruction `at` with the guards in `suspects`.
    pub(super) fn resolve(
        &mut self,
        scope: &Scope,
        at: usize,
        id: EffectId,
        mut suspects: GuardSet,
    ) -> Outcome {
        // Whatever its operands: an inserted filler can begin such holds.
        suspects |= self.effects[id].barred_by & scope.tracked;
        for rank in ranks(suspects) {
            while self.board.guards() >> rank & 1 != 0
                && let Some(clash) = self.worst_clash(scope, at, id, rank)
            {
                let guard = self.effects.guards.get(rank).guard;
                let hazard = self.hazard(scope, at, id, rank, clash);
                let reason = Reason::Cures(hazard);
                match (guard.cure, clash.score.checked_sub(1)) {
                    _ if !self.policy.covers(hazard.victim) => {
                        self.incurable
                            .extend(self.policy.covers(hazard.producer).then_some(hazard));
                        break;
                    }
                    (Cure::Impossible, _) | (Cure::Wait, None) => {
                        self.incurable.push(hazard);
                        break;
                    }
                    _ if self.purpose == Purpose::Trial => return Err(reason),
                    _ if self.effects.guards.slots >> rank & 1 != 0 => {
                        self.fill_slots(scope, at, id, 1 << rank);
                    }
                    (Cure::Wait, Some(threshold)) => {
                        self.wait(scope, at, guard.counter, threshold, reason)
                    }
                    (Cure::Fill(filler), _) => self.fill(scope, at, filler, reason),
                }
            }
        }
        Ok(())
    }

    /// Waits for zero on `counter` if anything is held on it.
    pub(super) fn drain(
        &mut self,
        scope: &Scope,
        at: usize,
        counter: Counter,
        reason: Reason,
    ) -> Outcome {
        let guards = self.effects.guards.on(counter) & self.board.guards();
        if self.policy.covers(scope.function.insts[at].statement)
            && ranks(guards).any(|rank| self.board.claims(rank, None).next().is_some())
        {
            if self.purpose == Purpose::Trial {
                return Err(reason);
            }
            self.wait(scope, at, counter, 0, reason);
        }
        Ok(())
    }

    /// Cures conflicts with the slot after a producer. The filler goes straight after the producer,
    /// since paths that join at the victim may each need another instruction first.
    pub(super) fn fill_slots(&mut self, scope: &Scope, at: usize, id: EffectId, guards: GuardSet) {
        for rank in ranks(guards) {
            let Cure::Fill(filler) = self.effects.guards.get(rank).guard.cure else { continue };
            for claim in self.board.claims(rank, None) {
                let hazard =
                    self.hazard(scope, at, id, rank, Clash { claim, access: None, score: 0 });
                let site = self.plan.site_mut(hazard.producer);
                self.is_late |= site.slot.replace(filler).is_none();
                site.explain(Item::Slot, Reason::Cures(hazard));
            }
            self.board.forget(rank);
        }
    }

    fn wait(&mut self, scope: &Scope, at: usize, counter: Counter, threshold: u8, reason: Reason) {
        let wait = Wait::NONE.and(counter, threshold.min(counter.weakest_wait()));
        let statement = self.amend(scope, at, Item::Wait(counter), reason, |site| {
            let before = site.wait;
            site.wait = before.and(counter, threshold.min(counter.weakest_wait()));
            site.wait != before
        });
        if let Some(site) = self.plan.site_index(statement) {
            self.issue_wait(scope, at, wait, site);
        }
    }

    fn fill(&mut self, scope: &Scope, at: usize, filler: Filler, reason: Reason) {
        if let Some(&(_, counter)) = COUNTED_FILLERS.iter().find(|(known, _)| *known == filler) {
            let threshold = self.waits.of_filler(filler).2.get(counter).unwrap_or(0);
            return self.wait(scope, at, counter, threshold, reason);
        }
        self.amend(scope, at, Item::Filler(filler), reason, |site| {
            site.fillers.push(filler);
            true
        });
        self.issue_filler(scope, at, filler);
    }

    /// Changes the site where `item` goes for the victim `at`, and gives its statement.
    fn amend(
        &mut self,
        scope: &Scope,
        at: usize,
        item: Item,
        reason: Reason,
        change: impl FnOnce(&mut Site) -> bool,
    ) -> StatementId {
        let inst = &scope.function.insts[at];
        let mut anchor = self.plan.anchor(scope.listing, inst.statement, inst.kind.class, item);
        if self.policy.keep_matrix_runs && inst.traits.contains(Traits::MATRIX) {
            anchor = self.plan.start_of_matrix_run(scope.listing, anchor);
        }
        let site = self.plan.site_mut(anchor.statement);
        let was_empty = !site.inserts_before();
        if change(site) {
            site.explain(item, reason);
            // X-11 spares a bank switch only while a memory instruction comes straight after it.
            let parts_group = was_empty
                && inst.kind.context.replay() != Replay::MultiGroup
                && (anchor.statement.checked_sub(1))
                    .is_some_and(|before| info(scope.listing, before).class == Class::SetBanks);
            // What a recorded wait stops must be recorded where the wait stands, and in one piece.
            self.is_late |= self.purpose == Purpose::Revisit
                || self.stopped.is_on()
                || !anchor.is_equivalent
                || self.plan.facts[anchor.statement as usize].copies > 1
                || parts_group
                // The drain that the wait causes by being there may already do its work.
                || self.effects.model.assumptions().has(Assumption::Vm9);
        } else if let Reason::Cures(hazard) = reason {
            // The hold has passed this very wait, so it began after the last place that allows one.
            self.incurable.push(hazard);
        }
        anchor.statement
    }

    /// The conflicting hold of one guard that needs the strictest wait.
    fn worst_clash(&mut self, scope: &Scope, at: usize, id: EffectId, rank: u8) -> Option<Clash> {
        let (effect, lanes) = (&self.effects[id], self.effects.guards.get(rank).lanes);
        let mut worst: Option<Clash> = None;
        let mut consider = |claim: Claim, access| {
            let score = claim.score.highest(lanes);
            // Among equals, the latest producer makes the best reason.
            if worst.is_none_or(|old| (score, !claim.producer) < (old.score, !old.claim.producer)) {
                worst = Some(Clash { claim, access, score });
            }
        };
        if effect.barred_by >> rank & 1 != 0 {
            self.board.claims(rank, None).for_each(|claim| consider(claim, None));
            return worst;
        }
        for &access in scope.function.accesses_of(&scope.function.insts[at]) {
            if effect.exposed_by(access.roles) >> rank & 1 != 0 && self.board.may_hold(rank, access)
            {
                let claims = self.board.claims(rank, Some(access));
                if claims.map(|claim| consider(claim, Some(access))).count() == 0 {
                    self.board.acquit(rank, access);
                }
            }
        }
        worst
    }

    fn hazard(&self, scope: &Scope, at: usize, id: EffectId, rank: u8, clash: Clash) -> Hazard {
        let guard = self.effects.guards.get(rank).guard;
        let touches = |touch| match (touch, clash.access) {
            (Touch::Operand(roles), Some(access)) => roles.intersects(access.roles),
            (touch, _) => touch == Touch::Anything,
        };
        let conflict = (guard.conflicts.iter())
            .find(|one| one.victims.matches(self.effects[id].traits) && touches(one.touch))
            .expect("an effect's exposure comes from its conflicts");
        let producer = &scope.function.insts[clash.claim.producer as usize];
        Hazard {
            victim: scope.function.insts[at].statement,
            producer: producer.statement,
            rule: conflict.rule_for(producer.kind.class),
            counter: guard.counter,
            kind: conflict.kind,
            register: clash.access.map_or(clash.claim.first, |by| by.first.max(clash.claim.first)),
        }
    }
}
