//! The reference tasks.

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {}

/// Runs one task.
pub fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
