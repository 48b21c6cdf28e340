//! The rule reference, and what the verifier must say of the compilers' output.

mod conditions;
mod deletions;
mod rules;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Write docs/rules.md from the text in isa/src/explain
    Rules {
        /// Change nothing, and fail if the page is stale
        #[arg(long)]
        check: bool,
    },
    /// Check that Triton 3.9's output is proved and that LLVM 22's known bugs are found
    Corpus,
    /// Delete each wait in the corpus, and have the simulator show every finding that follows
    Deletions {
        /// Only the files whose path contains this
        #[arg(default_value = "")]
        filter: String,
    },
}

/// Runs one task.
pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Rules { check } => rules::run(check),
        Command::Corpus => conditions::run(),
        Command::Deletions { filter } => deletions::run(&filter),
    }
}
