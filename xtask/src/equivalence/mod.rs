//! The equivalence check and the optimising passes, against the corpus and the reference tests.

mod corpus;
mod whole_wave;

use anyhow::{Context, anyhow, ensure};
use waveproof_fuzz::rewrites::{GENERATORS, campaign};
use waveproof_passes::optimise;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the equivalence check and the optimising passes against the corpus and the reference tests
    Equivalence {
        /// Which parts to run [default: all]
        parts: Vec<Part>,
        /// Only the corpus files whose paths contain this
        #[arg(long, default_value = "")]
        only: String,
        /// How many programs each pass is fuzzed with
        #[arg(long, default_value_t = 3000)]
        programs: u64,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Part {
    /// Each corpus file agrees with its output from `fix --rebuild` and from each pass
    Rewrites,
    /// Random states reach the blocks of each corpus file
    Coverage,
    /// Changing one operand that feeds a store is caught
    Mutations,
    /// LLVM's whole-wave functions pass, and fail without any one spill or reload
    WholeWave,
    /// Each pass's output is equivalent and proved on random programs
    Fuzz,
}

/// Runs one task.
pub fn run(Command::Equivalence { parts, only, programs }: Command) -> anyhow::Result<()> {
    let all = clap::ValueEnum::value_variants();
    (if parts.is_empty() { all } else { &parts[..] }).iter().try_for_each(|part| match part {
        Part::Rewrites => corpus::each(&only, corpus::rewrites),
        Part::Coverage => corpus::each(&only, corpus::coverage),
        Part::Mutations => corpus::each(&only, corpus::mutations),
        Part::WholeWave => whole_wave::run(),
        Part::Fuzz => fuzz(programs),
    })
}

fn fuzz(programs: u64) -> anyhow::Result<()> {
    for (name, generate) in GENERATORS {
        let pass = optimise::by_name(name).context("a generator names no pass")?;
        let rewritten = campaign(generate, pass, 0..programs)
            .map_err(|wrong| anyhow!("{name} is wrong:\n{wrong}"))?;
        ensure!(rewritten > 0, "{name} changed no program");
        println!(
            "{name}: changed {rewritten} of {programs} programs; each result is proved and shows no difference"
        );
    }
    Ok(())
}
