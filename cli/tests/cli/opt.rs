//! `opt`.

use crate::folder::{Folder, Run};

const STORE_OF_A_SUM: &str = r#"
st.func @sum() {
^entry:
  v0 = "st.v_add_f32"(v1, v2)
  "st.s_wait_alu"() { mod.waitalu = { va_vdst = 3, hold_cnt = 1 } }
  "st.ds_store_b32"(v9, v0)
}
"#;

fn opt(input: &str, words: &str, status: i32) -> Run {
    let folder = Folder::new();
    folder.write("input", input);
    folder.run(&format!("opt input {words}"), status)
}

#[test]
fn ir_is_printed_only_on_request_and_keeps_hold_cnt() {
    let passes = "--arch gfx1250 --RemoveWaitAluPass --InsertWaitAluPass";
    assert_eq!(opt(STORE_OF_A_SUM, passes, 0).stdout, "Target architecture: gfx1250\n");
    let run = opt(STORE_OF_A_SUM, &format!("{passes} --print-output"), 0);
    run.prints(r#"hwreg(26,0,2) = "st.s_setreg_IMM32_b32"(2)"#)
        .prints("{ va_vdst = 0, hold_cnt = 1 }");
    let assembly = opt(STORE_OF_A_SUM, "--InsertWaitAlu --print-output --emit-asm", 0);
    Folder::new().pipe(&assembly.prints("s_wait_alu depctr_va_vdst(0)").stdout, "check -", 0);
}

#[test]
fn what_is_lacking_is_named() {
    opt(STORE_OF_A_SUM, "--StinkyDAGSchedulerPass", 2).says("`StinkyDAGSchedulerPass`");
    opt(STORE_OF_A_SUM, "-O3", 2).says("scheduler");
    opt(STORE_OF_A_SUM, "--arch gfx942", 2).says("gfx942");
    opt(STORE_OF_A_SUM, "--InsertWaitAluPass --from-label gone", 2).says("`gone`");
    opt(STORE_OF_A_SUM, "--InsertWaitAluPass=quickly", 0).says("no option `quickly`");
    opt("s_nop 0\nv_new v0\n", "--InsertWaitAluPass", 2).says("input:2: unknown instruction");
    opt("s_nop 0\nv_new v0\n", "--InsertWaitAluPass --allow-opaque-text", 0).prints("v_new v0");
}

#[test]
fn every_listed_pass_runs() {
    let list = Folder::new().run("opt --list-passes", 0);
    let passes: Vec<_> = list.stdout.lines().filter_map(|line| line.strip_prefix("  --")).collect();
    assert_eq!(passes.len(), 12);
    for pass in passes {
        opt(STORE_OF_A_SUM, &format!("--{pass} --print-output"), 0).prints("st.ds_store_b32");
    }
}

#[test]
fn hiding_and_source_tracking_follow_the_options() {
    let hidden = "ds_store_b32 v0, v1\n.rept 11\nds_store_b32 v2, v3\n.endr\nv_mov_b32 v0, 0\n";
    let source = "v_add_f32 v0, v1, v2\nds_load_b32 v1, v9\n";
    for (input, options, waits) in [
        (hidden, "", true),
        (hidden, "waitHide", false),
        (hidden, "waitHide,ignoreWaitHide", true),
        (source, "", true),
        (source, "noTrackValuVsrc", false),
    ] {
        let run = opt(input, &format!("--InsertWaitAluPass={options}"), 0);
        assert_eq!(run.stdout.contains("s_wait_alu"), waits, "{options}");
    }
}

#[test]
fn a_hazard_that_leaves_the_region_is_reported() {
    let input = "s_nop 0\n.La:\nv_add_f32 v0, v1, v2\n.Lb:\nds_store_b32 v9, v0\n";
    let run = opt(input, "--InsertWaitAluPass --from-label .La --to-label .Lb", 0);
    assert_eq!(run.says("input:5: a hazard is left (VA-1: RAW on v0)").stdout, input);
}

#[test]
fn banks_are_raised_and_lowered() {
    let banked = "s_nop 0\ns_set_vgpr_msb 0x41\nv_mov_b32 v1, v2 ; kept\ns_endpgm\n";
    opt(banked, "--RaiseVgprMsbPass", 0).prints("v257, v258");
    assert!(
        opt(banked, "--RaiseVgprMsbPass --InsertVgprMsbPass", 0).stdout.contains("v1, v2 ; kept")
    );
    let physical = "v_mov_b32 v300, v2\nv_mov_b32 v1, v600\n";
    opt(physical, "--InsertVgprMsbPass", 0).prints("v[300-256]").prints("s_set_vgpr_msb 0x4002");
    opt(physical, "--InsertVgprMsbPass --vgpr-msb-mode=msb8", 0).prints("s_set_vgpr_msb 0x2\n");
    let across =
        "s_set_vgpr_msb 0x41\n.La:\nv_mov_b32 v1, v2\ns_set_vgpr_msb 0\n.Lb:\nv_mov_b32 v1, v2\n";
    opt(across, "--RaiseVgprMsbPass --from-label .La --to-label .Lb", 2).says("outside the region");
}

#[test]
fn the_graph_is_split_at_labels_and_branches() {
    let flat = r#"
top:
  "st.s_cbranch_scc1"(end, SCC0)
  v3 = "st.v_add_f32"(v1, v2)
top_1:
  v4 = "st.v_add_f32"(v1, v2)
end:
  "st.s_endpgm"()
"#;
    let printed = opt(flat, "--CFGBuilderPass --print-output", 0).stdout;
    let graph: Vec<_> = printed.lines().map(str::trim).filter(|line| line.contains('^')).collect();
    let expected = [
        "^top:",
        "Successors: ^end, ^top_1_1",
        "^top_1_1:",
        "Successors: ^top_1",
        "^top_1:",
        "Successors: ^end",
        "^end:",
    ];
    assert_eq!(graph, expected);
}

#[test]
fn a_wait_is_kept_out_of_the_slot_after_a_packed_permute() {
    let input = "ds_store_b32 v0, v9\nv_perm_pk16_b4_u4 v[2:3], v4, v5, v[6:7]\nv_mov_b32 v9, 0\n";
    let run = opt(input, "--InsertWaitAluPass --emit-asm", 0);
    Folder::new().pipe(&run.prints("depctr_vm_vsrc(0)").stdout, "check -", 0);
}
