//! `fix` on every gfx1250 file of the corpus.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use waveproof_isa::Assumptions;
use waveproof_snapshots::{Field, Judges, RUNS};

use crate::project;

struct Bench {
    binary: std::path::PathBuf,
    folder: tempfile::TempDir,
}

impl Bench {
    fn new() -> anyhow::Result<Bench> {
        Ok(Bench { binary: project::binary("profiling")?, folder: tempfile::tempdir()? })
    }

    /// The output of `fix`, which writes only what it has proved and simulated clean.
    fn fix(&self, text: &str, flags: &[&str]) -> anyhow::Result<String> {
        let path = self.folder.path().join("input.s");
        std::fs::write(&path, text)?;
        project::output(Command::new(&self.binary).arg("fix").arg(path).args(flags))
    }

    fn assemble(&self, text: &str) -> anyhow::Result<()> {
        let path = self.folder.path().join("output.s");
        std::fs::write(&path, text)?;
        let flags = ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1250", "-filetype=null"];
        // This one file is compiled for PAL.
        let triple = text.contains("amdpal").then_some("-triple=amdgcn-amd-amdpal");
        project::output(
            Command::new("llvm-mc-22").arg(triple.unwrap_or(flags[0])).args(&flags[1..]).arg(path),
        )
        .map(drop)
    }
}

fn for_each_file(
    mut task: impl FnMut(&Path, &str) -> anyhow::Result<String>,
) -> anyhow::Result<()> {
    for path in project::corpus("")? {
        let name = path.strip_prefix(project::shared("corpus"))?.display();
        let outcome = task(&path, &project::read_text(&path)?).with_context(|| name.to_string())?;
        println!("{name:<40} {outcome}");
    }
    Ok(())
}

/// Deletes every `s_wait_alu`, and requires `fix` to make up for that.
pub fn restore() -> anyhow::Result<()> {
    let bench = Bench::new()?;
    for_each_file(|path, text| {
        let is_wait = |line: &&str| line.trim_start().starts_with("s_wait_alu");
        let stripped: String = text.split_inclusive('\n').filter(|line| !is_wait(line)).collect();
        let fixed = bench.fix(&stripped, &["--runs", &RUNS.to_string()])?;
        ensure!(bench.fix(&fixed, &["--runs", "1"])? == fixed, "a second fix changes it again");
        if path.parent().is_some_and(|folder| folder.ends_with("llvm-22")) {
            bench.assemble(&fixed)?;
        }
        let [before, after] = [text, &fixed].map(|text| text.lines().filter(is_wait).count());
        Ok(format!("{before:>4} s_wait_alu deleted, {after:>4} inserted"))
    })
}

/// Requires `fix --rebuild` to leave no field that could be raised.
pub fn rebuild() -> anyhow::Result<()> {
    let bench = Bench::new()?;
    let mut presets = ["default", "llvm"]
        .map(|name| name.parse::<Assumptions>().map(|set| (name, Judges::new(set))));
    for_each_file(|_, text| {
        let mut outcome = String::new();
        for (name, judges) in presets.iter_mut().flatten() {
            let flags = ["--rebuild", "--assume", name, "--runs", "16"];
            let rebuilt = bench.fix(text, &flags)?;
            ensure!(bench.fix(&rebuilt, &flags)? == rebuilt, "a second rebuild changes it again");
            let program = waveproof_ir::Program::new(waveproof_ir::text::listing(&rebuilt)?);
            let slack = judges.slack(&program);
            ensure!(slack.is_empty(), "--assume {name} leaves slack in {slack:?}");
            outcome += &format!("  {name}: {:>4} fields", Field::all(&program).len());
        }
        Ok(outcome + ", none with slack")
    })
}
