//! `fuzz`.

use std::process::Command;
use std::time::Duration;

use crate::folder::{Folder, Run, column, kernel};

/// Our own `fix` as another tool would be run, for `--pass "..."`.
fn fix(arguments: &str) -> String {
    format!("'{}' fix {arguments}", env!("CARGO_BIN_EXE_waveproof"))
}

/// Few causes to shrink.
const PLAIN: &str = "--programs 20 --counters kmcnt --without calls,rare";

#[test]
fn our_pass_is_clean_and_leaves_no_folder() {
    let folder = Folder::new();
    folder.run("fuzz --programs 300", 0).prints("300 programs").prints("rules exercised: ");
    assert!(!folder.path("fuzz-failures").exists());
    folder.run("fuzz --exhaustive 2", 0).prints("every program of up to 2 instructions");
    folder.run("fuzz --exhaustive 6 --time 1ms", 3).prints("stopped in length");
}

#[test]
fn a_run_that_exercises_nothing_says_so() {
    let folder = Folder::new();
    folder.write("k.s", kernel("k", "v_nop"));
    folder.run("fuzz --replay k.s", 0).prints("no rule was exercised");
}

#[test]
fn a_command_may_use_files_or_streams_whatever_their_paths() {
    let folder = Folder::new();
    let odd = "a b;$(touch hacked)'\"";
    folder.write(&format!("{odd}/keep"), "");
    for arguments in ["{in} -o {out}", "{in} --in-place", "-"] {
        let mut command =
            folder.command(&format!("fuzz --programs 20 --pass \"{}\"", fix(arguments)));
        let run = Run::from(command.env("TMPDIR", folder.path(odd)).output().unwrap());
        assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    }
    assert!(!folder.path("hacked").exists());
    let on_stir = format!("case {{in}} in *.stir) {};; esac", fix("{in} -o {out}"));
    folder.run(&format!("fuzz --programs 20 --stir --pass \"{on_stir}\""), 0);
}

#[test]
fn right_passes_that_work_otherwise_than_ours_are_not_blamed() {
    let folder = Folder::new();
    let opt = fix("{in} --InsertWaitAluPass --print-output -o {out}").replace("' fix ", "' opt ");
    folder.run(&format!("fuzz --programs 256 --stir --pass \"{opt}\""), 0);
    folder.write("drain.awk", r#"/^\t[a-z]/ { print "s_wait_alu 0x0f83" } { print }"#);
    folder.run("fuzz --programs 256 --pass 'awk -f drain.awk'", 0);
}

#[test]
fn a_reproducer_is_written_and_its_command_replays_it() {
    let folder = Folder::new();
    let report =
        folder.json(&format!("fuzz --pass 'cp {{in}} {{out}}' {PLAIN} --out 'my bugs'"), 1);
    assert_eq!(column(&report["failures"], "/name"), ["hazard-CNT-3"]);
    let [reproducer, replay] =
        ["reproducer", "replay"].map(|key| report["failures"][0][key].as_str().unwrap());
    assert!(reproducer.starts_with("my bugs/") && folder.read(reproducer).contains(replay));
    folder.run(replay.strip_prefix("waveproof ").unwrap(), 1).prints("the output breaks CNT-3");
    folder.run(&format!("fuzz --replay '{reproducer}'"), 0);
}

#[test]
fn shards_with_failures_merge_into_the_bytes_of_one_process() {
    let folder = Folder::new();
    let line = "fuzz --pass cat --programs 300 --counters kmcnt --without calls,rare";
    for index in 1..=3 {
        let shard =
            folder.run(&format!("{line} --shard {index}/3 --format json"), (index < 3).into());
        folder.write(&format!("{index}.json"), shard.stdout);
    }
    for format in ["text", "json"] {
        assert_eq!(
            folder.run(&format!("merge 3.json 1.json 2.json --format {format}"), 1).stdout,
            folder.run(&format!("{line} --jobs 3 --format {format}"), 1).stdout
        );
    }
    folder.write(
        "3.json",
        folder.run(&format!("{line} --seed 1 --shard 3/3 --format json"), 0).stdout,
    );
    folder.run("merge 1.json 2.json 3.json", 2).says("different campaigns");
}

#[test]
fn a_stored_report_can_still_be_read() {
    Folder::new().run("merge fuzz-v1.json", 1).prints("the output breaks CNT-3");
}

#[test]
fn a_crash_and_a_time_out_are_failures_but_a_missing_command_is_bad_usage() {
    let folder = Folder::new();
    folder.run("fuzz --pass 'echo oh no >&2; exit 9'", 1).prints("crashes").prints("oh no");
    folder.run("fuzz --pass 'sleep 60; cat' --timeout 200ms", 1).prints("does not finish in time");
    folder.run("fuzz --pass 'true {in} {out}'", 1).prints("no output");
    folder.run("fuzz --llc ./no-such-llc", 2).says("cannot run");
    folder.run("fuzz --exhaustive 11", 2).says("at most 10");
}

#[test]
fn ctrl_c_keeps_the_results() {
    let folder = Folder::new();
    let pass = "tee -a seen.s";
    let line = format!("fuzz --pass '{pass}' --counters kmcnt --without calls,rare --time 1h");
    let child = folder.command(&line).spawn().unwrap();
    while !folder.path("seen.s").exists() || !folder.read("seen.s").contains("fuzzed_1") {
        std::thread::sleep(Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(run.prints("the output breaks CNT-3").code, Some(1));
}
