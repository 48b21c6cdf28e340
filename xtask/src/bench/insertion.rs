//! Wait insertion alone, without reading or writing, against LLVM's pass.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use anyhow::Context;
use waveproof_ir::{Change, Edit, Program};
use waveproof_isa::{Class, Model};
use waveproof_passes::FixOptions;

use super::inputs::TARGET;
use super::measure::{Bench, median, milliseconds};
use super::{table, verdict};
use crate::project;

const FEWEST_INSTRUCTIONS: usize = 1000;
const OUR_RUNS: usize = 21;
const LLVM_RUNS: usize = 3;
const FLOOR: f64 = 2.0;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        // Our side is timed within this process, so that must be optimised as the binary is.
        let mut rerun = Command::new(env!("CARGO"));
        rerun.args([
            "run",
            "--quiet",
            "--profile",
            "profiling",
            "--package",
            "xtask",
            "--",
            "bench",
            "insertion",
            "--binary",
        ]);
        print!("{}", project::output(rerun.arg(&bench.binary).current_dir(project::workspace()))?);
        return Ok(());
    }
    let title = "Inserting every wait, against \"SI insert wait instructions\" in `llc-22`";
    table(title, &["Kernel", "Instructions", "waveproof", "LLVM", "Ratio", "Floor"]);
    for source in project::files(&project::shared("corpus/llvm-22"), "ll")? {
        let compiled = project::program(&source.with_extension("s"))?;
        let size = compiled.listing.statements.len();
        if size < FEWEST_INSTRUCTIONS {
            continue;
        }
        let ours = our_time(&without_waits(&compiled));
        std::fs::write(bench.path("kernel.ll"), project::read(&source)?)?;
        let theirs =
            median((0..LLVM_RUNS).map(|_| llvm_time(bench)).collect::<anyhow::Result<_>>()?);
        let (name, ratio) = (source.file_stem().unwrap_or_default().display(), theirs / ours);
        let times = format!("{} | {}", milliseconds(ours), milliseconds(theirs));
        println!(
            "| {name} | {size} | {times} | {ratio:.1}x | {FLOOR}x: {} |",
            verdict(ratio >= FLOOR)
        );
    }
    Ok(())
}

/// The program as LLVM's pass meets it.
fn without_waits(program: &Program) -> Program {
    let waits = (0..)
        .zip(&program.listing.statements)
        .filter(|(_, statement)| statement.opcode.info().class == Class::Wait);
    let edits: Vec<Edit> = waits.map(|(at, _)| Edit { at, change: Change::Delete }).collect();
    program.edited(&edits)
}

/// Each run builds the model's tables afresh, as a process would.
fn our_time(program: &Program) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(waveproof_passes::fix(program, &Model::default(), FixOptions::default()));
        start.elapsed().as_secs_f64()
    };
    median((0..OUR_RUNS).map(time).collect())
}

fn llvm_time(bench: &Bench) -> anyhow::Result<f64> {
    let flags = "-amdgpu-expert-scheduling-mode -time-passes -info-output-file=- -o out.s";
    let report = bench.run(&format!("llc-22 {TARGET} {flags} kernel.ll"))?;
    let line = report.lines().find(|line| line.ends_with("SI insert wait instructions"));
    // The last column is wall time, as in "0.0034 (  2.0%)".
    let wall = line.and_then(|line| line.rsplit_once('(')?.0.split_whitespace().next_back());
    Ok(wall.context("llc-22 did not time its wait pass")?.parse()?)
}
