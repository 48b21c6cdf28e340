//! `waveproof opt`.

use crate::status::Status;

/// Run single passes, with the command line of stinkytofu-opt
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<std::ffi::OsString>,
}

pub fn run(_arguments: Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`opt` is not written yet")
}
