//! The passes against other projects' tests, and `fix` against the corpus.

mod corpus;
mod file_check;
mod wait_alu;
pub mod whole_wave;

/// The tasks.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the passes against the reference tests and the corpus
    Reference {
        /// Which parts to run [default: all]
        parts: Vec<Part>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Part {
    /// StinkyTofu's test of InsertWaitAluPass, and the need for each wait in its output
    WaitAlu,
    /// The s_wait_xcnt in LLVM's whole-wave functions
    WholeWave,
    /// `fix` on the corpus with its s_wait_alu deleted
    Restore,
    /// No slack after `fix --rebuild` on the corpus
    Rebuild,
}

/// Runs one task.
pub fn run(Command::Reference { parts }: Command) -> anyhow::Result<()> {
    let all = clap::ValueEnum::value_variants();
    (if parts.is_empty() { all } else { &parts[..] }).iter().try_for_each(|part| match part {
        Part::WaitAlu => wait_alu::run(),
        Part::WholeWave => whole_wave::run(),
        Part::Restore => corpus::restore(),
        Part::Rebuild => corpus::rebuild(),
    })
}
