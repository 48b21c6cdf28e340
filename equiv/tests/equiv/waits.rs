//! Code that differs only in waits, and the list of those.

use waveproof_equiv::{Verdict, wait_changes};
use waveproof_ir::text::program;

use crate::verdict;

const LOOP: &str = "ds_load_b32 v1, v0 | top: | v_add_nc_u32 v2, v1, v2 | s_cbranch_scc1 top | ds_store_b32 v0, v2 | s_endpgm";

fn changes(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|text| program(&text.replace(" | ", "\n")));
    let changes = wait_changes((&old, &old.functions[0]), (&new, &new.functions[0]));
    changes.iter().map(|change| format!("{} {}", change.kind(), change.subject)).collect()
}

fn before_add(lines: &str) -> String {
    LOOP.replace("v_add", &format!("{lines} | v_add"))
}

#[test]
fn padding_and_label_names_do_not_count() {
    let padding = "s_wait_dscnt 0 | v_nop | s_nop 0 | s_delay_alu instid0(VALU_DEP_1) | s_set_vgpr_msb 0 | s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2";
    assert_eq!(verdict(LOOP, &before_add(padding).replace("top", "again")), Verdict::Identical);
}

#[test]
fn a_moved_label_another_bank_and_an_unknown_instruction_do() {
    let moved = format!("top: | {}", LOOP.replace("top: | ", ""));
    assert_ne!(verdict(LOOP, &moved), Verdict::Identical);
    assert_ne!(verdict(LOOP, &format!("s_set_vgpr_msb 1 | {LOOP}")), Verdict::Identical);
    assert!(!verdict(&before_add("v_foo v1"), &before_add("v_bar v1")).agrees());
}

#[test]
fn changes_are_named_by_counter() {
    let old = before_add("s_wait_loadcnt_dscnt 0x102 | s_wait_alu depctr_va_vdst(0) | v_nop");
    let new = before_add(
        "s_wait_dscnt 1 | s_wait_loadcnt 3 | s_wait_alu depctr_vm_vsrc(0) depctr_sa_sdst(0) | v_nop | v_nop",
    );
    let expected = [
        "dropped va_vdst",
        "added vm_vsrc",
        "loosened loadcnt",
        "tightened dscnt",
        "added sa_sdst",
        "tightened padding",
    ];
    assert_eq!(changes(&old, &new), expected);
}

#[test]
fn another_spelling_is_no_change() {
    assert!(
        changes(
            &before_add("s_wait_loadcnt_dscnt 0x102"),
            &before_add("s_wait_dscnt 2 | s_wait_loadcnt 1")
        )
        .is_empty()
    );
    let renamed =
        before_add("s_wait_dscnt 0").replace("v1", "v7").replace("top:", "s_mov_b32 s0, 0 | top:");
    assert!(changes(&before_add("s_wait_dscnt 0"), &renamed).is_empty());
}

#[test]
fn a_wait_hoisted_out_of_a_loop_has_moved() {
    assert_eq!(
        changes(&before_add("s_wait_dscnt 0"), &LOOP.replace("top:", "s_wait_dscnt 0 | top:")),
        ["added dscnt", "dropped dscnt"]
    );
}
