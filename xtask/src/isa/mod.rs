//! Tasks for the instruction table: generating it, and comparing its users with LLVM.

mod table;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Generate the instruction table from LLVM 22's TableGen files
    Table(table::Arguments),
}

/// Runs one task.
pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Table(arguments) => table::run(&arguments),
    }
}
