//! Schedules built for one hazard.

use waveproof_ir::{BlockId, Program};
use waveproof_isa::{Assumptions, Counter, Model};
use waveproof_sim::{Simulator, Suspect, Timeline};

use crate::{inst_at, kernel, suspect};

/// The replay of the directed run through the blocks that hold `statements`.
fn direct(program: &Program, statements: &[u32], suspect: Suspect) -> Option<Timeline> {
    let model = Model::default();
    let mut simulator = Simulator::new(&model);
    let block = |&statement: &u32| program.functions[0].block_of(inst_at(program, statement));
    let path: Vec<BlockId> = statements.iter().map(block).collect();
    let hazard = simulator.direct(program, 0, &path, suspect)?;
    let timeline = simulator.replay(program, &hazard.replay.to_string().parse().unwrap()).unwrap();
    assert_eq!(timeline.crossings[0].clash, hazard.clash);
    Some(timeline)
}

#[test]
fn only_the_path_without_the_wait_shows_the_hazard() {
    let program = kernel(
        "ds_load_b32 v1, v0\ns_cmp_eq_u32 0, 1\ns_cbranch_scc1 .Luse\ns_wait_dscnt 0\n.Luse:\nv_mov_b32 v2, v1",
    );
    let suspect = suspect(&program, 0, 4, Counter::Dscnt);
    assert!(direct(&program, &[0, 4], suspect).is_some());
    assert!(direct(&program, &[0, 3, 4], suspect).is_none());
    assert!(direct(&program, &[4, 0], suspect).is_none());
    assert!(direct(&program, &[], suspect).is_none());
}

#[test]
fn the_producer_is_delayed_just_enough() {
    let program = kernel(
        "ds_load_b32 v1, v0\nglobal_load_b32 v2, v[4:5], off\ns_wait_loadcnt 0\nv_mov_b32 v3, v1",
    );
    let timeline = direct(&program, &[0], suspect(&program, 0, 3, Counter::Dscnt)).unwrap();
    let crossing = timeline.crossings[0];
    assert_eq!((crossing.early, timeline.work[crossing.late.unwrap()].end), (502, 506));
}

#[test]
fn exec_is_zero_for_the_followers_but_not_for_the_producer() {
    let program = kernel(
        "EXPERT\ns_mov_b32 exec_lo, s1\nv_mov_b32 v1, 0\ns_mov_b32 exec_lo, s2\nv_mov_b32 v2, 0
        s_wait_alu depctr_va_vdst(1)\nds_store_b32 v0, v1",
    );
    let timeline = direct(&program, &[0], suspect(&program, 2, 6, Counter::VaVdst)).unwrap();
    let skipped = timeline.issues.iter().filter(|issue| issue.skipped);
    assert_eq!(skipped.map(|issue| issue.inst).collect::<Vec<_>>(), [4]);
}

#[test]
fn a_flat_producer_takes_the_route_that_is_asked_for() {
    let program = kernel("flat_load_b32 v1, v[2:3]\nv_mov_b32 v4, v1");
    for counter in [Counter::Loadcnt, Counter::Dscnt] {
        assert!(direct(&program, &[0], suspect(&program, 0, 1, counter)).is_some());
    }
}

#[test]
fn a_newer_hold_on_the_register_does_not_hide_the_producer() {
    let program = kernel("ds_load_b32 v1, v0\nds_load_b32 v1, v0\nv_mov_b32 v2, v1");
    assert!(direct(&program, &[0], suspect(&program, 0, 2, Counter::Dscnt)).is_some());
}

#[test]
fn an_instruction_can_be_its_own_victim_round_a_loop() {
    let program =
        kernel("s_nop 0\n.Lloop:\nglobal_load_b32 v1, v[2:3], off\ns_cbranch_scc1 .Lloop");
    let suspect = suspect(&program, 1, 1, Counter::Loadcnt);
    assert!(direct(&program, &[0, 1], suspect).is_none());
    assert!(direct(&program, &[0, 1, 1], suspect).is_some());
}

#[test]
fn the_one_mix_of_flat_routes_that_slips_through_the_waits_is_found() {
    // Memory must serve the first six and LDS the last six, or a wait blocks on the producer.
    let stores = "flat_store_b32 v[2:3], v4\n".repeat(6);
    let program = kernel(&format!(
        "EXPERT\nds_store_b32 v0, v1\n{stores}s_wait_dscnt 1\n{stores}s_wait_storecnt 6\nv_mov_b32 v1, 0"
    ));
    let model = Model::new(Assumptions::NONE);
    let suspect = suspect(&program, 1, 16, Counter::VmVsrc);
    assert!(Simulator::new(&model).direct(&program, 0, &[BlockId::new(0)], suspect).is_some());
}
