//! Takes code out of expert mode: drops the mode writes, and the waits that only that mode needs.

use waveproof_ir::{Change, Edit, Function, InputFormat, Listing, StatementId};
use waveproof_isa::{AluField, Operand, Traits, immediate, op, with_immediate};

use super::{Outcome, Pass, Pipeline, Run};
use crate::expert::DEP_MODE;
use crate::insert::without_counted_fields;

pub(super) const PASS: Pass =
    Pass { name: "RemoveWaitAluPass", options: &[], run: Run::Steps(run) };

fn run(pipeline: &mut Pipeline, _: &[&str]) -> Outcome {
    let (program, region) = (&pipeline.program, pipeline.region());
    let listing = &program.listing;
    let mut keeps_waits = vec![false; listing.statements.len()];
    let mut keeps_mode = keeps_waits.clone();
    for function in &program.functions {
        let is_stuck = stays_in_expert_mode(listing, function);
        for inst in &function.insts {
            keeps_waits[inst.statement as usize] |= is_stuck;
            // Nothing would put a mode write back into the middle of a kernel.
            keeps_mode[inst.statement as usize] |= is_stuck || !pipeline.owns(function);
        }
    }
    let change = |at: StatementId| match listing.opcode_of(at) {
        op::S_WAIT_ALU if !keeps_waits[at as usize] => {
            let old = immediate(listing.operands_of(at))?;
            let rest = without_counted_fields(old)
                .or_else(|| names_hold_cnt(pipeline, at).then_some(AluField::NO_WAIT));
            match rest {
                Some(new) => {
                    (new != old).then(|| Change::Replace(with_immediate(op::S_WAIT_ALU, new)))
                }
                None => Some(Change::Delete),
            }
        }
        _ => (writes_only_dep_mode(listing, at) && !keeps_mode[at as usize])
            .then_some(Change::Delete),
    };
    let edits: Vec<_> = region.filter_map(|at| Some(Edit { at, change: change(at)? })).collect();
    pipeline.apply_around_clauses(edits);
    Ok(())
}

fn writes_only_dep_mode(listing: &Listing, at: StatementId) -> bool {
    matches!(listing.opcode_of(at), op::S_SETREG_IMM32_B32 | op::S_SETREG_B32)
        && listing.operands_of(at).first() == Some(&Operand::Constant(DEP_MODE))
}

/// A write that sets other bits too cannot be deleted, and so neither can the waits after it.
fn stays_in_expert_mode(listing: &Listing, function: &Function) -> bool {
    let mut switches =
        function.insts.iter().filter(|inst| inst.traits.contains(Traits::SWITCHES_SCHEDULING));
    switches.any(|inst| !writes_only_dep_mode(listing, inst.statement))
}

/// StinkyTofu's IR keeps `hold_cnt = 1`, although that encodes no wait (ALU-4).
fn names_hold_cnt(pipeline: &Pipeline, at: StatementId) -> bool {
    pipeline.source.format() == InputFormat::Stir
        && pipeline.source.site(&pipeline.program.listing, at, 0).text.contains("hold_cnt")
}
