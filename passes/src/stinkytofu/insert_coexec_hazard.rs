//! Pads with `v_nop` after matrix, transcendental and `v_perm_pk16_*` instructions.

use waveproof_isa::model::{Guard, GuardId};
use waveproof_isa::{Assumption, Counter};

use super::{Outcome, Pass, Pipeline, Run};
use crate::insert::Policy;

pub(super) const PASS: Pass =
    Pass { name: "InsertCoexecHazardPass", options: &[], run: Run::Steps(run) };

fn run(pipeline: &mut Pipeline, _: &[&str]) -> Outcome {
    // StinkyTofu keeps one transcendental from the next, which no other source asks for.
    let assumptions = pipeline.settings.assumptions.without(Assumption::Coex6);
    let is_cured =
        |guard: &Guard| guard.counter == Counter::Coexec || guard.id == GuardId::AfterPerm;
    pipeline.apply(pipeline.cures(assumptions, Policy::default(), is_cured));
    Ok(())
}
