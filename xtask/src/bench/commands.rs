//! Every command, with every input format and report format.

use std::fs;

use super::inputs::{self, FOLDER_FILES};
use super::measure::Bench;
use super::table;

/// `K` stands for the kernel's name, and `TOKEN` for a replay token of it.
const ON_KERNELS: [&str; 23] = [
    "check K.s",
    "check K.s --format json",
    "check K.s --format sarif",
    "check K.s --baseline K.baseline",
    "check K.stir",
    "check K.hsaco",
    "check K.hipfb",
    "check K.dis",
    "fix K.s",
    "fix K.s --rebuild",
    "fix K.s --pass MergeLoads --format json",
    "fix K.stir",
    "sim K.s",
    "sim K.hsaco --format json",
    "sim K.s --replay TOKEN --html out.html",
    "time K.s",
    "time K.hsaco --format json",
    "time K.s --html out.html",
    "time K.s --trace out.json",
    "diff K.s K.fixed.s",
    "diff K.s K.fixed.s --format json",
    "diff K.hsaco K.hsaco",
    "opt K.stir --InsertWaitAluPass --print-output",
];

const OTHERS: [&str; 9] = [
    "check folder",
    "check folder --format json",
    "check folder --format sarif",
    "diff folder folder",
    "merge 1.json 2.json",
    "fuzz --programs 10000",
    "fuzz --exhaustive 2",
    "explain VA-3",
    "completions bash",
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let kernels = ["tiny", "large"].into_iter().map(|name| Ok((name, prepare(bench, name)?)));
    let kernels = kernels.collect::<anyhow::Result<Vec<_>>>()?;
    table(
        "Commands on one kernel",
        &["Command", "44 instructions", "Peak", "24,882 instructions", "Peak"],
    );
    for line in ON_KERNELS {
        let cells = kernels.iter().map(|(name, token)| {
            let line = line.replace("K.", &format!("{name}.")).replace("TOKEN", token);
            Ok(bench.measure(&format!("waveproof {line}"))?.to_string())
        });
        println!("| `{line}` | {} |", cells.collect::<anyhow::Result<Vec<_>>>()?.join(" | "));
    }

    inputs::folder(bench)?;
    for index in [1, 2] {
        let shard =
            bench.measure(&format!("waveproof check folder --shard {index}/2 --format json"))?;
        fs::write(bench.path(&format!("{index}.json")), shard.stdout)?;
    }
    table(
        &format!("Other commands; the folder has {FOLDER_FILES} files"),
        &["Command", "Time", "Peak"],
    );
    for line in OTHERS {
        println!("| `{line}` | {} |", bench.measure(&format!("waveproof {line}"))?);
    }
    Ok(())
}

/// Writes the kernel's baseline and its fixed form, and gives a replay token.
fn prepare(bench: &Bench, name: &str) -> anyhow::Result<String> {
    bench.run(&format!("waveproof check {name}.s --write-baseline {name}.baseline"))?;
    bench.run(&format!("waveproof fix {name}.s -o {name}.fixed.s"))?;
    let simulation = bench.measure(&format!("waveproof sim {name}.s --runs 64 --format json"))?;
    let report: serde_json::Value = serde_json::from_slice(&simulation.stdout)?;
    let token = report["hazards"][0]["replay"].as_str();
    token.map(String::from).ok_or_else(|| anyhow::anyhow!("{name}.s shows no hazard to replay"))
}
