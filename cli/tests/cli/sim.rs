//! `sim`, and replays.

use serde_json::json;

use crate::folder::{DISPUTED, Folder, kernel};

#[test]
fn a_hazard_replays_from_its_token() {
    let folder = Folder::new();
    let report = folder.json("sim double_buffer.s --runs 200", 1);
    let hazard = &report["hazards"][0];
    assert_eq!(
        json!([
            report["schema"],
            report["runs"],
            hazard["counter"],
            hazard["kind"],
            hazard["register"],
            hazard["victim"]["line"]
        ]),
        json!([1, 200, "vm_vsrc", "WAR", "v1", 26])
    );
    assert!((1..=200).contains(&hazard["hits"].as_u64().unwrap()));
    let replay = format!("sim double_buffer.s --replay {}", hazard["replay"].as_str().unwrap());
    let again = &folder.json(&replay, 1)["hazards"][0];
    assert_eq!([&again["producer"], &again["victim"]], [&hazard["producer"], &hazard["victim"]]);
    folder
        .run(&replay, 1)
        .prints("order of events")
        .prints("reads v1 at")
        .prints("overwrites v1 at");
    folder.run(&replay.replace("double_buffer", "saxpy"), 2);
    folder.run("sim saxpy.s --replay nonsense", 2).says("token");
}

#[test]
fn the_printed_command_replays_with_its_flags() {
    let folder = Folder::new();
    folder.write("my kernels.s", kernel("first", "s_nop 0") + &kernel("second", DISPUTED));
    for (command, code) in [("check --replay-tokens --verbose", 3), ("sim", 1)] {
        let run =
            folder.run(&format!("{command} 'my kernels.s' --assume none --kernel second"), code);
        let line = run
            .stdout
            .lines()
            .find_map(|line| line.split_once("to see it happen: waveproof "))
            .unwrap()
            .1;
        folder.run(line, 1).prints("error[VA-1]");
    }
}

#[test]
fn a_clean_run_is_not_called_a_proof() {
    let run = Folder::new().run("sim normal_mode.s", 0);
    assert!(
        !run.prints("no hazard in 1000 runs")
            .prints("100.0% of the code")
            .stdout
            .contains("proved")
    );
}

#[test]
fn only_the_seed_changes_the_report() {
    let folder = Folder::new();
    let with =
        |flags: &str| folder.run(&format!("sim double_buffer.s --format json {flags}"), 1).stdout;
    for flags in ["--jobs 3", "--vectors baseline", "--vectors avx2", "--vectors avx512"] {
        assert_eq!(with(flags), with("--jobs 1"), "{flags}");
    }
    assert_ne!(with("--seed 1"), with("--seed 2"));
}
