//! Whether time and memory grow with the input and no faster.

use super::measure::Bench;
use super::{generate, table, verdict};

const MOST_MEGABYTES: f64 = 1024.0;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let columns = [
        "Input",
        "Instructions",
        "`check`",
        "Peak",
        "For each instruction",
        "`fix`",
        "Peak",
        "Under 1 GB",
    ];
    table("Generated inputs", &columns);
    for (what, text) in [
        ("loops in a row", generate::long(25_000)),
        ("loops in a row", generate::long(250_000)),
        ("loops in a row", generate::long(2_500_000)),
        ("macros and symbols", generate::with_macros(250_000)),
        ("50,000 blocks, nested 10 deep", generate::nested(50_000, 10)),
        ("50,000 blocks, nested 25,000 deep", generate::nested(50_000, 25_000)),
    ] {
        std::fs::write(bench.path("generated.s"), text)?;
        let check = bench.measure("waveproof check generated.s --format json")?;
        let fix = bench.measure("waveproof fix generated.s -o out.s")?;
        let size = check.number("/files/0/instructions")?;
        let each = format!("{:.0} ns", check.seconds / size * 1e9);
        let is_small = check.peak_megabytes.max(fix.peak_megabytes) < MOST_MEGABYTES;
        println!("| {what} | {size} | {check} | {each} | {fix} | {} |", verdict(is_small));
    }
    Ok(())
}
