//! `waveproof diff`.

use crate::status::Status;

/// Review a change: is NEW proved, does it compute what OLD does, and which waits changed
#[derive(clap::Args)]
#[command(after_help = "Example:
  waveproof diff before.s after.s")]
pub struct Arguments {
    #[command(flatten)]
    assume: crate::options::Assume,
    #[command(flatten)]
    jobs: crate::options::Jobs,
}

pub fn run(_arguments: Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`diff` is not written yet")
}
