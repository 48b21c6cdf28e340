//! Shows that the fuzzer catches wrong passes and wrong judges, and LLVM 22's known bugs.

mod llvm;
mod variants;

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, process};

use anyhow::{Context, ensure};
use waveproof_fuzz::Report;

use crate::project::{output, workspace};
use variants::{SWITCH, Variant};

/// The time in which each variant must be caught and shrunk.
const SECONDS: f64 = 5.0;
/// The longest reproducer allowed.
const INSTRUCTIONS: u64 = 10;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Build wrong variants of the passes, the verifier and the simulator, and fuzz each
    Mutants {
        /// Run only the variants whose names contain this
        #[arg(default_value = "")]
        filter: String,
    },
    /// Fuzz through files: llvm-mc-22 and our own binary must pass, and llc-22 show its known bugs
    FuzzLlvm,
}

/// Runs one task.
pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Mutants { filter } => mutants(&filter),
        Command::FuzzLlvm => llvm::run(),
    }
}

/// The report of a `waveproof fuzz` command, and the seconds that it took.
fn fuzz(command: &mut process::Command) -> anyhow::Result<(Report, f64)> {
    let folder = tempfile::tempdir()?;
    let start = Instant::now();
    let result = command.args(["--format", "json", "--out"]).arg(folder.path()).output()?;
    let report = serde_json::from_slice(&result.stdout).with_context(|| {
        format!("{command:?} gave no report:\n{}", String::from_utf8_lossy(&result.stderr))
    })?;
    Ok((report, start.elapsed().as_secs_f64()))
}

fn mutants(filter: &str) -> anyhow::Result<()> {
    let variants = variants::all()?;
    let binary = build(&variants)?;
    let (right, _) = fuzz(
        process::Command::new(&binary).args(["fuzz", "--programs", "1000"]).env_remove(SWITCH),
    )?;
    ensure!(right.failures.is_empty(), "the fuzzer fails with no wrong variant in force");

    println!("{:<44} {:>8} {:>7} {:>6}  failure", "variant", "programs", "seconds", "length");
    let mut escaped = Vec::new();
    for (number, variant) in
        variants.iter().enumerate().filter(|(_, each)| each.name.contains(filter))
    {
        let is_pass = variant.file.starts_with("passes/");
        // A variant that never ends must not hang the run.
        let mut command = process::Command::new("timeout");
        command.args(["--signal=KILL", "60"]).arg(&binary);
        command.args(["fuzz", "--fail-fast", "--time", &SECONDS.to_string()]).args(&variant.flags);
        command.args(if is_pass { &[][..] } else { &["--cross-check", "4"] });
        let (report, seconds) = fuzz(command.env(SWITCH, number.to_string()))?;
        // A panic would not show that the fault itself is seen.
        let kinds = if is_pass { &["hazard"][..] } else { &["missed", "unconfirmed"] };
        let caught = report.failures.iter().filter(|failure| kinds.contains(&&*failure.kind));
        let shortest = caught.min_by_key(|failure| failure.instructions);
        let (length, name) =
            shortest.map_or((0, "none"), |failure| (failure.instructions, &failure.name));
        println!(
            "{:<44} {:>8} {seconds:>7.2} {length:>6}  {name}",
            variant.name, report.totals.programs
        );
        if shortest.is_none() || length > INSTRUCTIONS || seconds > SECONDS {
            escaped.push(variant.name);
        }
    }
    ensure!(
        escaped.is_empty(),
        "not caught within {SECONDS} seconds and {INSTRUCTIONS} instructions: {}",
        escaped.join(", ")
    );
    Ok(())
}

/// Builds the binary from a copy of the workspace that holds all `variants`.
fn build(variants: &[Variant]) -> anyhow::Result<PathBuf> {
    let copy = workspace().join("target/mutants");
    let patched = variants::patched(variants)?;
    let is_source =
        |entry: &walkdir::DirEntry| entry.file_name() != "target" && entry.file_name() != ".git";
    for entry in walkdir::WalkDir::new(workspace()).min_depth(1).into_iter().filter_entry(is_source)
    {
        let entry = entry?;
        let relative = entry.path().strip_prefix(workspace())?;
        if let Some(text) = relative.to_str().and_then(|file| patched.get(file)) {
            update(&copy.join(relative), text.as_bytes())?;
        } else if entry.file_type().is_file() {
            update(&copy.join(relative), &fs::read(entry.path())?)?;
        }
    }
    let mut cargo = process::Command::new(env!("CARGO"));
    output(
        cargo
            .args(["build", "--package", "waveproof", "--target-dir", "target"])
            .current_dir(&copy),
    )?;
    Ok(copy.join("target/debug/waveproof"))
}

/// Writes only what has changed, so that the next build is quick.
fn update(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if fs::read(path).ok().as_deref() != Some(bytes) {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
