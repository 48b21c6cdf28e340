//! Tries every order of events that the model allows in a small function.
//!
//! This is `docs/model.md` taken literally, with no follower counts and no clock. The explorer walks
//! every path, every route of each flat instruction and both values of EXEC after each write. Along
//! the way it carries every set of stages that can be unfinished at that point.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};
use waveproof_ir::{Access, BlockId, Function, Inst, InstId};
use waveproof_isa::model::{Gauge, GuardId, Hold, Queues, Roles, Route, Stage, Touch};
use waveproof_isa::{Class, Counter, Model, Traits, Wait};

/// How often a path may enter one block: once to reach a producer in any state, once to pass an
/// EXEC write after it, and once to reach a victim.
const MOST_VISITS: u8 = 3;
/// The work, in sets of stages handled, after which a function counts as too large.
const BUDGET: usize = 200_000;

/// Which orders of events to try. Both find the same victims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orders {
    /// Any stage finishes at any time that its queues allow.
    All,
    /// Stages finish only when a stall needs them to, in every way that ends the stall. Finishing
    /// sooner can only end holds, so this loses no hazard.
    Latest,
}

/// Every instruction that is a victim in some order of events, with the counter that the hazard is
/// filed under. `None` if the function is too large to explore.
pub fn explore(
    function: &Function,
    model: &Model,
    orders: Orders,
) -> Option<BTreeSet<(InstId, Counter)>> {
    let mut explorer = Explorer { function, model, orders, victims: BTreeSet::new(), work: 0 };
    let wave = Wave {
        unfinished: smallvec![0],
        forced: SmallVec::new(),
        gauges: [0; Gauge::COUNT],
        queues: [0; Queues::COUNT],
        holds: Vec::with_capacity(16),
        block_start: 0,
        exec_is_zero: None,
        visits: smallvec![0; function.cfg.node_count()],
    };
    explorer.enter(BlockId::new(0), wave)?;
    Some(explorer.victims)
}

/// A set of stages, with one bit for each in the order in which they started.
type Stages = u128;

fn members(mut set: Stages) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// One path so far, in all its orders of events.
#[derive(Clone)]
struct Wave<'a> {
    /// Every set of stages that can be unfinished now.
    unfinished: SmallVec<[Stages; 4]>,
    /// For each stage, all that has finished once it has, itself included.
    forced: SmallVec<[Stages; 16]>,
    /// The stages that each gauge counts.
    gauges: [Stages; Gauge::COUNT],
    /// All that has finished once each queue is empty.
    queues: [Stages; Queues::COUNT],
    holds: Vec<Taken<'a>>,
    /// The number of stages that had started when this visit to the block began.
    block_start: usize,
    /// `None` until the first instruction for which it matters.
    exec_is_zero: Option<bool>,
    visits: SmallVec<[u8; 16]>,
}

#[derive(Clone, Copy)]
struct Taken<'a> {
    hold: &'a Hold,
    producer: &'a Inst,
    stage: Option<u8>,
    progress: [u8; Hold::MAX_EXPIRIES],
}

impl Wave<'_> {
    /// Replaces each set by those that `next` gives, until `next` gives none.
    fn finish_until_stuck<I: Iterator<Item = usize>>(
        &mut self,
        keeps_passed: bool,
        next: impl Fn(Stages) -> I,
    ) -> Option<()> {
        if self.unfinished.iter().all(|&set| next(set).next().is_none()) {
            return Some(());
        }
        let mut seen = std::mem::take(&mut self.unfinished);
        let mut position = 0;
        while let Some(&set) = seen.get(position) {
            position += 1;
            if keeps_passed || next(set).next().is_none() {
                self.unfinished.push(set);
            }
            for stage in next(set) {
                let rest = set & !self.forced[stage];
                if !seen.contains(&rest) {
                    seen.push(rest);
                }
            }
            if seen.len().pow(2) > BUDGET * 100 {
                return None;
            }
        }
        Some(())
    }

    /// Stalls until at most `level` of `stages` are unfinished.
    fn stall(&mut self, stages: Stages, level: u8) -> Option<()> {
        if level == 0 {
            let forced = members(stages).fold(0, |all, stage| all | self.forced[stage]);
            self.unfinished.iter_mut().for_each(|set| *set &= !forced);
            self.unfinished.sort_unstable();
            self.unfinished.dedup();
            return Some(());
        }
        self.finish_until_stuck(false, |set| {
            let counted = set & stages;
            members(if counted.count_ones() > level.into() { counted } else { 0 })
        })
    }

    fn drain(&mut self, gauge: Gauge) -> Option<()> {
        self.stall(self.gauges[gauge as usize], 0)
    }

    /// Starts `stage`, whose instruction's first stage is `first`.
    fn start(&mut self, stage: &Stage, first: usize) -> Option<()> {
        let bit = Stages::checked_shl(1, self.forced.len() as u32)?;
        if let Some(gauge) = stage.gauge {
            if let Some(capacity) = gauge.capacity() {
                self.stall(self.gauges[gauge as usize], capacity - 1)?;
            }
            self.gauges[gauge as usize] |= bit;
        }
        let in_queues = members(stage.after.bits().into()).map(|queue| self.queues[queue]);
        let own = members(stage.after_own.into()).map(|own| self.forced[first + own]);
        let forced = in_queues.chain(own).fold(bit, |all, more| all | more);
        members(stage.joins.bits().into()).for_each(|queue| self.queues[queue] |= forced);
        self.forced.push(forced);
        self.unfinished.iter_mut().for_each(|set| *set |= bit);
        Some(())
    }
}

struct Explorer<'a> {
    function: &'a Function,
    model: &'a Model,
    orders: Orders,
    victims: BTreeSet<(InstId, Counter)>,
    work: usize,
}

impl<'a> Explorer<'a> {
    fn enter(&mut self, block: BlockId, mut wave: Wave<'a>) -> Option<()> {
        wave.visits[block.index()] += 1;
        wave.block_start = wave.forced.len();
        self.run(block, self.function.cfg[block].insts.start, wave)
    }

    /// Explores all that can follow from the instruction `from`.
    fn run(&mut self, block: BlockId, from: InstId, mut wave: Wave<'a>) -> Option<()> {
        for id in from..self.function.cfg[block].insts.end {
            self.work += wave.unfinished.len();
            if self.work > BUDGET {
                return None;
            }
            let inst = &self.function.insts[id as usize];
            if !inst.traits.contains(Traits::EXEC_MAY_BE_ZERO) {
                wave.exec_is_zero = Some(false);
            } else if self.model.may_skip(inst.traits) && wave.exec_is_zero.is_none() {
                self.run(block, id, Wave { exec_is_zero: Some(true), ..wave.clone() })?;
                wave.exec_is_zero = Some(false);
            }
            self.issue(id, &mut wave)?;
            let (last, others) = self.model.behaviour(inst.kind).routes.split_last()?;
            for route in others {
                let mut fork = wave.clone();
                self.execute(inst, route, &mut fork)?;
                self.run(block, id + 1, fork)?;
            }
            self.execute(inst, last, &mut wave)?;
        }
        for next in self.function.cfg.neighbors(block) {
            if wave.visits[next.index()] < MOST_VISITS {
                self.enter(next, wave.clone())?;
            }
        }
        Some(())
    }

    /// Steps 1 to 3: the stalls, and the check against every hold that can still last.
    fn issue(&mut self, id: InstId, wave: &mut Wave<'a>) -> Option<()> {
        let inst = &self.function.insts[id as usize];
        let behaviour = self.model.behaviour(inst.kind);
        if self.orders == Orders::All {
            wave.finish_until_stuck(true, members)?;
        }
        if inst.kind.class == Class::Wait {
            let limits = self.model.limits(Wait::of(inst.opcode, inst.immediate));
            for (stages, level) in wave.gauges.into_iter().zip(limits) {
                wave.stall(stages, level)?;
            }
        }
        behaviour.drains_before.iter().try_for_each(|gauge| wave.drain(gauge))?;

        let unfinished = wave.unfinished.iter().fold(0, |all, set| all | set);
        wave.holds.retain(|taken| taken.stage.is_none_or(|stage| unfinished >> stage & 1 != 0));
        for taken in &wave.holds {
            if self.conflicts(taken, inst) {
                self.victims.insert((id, self.model.guard(taken.hold.guard).counter));
            }
        }
        self.victims.extend(self.model.fault(inst.traits).map(|fault| (id, fault.counter)));

        behaviour.drains_after.iter().try_for_each(|gauge| wave.drain(gauge))?;
        if behaviour.awaits_overwritten {
            let overwritten = wave.holds.iter().filter(|taken| {
                taken.hold.guard == GuardId::VmemReplay
                    && self.touches(taken, inst, Roles::VGPR_WRITE)
            });
            let stages = overwritten
                .filter_map(|taken| taken.stage)
                .filter(|&stage| usize::from(stage) >= wave.block_start);
            wave.stall(stages.fold(0, |all, stage| all | 1 << stage), 0)?;
        }
        Some(())
    }

    /// Steps 4 to 7: expiries, stages, holds and EXEC.
    fn execute(&self, inst: &'a Inst, route: &'a Route, wave: &mut Wave<'a>) -> Option<()> {
        let is_skipped = self.model.may_skip(inst.traits) && wave.exec_is_zero == Some(true);
        wave.holds.retain_mut(|taken| {
            (is_skipped && taken.stage.is_some())
                || taken.hold.expiries.iter().zip(&mut taken.progress).all(|(expiry, progress)| {
                    *progress = expiry.advance(*progress, inst.traits);
                    *progress < expiry.total
                })
        });
        let first = wave.forced.len();
        if !is_skipped {
            route.stages.iter().try_for_each(|stage| wave.start(stage, first))?;
        }
        for hold in route.holds.iter().filter(|hold| !is_skipped || hold.stage.is_none()) {
            let guard = self.model.guard(hold.guard);
            let has_subject = guard.subject.is_empty() || inst.roles.intersects(guard.subject);
            if has_subject && guard.matters_among(self.function.traits) {
                let stage = hold.stage.map(|stage| stage + first as u8);
                wave.holds.push(Taken { hold, producer: inst, stage, progress: [0; _] });
            }
        }
        if inst.traits.contains(Traits::WRITES_EXEC) {
            wave.exec_is_zero = None;
        }
        Some(())
    }

    fn conflicts(&self, taken: &Taken, victim: &Inst) -> bool {
        self.model.guard(taken.hold.guard).conflicts.iter().any(|conflict| {
            conflict.victims.matches(victim.traits)
                && match conflict.touch {
                    Touch::Operand(roles) => self.touches(taken, victim, roles),
                    Touch::Anything => true,
                }
        })
    }

    /// Whether `victim` has an access with one of `roles` to a held register.
    fn touches(&self, taken: &Taken, victim: &Inst, roles: Roles) -> bool {
        let with = |inst, roles| {
            let accesses = self.function.accesses_of(inst).iter();
            accesses.filter(move |access: &&Access| access.roles.intersects(roles))
        };
        let subject = self.model.guard(taken.hold.guard).subject;
        with(victim, roles)
            .any(|access| with(taken.producer, subject).any(|held| held.overlap(*access).is_some()))
    }
}
