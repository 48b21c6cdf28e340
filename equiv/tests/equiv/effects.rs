//! What counts as an effect, and what the runs reach.

use waveproof_equiv::{Options, Verdict, compare};
use waveproof_ir::text::program;

use crate::{assert_differs, assert_same, verdict};

const RETURN: &str = "s_set_pc_i64 s[30:31]";

fn kernel(body: &str) -> String {
    format!("{body} | s_endpgm")
}

#[test]
fn stores_to_different_bytes_may_be_reordered_and_merged() {
    let lanes = "v_mbcnt_lo_u32_b32 v0, -1, 0 | v_lshlrev_b32 v0, 3, v0";
    assert_same(
        &kernel(&format!("{lanes} | ds_store_b32 v0, v3 offset:4 | ds_store_b32 v0, v2")),
        &kernel(&format!("{lanes} | ds_store_b64 v0, v[2:3]")),
    );
}

#[test]
fn accesses_that_may_alias_keep_their_order() {
    let (load, store) =
        ("global_load_b32 v6, v[0:1], off", "global_store_b32 v[2:3], v4, off offset:16");
    let using = |first, second| kernel(&format!("{first} | {second} | ds_store_b32 v7, v6"));
    assert_differs(&using(load, store), &using(store, load));
    let other = "global_store_b32 v[0:1], v5, off";
    assert_differs(&using(other, store), &using(store, other));
}

#[test]
fn nothing_crosses_a_barrier() {
    let barrier = "s_barrier_signal -1 | s_barrier_wait -1";
    for access in ["ds_store_b32 v0, v1", "ds_load_b32 v1, v0", "global_load_b32 v1, v[2:3], off"] {
        let [before, after] = [[access, barrier], [barrier, access]]
            .map(|lines| kernel(&(lines.join(" | ") + " | ds_store_b32 v5, v1")));
        assert_differs(&before, &after);
    }
    assert_eq!(
        assert_differs(&kernel(barrier), "s_endpgm"),
        ["issues `s_barrier_signal`", "ends the wave"]
    );
}

#[test]
fn scopes_are_effects_and_hints_are_not() {
    for access in [
        "global_store_b32 v[0:1], v2, off",
        "global_load_b32 v2, v[0:1], off",
        "global_atomic_add_u32 v[0:1], v2, off",
        "global_inv",
    ] {
        let [old, new] = assert_differs(
            &kernel(&format!("{access} scope:SCOPE_SYS")),
            &kernel(&format!("{access} scope:SCOPE_SE")),
        );
        assert!(old.contains("SCOPE_SYS") && new.contains("SCOPE_SE"), "{old}, {new}");
    }
    let store = "global_store_b32 v[0:1], v2, off";
    assert_same(&kernel(store), &kernel(&format!("{store} th:TH_STORE_NT")));
}

#[test]
fn an_atomic_counts_each_time() {
    let atomic = "ds_add_u32 v0, v1";
    assert_differs(&kernel(atomic), &kernel(&format!("{atomic} | {atomic}")));
    assert_differs(&kernel(atomic), &kernel("ds_max_u32 v0, v1"));
}

#[test]
fn only_messages_that_read_m0_show_it() {
    let sending = |message: u32| {
        [5, 6].map(|m0| kernel(&format!("s_mov_b32 m0, {m0} | s_sendmsg {message}")))
    };
    for message in [1, 2, 9, 10, 14] {
        let [old, new] = sending(message);
        assert_eq!(assert_differs(&old, &new)[0], "issues `s_sendmsg` with m0 = 0x5");
    }
    let [old, new] = sending(3);
    assert_same(&old, &new);
}

#[test]
fn an_async_offset_moves_both_addresses() {
    let plain =
        kernel("v_add_nc_u64 v[2:3], 256, v[2:3] | global_load_async_to_lds_b128 v1, v[2:3], off");
    let folded = "global_load_async_to_lds_b128 v1, v[2:3], off offset:256";
    assert_same(&plain, &kernel(&format!("v_add_nc_u32 v1, -256, v1 | {folded}")));
    assert!(
        assert_differs(&plain, &kernel(folded))
            .iter()
            .all(|effect| effect.contains("to LDS address"))
    );
}

#[test]
fn a_buffer_shows_its_whole_descriptor() {
    let [old, new] = ["0x1000", "0x1001"].map(|records| {
        kernel(&format!("s_mov_b32 s2, {records} | buffer_store_b32 v1, v0, s[0:3], null offen"))
    });
    assert_differs(&old, &new);
}

#[test]
fn a_declared_kernel_also_runs_as_a_partial_wave() {
    let restoring = |exec: &str| {
        format!(
            "k: | s_and_saveexec_b32 s2, 1 | s_mov_b32 exec_lo, {exec} | ds_store_b32 v0, v1 | s_endpgm | .amdhsa_kernel k | .end_amdhsa_kernel"
        )
    };
    let verdict = verdict(&restoring("s2"), &restoring("-1"));
    assert!(
        matches!(&verdict, Verdict::Differs(found) if found.exec != u32::MAX && found.run > 48),
        "{verdict:?}"
    );
}

#[test]
fn tensor_copies_show_their_descriptors() {
    let copy = "tensor_load_to_lds s[0:3], s[4:11]";
    assert_differs(&kernel(copy), &kernel(&format!("s_add_co_i32 s11, s11, 1 | {copy}")));
}

#[test]
fn a_return_shows_what_the_convention_does() {
    let function = |body: &str| format!("f: | {body} | {RETURN}");
    for hidden in
        ["v_mov_b32 v32, 1", "s_mov_b32 s4, 1", "s_mov_b32 m0, 1", "scratch_store_b32 off, v0, s32"]
    {
        assert_same(&function("s_nop 0"), &function(hidden));
    }
    for shown in [
        "v_mov_b32 v0, 1",
        "v_mov_b32 v40, 1",
        "s_mov_b32 s34, 1",
        "s_add_co_i32 s32, s32, 16",
        "s_mov_b32 exec_lo, -1",
        "v_writelane_b32 v32, 1, 9",
        "scratch_store_b32 off, v0, s32 offset:-4",
    ] {
        assert_differs(&function("s_nop 0"), &function(shown));
    }
}

#[test]
fn a_fragment_shows_every_register() {
    assert_differs("v_mov_b32 v100, 1", "v_mov_b32 v100, 2");
    assert_same(&kernel("v_mov_b32 v100, 1"), &kernel("v_mov_b32 v100, 2"));
}

#[test]
fn an_external_call_shows_its_target_and_arguments() {
    let calling = |before: &str, target: &str| {
        kernel(&format!(
            "{before} | s_mov_b64 s[40:41], {target}@abs64 | s_swap_pc_i64 s[30:31], s[40:41] | ds_store_b32 v40, v33"
        ))
    };
    let old = calling("s_nop 0", "f");
    assert_eq!(assert_differs(&old, &calling("s_nop 0", "g")), ["calls `f`", "calls `g`"]);
    assert_differs(&old, &calling("v_mov_b32 v3, 0", "f"));
    assert_differs(&old, &calling("scratch_store_b32 off, v0, s32", "f"));
    assert_same(&old, &calling("v_mov_b32 v33, 0", "f"));
}

#[test]
fn a_call_within_the_program_is_followed() {
    // The caller keeps a value in a register that the convention lets the callee overwrite.
    let version = |scratch: &str| {
        program(&format!(
            ".type k,@function\nk:\n s_get_pc_i64 s[0:1]\n s_add_nc_u64 s[0:1], s[0:1], f@rel64+4\n s_swap_pc_i64 s[30:31], s[0:1]\n ds_store_b32 v0, v33\n s_endpgm
             .type f,@function\nf:\n v_not_b32 {scratch}, v0\n v_mov_b32 v0, {scratch}\n {RETURN}"
        ))
    };
    let agree = |new| {
        compare(&version("v32"), &version(new), Options::default())
            .iter()
            .map(|outcome| outcome.verdict.agrees())
            .collect::<Vec<_>>()
    };
    assert_eq!(agree("v34"), [true, true]);
    assert_eq!(agree("v33"), [false, true]);
}

#[test]
fn a_subroutine_picked_at_run_time_is_the_right_one() {
    let subroutines = "s_endpgm | one: | v_mov_b32 v1, 1 | s_set_pc_i64 s[10:11] | two: | v_mov_b32 v1, 2 | s_set_pc_i64 s[10:11]";
    let address = |label: &str| {
        format!(
            "s_get_pc_i64 s[4:5] | s_add_co_i32 s6, {label}, 4 | s_add_co_u32 s4, s4, s6 | s_add_co_ci_u32 s5, s5, 0"
        )
    };
    let old = format!(
        "{} | s_bitcmp1_b32 s0, 0 | s_cbranch_scc1 go | {} | go: | s_swap_pc_i64 s[10:11], s[4:5] | ds_store_b32 v0, v1 | {subroutines}",
        address("one"),
        address("two")
    );
    assert_same(
        &old,
        &kernel("s_and_b32 s0, s0, 1 | v_sub_nc_u32 v1, 2, s0 | ds_store_b32 v0, v1"),
    );
}

#[test]
fn loops_end_and_are_compared() {
    let counting = |test: &str| {
        kernel(&format!(
            "s_load_b32 s4, s[0:1], 0x10 | s_mov_b32 s5, 0 | top: | s_add_co_i32 s5, s5, 1 | {test} | s_cbranch_scc1 top | v_mov_b32 v1, s5 | ds_store_b32 v0, v1"
        ))
    };
    let old = counting("s_cmp_lt_i32 s5, s4");
    assert_same(&old, &counting("s_cmp_gt_i32 s4, s5"));
    assert_differs(&old, &counting("s_cmp_le_i32 s5, s4"));
    assert!(
        assert_differs(&old, &counting("s_cmp_eq_u32 s5, s5"))[1].starts_with("is still running")
    );
}

#[test]
fn a_block_behind_a_magic_number_is_reached() {
    let guarded = |value: u32| {
        kernel(&format!(
            "s_load_b32 s4, s[0:1], 0x10 | s_cmp_lg_u32 s4, 0x12345678 | s_cbranch_scc1 out | v_mov_b32 v1, {value} | out: | ds_store_b32 v0, v1"
        ))
    };
    assert_differs(&guarded(1), &guarded(2));
}

#[test]
fn what_never_ran_is_not_passed() {
    for guard in [
        "s_cmp_eq_u32 s0, s0 | s_cbranch_scc1 out",
        "s_mov_b32 exec_lo, 0",
        "top: | s_cmp_eq_u32 s0, s0 | s_cbranch_scc1 top",
        "v_frobnicate v0",
    ] {
        let [old, new] =
            [1, 2].map(|data| format!("{guard} | ds_store_b32 v0, v{data} | out: | s_endpgm"));
        let verdict = verdict(&old, &new);
        assert!(
            matches!(verdict, Verdict::NoDifference { .. }) && !verdict.agrees(),
            "{guard}: {verdict:?}"
        );
    }
}
