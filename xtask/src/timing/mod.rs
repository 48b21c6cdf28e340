//! The simulator and its timing model, measured on the corpus.

mod agreement;
mod stalls;
mod weakened;

use std::path::PathBuf;

use crate::project;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare cycle counts with those of AMD's static simulator
    Agreement {
        /// A folder with `amd-static-sim.tsv` and the kernels in `triton-3.9/` [default: the corpus]
        folder: Option<PathBuf>,
    },
    /// Compare the stalls of Triton 3.9's ALU waits with those of `fix --rebuild`
    Stalls,
    /// Weaken waits in the corpus by one, and count how many the random runs catch
    Weakened,
}

/// Runs one task.
pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Agreement { folder } => {
            agreement::run(&folder.unwrap_or_else(|| project::shared("corpus")))
        }
        Command::Stalls => stalls::run(),
        Command::Weakened => weakened::run(),
    }
}
