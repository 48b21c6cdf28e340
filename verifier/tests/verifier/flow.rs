//! Joins, loops, long runs and paths.

use waveproof_isa::Assumptions;
use waveproof_verifier::Verifier;

use crate::{EXPERT, MULTI_GROUP, assert_cures, cures, times, verify};

const LOAD: &str = "global_load_b32 v9, v8, s[0:1]";
const STORE: &str = "global_store_b32 v8, v7, s[0:1]";
const PREFETCH: &str = "global_prefetch_b8 v0, s[0:1]";

/// Code that runs `first` or `second`. `name` tells its labels apart.
fn either(name: usize, first: &str, second: &str) -> String {
    format!(
        "s_cbranch_scc1 .La{name}\n {first}\n s_branch .Lb{name}\n .La{name}:\n {second}\n .Lb{name}:\n"
    )
}

#[test]
fn a_join_keeps_each_paths_counts_together() {
    let code = |waits| {
        format!("{EXPERT}\n {PREFETCH}\n {} {waits}\n v_mov_b32 v0, 0", either(0, LOAD, STORE))
    };
    assert_cures(&code("s_wait_loadcnt 0\n s_wait_storecnt 0"), &[]);
    assert_cures(&code("s_wait_loadcnt 0"), &[("s_wait_alu depctr_vm_vsrc(1)", &[7])]);
}

#[test]
fn merging_too_many_states_loses_no_finding() {
    // Every split of 14 instructions among three counters is a state that no other outlasts.
    let copy = "global_load_async_to_lds_b32 v6, v8, s[0:1]";
    let choice = |n: usize| either(2 * n, STORE, &either(2 * n + 1, "global_inv", copy));
    let choices: String = (0..14).map(choice).collect();
    let waits = "s_wait_storecnt 5\n s_wait_loadcnt 5\n s_wait_asynccnt 4";
    for back_edge in ["", "s_cbranch_scc1 .Ltop"] {
        let code = format!(
            "{EXPERT}\n {PREFETCH}\n .Ltop:\n {choices} {back_edge}\n {waits}\n v_mov_b32 v0, 0"
        );
        assert_eq!(cures(&code).len(), 1);
    }
}

#[test]
fn both_routes_of_a_flat_instruction_are_followed() {
    let code = |waits| {
        format!("{EXPERT}\n {PREFETCH}\n flat_store_b32 v[2:3], v4\n {waits}\n v_mov_b32 v0, 0")
    };
    assert_cures(&code("s_wait_storecnt_dscnt 0"), &[]);
    for one_half in ["s_wait_storecnt 0", "s_wait_dscnt 0"] {
        assert_cures(&code(one_half), &[("s_wait_alu depctr_vm_vsrc(1)", &[4])]);
    }
}

#[test]
fn a_hold_climbs_out_of_nested_loops_by_their_back_edges() {
    let heads: String = (0..20).map(|n| format!(".Lh{n}:\n s_cbranch_scc1 .Le{n}\n")).collect();
    let tails: String = (0..20).rev().map(|n| format!("s_branch .Lh{n}\n .Le{n}:\n")).collect();
    let code = format!("{heads} ds_load_b32 v1, v0\n {tails} v_mov_b32 v2, v1");
    assert_cures(&code, &[("s_wait_dscnt 0x0", &[41])]);
}

#[test]
fn an_irreducible_loop_is_followed_from_both_entries() {
    let code = "s_cbranch_scc1 .Lb\n .La:\n v_mov_b32 v2, v1\n .Lb:\n ds_load_b32 v1, v0\n s_cbranch_scc1 .La";
    assert_cures(code, &[("s_wait_dscnt 0x0", &[1])]);
}

#[test]
fn a_full_counter_retires_its_oldest_load() {
    let code = |count| {
        format!("ds_load_b32 v1, v0\n {} v_mov_b32 v2, v1", times(count, "ds_store_b32 v0, v3"))
    };
    assert_cures(&code(62), &[("s_wait_dscnt 0x3e", &[63])]);
    assert_cures(&code(63), &[]);
}

#[test]
fn a_hold_outlives_a_very_long_block() {
    let filler = times(70_000, "v_mov_b32 v2, 0");
    let code = |wait| format!("{EXPERT}\n v_mov_b32 v1, 0\n {filler} {wait}\n ds_store_b32 v0, v1");
    assert_cures(&code("s_nop 0"), &[("s_wait_alu depctr_va_vdst(14)", &[70_003])]);
    assert_cures(&code("s_wait_alu depctr_va_vdst(14)"), &[]);
}

#[test]
fn an_overwriting_load_frees_what_was_translated_before_its_victim_and_no_more() {
    let store = |address: u8| format!("global_store_b32 v{address}, v{}, s[0:1]", address + 10);
    let code = |written: u8| {
        let stores = [0, 1, 2].map(store).join("\n");
        format!(
            "{MULTI_GROUP}\n {stores}\n global_load_b32 v11, v5, s[0:1]\n v_mov_b32 v{written}, 0"
        )
    };
    assert_cures(&code(0), &[]);
    assert_cures(&code(2), &[("s_wait_xcnt 0x1", &[5])]);
}

/// The blocks of the first finding's path, and the producer's visit.
fn path(code: &str) -> (Vec<usize>, usize) {
    let (program, report) = verify(code);
    let path =
        Verifier::new(Assumptions::DEFAULT).path(&program, report.findings[0].first()).unwrap();
    (path.blocks.iter().map(|block| block.index()).collect(), path.producer_visit)
}

#[test]
fn a_path_goes_round_the_loop_and_avoids_the_wait() {
    let code = "s_nop 0\n .Ltop:\n v_mov_b32 v2, v1\n ds_load_b32 v1, v0\n s_cbranch_scc1 .Ltop";
    assert_eq!(path(code), (vec![0, 1, 1], 1));
    let arms = either(0, "s_wait_dscnt 0", "s_nop 0");
    assert_eq!(path(&format!("ds_load_b32 v1, v0\n {arms} v_mov_b32 v2, v1")), (vec![0, 2, 3], 0));
}

#[test]
fn a_path_takes_the_longer_way_where_only_that_lets_exec_be_zero() {
    let code = format!(
        "{EXPERT}\n s_cbranch_scc1 .Ljoin\n s_mov_b32 exec_lo, s0\n .Ljoin:\n v_writelane_b32 v1, s1, 0
         v_mov_b32 v2, 0\n s_wait_alu depctr_va_vdst(1)\n ds_store_b32 v0, v1"
    );
    assert_eq!(path(&code), (vec![0, 1, 2], 2));
}
