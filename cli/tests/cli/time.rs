//! `time`, and the pictures.

use std::collections::BTreeMap;

use serde_json::Value;

use waveproof_sim::Timing;

use crate::folder::{Folder, column, kernel};

#[test]
fn each_wait_has_its_cost_and_its_producer() {
    let folder = Folder::new();
    let function = &folder.json("time double_buffer.s", 0)["functions"][0];
    let warm = &function["loops"][0];
    assert_eq!([&function["name"], &warm["header"]], ["double_buffer", ".Lnext_tile"]);
    let cycles = |value: &Value| value.as_u64().unwrap();
    assert!(cycles(&warm["stalls"]["dscnt"]) > 0);
    assert!(cycles(&warm["stalls"]["dscnt"]) < cycles(&warm["cycles_per_iteration"]));
    assert!(cycles(&warm["cycles_per_iteration"]) < cycles(&function["once_through_cycles"]));
    assert_eq!(function["stalls"]["loadcnt"], 0);
    assert_eq!(
        [&warm["waits"][0]["site"]["line"], &warm["waits"][0]["producer"]["line"]],
        [25, 20]
    );
    folder
        .run("time double_buffer.s", 0)
        .prints("loop at .Lnext_tile")
        .prints("matrix pipe")
        .prints("for line 20: ds_load_b128");
}

#[test]
fn an_unknown_timing_key_is_named() {
    let folder = Folder::new();
    folder.write("slow.toml", "warp_factor = 9\n");
    folder.run("time saxpy.s --timing slow.toml", 2).says("slow.toml").says("warp_factor");
}

#[test]
fn markup_in_the_input_stays_data_in_the_page() {
    let folder = Folder::new();
    let (name, comment) = ("<img src=x onerror=alert(1)>", "</script><!--<script>/*SCRIPT*/");
    folder.write("k.s", kernel(&format!("\"{name}\""), &format!("v_mov_b32 v1, 0 ; {comment}")));
    folder.run("time k.s --html page.html", 0);
    let page = folder.read("page.html");
    let data =
        page.split_once("type=\"application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    assert!(!data.contains('<'));
    let picture = &serde_json::from_str::<Value>(data).unwrap()[0];
    assert_eq!(picture["name"], name);
    assert_eq!(picture["rows"][1]["text"], format!("v_mov_b32 v1, 0 ; {comment}"));
    assert!(!page.replace(data, "").contains(" src="), "the page must load nothing");
}

#[test]
fn a_trace_has_every_issue_and_no_slices_that_overlap() {
    let folder = Folder::new();
    folder.run("time double_buffer.s --trace trace.json", 0);
    let events = &serde_json::from_str::<Value>(&folder.read("trace.json")).unwrap()["traceEvents"];
    assert_eq!(column(events, "/cat").iter().filter(|&category| category == "issue").count(), 25);
    assert!(column(events, "/name").contains(&"vm_vsrc".into()));
    let mut free_from = BTreeMap::new();
    for slice in events.as_array().unwrap().iter().filter(|event| event["ph"] == "X") {
        let [thread, start, length] =
            ["tid", "ts", "dur"].map(|field| slice[field].as_u64().unwrap());
        assert!(free_from.insert(thread, start + length).unwrap_or(0) <= start, "{slice}");
    }
}

#[test]
fn a_picture_never_replaces_its_input() {
    let folder = Folder::new();
    let before = folder.read("double_buffer.s");
    folder.run("time double_buffer.s --html ./double_buffer.s", 2).says("is the input");
    assert_eq!(folder.read("double_buffer.s"), before);
}

#[test]
fn the_documented_parameters_are_the_defaults() {
    let page = include_str!("../../../docs/timing.md");
    let listed = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(Timing::from_toml(listed).unwrap(), Timing::default());
}
