//! `fix`.

use serde_json::json;

use crate::folder::{Folder, kernel};

#[test]
fn the_result_is_proved_and_differs_only_in_its_waits() {
    let folder = Folder::new();
    for (name, waits) in [("saxpy.s", 2), ("double_buffer.s", 1), ("normal_mode.s", 0)] {
        let (original, run) = (folder.read(name), folder.run(&format!("fix {name}"), 0));
        run.says("proved").says("no hazard in").says("cycles");
        let other_lines = |text: &str| {
            text.lines()
                .filter(|line| !line.contains("\ts_wait_alu"))
                .map(String::from)
                .collect::<Vec<_>>()
        };
        assert_eq!(other_lines(&run.stdout), other_lines(&original));
        assert_eq!(run.stdout.lines().count(), original.lines().count() + waits);
        folder.pipe(&run.stdout, "check -", 0);
        assert_eq!(
            folder.pipe(&run.stdout, "fix -", 0).says("no wait is missing").stdout,
            run.stdout
        );
    }
}

#[test]
fn json_gives_the_counts_and_the_cost() {
    let folder = Folder::new();
    let summary = folder.json("fix saxpy.s -o out.s", 0);
    assert_eq!(
        json!([
            summary["written"],
            summary["inserted"],
            summary["check"]["verdict"],
            summary["sim"]["hazards"]
        ]),
        json!([true, 2, "proved", []])
    );
    let cycles = |name: &str| {
        folder.json(&format!("time {name}"), 0)["functions"][0]["once_through_cycles"].clone()
    };
    assert_eq!(
        [&summary["cycles_before"], &summary["cycles_after"]],
        [&cycles("saxpy.s"), &cycles("out.s")]
    );
    assert_eq!(
        folder.run("fix saxpy.s --format json", 0).says("\"written\":true").stdout,
        folder.read("out.s")
    );
}

#[test]
fn expert_switches_the_mode_and_rebuild_drops_slack() {
    let folder = Folder::new();
    folder
        .run("fix normal_mode.s --expert", 0)
        .prints("SCHED_MODE")
        .prints("s_wait_alu depctr_va_vdst(0)");
    let slack = kernel(
        "k",
        "v_mov_b32 v1, 0\nv_mov_b32 v2, 0\ns_wait_alu depctr_va_vdst(0)\nds_store_b32 v0, v1",
    );
    assert_eq!(folder.pipe(&slack, "fix -", 0).stdout, slack);
    assert_eq!(
        folder.pipe(&slack, "fix - --rebuild", 0).stdout,
        slack.replace("vdst(0)", "vdst(1)")
    );
}

#[test]
fn an_optimising_pass_runs_before_the_waits() {
    let folder = Folder::new();
    let load = |register| format!("global_load_b32 {register}, v0, s[0:1]\n");
    folder.write(
        "k.s",
        kernel("k", &format!("{}{}global_store_b64 v0, v[2:3], s[2:3]", load("v2"), load("v3"))),
    );
    let run = folder.run("fix k.s --pass MergeLoads", 0);
    assert_eq!(run.stdout.matches("global_load_b32").count(), 1);
    folder.pipe(&run.stdout, "check -", 0);
    folder.run("fix k.s --pass Unroll", 2).says("MergeLoads");
}

#[test]
fn where_no_wait_helps_nothing_is_written() {
    let folder = Folder::new();
    let text = kernel("k", "s_cbranch_scc1 .Ljoin\ns_set_vgpr_msb 0x40\n.Ljoin:\nv_mov_b32 v1, 0");
    folder.write("k.s", &text);
    folder.run("fix k.s --in-place", 1).says("no wait can cure this").says("nothing was written");
    folder.run("fix k.s -o out.s", 1);
    assert_eq!(folder.read("k.s"), text);
    assert!(!folder.path("out.s").exists());
}

#[test]
fn a_refusal_points_at_the_lines_of_the_input() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", "v_mov_b32 v1, 0\nds_store_b32 v0, v1\nv_frobnicate_b32 v0"));
    folder.run("fix k.s", 3).says("k.s:6:1");
}

#[test]
fn a_binary_is_refused_with_advice() {
    Folder::new().run("fix saxpy.hsaco", 2).says("pass the assembly");
}

#[cfg(unix)]
#[test]
fn in_place_keeps_links_permissions_and_line_endings() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    folder.write("saxpy.s", folder.read("saxpy.s").replace('\n', "\r\n"));
    std::fs::set_permissions(folder.path("saxpy.s"), PermissionsExt::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("saxpy.s", folder.path("link.s")).unwrap();
    assert_eq!(folder.run("fix link.s --in-place", 0).stdout, "");
    folder.run("check saxpy.s", 0);
    assert!(folder.path("link.s").is_symlink());
    assert_eq!(folder.path("saxpy.s").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.read("saxpy.s").split_inclusive('\n').all(|line| line.ends_with("\r\n")));
}
