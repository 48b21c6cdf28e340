//! `waveproof explain`.

use crate::folder::{Folder, column};

#[test]
fn a_rule_comes_with_both_examples_and_its_sources() {
    Folder::new()
        .run("explain va-3", 0)
        .prints("VA-3: Overwriting a VALU source")
        .prints("ds_load_b32 v2, v0 ; hazard on va_vdst")
        .prints("s_wait_alu depctr_va_vdst(0)")
        .prints("SIInsertWaitcnts.cpp");
}

#[test]
fn an_assumptions_example_does_what_it_says() {
    let folder = Folder::new();
    folder.run("explain VA-22", 0).prints("--assume VA-22 (in llvm)");
    let report = folder.json("explain VA-22", 0);
    let code = report["rules"][0]["assumption"]["cures"]["code"].as_str().unwrap();
    folder.pipe(code, "check -", 3);
    folder.pipe(code, "check - --assume VA-22", 0);
}

#[test]
fn rules_and_presets_are_listed() {
    let folder = Folder::new();
    folder.run("explain", 0).prints("COEX-2-SCALED").prints("stinkytofu");
    folder.run("explain none", 0).prints("VM-14");
    let presets = column(&folder.json("explain", 0)["presets"], "/name");
    assert_eq!(presets, ["none", "default", "llvm", "stinkytofu"]);
}

#[test]
fn an_unknown_id_is_bad_usage() {
    Folder::new().run("explain VA-99", 2).says("`VA-99` is neither a rule nor a preset");
}
