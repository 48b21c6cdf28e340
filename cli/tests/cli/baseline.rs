//! Failing only on new findings.

use crate::folder::{Folder, column, kernel};

#[test]
fn a_stored_baseline_still_opens_and_is_what_would_be_written() {
    let folder = Folder::new();
    folder.run("check saxpy.s --baseline baseline-v1.json", 0).prints("2 findings in the baseline");
    folder.run("check ./saxpy.s --write-baseline fresh.json", 0);
    assert_eq!(folder.read("fresh.json"), folder.read("baseline-v1.json"));
}

#[test]
fn shifted_lines_are_known_and_one_more_equal_hazard_is_new() {
    let folder = Folder::new();
    let hazard = "v_mov_b32 v1, 0\nds_store_b32 v0, v1\ns_wait_dscnt 0\n";
    folder.write("k.s", kernel("k", hazard));
    folder.run("check k.s --write-baseline known.json", 0);
    folder.write("k.s", kernel("k", &format!("s_nop 0\n\n{}", hazard.replace(' ', "  "))));
    let report = folder.json("check k.s --baseline known.json", 0);
    assert_eq!(report["files"][0]["verdict"], "hazards");
    folder.write("k.s", kernel("k", &hazard.repeat(2)));
    let report = folder.json("check k.s --baseline known.json", 1);
    assert_eq!(column(&report["files"][0]["findings"], "/known"), [true, false]);
    folder
        .run("check k.s --baseline known.json --format sarif", 1)
        .prints("\"new\"")
        .prints("\"unchanged\"");
}

#[test]
fn a_moved_file_keeps_its_findings_but_a_copy_does_not() {
    let folder = Folder::new();
    folder.write("new/saxpy.s", folder.read("saxpy.s"));
    folder.run("check new --baseline baseline-v1.json", 1);
    std::fs::remove_file(folder.path("saxpy.s")).unwrap();
    folder.run("check new --baseline baseline-v1.json", 0);
}

#[test]
fn a_baseline_never_accepts_what_is_not_understood() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", "v_frobnicate_b32 v0"));
    folder.run("check k.s --write-baseline known.json", 3);
    folder.run("check k.s --baseline known.json", 3);
}

#[test]
fn another_version_or_another_file_is_refused() {
    let folder = Folder::new();
    folder.write("later.json", r#"{"waveproof_baseline": 2}"#);
    folder.run("check saxpy.s --baseline later.json", 2).says("version 2");
    folder.run("check saxpy.s --baseline saxpy.s", 2).says("is not a baseline");
}
