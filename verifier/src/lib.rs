//! Proves gfx1250 code free of register hazards.

mod report;

pub use report::{Cure, Finding, Pair, Path, Report, Severity, Site, Verdict, Victim};
use waveproof_ir::{Function, Program};
use waveproof_isa::Assumptions;

/// The analysis under one set of assumptions, with its scratch space. Keep one for each thread.
pub struct Verifier {}

#[allow(unused_variables)]
impl Verifier {
    /// A verifier that credits `assumptions`.
    pub fn new(assumptions: Assumptions) -> Verifier {
        Verifier {}
    }

    /// Whether no function has a victim or a doubt. The cheapest way to a verdict.
    pub fn proves(&mut self, program: &Program) -> bool {
        todo!()
    }

    /// Every victim, faults included, sorted and without repeats. Doubts are not looked at.
    pub fn victims(&mut self, function: &Function) -> &[Victim] {
        todo!()
    }

    /// The findings and doubts of all functions.
    pub fn verify(&mut self, program: &Program) -> Report {
        todo!()
    }

    /// The findings of one function, for callers that spread functions over threads.
    pub fn findings(&mut self, program: &Program, function: usize) -> Vec<Finding> {
        todo!()
    }

    /// A path on which the hazard of `pair` can happen.
    pub fn path(&mut self, program: &Program, pair: &Pair) -> Option<Path> {
        todo!()
    }
}

impl Report {
    /// Joins the findings of all of `program`'s functions, given in their order.
    #[allow(unused_variables)]
    pub fn new(program: &Program, findings: impl IntoIterator<Item = Finding>) -> Report {
        todo!()
    }
}
