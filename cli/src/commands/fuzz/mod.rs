//! `waveproof fuzz`.

mod arguments;
mod stored;
mod text;
mod tool;

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, anyhow};
use waveproof_fuzz::{
    Campaign, Exhaustive, Feature, Fix, Generator, Language, Pass, Programs, Report,
};
use waveproof_isa::Counter;
use waveproof_passes::FixOptions;

pub use arguments::Arguments;
use stored::Stored;
pub use stored::merge;

use crate::input;
use crate::output::{counted, progress, stderr};
use crate::status::Status;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// What a shell reports for a program that Ctrl-C ended.
const EXIT_INTERRUPTED: i32 = 130;

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let pass = arguments.command().map(|command| tool::pass(command, &arguments)).transpose()?;
    let baseline = arguments.baseline.clone().map(|command| tool::pass(command, &arguments));
    let baseline = baseline.transpose()?;
    let fix = Fix(FixOptions { rebuild: arguments.rebuild, ..FixOptions::default() });
    let campaign = Campaign {
        pass: pass.as_ref().map_or(&fix, |tool| tool as &dyn Pass),
        baseline: baseline.as_ref().map(|tool| tool as &dyn Pass),
        programs: programs(&arguments)?,
        counters: arguments.counters(),
        assumptions: arguments.assumptions(),
        seed: arguments.seed,
        cross_check_every: arguments.cross_check_every(),
        fail_fast: arguments.fail_fast,
        shard: arguments
            .shard
            .map_or((0, 1), |shard| ((shard.index - 1).into(), shard.count.into())),
        jobs: arguments.jobs.count(),
    };
    let report = watch(&campaign, &arguments)?;
    Stored::new(report, &arguments)?.print(arguments.format)
}

fn programs(arguments: &Arguments) -> anyhow::Result<Programs> {
    if let Some(path) = &arguments.replay {
        let program = input::Includes::default().load(&input::read(path)?, path)?.program;
        let doubt = program.functions.iter().flat_map(|function| &function.doubts).next();
        anyhow::ensure!(!program.functions.is_empty(), "{} holds no code", path.display());
        doubt.map_or(Ok(()), |doubt| Err(anyhow!("{}: {}", path.display(), doubt.kind)))?;
        arguments.language().write(&program.listing).map_err(|instruction| {
            anyhow!("{}: `{instruction}` cannot be given to llc", path.display())
        })?;
        return Ok(Programs::Given(program.listing));
    }
    if let Some(bound) = arguments.exhaustive {
        return Ok(Programs::Exhaustive(Exhaustive::new(arguments.alphabet, bound.into())?));
    }
    let mut without = arguments.without.clone();
    if arguments.counters().is_some_and(|counters| !counters.contains(&Counter::Spacing)) {
        without.push(Feature::Spacing);
    }
    let generator = match arguments.language() {
        Language::Mir => Generator::for_mir(&without),
        _ => Generator::new(&without),
    };
    Ok(Programs::Random(generator, arguments.program_limit().unwrap_or(u64::MAX)))
}

/// Runs `campaign` with a progress bar, until it ends, its time is up or the user interrupts it.
fn watch(campaign: &Campaign, arguments: &Arguments) -> anyhow::Result<Report> {
    let on_interrupt = || {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(EXIT_INTERRUPTED);
        }
    };
    ctrlc::set_handler(on_interrupt).context("cannot listen for Ctrl-C")?;
    // A panic in a pass or a judge is a failure, which the report gives once with its message.
    std::panic::set_hook(Box::new(|_| {}));

    let total = match &campaign.programs {
        Programs::Exhaustive(search) => Some(search.count()),
        _ => arguments.program_limit(),
    };
    let bar = progress(total.map(|total| total.div_ceil(campaign.shard.1)), "programs");
    let start = Instant::now();
    let mut searched_for = start.elapsed();
    let report = campaign.run_watched(|progress| {
        searched_for = start.elapsed();
        bar.set_position(progress.programs);
        if progress.causes > 0 {
            bar.set_message(format!("with {} of failure", counted(progress.causes, "cause")));
        }
        if INTERRUPTED.load(Relaxed) || arguments.time.is_some_and(|limit| searched_for >= limit) {
            bar.set_message("stopping to shrink failures; Ctrl-C again discards them");
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    drop(std::panic::take_hook());

    if searched_for.as_secs() > 0 {
        let rate = report.totals.programs as f64 / searched_for.as_secs_f64();
        writeln!(stderr(), "searched for {searched_for:.1?}, at {rate:.0} programs a second")?;
    }
    Ok(report)
}
