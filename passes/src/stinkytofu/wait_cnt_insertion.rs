//! Inserts the completion waits that registers and memory tokens call for.

use waveproof_ir::{Change, Edit};
use waveproof_isa::{Counter, Wait, immediate};

use super::{Outcome, Pass, Pipeline, Run, memory_tokens};
use crate::Patch;
use crate::insert::Policy;

pub(super) const PASS: Pass = Pass {
    name: "StinkyWaitCntInsertionPass",
    options: &["enableLoopCarriedTokenDeps", "mergeWaitsInWmmaRuns"],
    run: Run::Steps(run),
};

fn run(pipeline: &mut Pipeline, options: &[&str]) -> Outcome {
    let loop_carried = options.contains(&"enableLoopCarriedTokenDeps");
    let for_registers = |pipeline: &Pipeline| {
        let policy = Policy {
            keep_matrix_runs: options.contains(&"mergeWaitsInWmmaRuns"),
            ..Policy::default()
        };
        let counters = [Counter::Loadcnt, Counter::Dscnt, Counter::Kmcnt];
        pipeline
            .cures(pipeline.settings.assumptions, policy, |guard| counters.contains(&guard.counter))
    };
    // Either kind of wait can make the other unnecessary. So the token waits are placed in view of
    // the register waits, those are worked out again, and a last look finds any token left bare.
    let foreseen = for_registers(pipeline);
    pipeline.apply_around_clauses(memory_tokens::waits(pipeline, &foreseen.edits, loop_carried));
    pipeline.apply(one_counter_a_wait(for_registers(pipeline)));
    pipeline.apply_around_clauses(memory_tokens::waits(pipeline, &[], loop_carried));
    Ok(())
}

/// StinkyTofu does not emit the combined waits.
fn one_counter_a_wait(patch: Patch) -> Patch {
    let mut split = Patch { incurable: patch.incurable.clone(), ..Patch::default() };
    for (index, edit) in patch.edits.iter().enumerate() {
        let wait = match &edit.change {
            Change::InsertBefore(new) => {
                Wait::of(new.opcode, immediate(&new.operands).unwrap_or(0))
            }
            _ => Wait::NONE,
        };
        for new in wait
            .iter()
            .flat_map(|(counter, at_most)| Wait::NONE.and(counter, at_most).instructions())
        {
            split.push(
                Edit { at: edit.at, change: Change::InsertBefore(new) },
                patch.reasons_for(index),
            );
        }
        if wait == Wait::NONE {
            split.push(edit.clone(), patch.reasons_for(index));
        }
    }
    split
}
