//! StinkyTofu's test of its `s_wait_alu` pass.

use std::process::Command;

use anyhow::{Context, ensure};
use waveproof_ir::{Program, text};
use waveproof_isa::{Assumptions, Traits};
use waveproof_snapshots::{Field, Judges, RUNS};

use super::file_check;
use crate::project;

pub fn run() -> anyhow::Result<()> {
    let path = project::shared("reference/InsertWaitAluPass_test.stir");
    let test = project::read_text(&path)?;
    let printed = project::output(
        Command::new(project::binary("dev")?)
            .args(["opt", "--arch", "gfx1250"])
            .arg(&path)
            .args(["--InsertWaitAluPass", "--print-output"]),
    )?;
    let directives = file_check::check(&test, &printed)?;
    let (_, listing) = printed.split_once('\n').context("there is no output")?;
    let program = Program::new(text::listing(listing)?);
    let functions = test.matches("CHECK-LABEL").count();
    ensure!(program.functions.len() == functions, "the output does not have {functions} functions");
    let mut judges = Judges::new(Assumptions::DEFAULT);
    judges.require_safe(&program).context("the output")?;
    println!(
        "{directives} CHECK lines of {functions} functions met; proved, and clean over {RUNS} runs"
    );

    let mut caught = 0;
    // No hazard needs the drain before an EXEC write (VA-18, VA-20).
    let precedes_exec_write = |field: &Field| {
        let mut insts = program.functions.iter().flat_map(|function| &function.insts);
        insts
            .any(|inst| inst.statement == field.at + 1 && inst.traits.contains(Traits::WRITES_EXEC))
    };
    for field in Field::all(&program).into_iter().filter(|field| !precedes_exec_write(field)) {
        for threshold in [Some(field.threshold + 1), None] {
            let weakened = field.set(&program, threshold);
            ensure!(!judges.proves(&weakened), "the verifier misses {threshold:?} in {field:?}");
            ensure!(
                !judges.simulates_clean(&weakened),
                "the simulator misses {threshold:?} in {field:?}"
            );
            caught += 1;
        }
    }
    println!(
        "{caught} weakened or removed waits, each caught by the verifier and by the simulator"
    );
    Ok(())
}
