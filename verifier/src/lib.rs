//! Proves gfx1250 code free of register hazards, on every path and under any latencies.
//!
//! ```
//! use waveproof_isa::Assumptions;
//! use waveproof_verifier::Verifier;
//!
//! let program = waveproof_ir::text::program("ds_load_b32 v0, v1\n v_mov_b32 v2, v0");
//! let report = Verifier::new(Assumptions::DEFAULT).verify(&program);
//! assert_eq!(report.findings[0].cure.to_string(), "s_wait_dscnt 0x0");
//! ```
//!
//! # The analysis
//!
//! `docs/model.md` defines stages, gauges, queues and holds. Nothing here names a counter or a
//! rule: one mechanism runs whatever the model describes.
//!
//! **The question.** Can a hold still last when an instruction that conflicts with it issues? Take
//! the schedule that is kindest to the hold: its stage never finishes of its own accord, and all
//! else finishes as soon as it may. What stays unfinished is the stage and its *followers*, the
//! stages that must finish after it or after another follower. The hold lasts until the wave would
//! stall on these, or until an expiry runs out. No schedule keeps it longer and this one is
//! allowed, so the answer is exact. Holds do not affect each other, so each is asked separately.
//!
//! **State.** A *fact* says that a hold may last, and in what state:
//!
//! - for each gauge, how many of the stage and its followers it counts;
//! - the queues that they have joined;
//! - the progress of each expiry;
//! - whether EXEC is known not to be zero;
//! - the first instruction in this block that will wait for one of them under X-8.
//!
//! **Transfer.** An instruction does this to a fact, in the model's order:
//!
//! 1. A wait or drain ends it, if a count is above the limit.
//! 2. If the instruction conflicts with the hold, it is a victim. The weakest cure is a wait for
//!    one less than the count, or the fillers that the expiry lacks. The fact stays.
//! 3. The later drains and the X-8 interlock may end it.
//! 4. If EXEC may be zero and the instruction is skippable, a hold with a stage skips 5 and 6.
//! 5. The expiries advance, and one that runs out ends it.
//! 6. Each new stage that comes after one of the queues is a follower: it adds to its gauge and
//!    brings its own queues. A count above the gauge's capacity ends the fact. An instruction with
//!    two routes gives two facts.
//! 7. The instruction's own holds become facts, and a write to EXEC makes EXEC unknown.
//!
//! **Order and join.** One fact *outlasts* another on the same registers if it has no higher count,
//! no further queue, no more progress and no more knowledge of EXEC. Transfer keeps this order. A
//! join is the union, less the facts that another outlasts. A minimum for each gauge would be
//! wrong: a hold that one path leaves to `loadcnt` and another to `storecnt` is ended by waiting
//! for both, but its minimum is ended by neither.
//!
//! **Termination.** Counts saturate above the weakest wait, so there are finitely many states. A
//! loop header remembers what has passed it, and lets a fact by only if none of those outlasts it.
//! Holds begin on a block's first visit, and later visits carry only what is new.
//!
//! **Imprecision.** There is one: more than 64 states for the same registers, none of which
//! outlasts another, are merged into one that outlasts them all. That can add a finding and never
//! loses one.
//!
//! **Speed.** Inside a block, facts that differ only in their counts share a *track*, whose clock
//! counts followers for all of them. An instruction costs one step for each track, however many
//! registers are held.
//!
//! **Findings.** While it collects victims, the analysis imagines the cure of each one inserted,
//! and marks the facts that this would end. A victim whose facts are all marked joins the finding
//! of that cure. Severity comes from running again with the `llvm` preset credited.

mod fact;
mod findings;
mod flow;
mod focus;
mod hazards;
mod interlock;
mod lenient;
mod levels;
mod path;
mod pending;
mod plan;
mod report;
mod track;
mod walk;
mod writer;

use waveproof_ir::{Function, Program};
use waveproof_isa::Assumptions;

use crate::flow::Flow;
use crate::focus::Focus;
use crate::hazards::Leaders;
use crate::lenient::Lenient;
use crate::plan::Plans;
pub use crate::report::{Cure, Finding, Pair, Path, Report, Severity, Site, Verdict, Victim};
use crate::walk::Question;

/// The analysis under one set of assumptions, with its scratch space. Keep one for each thread.
pub struct Verifier {
    plans: Plans,
    lenient: Lenient,
    flow: Flow,
    victims: Vec<Victim>,
}

impl Verifier {
    /// A verifier that credits `assumptions`.
    pub fn new(assumptions: Assumptions) -> Verifier {
        Verifier {
            plans: Plans::new(assumptions),
            lenient: Lenient::default(),
            flow: Flow::default(),
            victims: Vec::new(),
        }
    }

    /// Whether no function has a victim or a doubt. The cheapest way to a verdict.
    pub fn proves(&mut self, program: &Program) -> bool {
        let mut functions = program.functions.iter();
        functions.all(|function| function.doubts.is_empty() && self.victims(function).is_empty())
    }

    /// Every victim, faults included, sorted and without repeats. Doubts are not looked at.
    pub fn victims(&mut self, function: &Function) -> &[Victim] {
        let focus = &Focus::on_everything(&self.plans, function);
        let question = Question { function, focus, leaders: Leaders::Nobody };
        let hazards = self.flow.solve(&mut self.plans, question);
        let faults = findings::faults(&self.plans.model, function);
        self.victims.clear();
        self.victims.extend(hazards.iter().map(|hazard| hazard.victim));
        self.victims.extend(faults.map(|(inst, fault)| Victim { inst, counter: fault.counter }));
        self.victims.sort_unstable();
        self.victims.dedup();
        &self.victims
    }

    /// The findings and doubts of all functions.
    pub fn verify(&mut self, program: &Program) -> Report {
        let functions = 0..program.functions.len();
        Report::new(program, functions.flat_map(|function| self.findings(program, function)))
    }
}
