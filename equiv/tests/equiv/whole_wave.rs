//! The whole-wave check.

use waveproof_equiv::check_whole_wave;
use waveproof_ir::text::program;

/// v33 and s70 are spilled for inline assembly that leaves no instruction behind.
const FUNCTION: &str = "f:
    s_xor_saveexec_b32 s1, -1
    scratch_store_b32 off, v0, s32           ; needed
    scratch_store_b32 off, v33, s32 offset:4 ; needed
    scratch_store_b32 off, v5, s32 offset:8  ; needed
    s_mov_b32 exec_lo, -1
    scratch_store_b32 off, v41, s32 offset:12 ; needed
    v_writelane_b32 v5, s8, 0                ; needed
    v_writelane_b32 v5, s70, 1               ; needed
    s_mov_b32 s8, 3
    v_cndmask_b32 v41, 0, v0, s1
    v_add_nc_u32_dpp v0, v41, v41 row_shr:1 bound_ctrl:1
    v_readlane_b32 s70, v5, 1                ; needed
    v_readlane_b32 s8, v5, 0                 ; needed
    scratch_load_b32 v41, off, s32 offset:12 ; needed
    s_xor_b32 exec_lo, s1, -1
    scratch_load_b32 v0, off, s32            ; needed
    scratch_load_b32 v33, off, s32 offset:4  ; needed
    scratch_load_b32 v5, off, s32 offset:8   ; needed
    s_mov_b32 exec_lo, s1                    ; needed
    s_set_pc_i64 s[30:31]";

fn violations(text: &str) -> Vec<String> {
    check_whole_wave(&program(text), 0).violations.iter().map(ToString::to_string).collect()
}

#[test]
fn a_function_that_restores_everything_passes() {
    let result = check_whole_wave(&program(FUNCTION), 0);
    assert!(
        result.violations.is_empty() && result.coverage.unreached.is_empty() && result.runs > 0,
        "{result:?}"
    );
}

#[test]
fn deleting_any_spill_or_reload_is_caught() {
    for line in FUNCTION.lines().filter(|line| line.ends_with("needed")) {
        assert!(!violations(&FUNCTION.replace(line, "")).is_empty(), "{line}");
    }
}

#[test]
fn each_violation_names_its_register() {
    let only = |body: &str| violations(&format!("f:\n{body}\ns_set_pc_i64 s[30:31]")).join("; ");
    assert!(only("s_mov_b32 exec_lo, -1").starts_with("EXEC is not restored"));
    assert!(only("s_mov_b32 s20, 77").starts_with("callee-saved s20"));
    assert!(only("v_mov_b32 v40, 77").contains("of callee-saved v40"));
    assert!(only("v_writelane_b32 v3, 77, 4").starts_with("inactive lane 4 of v3"));
    assert_eq!(only("v_mov_b32 v3, 77\ns_mov_b32 s2, 0"), "");
}
