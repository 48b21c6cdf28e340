//! `check` on several files and on folders.

use serde_json::json;

use crate::folder::{DISPUTED, Folder, OTHER_TARGET, column, kernel};

/// Fills `cache/` with one file of each kind.
pub fn cache() -> Folder {
    let folder = Folder::new();
    folder.write("cache/a/clean.amdgcn", folder.read("normal_mode.s"));
    folder.write("cache/a/metadata.json", "{}");
    folder.write("cache/b/disputed.s", kernel("k", DISPUTED));
    folder.write("cache/b/other.s", OTHER_TARGET);
    folder.write("cache/c/no_ending", std::fs::read(folder.path("saxpy.hsaco")).unwrap());
    folder.write("cache/c/toggle.S", folder.read("double_buffer.s"));
    folder
}

#[test]
fn a_sweep_skips_and_counts_other_targets() {
    let folder = cache();
    let report = folder.json("check cache", 1);
    assert_eq!(column(&report["files"], "/verdict"), ["proved", "unproved", "hazards", "hazards"]);
    assert_eq!(report["skipped"], json!({"gfx942": 1}));
    folder
        .run("check cache", 1)
        .prints("1 proved, 2 with hazards, 1 not proved, 0 unreadable")
        .prints("3 errors, 1 disputed finding")
        .prints("skipped 1 for gfx942");
}

#[test]
fn exit_codes_take_precedence_and_a_bad_file_hides_nothing() {
    let folder = cache();
    folder.run("check cache/a", 0);
    folder.run("check cache/a cache/b", 3);
    folder.run("check cache/b saxpy.s", 1);
    folder.write("cache/a/cut.hsaco", &std::fs::read(folder.path("saxpy.hsaco")).unwrap()[..100]);
    folder.run("check cache", 2).prints("cut.hsaco: unreadable").prints("error[VM-1]");
}

#[test]
fn finding_no_gfx1250_code_is_an_error() {
    let folder = Folder::new();
    folder.write("only/other.s", OTHER_TARGET);
    folder.run("check only", 2).says("found no gfx1250 code; skipped 1 for gfx942");
}

#[test]
fn a_code_object_that_is_none_is_an_error_and_host_assembly_is_counted() {
    let folder = cache();
    folder.write("cache/a/host.s", "main:\n\tmovl $0, %eax\n\tret\n");
    folder.run("check cache/a", 0).prints("skipped 1 with no AMD GPU code");
    folder.write("cache/a/pointer.co", "oid sha256:0000\nsize 49304\n");
    folder.run("check cache/a", 2).prints("pointer.co: unreadable");
}

#[test]
fn a_sweep_looks_into_static_libraries() {
    let folder = Folder::new();
    let object = std::fs::read(folder.path("saxpy.hsaco")).unwrap();
    let header = format!(
        "!<arch>\n{:16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n",
        "saxpy.o/",
        0,
        0,
        0,
        644,
        object.len()
    );
    folder.write("build/libkernels.a", [header.as_bytes(), &object].concat());
    folder.run("check build", 1).prints("libkernels.a").prints("2 errors");
}

#[test]
fn the_report_does_not_depend_on_the_number_of_threads() {
    let folder = cache();
    for format in ["text", "json", "sarif"] {
        let with = |jobs| {
            folder
                .run(&format!("check . --replay-tokens --format {format} --jobs {jobs}"), 1)
                .stdout
        };
        assert_eq!(with(1), with(5));
    }
}

#[test]
fn a_long_report_stops_listing_but_its_totals_are_true() {
    let folder = Folder::new();
    (0..100).for_each(|number| {
        folder.write(&format!("many/{number}.s"), folder.read("double_buffer.s"))
    });
    let run = folder.run("check many", 1);
    assert!(run.stdout.matches("error[").count() < 100);
    run.prints("100 with hazards").prints("100 errors").prints("--verbose");
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_dangle_do_not_stop_a_sweep() {
    let folder = cache();
    std::os::unix::fs::symlink(".", folder.path("cache/a/loop")).unwrap();
    std::os::unix::fs::symlink("gone", folder.path("cache/a/lock")).unwrap();
    folder.run("check cache/a", 0);
    std::os::unix::fs::symlink("gone", folder.path("cache/a/kernel.hsaco")).unwrap();
    folder.run("check cache/a", 2).prints("kernel.hsaco");
}
