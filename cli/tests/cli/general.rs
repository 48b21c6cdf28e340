//! What holds for every command.

use crate::folder::{Folder, Run};

const COMMANDS: [&str; 10] =
    ["fix", "check", "sim", "time", "diff", "fuzz", "opt", "merge", "explain", "completions"];

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let completions = folder.run("completions bash", 0);
    for command in COMMANDS {
        folder
            .run(&format!("{command} --help"), 0)
            .prints("Example")
            .prints(&format!("  waveproof {command} "));
        completions.prints(&format!("waveproof,{command})"));
    }
}

#[test]
fn bad_usage_exits_2_and_names_the_fault() {
    let folder = Folder::new();
    folder.run("check saxpy.s --assume VA-999", 2).says("`VA-999`");
    folder.run("check saxpy.s --jobs 0", 2).says("--jobs");
    folder.run("check saxpy.s --shard 0/2", 2).says("from 1 to N");
    folder.run("sim saxpy.s --runs 0", 2).says("--runs");
    folder.run("sim saxpy.s --html page.html", 2).says("--replay");
    for command in ["fix", "sim", "time", "merge"] {
        folder.run(&format!("{command} absent.s"), 2).says("cannot read absent.s");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let folder = Folder::new();
    for (line, code) in [
        ("check saxpy.s", 1),
        ("check saxpy.s --format json", 1),
        ("time saxpy.s", 0),
        ("completions zsh", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(folder.command(line).stdout(writer).output().unwrap());
        assert_eq!((run.code, run.stderr.as_str()), (Some(code), ""), "{line}");
    }
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let folder = Folder::new();
    let has_colour = |variables: &[(&str, &str)]| {
        folder
            .command("check saxpy.s")
            .envs(variables.iter().copied())
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    for line in ["check normal_mode.s", "check normal_mode.s --format json", "fix saxpy.s"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        assert_eq!(
            folder.command(line).stdout(full).output().unwrap().status.code(),
            Some(2),
            "{line}"
        );
    }
}
