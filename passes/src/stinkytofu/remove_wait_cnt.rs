//! Drops the completion waits that wait-count insertion can work out again.

use waveproof_ir::{Change, Edit};
use waveproof_isa::op;

use super::{Outcome, Pass, Pipeline, Run};

pub(super) const PASS: Pass = Pass {
    name: "StinkyRemoveWaitCntPass",
    options: &["keepTensor", "removeXcnt", "removeKmcnt"],
    run: Run::Steps(run),
};

fn run(pipeline: &mut Pipeline, options: &[&str]) -> Outcome {
    let statements = &pipeline.program.listing.statements;
    // A wait on `storecnt` stays: it orders memory, so nothing could tell where it had been.
    let dropped = pipeline.region().filter(|&at| match statements[at as usize].opcode {
        op::S_WAIT_LOADCNT | op::S_WAIT_DSCNT | op::S_WAIT_LOADCNT_DSCNT | op::S_WAIT_ASYNCCNT => {
            true
        }
        op::S_WAIT_TENSORCNT => !options.contains(&"keepTensor"),
        op::S_WAIT_XCNT => options.contains(&"removeXcnt"),
        op::S_WAIT_KMCNT => options.contains(&"removeKmcnt"),
        _ => false,
    });
    let edits: Vec<_> = dropped.map(|at| Edit { at, change: Change::Delete }).collect();
    pipeline.apply_around_clauses(edits);
    Ok(())
}
