//! Branches, loops and coverage.

use waveproof_isa::Model;
use waveproof_sim::{Options, simulate};

use crate::{kernel, run};

const HAZARD: &str = "ds_load_b32 v1, v0\nv_mov_b32 v2, v1";

#[test]
fn a_known_branch_is_followed_unless_values_are_ignored() {
    let program = kernel(&format!(
        "s_mov_b32 s0, 3\ns_lshl_b32 s0, s0, 1\ns_cmp_eq_u32 s0, 6\ns_cbranch_scc1 .Lend\n{HAZARD}\n.Lend:"
    ));
    let report = run(&program);
    assert_eq!((report.reached, report.reachable, report.hazards.len()), (5, 7, 0));
    let report = simulate(
        &program,
        &Model::default(),
        &Options { ignore_values: true, ..Options::default() },
    );
    assert_eq!((report.coverage(), report.hazards.len()), (1.0, 1));
}

#[test]
fn a_value_is_forgotten_when_something_unknown_overwrites_it() {
    for overwrite in [
        "v_readfirstlane_b32 s1, v0",
        "s_load_b64 s[0:1], s[2:3], 0\ns_wait_kmcnt 0",
        "s_add_co_u32 s1, s1, s2",
    ] {
        let program = kernel(&format!(
            "s_mov_b32 s1, 0\n{overwrite}\ns_cmp_eq_u32 s1, 0\ns_cbranch_scc1 .Lend\n{HAZARD}\n.Lend:"
        ));
        assert_eq!(run(&program).hazards.len(), 1, "{overwrite}");
    }
}

fn counted_loop(trips: u32, body: &str) -> String {
    format!(
        "s_mov_b32 s0, {trips}\n.Lloop:\n{body}\ns_sub_co_i32 s0, s0, 1\ns_cmp_lg_u32 s0, 0\ns_cbranch_scc1 .Lloop\n"
    )
}

#[test]
fn a_short_loop_runs_its_count() {
    assert_eq!(run(&kernel(&counted_loop(5, ""))).instructions, 1000 * (2 + 5 * 3));
}

#[test]
fn code_after_a_huge_or_endless_loop_is_reached() {
    let endless = "s_cmp_eq_u32 0, 0\n.Lloop:\ns_cbranch_scc1 .Lloop\n";
    let tested_at_top =
        "s_cmp_eq_u32 0, 1\n.Lloop:\ns_cbranch_scc1 .Lout\ns_branch .Lloop\n.Lout:\n";
    for before in [&counted_loop(2_000_000_000, ""), endless, tested_at_top] {
        let report = run(&kernel(&format!("{before}{HAZARD}")));
        assert_eq!((report.coverage(), report.hazards.len()), (1.0, 1), "{before}");
    }
}

#[test]
fn code_that_only_a_late_iteration_runs_is_reached() {
    let body =
        format!("s_cmp_lg_u32 s0, 7\ns_cbranch_scc1 .Lskip\n{HAZARD}\ns_wait_dscnt 0\n.Lskip:");
    assert_eq!(run(&kernel(&counted_loop(1000, &body))).hazards.len(), 1);
}

#[test]
fn a_loop_with_no_exit_ends() {
    assert!(!run(&kernel(&format!(".Lloop:\n{HAZARD}\ns_branch .Lloop"))).hazards.is_empty());
}

#[test]
fn code_behind_many_early_exits_is_reached() {
    let exits: String =
        (0..300).map(|exit| format!("s_cmp_eq_u32 s0, {exit}\ns_cbranch_scc1 .Lend\n")).collect();
    let report = run(&kernel(&format!("{exits}{HAZARD}\n.Lend:")));
    assert_eq!((report.coverage(), report.hazards.len()), (1.0, 1));
}

#[test]
fn code_after_deeply_nested_loops_is_reached() {
    let heads: String = (0..200).map(|depth| format!(".L{depth}:\ns_cmp_eq_u32 s0, 0\n")).collect();
    let tails: String = (0..200).rev().map(|depth| format!("s_cbranch_scc1 .L{depth}\n")).collect();
    let report = run(&kernel(&format!("{heads}{tails}{HAZARD}")));
    assert_eq!((report.coverage(), report.hazards.len()), (1.0, 1));
}

#[test]
fn exec_is_not_zero_behind_a_branch_that_tests_it() {
    let body = |branch| {
        format!(
            "EXPERT\nv_mov_b32 v1, 0\ns_mov_b32 exec_lo, s2\n{branch} .Lend\nv_mov_b32 v2, 0\ns_wait_alu depctr_va_vdst(1)\nds_store_b32 v0, v1\n.Lend:"
        )
    };
    assert_eq!(run(&kernel(&body("s_cbranch_execz"))).hazards.len(), 0);
    assert_eq!(run(&kernel(&body("s_cbranch_execnz"))).hazards.len(), 1);
}
