//! Weakens each planned wait as far as it will go.
//!
//! Holds do not act on each other, so only those that a wait ends need to be followed to learn
//! whether a weaker one would do. Weakening a wait lets more through and never less, so a wait that
//! is found necessary stays necessary, and one sweep leaves no slack.

use std::mem;

use waveproof_ir::{Listing, StatementId};
use waveproof_isa::model::Filler;
use waveproof_isa::{Class, Counter, Wait};

use super::plan::{Item, Site, info};
use super::{Inserter, Outcome, Purpose, Scope};
use crate::scoreboard::Token;

/// A scope and an instruction in it.
type Place = (usize, usize);

/// The holds that one site's wait ends.
#[derive(Default)]
struct Caught {
    tokens: Vec<Token>,
    /// Where they arrived: each place, with the end of its run of tokens.
    runs: Vec<(Place, usize)>,
}

impl Caught {
    fn truncate(&mut self, runs: usize) {
        self.runs.truncate(runs);
        self.tokens.truncate(self.runs.last().map_or(0, |&(_, end)| end));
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
    spare: Caught,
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
        self.sites[..mem::take(&mut self.used)].iter_mut().for_each(|caught| caught.truncate(0));
        self.undo.clear();
        self.first_site = Some(first_site);
    }

    #[inline]
    pub fn record(&mut self, site: usize, place: Place, append: impl FnOnce(&mut Vec<Token>)) {
        if self.is_on() {
            let caught = self.of(site);
            let (tokens, runs) = (caught.tokens.len(), caught.runs.len());
            append(&mut caught.tokens);
            if caught.tokens.len() > tokens {
                caught.runs.push((place, caught.tokens.len()));
                self.undo.push((site, runs));
            }
        }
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
    pub(super) fn weaken(&mut self, scopes: &[Scope], site: usize) {
        self.purpose = Purpose::Trial;
        // The completion counters go first, as their waits are the longest.
        for counter in Counter::WAITABLE.into_iter().rev() {
            let Some(mut enough) = self.plan.sites[site].wait.get(counter) else { continue };
            // Most waits are needed as they are, and most of the rest not at all.
            let none = counter.weakest_wait() + 1;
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
                        || next.fillers.contains(&Filler::AwaitAlu))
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
        let mut caught = mem::take(&mut self.stopped.spare);
        mem::swap(&mut caught, self.stopped.of(site));
        self.stopped.undo.clear();
        let mut start = 0;
        let outcome = caught.runs.iter().try_for_each(|&((scope, at), end)| {
            let scope = &scopes[scope];
            self.board.load(&caught.tokens[mem::replace(&mut start, end)..end], &self.effects);
            let block = scope.function.block_of(at as u32).index();
            (self.resume(scope, at, site))
                .and_then(|()| self.walk(scope, block, at + 1, 0))
                .and_then(|()| self.spread(scope))
                .inspect_err(|_| self.flow.roll_back(scope))
        });
        self.flow.commit();
        if outcome.is_err() {
            self.plan.sites[site].wait = stricter;
            while let Some((other, runs)) = self.stopped.undo.pop() {
                self.stopped.of(other).truncate(runs);
            }
            mem::swap(&mut caught, self.stopped.of(site));
        }
        caught.truncate(0);
        self.stopped.spare = caught;
        outcome
    }
}
