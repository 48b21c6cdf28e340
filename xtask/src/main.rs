//! Table generator, conformance runs and benchmarks.

mod bench;
mod corpus;
mod equivalence;
mod isa;
mod mutants;
mod project;
mod reference;
mod timing;

use clap::Parser;

/// Development tasks that need more than Rust: LLVM, or the files in ../shared
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    #[command(flatten)]
    Isa(isa::Command),
    #[command(flatten)]
    Reference(reference::Command),
    #[command(flatten)]
    Corpus(corpus::Command),
    #[command(flatten)]
    Timing(timing::Command),
    #[command(flatten)]
    Mutants(mutants::Command),
    #[command(flatten)]
    Equivalence(equivalence::Command),
    Bench(bench::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Isa(command) => isa::run(command),
        Task::Reference(command) => reference::run(command),
        Task::Corpus(command) => corpus::run(command),
        Task::Timing(command) => timing::run(command),
        Task::Mutants(command) => mutants::run(command),
        Task::Equivalence(command) => equivalence::run(command),
        Task::Bench(arguments) => bench::run(arguments),
    }
}
