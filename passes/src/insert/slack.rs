//! Weakens each planned wait as far as it will go.
//!
//! Holds do not act on each other, so only those that a wait ends need to be followed to learn
//! whether a weaker one would do. Weakening a wait lets more through and never less, so a wait that
//! is found necessary stays necessary, and one sweep leaves no slack.

use std::mem;

use waveproof_ir::{Listing, StatementId};
use waveproof_isa::model::Filler;
use waveproof_isa::{Assumption, Class, Counter, Wait};

use super::plan::{Item, Site, info};
use super::{Inserter, Outcome, Purpose, Scope};
use crate::scoreboard::{Pruner, Tally, Token, ranks};

/// A scope and an instruction in it.
type Place = (usize, usize);

/// The holds that one site's wait ends.
#[derive(Default)]
struct Caught {
    /// Whether the wait is known to be needed as it is, so that nothing need be recorded.
    is_needed: bool,
    tokens: Vec<Token>,
    /// Where they arrived: each place, with the end of its run of tokens.
    runs: Vec<(Place, usize)>,
}

impl Caught {
    fn truncate(&mut self, runs: usize) {
        self.runs.truncate(runs);
        self.tokens.truncate(self.runs.last().map_or(0, |&(_, end)| end));
    }

    /// Leaves one run for each place, with no hold that another outlasts. A trial hands each run
    /// on to every wait that it reaches, so without this their number multiplies from wait to wait.
    fn compact(&mut self, pruner: &mut Pruner) {
        if self.runs.len() < 2 {
            return;
        }
        let starts = std::iter::once(0).chain(self.runs.iter().map(|&(_, end)| end));
        let mut runs: Vec<_> = self
            .runs
            .iter()
            .zip(starts)
            .map(|(&(place, end), start)| (place, start..end))
            .collect();
        runs.sort_by_key(|(place, _)| *place);
        let (all, mut together) = (mem::take(&mut self.tokens), Vec::new());
        self.runs.clear();
        for runs in runs.chunk_by(|first, second| first.0 == second.0) {
            together.extend(runs.iter().flat_map(|(_, range)| &all[range.clone()]));
            pruner.prune(&mut together, 0);
            self.tokens.append(&mut together);
            self.runs.push((runs[0].0, self.tokens.len()));
        }
    }
}

/// The holds that each wait ends. Recording starts only once a late cure has made it necessary.
#[derive(Default)]
pub struct Stopped {
    /// The site that `sites` starts with, while recording.
    first_site: Option<usize>,
    sites: Vec<Caught>,
    /// How many of `sites` may be in use.
    used: usize,
    /// The sites that have been added to, with how many runs they had before.
    undo: Vec<(usize, usize)>,
    freed: Vec<Token>,
}

impl Stopped {
    pub fn switch_off(&mut self) {
        self.first_site = None;
    }

    pub fn is_on(&self) -> bool {
        self.first_site.is_some()
    }

    /// Forgets all, and records for the sites from `first_site` on.
    pub fn restart(&mut self, first_site: usize) {
        for caught in &mut self.sites[..mem::take(&mut self.used)] {
            caught.truncate(0);
            caught.is_needed = false;
        }
        self.undo.clear();
        self.first_site = Some(first_site);
    }

    #[inline]
    pub fn record(&mut self, site: usize, place: Place, append: impl FnOnce(&mut Vec<Token>)) {
        if self.is_on() && !self.of(site).is_needed {
            let caught = self.of(site);
            let (tokens, runs) = (caught.tokens.len(), caught.runs.len());
            append(&mut caught.tokens);
            if caught.tokens.len() > tokens {
                caught.runs.push((place, caught.tokens.len()));
                self.undo.push((site, runs));
            }
        }
    }

    /// Where one run of `site`'s holds arrived, and those of them that `limit` does not retire.
    fn freed(&mut self, site: usize, run: usize, limit: Tally) -> (Place, &[Token]) {
        let caught = &self.sites[site - self.first_site.unwrap_or(0)];
        let start = run.checked_sub(1).map_or(0, |before| caught.runs[before].1);
        let (place, end) = caught.runs[run];
        self.freed.clear();
        self.freed
            .extend(caught.tokens[start..end].iter().filter(|one| !one.claim.score.exceeds(limit)));
        (place, &self.freed)
    }

    fn of(&mut self, site: usize) -> &mut Caught {
        let index = site - self.first_site.unwrap_or(0);
        self.used = self.used.max(index + 1);
        if self.sites.len() < self.used {
            self.sites.resize_with(self.used, Caught::default);
        }
        &mut self.sites[index]
    }
}

/// `wait` with another threshold on `counter`. One above the weakest is no wait.
fn with(wait: Wait, counter: Counter, threshold: u8) -> Wait {
    let others = wait.iter().filter(|&(other, _)| other != counter);
    others.fold(Wait::NONE.and(counter, threshold), |wait, (other, its)| wait.and(other, its))
}

impl Inserter<'_> {
    /// Spares the wait of `site` its trials if the instruction straight after it needs every part.
    pub(super) fn look_for_need(&mut self, scope: &Scope, at: usize, site: usize) {
        let (wait, inst) = (self.plan.sites[site].wait, &scope.function.insts[at]);
        let effect = &self.effects[self.prepared[scope.first_inst + at].effect];
        let accesses = scope.function.accesses_of(inst);
        let suspects = self.board.suspects(effect, accesses);
        let is_needed = |(counter, threshold): (Counter, u8)| {
            let weaker =
                Tally::limit(self.effects.model.limits(with(wait, counter, threshold + 1)));
            let limit = effect.drains_before.map_or(weaker, |drains| drains.min(weaker));
            ranks(suspects)
                .filter(|&rank| self.effects.guards.get(rank).guard.counter == counter)
                .any(|rank| {
                    let exposed =
                        accesses.iter().filter(|one| effect.exposed_by(one.roles) >> rank & 1 != 0);
                    exposed
                        .flat_map(|&one| self.board.claims(rank, Some(one)))
                        .any(|claim| !claim.score.exceeds(limit))
                })
        };
        // Under VM-9 the drain that a wait causes by being there can do the work of its field.
        if !self.effects.model.assumptions().has(Assumption::Vm9) && wait.iter().all(is_needed) {
            self.stopped.of(site).is_needed = true;
        }
    }

    pub(super) fn weaken(&mut self, scopes: &[Scope], site: usize) {
        if self.stopped.of(site).is_needed {
            return;
        }
        self.purpose = Purpose::Trial;
        // The completion counters go first, as their waits are the longest.
        for counter in Counter::WAITABLE.into_iter().rev() {
            let Some(mut enough) = self.plan.sites[site].wait.get(counter) else { continue };
            let none = counter.weakest_wait() + 1;
            // Where any instruction drains XCNT, a wait on it should still say what it is for.
            if counter == Counter::Xcnt {
                enough = none - 1;
            }
            // Most waits are needed as they are, and most of the rest not at all.
            let (mut next, mut too_weak) = (enough + 1, none + 1);
            while next > enough {
                let wait = with(self.plan.sites[site].wait, counter, next);
                match self.try_wait(scopes, site, wait) {
                    Ok(()) => enough = next,
                    Err(reason) => {
                        self.plan.sites[site].explain(Item::Wait(counter), reason);
                        too_weak = next;
                    }
                }
                next = if too_weak > none { none } else { enough.midpoint(too_weak) };
            }
            if counter.is_alu() && self.plan.sites[site].wait == Wait::NONE.and(counter, none - 1) {
                self.try_any_instruction(scopes, site, counter);
            }
        }
    }

    /// The weakest wait on `counter` may be needed only because it is an instruction, which parts
    /// its neighbours and drains XCNT. Then `s_wait_xcnt` serves, and leaves no field with slack.
    fn try_any_instruction(&mut self, scopes: &[Scope], site: usize, counter: Counter) {
        let on_xcnt = |threshold| Wait::NONE.and(Counter::Xcnt, threshold);
        if self.try_wait(scopes, site, on_xcnt(Counter::Xcnt.weakest_wait())).is_ok() {
            let site = &mut self.plan.sites[site];
            site.wait = on_xcnt(0);
            if let Some(reason) = site.reason(Item::Wait(counter)) {
                site.explain(Item::Wait(Counter::Xcnt), reason);
            }
        }
    }

    /// Drops the wait in the slot after an instruction, where the same wait follows anyway because
    /// another path joins there.
    pub(super) fn drop_repeated_slot(&mut self, listing: &Listing, site: usize) {
        let Site { slot: Some(Filler::AwaitSources), statement, .. } = self.plan.sites[site] else {
            return;
        };
        for next in statement + 1..listing.statements.len() as StatementId {
            if let Some(next) = self.plan.site(next) {
                let only_waits =
                    next.fillers.iter().all(|&one| self.waits.of_filler(one).0 == Class::Wait);
                if only_waits
                    && (next.wait.get(Counter::VmVsrc) == Some(0)
                        || next
                            .fillers
                            .iter()
                            .any(|one| matches!(one, Filler::AwaitAlu | Filler::AwaitIdle)))
                {
                    self.plan.sites[site].slot = None;
                }
                return;
            } else if info(listing, next).class != Class::Wait {
                return;
            }
        }
    }

    /// Makes `wait` the wait of `site`, unless that leaves a hazard.
    fn try_wait(&mut self, scopes: &[Scope], site: usize, wait: Wait) -> Outcome {
        let stricter = mem::replace(&mut self.plan.sites[site].wait, wait);
        let limit = Tally::limit(self.effects.model.limits(wait));
        self.stopped.undo.clear();
        self.stopped.of(site).compact(&mut self.board.pruner);
        let outcome = (0..self.stopped.of(site).runs.len()).try_for_each(|run| {
            let ((scope, at), freed) = self.stopped.freed(site, run, limit);
            if freed.is_empty() {
                return Ok(());
            }
            self.board.load(freed, &self.effects);
            let scope = &scopes[scope];
            (self.resume(scope, at, site))
                .and_then(|()| {
                    self.walk(scope, scope.function.block_of(at as u32).index(), at + 1, 0)
                })
                .and_then(|()| self.spread(scope))
                .inspect_err(|_| self.flow.roll_back(scope))
        });
        self.flow.commit();
        if outcome.is_err() {
            self.plan.sites[site].wait = stricter;
            while let Some((other, runs)) = self.stopped.undo.pop() {
                self.stopped.of(other).truncate(runs);
            }
        }
        outcome
    }
}
