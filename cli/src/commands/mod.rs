//! One module a command. Each has its `Arguments`, with the help text, and a `run`.

mod completions;
mod diff;
mod explain;
mod fuzz;
mod opt;

use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Diff(diff::Arguments),
    Fuzz(fuzz::Arguments),
    Opt(opt::Arguments),
    Explain(explain::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    /// Runs the command. An error means bad usage or unreadable input.
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Diff(arguments) => diff::run(arguments),
            Command::Fuzz(arguments) => fuzz::run(arguments),
            Command::Opt(arguments) => opt::run(arguments),
            Command::Explain(arguments) => explain::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
