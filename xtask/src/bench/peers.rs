//! The floors that the project holds itself to, most of them ratios to LLVM's tools.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, ensure};
use waveproof_sim::Vectors;

use super::inputs::{self, ASSEMBLE, TARGET};
use super::measure::{Bench, Sample, milliseconds};
use super::{table, verdict};

/// The length of a simulation, in instructions, that makes start-up negligible.
const SIMULATED: f64 = 2e8;
/// `llvm-mca` gets its default number of iterations, unless that would take much longer than this.
const MCA_ITERATIONS: f64 = 100.0;
const MCA_SECONDS: f64 = 5.0;

/// Instructions a second, for `llvm-mca`.
pub fn mca_rate(bench: &Bench, file: &str) -> anyhow::Result<f64> {
    let line = |iterations| {
        format!(
            "llvm-mca-22 {TARGET} -all-views=false -summary-view -iterations={iterations} {file}"
        )
    };
    let start = Instant::now();
    bench.run(&line(1.0))?;
    let iterations =
        (MCA_SECONDS / start.elapsed().as_secs_f64()).clamp(1.0, MCA_ITERATIONS).round();
    let sample = bench.measure(&line(iterations))?;
    let summary = String::from_utf8_lossy(&sample.stdout);
    let count = summary.lines().find_map(|line| line.strip_prefix("Instructions:"));
    Ok(count.context("llvm-mca printed no summary")?.trim().parse::<f64>()? / sample.seconds)
}

/// The command line of a long simulation of `file`.
pub fn simulation(bench: &Bench, file: &str) -> anyhow::Result<String> {
    let trial = bench.measure(&format!("waveproof sim {file} --format json --runs 256"))?;
    let runs = (SIMULATED / trial.number("/instructions")? * 256.0).round();
    Ok(format!("waveproof sim {file} --format json --runs {runs}"))
}

pub fn millions(rate: f64) -> String {
    format!("{:.*} M/s", if rate < 1e7 { 2 } else { 0 }, rate / 1e6)
}

fn ratio_row(what: &str, ours: &str, peer: &str, ratio: f64, floor: f64) {
    println!("| {what} | {ours} | {peer} | {ratio:.1}x | {floor}x | {} |", verdict(ratio >= floor));
}

fn limit_row(what: &str, sample: &Sample, most_seconds: f64) {
    let limit = format!("under {} ms", most_seconds * 1000.0);
    println!("| {what} | {sample} | {limit} | {} |", verdict(sample.seconds < most_seconds));
}

pub fn floors(bench: &Bench, library: Option<&Path>) -> anyhow::Result<()> {
    table("Against peers, on one thread", &["Job", "waveproof", "Peer", "Ratio", "Floor", ""]);
    let ours = bench
        .measure(&format!("{} --jobs 1", simulation(bench, "attention.s")?))?
        .rate("/instructions")?;
    let peer = mca_rate(bench, "attention.s")?;
    ratio_row(
        "`sim attention.s` against `llvm-mca-22`",
        &millions(ours),
        &millions(peer),
        ours / peer,
        200.0,
    );
    let mut checks = Vec::new();
    for (file, peer) in
        [("large.s", format!("{ASSEMBLE} -o out.o")), ("large.hsaco", "llvm-objdump-22 -d".into())]
    {
        let ours = bench.measure(&format!("waveproof check {file} --jobs 1"))?;
        let theirs = bench.measure(&format!("{peer} {file}"))?;
        let what =
            format!("`check {file}` against `{}`", peer.split(' ').next().unwrap_or_default());
        let cell = |sample: &Sample| sample.to_string().replace(" |", ",");
        ratio_row(&what, &cell(&ours), &cell(&theirs), theirs.seconds / ours.seconds, 10.0);
        checks.push(ours);
    }

    table("Limits", &["Job", "Time", "Peak", "Limit", ""]);
    limit_row("`check tiny.s`", &bench.measure("waveproof check tiny.s")?, 0.003);
    println!(
        "| `check large.s` | {} | under 50 MB | {} |",
        checks[0],
        verdict(checks[0].peak_megabytes < 50.0)
    );
    limit_row("`fix large.s`", &bench.measure("waveproof fix large.s")?, 0.1);
    if let Some(library) = library {
        std::os::unix::fs::symlink(library.canonicalize()?, bench.path("library"))?;
        limit_row("`check` of the library", &bench.measure("waveproof check library")?, 1.0);
    }
    let fuzz = bench.measure("waveproof fuzz --programs 20000 --jobs 1 --format json")?;
    let rate = fuzz.rate("/programs")?;
    println!(
        "| `fuzz` on one thread: {rate:.0} programs a second | {fuzz} | 10,000 a second | {} |",
        verdict(rate >= 1e4)
    );
    Ok(())
}

/// Fails unless every level of vectors and number of threads gives the same bytes.
pub fn parallel(bench: &Bench) -> anyhow::Result<()> {
    let simulation = simulation(bench, "attention.s")?;
    table(
        "Vector instructions: `sim attention.s` on one thread, with identical output",
        &["Level", "Instructions"],
    );
    let mut outputs = Vec::new();
    for level in [Vectors::Baseline, Vectors::Avx2, Vectors::Avx512] {
        if level > Vectors::detect() {
            println!("| {level} | not on this CPU |");
            continue;
        }
        let sample = bench.measure(&format!("{simulation} --jobs 1 --vectors {level}"))?;
        println!("| {level} | {} |", millions(sample.rate("/instructions")?));
        outputs.push(sample.stdout);
        ensure!(outputs.first() == outputs.last(), "{level} gives another report than baseline");
    }

    inputs::folder(bench)?;
    table("Threads, with identical output", &["Job", "One", "Two", "Ratio", "Floor"]);
    for (what, line, floor) in [
        ("sim attention.s", simulation.as_str(), Some(1.8)),
        ("check folder", "waveproof check folder", None),
        ("fuzz", "waveproof fuzz --programs 20000 --format json", None),
    ] {
        let (one, two) = (
            bench.measure(&format!("{line} --jobs 1"))?,
            bench.measure(&format!("{line} --jobs 2"))?,
        );
        ensure!(one.stdout == two.stdout, "`{line}` gives another report on two threads");
        let ratio = one.seconds / two.seconds;
        let floor =
            floor.map_or(String::new(), |floor| format!("{floor}x: {}", verdict(ratio >= floor)));
        println!(
            "| `{what}` | {} | {} | {ratio:.2}x | {floor} |",
            milliseconds(one.seconds),
            milliseconds(two.seconds)
        );
    }
    Ok(())
}
