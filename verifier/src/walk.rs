//! Runs the transfer function along one block, and checks each instruction as a victim.

use std::ops::Range;

use waveproof_ir::{Access, Function, Inst, InstId};
use waveproof_isa::Reg;
use waveproof_isa::model::{self, Guard, Roles};

use crate::fact::{Claim, Fact, NEVER, Shape};
use crate::focus::{Focus, Share};
use crate::hazards::{Hazards, Leaders};
use crate::interlock::Interlocks;
use crate::levels::Levels;
use crate::pending::Pending;
use crate::plan::{GuardSet, Plans, ones};
use crate::track::{Issue, fillers_needed};
use crate::{Cure, Victim};

/// What a hold with no subject is on.
const WAVE: Access = Access { first: Reg::WAVE, len: 1, roles: Roles::empty() };
/// How many tracks may have been opened before the retired ones are cleared away.
const MAX_TRACKS: usize = 1024;

/// What is asked of the analysis.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub function: &'a Function,
    pub focus: &'a Focus,
    pub leaders: Leaders<'a>,
}

#[derive(Default)]
pub(crate) struct Walker {
    pending: Pending,
    pub hazards: Hazards,
    /// The part of the focus that is being followed.
    pub share: Share,
    interlocks: Interlocks,
    /// No clock has run further since the facts were loaded.
    ticks: usize,
    /// How many tracks those facts needed.
    loaded_tracks: usize,
    spare: Vec<Fact>,
}

impl Walker {
    /// Starts again with only `facts`.
    pub fn load(&mut self, plans: &Plans, facts: &[Fact]) {
        self.pending.load(plans, facts);
        self.ticks = 0;
        self.loaded_tracks = self.pending.tracks.len().1;
    }

    /// Replaces `facts` with those that hold now.
    pub fn save(&mut self, plans: &Plans, facts: &mut Vec<Fact>) {
        self.pending.save(plans, facts);
    }

    /// Runs the block `insts`. Only the instructions in `producers` add holds of their own.
    pub fn run(
        &mut self,
        plans: &mut Plans,
        question: Question,
        insts: Range<InstId>,
        producers: Range<InstId>,
    ) {
        let function = question.function;
        self.interlocks.start_block();
        for at in insts.clone() {
            if at >= producers.end && self.pending.tracks.len().1 == 0 {
                break;
            }
            let inst = &function.insts[at as usize];
            let (plan, plans) = plans.of(inst);
            let mut issue = Issue { at, traits: inst.traits, plan, plans, awaited_at: NEVER };
            if plan.may_be_awaited {
                issue.awaited_at =
                    self.interlocks.awaited_at(&plans.model, function, at..insts.end);
            }
            if let Some(limits) = plan.before {
                self.pending.tracks.stall(limits);
                plan.waits_for.iter().for_each(|&counter| self.pending.note_wait(counter, at));
            }
            if (plan.barred_by.0 | plan.touched_by(inst.roles).0) & self.pending.tracks.guards.0
                != 0
            {
                self.check(&issue, function.accesses_of(inst), question.leaders);
            }
            for hazard in self.hazards.led_at(at) {
                self.pending.tracks.imagine(hazard.victim.counter, hazard.cure, &issue);
            }
            self.pending.tracks.step(&issue);
            if producers.contains(&at) {
                self.add_holds(&issue, inst, question);
            }
            self.ticks += plan.ticks;
            if self.is_cluttered() {
                self.regroup(plans);
            }
        }
    }

    /// Step 2 of the transfer function.
    #[inline]
    fn check(&mut self, issue: &Issue, accesses: &[Access], leaders: Leaders) {
        let live = self.pending.tracks.guards.0;
        let barred = issue.plan.barred_by.0 & live;
        for guard in ones(barred) {
            self.record_conflicts(issue, guard, 0..Reg::COUNT, leaders);
        }
        for access in accesses {
            for guard in ones(issue.plan.touched_by(access.roles).0 & live & !barred) {
                self.record_conflicts(issue, guard, access.range(), leaders);
            }
        }
    }

    #[inline(always)]
    fn record_conflicts(&mut self, issue: &Issue, guard: usize, regs: Range<usize>, by: Leaders) {
        let guard = &issue.plans.model.guards()[guard];
        self.pending.each(guard, regs, |claim, track, counts| {
            let cure = weakest_cure(issue.plans, guard, &track.shape, counts);
            self.hazards.record(Victim { inst: issue.at, counter: guard.counter }, claim, cure, by);
        });
    }

    #[inline]
    fn add_holds(&mut self, issue: &Issue, inst: &Inst, question: Question) {
        for birth in &issue.plan.births {
            let guards = GuardSet(birth.guards.0 & question.focus.guards.0);
            if guards.0 == 0 {
                continue;
            }
            let mut place = None;
            for &(guard, subject) in birth.holds.iter().filter(|hold| guards.contains(hold.0)) {
                if !subject.is_empty() && !inst.roles.intersects(subject) {
                    continue;
                }
                let accesses =
                    if subject.is_empty() { &[WAVE] } else { question.function.accesses_of(inst) };
                for &access @ Access { first, len, roles } in accesses {
                    let is_held = subject.is_empty() || roles.intersects(subject);
                    if !is_held
                        || !self.share.includes(first)
                        || !question.focus.includes(guard, access.range())
                    {
                        continue;
                    }
                    let place = *place.get_or_insert_with(|| {
                        let deadline = if birth.is_awaited { issue.awaited_at } else { NEVER };
                        let shape = Shape { deadline, ..birth.shape };
                        self.pending.tracks.enrol(issue.plans, shape, birth.counts, guards)
                    });
                    let (producer, fell_short, cured_by) = (issue.at, NEVER, NEVER);
                    let claim = Claim { guard, first, len, producer, fell_short, cured_by };
                    self.pending.hold(claim, place);
                }
            }
        }
    }

    /// Whether a clock nears its limit, or stepping the tracks costs more than regrouping would.
    #[inline]
    fn is_cluttered(&self) -> bool {
        let (opened, live) = self.pending.tracks.len();
        self.ticks > Levels::MAX_CLOCK
            || opened > MAX_TRACKS + self.loaded_tracks
            || live > 24 + 2 * self.loaded_tracks + self.pending.size() / 16
    }

    /// Sets the clocks back, and joins the tracks that have come to the same shape.
    #[cold]
    fn regroup(&mut self, plans: &Plans) {
        let mut facts = std::mem::take(&mut self.spare);
        self.save(plans, &mut facts);
        self.load(plans, &facts);
        self.spare = facts;
    }
}

/// The least that ends a hold of `guard` in this state.
fn weakest_cure(plans: &Plans, guard: &Guard, shape: &Shape, counts: Levels) -> Cure {
    match guard.cure {
        model::Cure::Wait => Cure::Wait(guard.counter, plans.weakest_wait(guard.counter, counts)),
        model::Cure::Fill(filler) => fillers_needed(plans, shape, filler)
            .map_or(Cure::Impossible, |count| Cure::Fill(filler, count)),
        model::Cure::Impossible => Cure::Impossible,
    }
}
