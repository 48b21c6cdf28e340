//! One instruction and what is planned around it, in the steps that `docs/model.md` gives.

use rustc_hash::FxHashMap;
use waveproof_ir::{Inst, Listing};
use waveproof_isa::model::{Filler, Kind, Roles};
use waveproof_isa::{Class, Counter, Opcode, Traits, Wait, classify, immediate, op};

use super::plan::Site;
use super::{Inserter, Outcome, Purpose, Scope};
use crate::Reason;
use crate::scoreboard::{EffectId, Tally};

/// What waits and fillers do, each worked out on first use.
#[derive(Default)]
pub struct Waits {
    limits: FxHashMap<(Opcode, u16), Tally>,
    fillers: FxHashMap<Filler, (Class, Traits, Wait)>,
}

impl Waits {
    pub fn of_filler(&mut self, filler: Filler) -> (Class, Traits, Wait) {
        *self.fillers.entry(filler).or_insert_with(|| {
            let new = filler.instruction();
            let (class, traits) = classify(new.opcode, &new.operands);
            (class, traits, Wait::of(new.opcode, immediate(&new.operands).unwrap_or(0)))
        })
    }

    /// The traits of the instructions that make up `wait`.
    fn traits_of(&mut self, wait: Wait) -> Traits {
        let mut traits = Traits::INSTRUCTION | Traits::WAIT;
        for (filler, counter) in COUNTED_FILLERS {
            if let Some(threshold) = wait.get(counter) {
                let (_, its_traits, its_wait) = self.of_filler(filler);
                if its_wait.get(counter).is_some_and(|needed| threshold <= needed) {
                    traits |= its_traits;
                }
            }
        }
        traits
    }
}

/// The fillers that are no more than a wait on one counter, and are planned as such.
pub const COUNTED_FILLERS: [(Filler, Counter); 2] =
    [(Filler::AwaitSources, Counter::VmVsrc), (Filler::AwaitTensorRoom, Counter::Tensorcnt)];

impl Inserter<'_> {
    pub(super) fn is_rebuilt(&self, listing: &Listing, inst: &Inst) -> bool {
        self.policy.rebuild
            && inst.opcode == op::S_WAIT_ALU
            && immediate(listing.operands_of(inst.statement)).is_some()
    }

    #[inline]
    pub(super) fn step(&mut self, scope: &Scope, at: usize) -> Outcome {
        let inst = &scope.function.insts[at];
        match self.plan.site_index(inst.statement).filter(|_| inst.kind.class != Class::Entry) {
            None => self.execute(scope, at),
            Some(site) => {
                for index in 0..self.plan.sites[site].fillers.len() {
                    self.issue_filler(scope, at, self.plan.sites[site].fillers[index]);
                }
                self.resume(scope, at, site)
            }
        }
    }

    /// The rest of a step, from the planned wait on.
    pub(super) fn resume(&mut self, scope: &Scope, at: usize, site: usize) -> Outcome {
        let wait = self.plan.sites[site].wait;
        if wait != Wait::NONE {
            if self.stopped.is_on() && self.purpose == Purpose::FirstWalk {
                self.look_for_need(scope, at, site);
            }
            self.issue_wait(scope, at, wait, site);
        }
        self.execute(scope, at)?;
        if let Some(filler) = self.plan.sites[site].slot {
            self.issue_filler(scope, at, filler);
        }
        Ok(())
    }

    #[inline]
    fn execute(&mut self, scope: &Scope, at: usize) -> Outcome {
        let inst = &scope.function.insts[at];
        let mut id = self.prepared[scope.first_inst + at].effect;
        if inst.traits.intersects(
            Traits::WAIT | Traits::WRITES_EXEC | Traits::SWITCHES_SCHEDULING | Traits::KEEPS_GROUP,
        ) {
            id = self.preface(scope, at, id)?;
        }
        if let Some(limit) = self.effects[id].drains_before {
            self.board.retire(limit);
        }
        let accesses = scope.function.accesses_of(inst);
        let suspects = self.board.suspects(&self.effects[id], accesses);
        if suspects != 0 {
            self.resolve(scope, at, id, suspects)?;
        }
        if self.effects[id].awaits_overwritten {
            self.interlock(scope, at);
        }
        let effect = &self.effects[id];
        if let Some(limit) = effect.drains_after {
            self.board.retire(limit);
        }
        self.board.advance(effect, &self.effects);
        if self.purpose == Purpose::FirstWalk {
            self.board.hold(
                effect,
                (at as u32, inst.roles, accesses),
                scope.tracked,
                &self.effects,
            );
        }
        if inst.traits.contains(Traits::WRITES_EXEC) {
            self.board.set_exec_doubt(self.effects.guards.valu, true);
        }
        self.board.limit_growth(&self.effects);
        Ok(())
    }

    /// What few instructions do first. Gives the effect that the instruction has where it stands.
    fn preface(&mut self, scope: &Scope, at: usize, id: EffectId) -> Result<EffectId, Reason> {
        let inst = &scope.function.insts[at];
        match inst.kind.class {
            Class::Wait if !self.is_rebuilt(scope.listing, inst) => {
                let model = self.effects.model;
                let limit =
                    self.waits.limits.entry((inst.opcode, inst.immediate)).or_insert_with(|| {
                        Tally::limit(model.limits(Wait::of(inst.opcode, inst.immediate)))
                    });
                self.board.retire(*limit);
            }
            Class::LeaveExpert if self.policy.drain_before_return && returns_next(scope, at) => {
                self.drain(scope, at, Counter::VaVdst, Reason::Return)?;
                self.drain(scope, at, Counter::VmVsrc, Reason::Return)?;
            }
            Class::SetBanks
                if self.plan.site(inst.statement + 1).is_some_and(Site::inserts_before) =>
            {
                return Ok(self.effects.id(inst.kind, inst.traits - Traits::KEEPS_GROUP));
            }
            _ if self.policy.drain_at_exec_writes && inst.roles.contains(Roles::EXEC_WRITE) => {
                self.drain(scope, at, Counter::VaVdst, Reason::ExecWrite)?;
            }
            _ => {}
        }
        Ok(id)
    }

    /// The first walk finds the translations waited for, since only it sees the block's own.
    fn interlock(&mut self, scope: &Scope, at: usize) {
        let (function, prepared) = (scope.function, &mut self.prepared[scope.first_inst..]);
        if self.purpose == Purpose::FirstWalk {
            let (board, guard) = (&self.board, self.replay_guard);
            let is_awaited = |producer: u32| {
                self.effects[prepared[producer as usize].effect].translates_in_order
                    && function.block_of(producer) == function.block_of(at as u32)
            };
            let left = (function.accesses_of(&function.insts[at]).iter())
                .filter(|access| {
                    access.roles.contains(Roles::VGPR_WRITE) && board.may_hold(guard, **access)
                })
                .flat_map(|access| board.claims(guard, Some(*access)))
                .filter(|claim| is_awaited(claim.producer))
                .map(|claim| claim.score.ordered_translations() - 1)
                .min();
            prepared[at].interlock = left;
        }
        if let Some(left) = prepared[at].interlock {
            self.board.retire(Tally::translations_limit(left));
        }
    }

    pub(super) fn issue_filler(&mut self, scope: &Scope, at: usize, filler: Filler) {
        let (class, traits, wait) = self.waits.of_filler(filler);
        let (id, limit) = self.inserted(scope, at, class, traits, wait);
        self.issue_inserted(scope, at, id, limit);
    }

    /// Issues `wait`, which is all or part of what `site` waits for.
    pub(super) fn issue_wait(&mut self, scope: &Scope, at: usize, wait: Wait, site: usize) {
        let traits = self.waits.traits_of(wait);
        let (id, limit) = self.inserted(scope, at, Class::Wait, traits, wait);
        self.stopped.record(site, (scope.index, at), |tokens| {
            self.board.save_ended_by(limit, traits, tokens);
        });
        self.issue_inserted(scope, at, id, limit);
    }

    /// The effect of an instruction inserted at `at`, and the limit of its wait and drains.
    fn inserted(
        &mut self,
        scope: &Scope,
        at: usize,
        class: Class,
        traits: Traits,
        wait: Wait,
    ) -> (EffectId, Tally) {
        let inst = &scope.function.insts[at];
        let traits = traits | (inst.traits & Traits::EXEC_MAY_BE_ZERO);
        let id = self.effects.id(Kind::new(class, traits, inst.kind.context), traits);
        let limit = Tally::limit(self.effects.model.limits(wait));
        (id, self.effects[id].drains_before.map_or(limit, |drains| drains.min(limit)))
    }

    fn issue_inserted(&mut self, scope: &Scope, at: usize, id: EffectId, limit: Tally) {
        self.board.retire(limit);
        let slots = self.effects[id].barred_by & self.effects.guards.slots & self.board.guards();
        if slots != 0 {
            self.fill_slots(scope, at, id, slots);
        }
        let effect = &self.effects[id];
        self.board.advance(effect, &self.effects);
        if self.purpose == Purpose::FirstWalk {
            self.board.hold(effect, (at as u32, Roles::empty(), &[]), scope.tracked, &self.effects);
        }
    }
}

/// Whether the next thing that the function does about modes or calls is to return.
fn returns_next(scope: &Scope, at: usize) -> bool {
    let function = scope.function;
    let rest = &function.insts[at + 1..function.cfg[function.block_of(at as u32)].range().end];
    let ends = Traits::RETURN | Traits::CALL | Traits::SWITCHES_SCHEDULING;
    let end = rest.iter().find(|inst| inst.traits.intersects(ends));
    end.is_some_and(|inst| inst.traits.contains(Traits::RETURN))
}
