//! Tasks for the instruction table: generating it, and comparing its users with LLVM.

mod objects;
mod table;
mod vectors;
mod words;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Generate the instruction table from LLVM 22's TableGen files
    Table(table::Arguments),
    /// Compare the decoder, the text reader and the printer with LLVM 22's test vectors
    Vectors(vectors::Arguments),
    /// Compare each code object in the corpus with its assembly, also without each wait
    Objects,
    /// Decode a folder of code objects, and fail if a word is left over
    Words(words::Arguments),
}

/// Runs one task.
pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Table(arguments) => table::run(&arguments),
        Command::Vectors(arguments) => vectors::run(&arguments),
        Command::Objects => objects::run(),
        Command::Words(arguments) => words::run(&arguments),
    }
}
