//! `waveproof completions`.

use std::path::Path;

use clap::CommandFactory;

use crate::status::Status;
use crate::{Waveproof, output};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:
  waveproof completions bash > ~/.local/share/bash-completion/completions/waveproof")]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Waveproof::command(), "waveproof", &mut script);
    output::write_file(Path::new("-"), &script)?;
    Ok(Status::Clean)
}
