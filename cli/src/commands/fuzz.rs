//! `waveproof fuzz`.

use crate::status::Status;

/// Fuzz a wait pass, ours or another tool's
#[derive(clap::Args)]
#[command(after_help = "Example:
  waveproof fuzz --programs 100000")]
pub struct Arguments {
    #[command(flatten)]
    assume: crate::options::Assume,
    #[command(flatten)]
    jobs: crate::options::Jobs,
}

pub fn run(_arguments: Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`fuzz` is not written yet")
}
