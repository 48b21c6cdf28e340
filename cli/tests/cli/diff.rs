//! `diff`.

use serde_json::{Value, json};

use crate::folder::{Folder, OTHER_TARGET, column, kernel};

const STORE: &str = "v_add_nc_u32 v1, v2, v3\ns_wait_alu depctr_va_vdst(0)\nds_store_b32 v0, v1";

fn folder(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    folder.write("old.s", kernel("k", old));
    folder.write("new.s", kernel("k", new));
    folder
}

fn function(old: &str, new: &str, code: i32) -> Value {
    folder(old, new).json("diff old.s new.s", code)["files"][0]["functions"][0].take()
}

/// Each changed wait as "change counter reason".
fn waits(old: &str, new: &str, code: i32) -> Vec<String> {
    let function = function(old, new, code);
    let words = |wait: &Value| {
        ["change", "counter", "reason"].map(|key| wait[key].as_str().unwrap()).join(" ")
    };
    function["waits"].as_array().unwrap().iter().map(words).collect()
}

#[test]
fn each_changed_wait_has_its_reason() {
    let bare = STORE.replace("s_wait_alu depctr_va_vdst(0)\n", "");
    assert_eq!(waits(&bare, STORE, 0), ["added va_vdst cures"]);
    assert_eq!(waits(STORE, &bare, 1), ["dropped va_vdst opens"]);
    let spare = format!("s_wait_dscnt 0\n{STORE}");
    assert_eq!(waits(STORE, &spare, 0), ["added dscnt needless"]);
    assert_eq!(waits(&spare, STORE, 0), ["dropped dscnt slack"]);

    let loads = |first: &str, second: &str| {
        format!(
            "ds_load_b32 v1, v0\nds_load_b32 v2, v0\n{first}\ns_mov_b32 s0, 0\n{second}\nv_mov_b32 v3, v1"
        )
    };
    assert_eq!(
        waits(&loads("s_wait_dscnt 0", ""), &loads("s_wait_dscnt 1", ""), 0),
        ["loosened dscnt slack"]
    );
    assert_eq!(
        waits(&loads("s_wait_dscnt 2", ""), &loads("s_wait_dscnt 1", ""), 0),
        ["tightened dscnt cures"]
    );
    assert_eq!(
        waits(&loads("s_wait_dscnt 1", ""), &loads("", "s_wait_dscnt 1"), 0),
        ["dropped dscnt covered", "added dscnt cures"]
    );
    let padded = |padding: &str| format!("v_exp_f32 v1, v0\n{padding}\nv_mov_b32 v2, v1");
    assert_eq!(waits(&padded(""), &padded("v_nop"), 0), ["added padding cures"]);
}

#[test]
fn the_text_gives_the_hazard_and_the_cost() {
    let folder = folder(&STORE.replace("s_wait_alu depctr_va_vdst(0)", ""), STORE);
    folder
        .run("diff old.s new.s", 0)
        .prints("NEW is proved")
        .prints("identical apart from waits")
        .prints("added `va_vdst 0` at line 5: cures the RAW on v1 from line 4 to line 6 (VA-1)");
    folder.run("diff new.s old.s", 1).prints("error[VA-1]").prints("NEW has 1 hazard");
    let cycles = &folder.json("diff old.s new.s", 0)["files"][0]["functions"][0]["cycles"];
    assert!(cycles["old"].as_u64().unwrap() < cycles["new"].as_u64().unwrap());
}

#[test]
fn a_dropped_completion_wait_is_flagged() {
    folder("s_wait_asynccnt 0", "")
        .run("diff old.s new.s", 0)
        .prints("may also have ordered memory");
}

#[test]
fn a_rewrite_is_tested_and_never_called_proved() {
    let swapped = STORE.replace("v2, v3", "v3, v2");
    folder(STORE, &swapped)
        .run("diff old.s new.s --runs 10", 0)
        .prints("no difference in 10 runs, which reached 1 of 1 block");
    let function = function(STORE, &STORE.replace("v3", "v4"), 1);
    assert_eq!(function["equivalence"], "different");
    assert_eq!(
        [&function["first_change"]["new"]["line"], &function["difference"]["new"]["site"]["line"]],
        [4, 6]
    );
    assert!(
        function["difference"]["old"]["description"].as_str().unwrap().contains("to LDS address")
    );
}

#[test]
fn what_was_not_compared_exits_3() {
    let skipped = |body: &str| format!("s_cmp_eq_u32 0, 0\ns_cbranch_scc1 out\n{body}\nout:");
    let function = function(&skipped(STORE), &skipped(&STORE.replace("v3", "v4")), 3);
    assert_eq!(column(&function["coverage"]["new"]["unreached"], "/line"), [6]);

    let folder = folder(STORE, STORE);
    folder.write("more.s", folder.read("new.s") + &kernel("other", STORE));
    folder.run("diff old.s more.s", 3).prints("`other` is only in NEW");
    for tail in [
        ".section .rodata
table: .long",
        "table: .long",
        ".set LATE,",
        "LATE =",
    ] {
        let code = kernel("k", "v_mov_b32 v1, LATE");
        folder.write(
            "one.s",
            format!(
                "{code}{tail} 1
"
            ),
        );
        folder.write(
            "two.s",
            format!(
                "{code}{tail} 2
"
            ),
        );
        assert_ne!(
            folder.command("diff one.s two.s").output().unwrap().status.code(),
            Some(0),
            "{tail}"
        );
    }
}

#[test]
fn a_code_object_compares_with_assembly() {
    let folder = Folder::new();
    folder.run("fix saxpy.s -o fixed.s", 0);
    assert_eq!(folder.json("diff saxpy.hsaco fixed.s", 0)["files"][0]["equivalence"], "identical");
}

#[test]
fn folders_pair_by_path_and_a_bad_file_hides_nothing() {
    let folder = Folder::new();
    for (name, old, new) in [
        ("same.s", kernel("k", STORE), kernel("k", STORE)),
        ("sub/wrong.s", kernel("k", STORE), kernel("k", &STORE.replace("v3", "v4"))),
        ("other.s", OTHER_TARGET.into(), OTHER_TARGET.into()),
    ] {
        folder.write(&format!("a/{name}"), old);
        folder.write(&format!("b/{name}"), new);
    }
    folder.write("b/added.s", kernel("k", STORE));
    let report = folder.json("diff a b --jobs 1", 1);
    assert_eq!(
        column(&report["files"], "/equivalence"),
        ["not_compared", "identical", "different"]
    );
    assert_eq!(report["files"][0]["path"], json!({"old": null, "new": "b/added.s"}));
    assert_eq!(report, folder.json("diff a b --jobs 3", 1));
    assert!(
        !folder
            .run("diff a b", 1)
            .prints("3 files: 1 unchanged, 3 proved")
            .stdout
            .contains("same.s")
    );
    folder.write("b/broken.hsaco", &std::fs::read(folder.path("saxpy.hsaco")).unwrap()[..200]);
    folder.run("diff a b", 2).prints("broken.hsaco").prints("the first effect that differs");
    folder.run("diff a saxpy.s", 2).says("both be files or both be folders");
    folder.run("diff a missing", 2).says("cannot read missing");
}

#[test]
fn markdown_keeps_names_as_text() {
    let folder = Folder::new();
    let name = "a`b <img src=x> *c*.s";
    folder.write("old.s", kernel("k", STORE));
    folder.write(name, kernel("k", &STORE.replace("s_wait_alu depctr_va_vdst(0)", "")));
    folder
        .run(&format!("diff old.s '{name}' --format markdown"), 1)
        .prints("### `old.s` -> `` a`b <img src=x> *c*.s ``\n")
        .prints("- proof: **NEW has 1 hazard**\n  - line 6 `ds_store_b32 v0, v1` after line 4")
        .prints(r"opens the RAW on v1");
}
