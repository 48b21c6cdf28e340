//! Puts code into expert mode, and inserts the `s_wait_alu` that it then needs.

use waveproof_ir::{Change, Edge, Edit, Function, Listing, StatementId};
use waveproof_isa::model::{Cure, Filler, Guard, GuardId};
use waveproof_isa::{Assumption, Assumptions, Counter, Flow, Wait, op};

use super::{Outcome, Pass, Pipeline, Run};
use crate::expert::enter_expert_mode;
use crate::insert::Policy;
use crate::{Patch, Reason};

pub(super) const PASS: Pass = Pass {
    name: "InsertWaitAluPass",
    options: &[
        "enableESM2TrackValuVsrc",
        "noTrackValuVsrc",
        "sharedOrderCountFollowers",
        "xdlCountFromNextWmma",
        "assumeInOrderVaVdstAcrossPipes",
        "waitHide",
        "ignoreWaitHide",
    ],
    run: Run::Steps(run),
};

const HIDING: [Assumption; 5] = {
    use Assumption::*;
    [Hide1, Hide4, Hide5, Vm11, Vm12]
};

fn run(pipeline: &mut Pipeline, options: &[&str]) -> Outcome {
    pipeline.apply(enter_expert_mode(&pipeline.program, |function| pipeline.owns(function)));
    pipeline.apply(drains_at_calls(pipeline));
    // A region in the midst of a kernel is taken to run in expert mode, whoever sets that.
    for function in pipeline.program.functions.iter_mut().filter(|one| !one.enters_expert_mode()) {
        function
            .insts
            .iter_mut()
            .for_each(|inst| inst.kind.context = inst.kind.context.in_expert_mode());
    }
    let is_cured = |guard: &Guard| match guard.id {
        // A wait must not take the slot after `v_perm_pk16_*`.
        GuardId::AfterPerm => true,
        GuardId::ValuSource => !options.contains(&"noTrackValuVsrc"),
        _ => {
            guard.counter.is_alu()
                || matches!(guard.cure, Cure::Fill(Filler::AwaitSources | Filler::AwaitAlu))
        }
    };
    let policy =
        Policy { drain_at_exec_writes: true, drain_before_return: true, ..Policy::default() };
    let patch =
        pipeline.cures(assumptions(pipeline.settings.assumptions, options), policy, is_cured);
    pipeline.program = waveproof_ir::Program::new(std::mem::take(&mut pipeline.program.listing));
    pipeline.apply(patch);
    Ok(())
}

fn assumptions(mut assumptions: Assumptions, options: &[&str]) -> Assumptions {
    let has = |option| options.contains(&option);
    // The model has one switch for both halves of the shared order.
    if has("assumeInOrderVaVdstAcrossPipes")
        || (has("sharedOrderCountFollowers") && has("xdlCountFromNextWmma"))
    {
        assumptions = assumptions.and(&[Assumption::Hide6]);
    }
    if has("ignoreWaitHide") {
        HIDING.into_iter().fold(assumptions, Assumptions::without)
    } else if has("waitHide") {
        assumptions.and(&HIDING)
    } else {
        assumptions
    }
}

/// StinkyTofu's convention: drain after each call, and atop each callee that touches a VGPR (SM-8).
fn drains_at_calls(pipeline: &Pipeline) -> Patch {
    let listing = &pipeline.program.listing;
    let drain = Wait::NONE.and(Counter::VaVdst, 0).and(Counter::VmVsrc, 0).instructions().remove(0);
    let mut places: Vec<_> =
        pipeline.program.functions.iter().flat_map(|one| call_boundaries(listing, one)).collect();
    places.retain(|at| pipeline.region().contains(at) && listing.instruction(*at) != drain);
    places.sort_unstable();
    places.dedup();
    let mut patch = Patch::default();
    for at in places {
        patch.push(Edit { at, change: Change::InsertBefore(drain.clone()) }, [Reason::Call]);
    }
    patch
}

fn call_boundaries(listing: &Listing, function: &Function) -> impl Iterator<Item = StatementId> {
    function.cfg.raw_edges().iter().filter_map(|edge| {
        let first = function.insts[function.cfg[edge.target()].range().start].statement;
        (edge.weight == Edge::Return
            || (edge.weight == Edge::Call && touches_vgprs(listing, first)))
        .then_some(first)
    })
}

/// Whether the subroutine at `entry` may: it names one, or branches, before it returns.
fn touches_vgprs(listing: &Listing, entry: StatementId) -> bool {
    for at in entry..listing.statements.len() as StatementId {
        let opcode = listing.opcode_of(at);
        if listing.operands_of(at).iter().any(|operand| operand.as_vgpr().is_some()) {
            return true;
        } else if opcode.info().flow != Flow::Next || opcode == op::SUCCESSORS {
            return opcode.info().flow != Flow::SetPc;
        }
    }
    false
}
