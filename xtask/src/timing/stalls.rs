//! What the compiler's `va_vdst` and `vm_vsrc` waits cost, and what ours do.

use anyhow::ensure;
use waveproof_ir::Program;
use waveproof_isa::{Assumptions, Model, op};
use waveproof_passes::{FixOptions, fix};
use waveproof_sim::{Cause, Simulator, Timing};

use crate::project;

/// Once through every function: the stalls on the two ALU counters, the `s_wait_alu` instructions
/// and all cycles.
#[derive(Clone, Copy, Default)]
struct Cost {
    stalls: u64,
    waits: u64,
    cycles: u64,
}

/// Prints a Markdown table, and fails if our waits cost more than the compiler's anywhere.
pub fn run() -> anyhow::Result<()> {
    let (llvm, default) = (Model::new(Assumptions::LLVM), Model::default());
    let mut simulator = Simulator::new(&llvm);
    let mut totals = [Cost::default(); 3];
    let mut worse = Vec::new();
    println!("| Kernel | Compiler | `--assume llvm` | Default | Cycles, in the same order |");
    println!("|---|--:|--:|--:|--:|");
    for path in project::corpus("triton-3.9")? {
        let program = project::program(&path)?;
        if !program.functions.iter().any(|function| function.enters_expert_mode()) {
            continue;
        }
        let costs = [&program, &rebuilt(&program, &llvm), &rebuilt(&program, &default)]
            .map(|program| cost(&mut simulator, program));
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        print_row(&format!("`{name}`"), costs);
        // A wait takes a cycle to issue, which a later one may stall for once the first is dropped.
        if costs[1].stalls + costs[1].waits > costs[0].stalls + costs[0].waits {
            worse.push(name.into_owned());
        }
        for (total, cost) in totals.iter_mut().zip(costs) {
            total.stalls += cost.stalls;
            total.waits += cost.waits;
            total.cycles += cost.cycles;
        }
    }
    print_row("All", totals);
    ensure!(worse.is_empty(), "our waits cost more than the compiler's in {}", worse.join(", "));
    Ok(())
}

fn rebuilt(program: &Program, model: &Model) -> Program {
    let patch = fix(program, model, FixOptions { rebuild: true, ..FixOptions::default() });
    program.edited(&patch.edits)
}

fn cost(simulator: &mut Simulator, program: &Program) -> Cost {
    let mut cost = Cost::default();
    for function in 0..program.functions.len() {
        let figures = simulator.time(program, function, &Timing::default());
        let is_alu = |cause| matches!(cause, Cause::Counter(counter) if counter.is_alu());
        cost.stalls += figures
            .stalls
            .iter()
            .filter(|(cause, _)| is_alu(*cause))
            .map(|(_, cycles)| cycles)
            .sum::<u64>();
        let insts = program.functions[function].insts.iter();
        cost.waits += insts.filter(|inst| inst.opcode == op::S_WAIT_ALU).count() as u64;
        cost.cycles += figures.once_through_cycles;
    }
    cost
}

fn print_row(name: &str, costs: [Cost; 3]) {
    let stalls = costs.map(|cost| format!("{} ({})", cost.stalls, cost.waits)).join(" | ");
    let cycles = costs.map(|cost| cost.cycles.to_string()).join(" / ");
    println!("| {name} | {stalls} | {cycles} |");
}
