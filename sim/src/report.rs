//! What to simulate, and what a simulation found.

use waveproof_ir::{InstId, Program};
use waveproof_isa::{Counter, HazardKind, Reg, Rule};

use crate::{Token, Vectors};

/// How to simulate a program. Neither `jobs` nor `vectors` changes the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The number of schedules for each function.
    pub runs: u64,
    /// Decides every path and latency.
    pub seed: u64,
    /// Whether a branch may go either way even where its condition is known.
    pub ignore_values: bool,
    /// The number of threads.
    pub jobs: usize,
    /// The widest vector instructions to use. Any that the CPU lacks are not used.
    pub vectors: Vectors,
}

impl Default for Options {
    fn default() -> Options {
        Options { runs: 1000, seed: 0, ignore_values: false, jobs: 1, vectors: Vectors::Avx512 }
    }
}

impl Options {
    /// The defaults, with fewer runs for a large program: a second opinion that costs little.
    pub fn quick(program: &Program) -> Options {
        let size: usize = program.functions.iter().map(|function| function.insts.len()).sum();
        Options { runs: (2_000_000 / size.max(1) as u64).clamp(32, 256), ..Options::default() }
    }
}

/// The outcome of a simulation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The schedules run for each function.
    pub runs: u64,
    /// The instructions issued over all runs.
    pub instructions: u64,
    /// How many of the functions' instructions some run reached.
    pub reached: u64,
    /// How many they have.
    pub reachable: u64,
    /// One for each function, victim, producer and counter, in that order.
    pub hazards: Vec<Hazard>,
}

impl Report {
    /// The share of instructions reached, from 0 to 1.
    pub fn coverage(&self) -> f64 {
        if self.reachable == 0 { 1.0 } else { self.reached as f64 / self.reachable as f64 }
    }
}

/// Two instructions of one function, and the way in which they conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clash {
    /// The later instruction.
    pub victim: InstId,
    /// The earlier one. For a fault of the model, the victim itself.
    pub producer: InstId,
    /// What it is filed under.
    pub counter: Counter,
    /// How the accesses crossed.
    pub kind: HazardKind,
    /// The first register concerned, or [`Reg::WAVE`].
    pub register: Reg,
    /// The rule broken.
    pub rule: Rule,
}

/// A clash that was seen to happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hazard {
    /// An index into [`Program::functions`].
    pub function: usize,
    /// What happened.
    pub clash: Clash,
    /// The number of runs in which it did.
    pub hits: u64,
    /// Replays the run in which it happened soonest.
    pub replay: Token,
}

/// A possible hazard, as a static check reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suspect {
    /// The earlier instruction.
    pub producer: InstId,
    /// The later one.
    pub victim: InstId,
    /// What it is filed under.
    pub counter: Counter,
}

impl Clash {
    /// The same hazard, without the detail of how it came about.
    pub fn suspect(self) -> Suspect {
        Suspect { producer: self.producer, victim: self.victim, counter: self.counter }
    }
}
