//! Decides how many states to try and for how long, and keeps track of the code that they reach.

use waveproof_ir::{Function, Inst, StatementId};
use waveproof_isa::{Class, op};

use crate::Place;
use crate::code::Code;
use crate::start::Start;

/// How many times more states than asked for are tried while blocks remain unreached.
const PERSISTENCE: u32 = 32;
/// The instructions that each run asked for adds to the budget, beyond the function's own length.
const STEPS_PER_RUN: u64 = 100_000;

/// How much of a function was executed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The number of blocks, less those that only wait and jump.
    pub blocks: usize,
    /// The first untested instruction of each block that has one. An instruction is tested once it
    /// has run with a lane on, in a run that came to an end.
    pub unreached: Vec<Place>,
}

/// The statements of one program that have been tested.
pub struct Tested(Vec<bool>);

impl Tested {
    pub fn new(code: &Code) -> Tested {
        Tested(vec![false; code.program.listing.statements.len()])
    }

    pub fn add(&mut self, statements: &[StatementId]) {
        statements.iter().for_each(|&statement| self.0[statement as usize] = true);
    }

    pub fn coverage(&self, function: &Function) -> Coverage {
        let blocks =
            function.cfg.raw_nodes().iter().map(|node| &function.insts[node.weight.range()]);
        let computing = blocks.filter(|insts| !insts.iter().all(only_passes_control));
        let unreached = (computing.clone())
            .filter_map(|insts| insts.iter().find(|inst| !self.0[inst.statement as usize]));
        Coverage { unreached: unreached.map(Place::from).collect(), blocks: computing.count() }
    }
}

/// A block of these is an edge in all but name. Compilers leave some that cannot be taken, as in
/// `s_cbranch_execnz` and then `s_branch`.
fn only_passes_control(inst: &Inst) -> bool {
    matches!(inst.opcode, op::S_BRANCH | op::SUCCESSORS | op::ENTRY | op::S_NOP | op::V_NOP)
        || matches!(inst.kind.class, Class::Wait | Class::Delay | Class::SetBanks)
}

/// A series of runs of one function.
pub struct Explorer {
    seed: u64,
    wanted: u32,
    constants: Vec<u32>,
    length: u64,
    /// The instructions that may still be spent.
    budget: u64,
    /// The runs started, and those that came to an end.
    tried: u32,
    pub finished: u32,
}

impl Explorer {
    /// `versions` are the programs that will be run, each with the function's index.
    pub fn new(versions: &[(&Code, usize)], wanted: u32, seed: u64) -> Explorer {
        let mut constants: Vec<u32> =
            versions.iter().flat_map(|(code, index)| code.compared_constants(*index)).collect();
        constants.sort_unstable();
        constants.dedup();
        let lengths =
            versions.iter().map(|(code, index)| code.program.functions[*index].insts.len() as u64);
        let length = lengths.max().unwrap_or(0);
        let budget = u64::from(wanted) * (STEPS_PER_RUN + 2 * length);
        Explorer { seed, wanted, constants, length, budget, tried: 0, finished: 0 }
    }

    /// The next state and the instructions that it may run, or `None` when it is time to stop.
    pub fn next(&self, is_covered: impl FnOnce() -> bool) -> Option<(Start<'_>, u64)> {
        if self.budget == 0
            || self.tried / PERSISTENCE >= self.wanted
            || self.finished >= self.wanted && is_covered()
        {
            return None;
        }
        // Most states that run long never end, so only a few get the chance, unless none has ended.
        let doublings = match self.tried {
            tried if self.finished == 0 => (tried / 4).min(20),
            tried => 2 * (tried + 1).trailing_zeros().saturating_sub(3).min(3),
        };
        let limit = (8 * self.length + 2000) << doublings;
        Some((Start::new(self.seed, self.tried, &self.constants), limit.min(self.budget)))
    }

    /// Counts a run.
    pub fn record(&mut self, steps: u64, is_finished: bool) {
        self.budget = self.budget.saturating_sub(steps);
        self.tried += 1;
        self.finished += u32::from(is_finished);
    }

    /// The number of the run in progress, counted from 1.
    pub fn run_number(&self) -> u32 {
        self.tried + 1
    }
}
