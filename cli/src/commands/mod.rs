//! One module a command. Each has its `Arguments`, with the help text, and a `run`.

mod check;
mod completions;
mod diff;
mod explain;
mod fix;
mod fuzz;
mod merge;
mod opt;
mod sim;
mod time;

use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Fix(fix::Arguments),
    Check(check::Arguments),
    Sim(sim::Arguments),
    Time(time::Arguments),
    Diff(diff::Arguments),
    Fuzz(fuzz::Arguments),
    Opt(opt::Arguments),
    Merge(merge::Arguments),
    Explain(explain::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    /// Runs the command. An error means bad usage or unreadable input.
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Fix(arguments) => fix::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Sim(arguments) => sim::run(arguments),
            Command::Time(arguments) => time::run(arguments),
            Command::Diff(arguments) => diff::run(arguments),
            Command::Fuzz(arguments) => fuzz::run(arguments),
            Command::Opt(arguments) => opt::run(arguments),
            Command::Merge(arguments) => merge::run(arguments),
            Command::Explain(arguments) => explain::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
