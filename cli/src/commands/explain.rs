//! `waveproof explain`.

use crate::status::Status;

/// Explain a rule, with an example and its sources
#[derive(clap::Args)]
#[command(after_help = "Example:
  waveproof explain VA-3")]
pub struct Arguments {
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: crate::options::Format,
}

pub fn run(_arguments: Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`explain` is not written yet")
}
