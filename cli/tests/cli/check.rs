//! `check` on single files.

use serde_json::{Value, json};

use crate::folder::{DISPUTED, Folder, OTHER_TARGET, column, kernel};

#[test]
fn a_finding_reads_like_a_compiler_error() {
    let folder = Folder::new();
    let body = "v_mov_b32 v1, 0\nv_mov_b32 v2, 0\ns_wait_alu depctr_va_vdst(2)\ns_nop 0\nds_store_b32 v0, v1 ; spill";
    folder.write("k.s", kernel("k", body));
    let run = folder.run("check k.s", 1);
    run.prints("error[VA-1]: `ds_store_b32` may read v1 before `v_mov_b32` has written it (RAW)")
        .prints("--> k.s:8:1")
        .prints("4 | v_mov_b32 v1, 0\n  | --------------- writes v1")
        .prints("6 | s_wait_alu depctr_va_vdst(2)\n  | ---------------------------- this wait falls short")
        .prints("8 | ds_store_b32 v0, v1 ; spill\n  | ^^^^^^^^^^^^^^^^^^^ can read it first")
        .prints("help: insert `s_wait_alu depctr_va_vdst(1)` before line 8")
        .prints("k.s: hazards: 1 error (7 instructions in 1 function)");
    assert!(!run.stdout.contains("proof"));
}

#[test]
fn json_has_the_documented_fields() {
    let report = Folder::new().json("check double_buffer.s", 1);
    let file = &report["files"][0];
    assert_eq!(
        json!([report["schema"], file["path"], file["verdict"], file["instructions"]]),
        json!([1, "double_buffer.s", "hazards", 25])
    );
    let [finding] = file["findings"].as_array().unwrap().as_slice() else { panic!("{file}") };
    let fields = ["severity", "counter", "rule", "function", "wait"].map(|field| &finding[field]);
    assert_eq!(
        fields,
        ["error", "vm_vsrc", "VM-1", "double_buffer", "s_wait_alu depctr_vm_vsrc(0)"]
    );
    let pair = &finding["pairs"][0];
    assert_eq!(
        json!([
            pair["kind"],
            pair["register"],
            pair["producer"]["line"],
            pair["victim"]["line"],
            pair["victim"]["text"]
        ]),
        json!(["WAR", "v1", 22, 26, "v_xor_b32 v1, 0x800, v1"])
    );
}

#[test]
fn a_code_object_gives_addresses() {
    let folder = Folder::new();
    let report = folder.json("check saxpy.hsaco", 1);
    let mut addresses = column(&report["files"][0]["findings"], "/pairs/0/victim/address");
    addresses.sort_by_key(Value::as_u64);
    assert_eq!(addresses, [0x1258, 0x1278]);
    folder
        .run("check saxpy.hsaco", 1)
        .prints("--> saxpy.hsaco:0x1278\n")
        .prints("0x1278:  global_store_b32 v0, v2, s[6:7]")
        .prints("in `saxpy`");
}

#[test]
fn a_proof_says_what_it_covers_and_when_expert_mode_is_never_entered() {
    let folder = Folder::new();
    folder
        .run("check normal_mode.s", 0)
        .prints("proved")
        .prints("never enters expert mode")
        .prints("not cover races in memory");
    let run = folder.pipe(&kernel("k", "s_nop 0"), "check -", 0);
    assert!(!run.prints("proved").stdout.contains("expert"));
}

#[test]
fn disputed_findings_are_summarised_with_a_flag_that_accepts_them() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", DISPUTED));
    let run = folder.run("check k.s", 3);
    run.prints("disputed[VA-19]: 1 finding, such as k.s:9").prints("accept with --assume VA-19\n");
    assert!(!run.stdout.contains("ds_store_b32"));
    folder.run("check k.s --verbose", 3).prints("warning[VA-1]").prints("ds_store_b32 v0, v1");
    folder.run("check k.s --assume VA-19", 0);
    let file = &folder.json("check k.s", 3)["files"][0];
    assert_eq!(
        json!([file["verdict"], file["findings"][0]["severity"], file["findings"][0]["rests_on"]]),
        json!(["unproved", "disputed", ["VA-19"]])
    );
}

#[test]
fn repeats_of_a_pattern_print_once_but_all_count() {
    let folder = Folder::new();
    folder.write(
        "k.s",
        kernel("k", &"v_mov_b32 v1, 0\nds_store_b32 v0, v1\ns_wait_dscnt 0\n".repeat(100)),
    );
    let run = folder.run("check k.s", 1);
    run.prints("99 more like it").prints("100 errors");
    assert_eq!(run.stdout.matches("error[").count(), 1);
    assert_eq!(folder.run("check k.s --verbose", 1).stdout.matches("error[").count(), 100);
}

#[test]
fn the_most_dangerous_finding_comes_first() {
    let folder = Folder::new();
    let distant = format!("v_mov_b32 v1, 0\n{}ds_store_b32 v0, v1", "s_nop 0\n".repeat(300));
    folder.write(
        "k.s",
        kernel("k", &format!("{distant}\nglobal_load_b32 v2, v0, s[0:1]\nv_add_f32 v3, v2, v2")),
    );
    let report = folder.json("check k.s", 1);
    assert_eq!(column(&report["files"][0]["findings"], "/counter"), ["loadcnt", "va_vdst"]);
    folder.run("check k.s", 1).prints("fails at nominal timing").prints("slower than nominal");
}

#[test]
fn what_is_not_understood_is_never_passed() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", "v_frobnicate_b32 v0, v1"));
    for command in ["check", "sim", "time"] {
        folder.run(&format!("{command} k.s"), 3).prints("not understood").prints("k.s:4:1");
    }
    assert_eq!(folder.json("check k.s", 3)["files"][0]["not_understood"][0]["site"]["line"], 4);
    assert_eq!(folder.run("fix k.s", 3).says("nothing was written").stdout, "");
}

#[test]
fn input_without_gfx1250_code_is_refused() {
    let folder = Folder::new();
    folder.write("other.s", OTHER_TARGET);
    folder.write("empty.s", "");
    folder.run("check other.s", 2).prints("gfx942");
    assert_eq!(folder.json("check empty.s", 2)["files"][0]["verdict"], "unreadable");
    for command in ["fix", "sim", "time"] {
        folder.run(&format!("{command} other.s"), 2).says("gfx942");
        folder.run(&format!("{command} empty.s"), 2).says("empty.s");
    }
}

#[test]
fn a_finding_in_an_included_macro_shows_the_expansion() {
    let folder = Folder::new();
    folder.write("lib/spill.inc", ".macro SPILL r\nds_store_b32 v0, \\r\n.endm\n");
    folder.write(
        "k.s",
        format!(".include \"spill.inc\"\n{}", kernel("k", "v_mov_b32 v1, 0\nSPILL v1")),
    );
    folder.run("check k.s", 2).prints("--include-dir");
    folder
        .run("check k.s -I lib", 1)
        .prints("lib/spill.inc:2")
        .prints("`ds_store_b32 v0, v1`")
        .prints("line 6: SPILL v1");
}

#[test]
fn kernel_selects_by_name_and_else_by_part_of_one() {
    let folder = Folder::new();
    folder.write(
        "k.s",
        kernel("gemm", "s_nop 0") + &kernel("gemm_tail", "v_mov_b32 v1, 0\nds_store_b32 v0, v1"),
    );
    assert_eq!(folder.json("check k.s --kernel gemm", 0)["files"][0]["instructions"], 3);
    folder.run("check k.s --kernel tail", 1);
    folder.run("check k.s --kernel softmax", 2).says("named `softmax`");
}

#[test]
fn sarif_locates_both_instructions() {
    let folder = Folder::new();
    folder.write("a b#.s", folder.read("double_buffer.s"));
    let log: Value =
        serde_json::from_str(&folder.run("check 'a b#.s' absent.s --format sarif", 2).stdout)
            .unwrap();
    let run = &log["runs"][0];
    let result = &run["results"][0];
    let line = |list: &str| &result[list][0]["physicalLocation"]["region"]["startLine"];
    assert_eq!(
        json!([
            log["version"],
            result["ruleId"],
            result["level"],
            line("locations"),
            line("relatedLocations")
        ]),
        json!(["2.1.0", "VM-1", "error", 26, 22])
    );
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b%23.s");
    assert!(column(&run["tool"]["driver"]["rules"], "/id").contains(&json!("VM-1")));
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn control_characters_in_the_input_do_not_reach_the_terminal() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", "v_mov_b32 v1, 0 ; \x1b]0;title\x07\nds_store_b32 v0, v1"));
    let output = folder.command("check k.s").env("CLICOLOR_FORCE", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("0;title") && !text.contains("\x1b]") && !text.contains('\x07'),
        "{text}"
    );
}

#[test]
fn whole_wave_confirms_a_spill_and_catches_a_missing_reload() {
    let folder = Folder::new();
    let reload = "scratch_load_b32 v0, off, s32\n";
    let text = format!(
        ".type f,@function\nf:\ns_wait_loadcnt_dscnt 0\ns_wait_kmcnt 0\ns_xor_saveexec_b32 s0, -1\nscratch_store_b32 off, v0, s32\n\
         s_wait_xcnt 0\ns_mov_b32 exec_lo, -1\nv_mov_b32 v0, 5\ns_xor_b32 exec_lo, s0, -1\n{reload}\
         s_wait_xcnt 0\ns_mov_b32 exec_lo, s0\ns_wait_loadcnt 0\ns_set_pc_i64 s[30:31]\n"
    );
    folder
        .pipe(&text, "check - --whole-wave f", 0)
        .prints("`f` restores EXEC")
        .prints("confirmed in");
    folder.pipe(&text, "check - --whole-wave g", 2).says("no function named `g`");
    let broken = text.replace(reload, "");
    folder.pipe(&broken, "check -", 0);
    folder.pipe(&broken, "check - --whole-wave f", 1).prints("v0").prints("1 error");
}

#[test]
fn a_register_written_for_another_bank_is_a_warning() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", "v_mov_b32 v[521-512], 0"));
    let warning = "this names v521, but the bank in force makes it v9";
    folder.run("check k.s", 0).prints(warning);
    folder.run("fix k.s", 0).says(warning);
}

#[test]
fn a_headline_names_the_mnemonics_in_any_syntax() {
    let text =
        "st.func @a() {\n^entry:\nv1 = \"st.ds_load_b32\"(v0)\nv2 = \"st.v_add_f32\"(v1, v1)\n}\n";
    Folder::new()
        .pipe(text, "check -", 1)
        .prints("`v_add_f32` may read v1 before `ds_load_b32` has written it");
}
