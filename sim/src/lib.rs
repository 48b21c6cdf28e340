//! Simulates one gfx1250 wave under random latencies.
#![allow(unused_variables, dead_code, missing_docs)]

mod report;
mod timeline;

pub use report::{Clash, Hazard, Options, Report, Suspect};
pub use timeline::{Cause, Crossing, Issue, Stall, Timeline, Unit, Work};

use waveproof_ir::{BlockId, InstId, Program};
use waveproof_isa::{Counter, Model};

/// Prints and parses as `baseline`, `avx2`, `avx512`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Vectors {
    Baseline,
    Avx2,
    Avx512,
}
impl Vectors {
    pub fn detect() -> Vectors {
        Vectors::Baseline
    }
}

/// Prints, parses and serialises as a short string.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Token(String);
impl std::fmt::Display for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
impl std::str::FromStr for Token {
    type Err = ReplayError;
    fn from_str(text: &str) -> Result<Token, ReplayError> {
        Err(ReplayError::Malformed)
    }
}
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a replay token")]
    Malformed,
}

/// Runs every function under `options.runs` schedules, on `options.jobs` threads.
pub fn simulate(program: &Program, model: &Model, options: &Options) -> Report {
    unimplemented!()
}

/// Reusable scratch for one thread.
pub struct Simulator<'m>(&'m Model);
impl<'m> Simulator<'m> {
    pub fn new(model: &'m Model) -> Self {
        Simulator(model)
    }
    /// As [`simulate`], on this thread.
    pub fn run(&mut self, program: &Program, options: &Options) -> Report {
        unimplemented!()
    }
    /// Builds a schedule that shows `suspect` along `path`, which runs from the entry block through
    /// the producer's to the victim's. `None` if no schedule does.
    pub fn direct(
        &mut self,
        program: &Program,
        function: usize,
        path: &[BlockId],
        suspect: Suspect,
    ) -> Option<Hazard> {
        unimplemented!()
    }
    pub fn replay(&mut self, program: &Program, token: &Token) -> Result<Timeline, ReplayError> {
        unimplemented!()
    }
    pub fn time(&mut self, program: &Program, function: usize, timing: &Timing) -> Figures {
        unimplemented!()
    }
    /// The once-through run at nominal latencies.
    pub fn timeline(&mut self, program: &Program, function: usize, timing: &Timing) -> Timeline {
        unimplemented!()
    }
    /// One risk for each suspect.
    pub fn risks(
        &mut self,
        program: &Program,
        function: usize,
        timing: &Timing,
        suspects: &[Suspect],
    ) -> Vec<Risk> {
        unimplemented!()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {}
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TimingError(String);
impl Timing {
    /// The defaults, with the keys of `text` overridden. The error has the line and the key.
    pub fn from_toml(text: &str) -> Result<Timing, TimingError> {
        Ok(Timing {})
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    pub once_through_cycles: u64,
    /// Cycles lost to each cause that lost any, most first.
    pub stalls: Vec<(Cause, u64)>,
    /// From 0 to 1.
    pub matrix_utilisation: f64,
    /// In layout order.
    pub loops: Vec<Loop>,
    /// Every wait that stalled, costliest first.
    pub waits: Vec<WaitCost>,
}
#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    /// Its first instruction.
    pub header: InstId,
    pub label: Option<String>,
    pub cycles_per_iteration: u64,
    pub stalls: Vec<(Cause, u64)>,
    pub matrix_utilisation: f64,
    pub waits: Vec<WaitCost>,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitCost {
    pub wait: InstId,
    pub counter: Counter,
    pub cycles: u64,
    pub producer: Option<InstId>,
}

/// Prints in words.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Risk {
    /// Cycles from the producer's issue to the victim's.
    pub distance: u64,
    /// Cycles to spare at nominal timing; negative if it fails there.
    pub margin: i64,
    /// How many times slower than nominal the producer must be.
    pub stretch: f64,
    /// From 0 to 1, under realistic jitter.
    pub hit_rate: f64,
}
impl Risk {
    /// Sorts the most dangerous first.
    pub fn rank(&self) -> impl Ord + Copy + use<> {
        self.margin
    }
}
impl std::fmt::Display for Risk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        unimplemented!()
    }
}
