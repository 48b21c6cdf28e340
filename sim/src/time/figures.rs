//! What a function costs, and where the cycles go.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use petgraph::Direction::Incoming;
use waveproof_ir::{BlockId, Function, InstId, Program};
use waveproof_isa::{Counter, Operand, Traits};

use super::{Group, Timing, layout};
use crate::schedule::Schedules;
use crate::{Cause, Simulator, Timeline};

/// The iterations run before the one that is measured.
const WARM_UP: usize = 1;
/// Loops are timed until their sizes add up to this many times the function's, plus the allowance.
const NESTING_BUDGET: usize = 16;
const NESTING_ALLOWANCE: usize = 1 << 20;

/// The cost of a function at nominal latencies.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// With every block run once, as in [`Simulator::timeline`].
    pub once_through_cycles: u64,
    /// Of those, the cycles lost to each cause that lost any, most first.
    pub stalls: Vec<(Cause, u64)>,
    /// The share of them in which the matrix pipe was busy, from 0 to 1.
    pub matrix_utilisation: f64,
    /// Every wait that stalled, costliest first.
    pub waits: Vec<WaitCost>,
    /// In layout order.
    pub loops: Vec<Loop>,
    /// How many loops were left out, because they are around very deeply nested ones.
    pub untimed_loops: usize,
}

/// The cost of one warm iteration, in which each of the loop's blocks runs once.
#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    /// Its first instruction.
    pub header: InstId,
    /// The label there, if there is one.
    pub label: Option<String>,
    /// The cycles from the end of one iteration to the end of the next.
    pub cycles_per_iteration: u64,
    /// As in [`Figures::stalls`].
    pub stalls: Vec<(Cause, u64)>,
    /// As in [`Figures::matrix_utilisation`].
    pub matrix_utilisation: f64,
    /// As in [`Figures::waits`].
    pub waits: Vec<WaitCost>,
}

/// The cycles that one instruction stalled on one counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitCost {
    /// A wait, or an instruction that drains the counter by itself.
    pub wait: InstId,
    /// The counter.
    pub counter: Counter,
    /// How long it stalled.
    pub cycles: u64,
    /// The instruction whose finish ended the stall.
    pub producer: Option<InstId>,
}

impl Simulator<'_> {
    /// What `function` costs under `timing`.
    pub fn time(&mut self, program: &Program, function: usize, timing: &Timing) -> Figures {
        let code = &program.functions[function];
        let mut figures = summarise(code, &self.timeline(program, function, timing), 0, 0, timing);
        let mut positions = vec![0; code.cfg.node_count()];
        (0..)
            .zip(layout::once_through(code))
            .for_each(|(position, block)| positions[block.index()] = position);
        let mut budget = NESTING_BUDGET * code.insts.len() + NESTING_ALLOWANCE;
        for mut body in layout::loop_bodies(code) {
            let header = body[0];
            let size: usize = body.iter().map(|&block| code.cfg[block].insts.len()).sum();
            let Some(left) = budget.checked_sub(size) else { break };
            budget = left;
            body[1..].sort_by_key(|block| positions[block.index()]);
            self.prepare(code, body.repeat(WARM_UP + 1), timing);
            let run = self.record(function, &Schedules::nominal());
            let warmed_up = self.lowering.tape.steps[WARM_UP * size - 1];
            let start =
                run.issues[WARM_UP * size - 1].cycle + self.lowering.tape.issue_cycles(warmed_up);
            let warm = summarise(code, &run, WARM_UP * size, start, timing);
            figures.loops.push(Loop {
                header: code.cfg[header].insts.start,
                label: label_of(program, code, header),
                cycles_per_iteration: warm.once_through_cycles,
                stalls: warm.stalls,
                matrix_utilisation: warm.matrix_utilisation,
                waits: warm.waits,
            });
        }
        figures.untimed_loops = layout::loop_headers(code).count() - figures.loops.len();
        let statement = |each: &Loop| code.insts[each.header as usize].statement;
        figures.loops.sort_by_key(statement);
        figures.loops.dedup_by_key(|each| statement(each));
        figures
    }
}

/// The label by which a branch names the start of `block`.
fn label_of(program: &Program, function: &Function, block: BlockId) -> Option<String> {
    let sources = function.cfg.neighbors_directed(block, Incoming);
    // A long branch names its target a few instructions before it jumps.
    let last_insts = sources
        .flat_map(|source| function.insts[function.cfg[source].range()].iter().rev().take(8));
    let mut operands = last_insts.flat_map(|inst| program.listing.operands_of(inst.statement));
    operands.find_map(|operand| {
        let Operand::Symbol { id, .. } = *operand else { return None };
        let symbol = &program.listing.symbols[id as usize];
        (symbol.at == Some(layout::place(function, block))).then(|| symbol.name.clone())
    })
}

/// The figures of the part of `run` that begins with issue `first`, at cycle `start`.
fn summarise(
    function: &Function,
    run: &Timeline,
    first: usize,
    start: u64,
    timing: &Timing,
) -> Figures {
    let mut causes = BTreeMap::new();
    let mut waits: Vec<WaitCost> = Vec::new();
    for stall in run.stalls.iter().filter(|stall| stall.issue >= first) {
        let mut cycles = stall.end - stall.start;
        *causes.entry(stall.cause).or_default() += cycles;
        if let Cause::Counter(counter) = stall.cause {
            let wait = run.issues[stall.issue].inst;
            // A counter with two gauges can stall twice.
            let same = waits.pop_if(|last| (last.wait, last.counter) == (wait, counter));
            cycles += same.map_or(0, |same| same.cycles);
            let producer = stall.awaited.map(|issue| run.issues[issue].inst);
            waits.push(WaitCost { wait, counter, cycles, producer });
        }
    }
    waits.sort_by_key(|wait| Reverse(wait.cycles));
    let mut stalls: Vec<(Cause, u64)> = causes.into_iter().collect();
    stalls.sort_by_key(|&(_, cycles)| Reverse(cycles));
    let insts = run.issues[first..].iter().map(|issue| &function.insts[issue.inst as usize]);
    let matrices = insts.filter(|inst| inst.traits.contains(Traits::XDL));
    let busy: u64 = matrices.map(|inst| u64::from(timing.pipe(Group::of(inst)).busy)).sum();
    let cycles = run.cycles - start;
    Figures {
        once_through_cycles: cycles,
        stalls,
        matrix_utilisation: (busy as f64 / cycles.max(1) as f64).min(1.0),
        waits,
        loops: Vec::new(),
        untimed_loops: 0,
    }
}
