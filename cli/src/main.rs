//! The `waveproof` command: arguments, files and reports.

mod commands;
mod heap;
mod input;
mod options;
mod output;
mod pictures;
mod report;
mod status;
mod sweep;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::status::Status;

/// Inserts, proves and simulates the waits of AMD gfx1250 kernels
#[derive(Parser)]
#[command(version, after_help = Status::HELP)]
struct Waveproof {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let status = Waveproof::parse().command.run().unwrap_or_else(|error| {
        output::print_error(&error);
        Status::Unusable
    });
    status.into()
}
