//! Our cycle counts against those of AMD's static simulator.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use waveproof_isa::Model;
use waveproof_sim::{Simulator, Timing};

use crate::project;

/// In percent: the largest median error, and the error that nine rows in ten must be within.
const MEDIAN_LIMIT: f64 = 10.0;
const USUAL_LIMIT: f64 = 25.0;

pub fn run(folder: &Path) -> anyhow::Result<()> {
    let path = folder.join("amd-static-sim.tsv");
    let table = project::read_text(&path)?;
    let model = Model::default();
    let mut simulator = Simulator::new(&model);
    let (mut once, mut loops) = (Vec::new(), Vec::new());
    println!("{:28} {:10} {:>7} {:>7} {:>7}", "file", "scope", "AMD", "ours", "error");
    for row in table.lines().skip(1) {
        let [file, name, scope, theirs] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{}: expected four columns in `{row}`", path.display());
        };
        let program = project::program(&folder.join("triton-3.9").join(file))?;
        let function = program.functions.iter().position(|function| function.name == name);
        let function = function.with_context(|| format!("{file} has no function {name}"))?;
        let figures = simulator.time(&program, function, &Timing::default());
        let (ours, errors) = if scope == "once" {
            (figures.once_through_cycles, &mut once)
        } else {
            let found = figures.loops.iter().find(|each| each.label.as_deref() == Some(scope));
            (
                found.with_context(|| format!("{file} has no loop {scope}"))?.cycles_per_iteration,
                &mut loops,
            )
        };
        let error = 100.0 * (ours as f64 / theirs.parse::<f64>()? - 1.0);
        println!("{file:28} {scope:10} {theirs:>7} {ours:>7} {error:>+6.1}%");
        errors.push(error.abs());
    }
    judge("once through", once).and(judge("loops", loops))
}

fn judge(what: &str, mut errors: Vec<f64>) -> anyhow::Result<()> {
    errors.sort_by(f64::total_cmp);
    let worst = errors.last().with_context(|| format!("no rows for {what}"))?;
    let rows = errors.len();
    let median = errors[(rows - 1) / 2].midpoint(errors[rows / 2]);
    let close = errors.partition_point(|&error| error <= USUAL_LIMIT);
    println!(
        "{what}: median error {median:.1}%, worst {worst:.1}%, {close} of {rows} within {USUAL_LIMIT}%"
    );
    ensure!(median <= MEDIAN_LIMIT && 10 * close >= 9 * rows, "too far off for {what}");
    Ok(())
}
