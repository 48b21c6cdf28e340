//! The `s_wait_xcnt` in LLVM's test of whole-wave functions.

use anyhow::{Context, ensure};
use waveproof_ir::{Change, Edit, Program, text};
use waveproof_isa::{Assumptions, op};
use waveproof_passes::{FixOptions, fix};
use waveproof_snapshots::Judges;

use crate::project;

/// The assembly that the test expects for gfx1250.
pub fn assembly() -> anyhow::Result<String> {
    let path = project::shared("reference/whole-wave-functions.diff");
    let diff = project::read_text(&path)?;
    let checks =
        diff.lines().filter_map(|line| line.strip_prefix("+; GFX1250-DAGISEL")?.split_once(':'));
    Ok(checks.flat_map(|(_, line)| [line.trim(), "\n"]).collect())
}

/// The places of the `s_wait_xcnt`, each as the number of other statements before it.
fn waits(program: &Program) -> Vec<(u32, usize)> {
    let statements = (0..).zip(&program.listing.statements);
    let waits = statements.filter(|(_, statement)| statement.opcode == op::S_WAIT_XCNT);
    waits.zip(0..).map(|((at, _), before)| (at, at as usize - before)).collect()
}

fn without(program: &Program, statements: impl IntoIterator<Item = u32>) -> Program {
    let edits: Vec<_> =
        statements.into_iter().map(|at| Edit { at, change: Change::Delete }).collect();
    program.edited(&edits)
}

pub fn run() -> anyhow::Result<()> {
    let expected = Program::new(text::listing(&assembly()?)?);
    let mut judges = Judges::new(Assumptions::DEFAULT);
    judges.require_safe(&expected).context("LLVM's code")?;

    let theirs = waits(&expected);
    let stripped = without(&expected, theirs.iter().map(|&(at, _)| at));
    let patch = fix(&stripped, &judges.model, FixOptions::default());
    let fixed = stripped.edited(&patch.edits);
    judges.require_safe(&fixed).context("the code with its waits restored")?;

    let ours = waits(&fixed);
    ensure!(ours.len() == patch.edits.len(), "more than `s_wait_xcnt` was inserted: {patch:?}");
    let mut required = 0;
    for &(at, place) in &theirs {
        if !judges.proves(&without(&expected, [at])) {
            required += 1;
            // LLVM waits before a clause or an inline-assembly block, which may be sooner than needed.
            let next = theirs.iter().map(|&(_, later)| later).find(|&later| later > place);
            let is_restored =
                ours.iter().any(|(_, ours)| (place..next.unwrap_or(usize::MAX)).contains(ours));
            ensure!(is_restored, "the wait at statement {at} is required, but was not restored");
        }
    }
    println!(
        "{} functions proved; {required} of their {} s_wait_xcnt are required, and fix inserts {}",
        expected.functions.len(),
        theirs.len(),
        ours.len()
    );
    Ok(())
}
