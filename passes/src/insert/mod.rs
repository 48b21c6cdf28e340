//! Inserts what is missing, for every counter and distance rule by one mechanism.
//!
//! A run walks each block once with the [`Scoreboard`], and then sends round the loops only the
//! holds that are new at a loop's header (`flow`). Where an instruction conflicts with a hold, the
//! weakest cure goes into the [`Plan`] and acts on the scoreboard at once (`step`, `cure`).
//!
//! A cure that is added where other holds have already passed is *late*: it may make an earlier
//! decision unnecessary, or be a victim itself. Runs repeat until one adds nothing late, and then
//! each wait is weakened for as long as the holds that it lets through meet no victim (`slack`).
//! Last, the plan is merged with the waits already there and becomes edits (`emit`, `clause`).

mod clause;
mod cure;
mod emit;
mod flow;
mod plan;
mod slack;
mod step;

use std::ops::Range;

use waveproof_ir::{Function, Listing, Program, StatementId};
use waveproof_isa::model::{Guard, GuardId};
use waveproof_isa::{Class, Counter, HazardKind, Model, Reg, Traits};

use crate::scoreboard::{EffectId, Effects, GuardSet, Scoreboard};
use crate::{Hazard, Patch, Reason};
pub(crate) use clause::resize_clauses;
pub(crate) use emit::without_counted_fields;
use flow::Flow;
use plan::Plan;
use slack::Stopped;

/// What to cure, and what to insert beyond that.
#[derive(Clone, Default)]
pub(crate) struct Policy {
    /// Nothing is inserted for a victim outside these statements. If its producer is inside, the
    /// hazard counts as incurable.
    pub region: Option<Range<StatementId>>,
    /// The guards whose hazards are left as they are; see [`Inserter::guards`].
    pub ignored: GuardSet,
    /// Treat the `va_vdst` and `vm_vsrc` fields of existing waits as free.
    pub rebuild: bool,
    /// VA-18.
    pub drain_at_exec_writes: bool,
    /// Drain both ALU counters before leaving expert mode to return (ABI-4).
    pub drain_before_return: bool,
    /// Wait once before a run of matrix instructions, rather than before each.
    pub keep_matrix_runs: bool,
}

impl Policy {
    fn covers(&self, statement: StatementId) -> bool {
        self.region.as_ref().is_none_or(|region| region.contains(&statement))
    }
}

/// A hazard that a trial of a weaker wait ran into.
type Outcome = Result<(), Reason>;

/// What a walk does about a conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Cures it. This is the run's first walk of the block, so holds also begin.
    FirstWalk,
    /// Cures it, which is late.
    Revisit,
    /// Gives up.
    Trial,
}

/// One function among those being settled together.
#[derive(Clone, Copy)]
struct Scope<'p> {
    listing: &'p Listing,
    function: &'p Function,
    index: usize,
    /// Where its instructions and blocks start in the arrays that all share.
    first_inst: usize,
    first_block: usize,
    tracked: GuardSet,
}

/// What is known of one instruction.
#[derive(Clone, Copy)]
struct Prepared {
    effect: EffectId,
    /// How many translations the X-8 interlock leaves unanswered, if it applies.
    interlock: Option<i8>,
}

pub(crate) struct Inserter<'m> {
    effects: Effects<'m>,
    replay_guard: u8,
    board: Scoreboard,
    plan: Plan,
    flow: Flow,
    stopped: Stopped,
    waits: step::Waits,
    prepared: Vec<Prepared>,
    incurable: Vec<Hazard>,
    policy: Policy,
    purpose: Purpose,
    is_late: bool,
}

impl<'m> Inserter<'m> {
    pub fn new(model: &'m Model) -> Inserter<'m> {
        let effects = Effects::new(model);
        Inserter {
            replay_guard: effects.guards.rank(GuardId::VmemReplay),
            effects,
            board: Scoreboard::default(),
            plan: Plan::default(),
            flow: Flow::default(),
            stopped: Stopped::default(),
            waits: step::Waits::default(),
            prepared: Vec::new(),
            incurable: Vec::new(),
            policy: Policy::default(),
            purpose: Purpose::FirstWalk,
            is_late: false,
        }
    }

    /// The guards that pass `test`.
    pub fn guards(&self, test: impl Fn(&Guard) -> bool) -> GuardSet {
        self.effects.guards.such_that(test)
    }

    /// The edits that cure `program`'s hazards.
    pub fn insert(&mut self, program: &Program, policy: Policy) -> Patch {
        self.policy = policy;
        self.plan.survey(program);
        let together = if self.plan.functions_overlap { usize::MAX } else { 1 };
        for functions in program.functions.chunks(together) {
            self.settle(&program.listing, functions);
        }
        let mut patch = emit::patch(&self.plan, &program.listing, self.policy.rebuild);
        patch.incurable = std::mem::take(&mut self.incurable);
        patch
    }

    fn settle(&mut self, listing: &Listing, functions: &[Function]) {
        self.prepared.clear();
        self.flow.clear();
        self.board.threats.reset(if self.policy.drain_at_exec_writes {
            0
        } else {
            self.effects.guards.valu
        });
        let scopes: smallvec::SmallVec<[Scope; 1]> =
            (0..).zip(functions).map(|(index, one)| self.prepare(listing, one, index)).collect();
        let first_site = self.plan.sites.len();
        self.stopped.switch_off();
        loop {
            self.is_late = false;
            scopes.iter().for_each(|scope| self.run(scope));
            if !self.is_late {
                break;
            }
            self.stopped.restart(first_site);
        }
        if self.stopped.is_on() {
            let sites = first_site..self.plan.sites.len();
            sites.clone().for_each(|site| self.weaken(&scopes, site));
            sites.for_each(|site| self.drop_repeated_slot(listing, site));
        }
    }

    fn prepare<'p>(
        &mut self,
        listing: &'p Listing,
        function: &'p Function,
        index: usize,
    ) -> Scope<'p> {
        let first_inst = self.prepared.len();
        self.prepared.reserve(function.insts.len());
        for inst in &function.insts {
            let (mut kind, mut traits) = (inst.kind, inst.traits);
            if self.is_rebuilt(listing, inst) {
                traits -= Traits::AWAITS_SOURCES | Traits::AWAITS_ALU;
                if without_counted_fields(inst.immediate).is_none() {
                    (kind.class, traits) = (Class::Marker, traits & Traits::EXEC_MAY_BE_ZERO);
                }
            }
            let effect = self.effects.id(kind, traits);
            self.board.threats.add(&self.effects[effect], function.accesses_of(inst));
            self.prepared.push(Prepared { effect, interlock: None });
        }
        let guards = &self.effects.guards;
        let mut tracked = guards.at_stake(function.traits);
        if self.policy.drain_at_exec_writes {
            tracked |= guards.valu;
        }
        tracked &= !self.policy.ignored;
        let first_block = self.flow.add(function);
        Scope { listing, function, index, first_inst, first_block, tracked }
    }
}

/// The instructions that are wrong whatever precedes them, but for those filed under `except`.
pub(crate) fn faults(program: &Program, model: &Model, except: &[Counter]) -> Vec<Hazard> {
    let faulty = program.functions.iter().filter(|one| one.traits.intersects(Model::FAULTY));
    let hazards = faulty.flat_map(|function| &function.insts).filter_map(|inst| {
        let fault = model.fault(inst.traits).filter(|fault| !except.contains(&fault.counter))?;
        Some(Hazard {
            victim: inst.statement,
            producer: inst.statement,
            rule: fault.rule,
            counter: fault.counter,
            kind: HazardKind::War,
            register: Reg::WAVE,
        })
    });
    hazards.collect()
}
