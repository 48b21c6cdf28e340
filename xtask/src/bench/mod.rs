//! `cargo xtask bench`: times whole processes beside their peers, and prints Markdown tables.

mod commands;
mod fresh;
mod generate;
mod inputs;
mod insertion;
mod measure;
mod peers;
mod scaling;

use std::path::PathBuf;

use clap::ValueEnum;

use self::measure::Bench;
use crate::project;

/// Time every command beside its peers; needs LLVM 22, clang-22, lld-22 and GNU time
#[derive(clap::Args)]
pub struct Arguments {
    /// The tables to print [default: all]
    #[arg(value_enum)]
    sections: Vec<Section>,
    /// A ready-built waveproof [default: a fresh release build]
    #[arg(long)]
    binary: Option<PathBuf>,
    /// A folder of shipped code objects to sweep as well, such as ROCm/aiter's hsa/gfx1250
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy)]
enum Section {
    /// Every command, input format and report format
    Commands,
    /// Ratios to llvm-mca, llvm-mc and llvm-objdump, and the other floors
    Peers,
    /// Each level of vector instructions, and one thread against two
    Parallel,
    /// Wait insertion alone, against LLVM's pass
    Insertion,
    /// Generated inputs of up to 2.5 million instructions
    Scaling,
    /// Kernels outside the corpus, compiled now with clang-22
    Fresh,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let binary = match &arguments.binary {
        Some(path) => std::path::absolute(path)?,
        None => project::binary("release")?,
    };
    let bench = Bench::new(binary)?;
    inputs::prepare(&bench)?;
    let sections =
        if arguments.sections.is_empty() { Section::value_variants() } else { &arguments.sections };
    for section in sections {
        match section {
            Section::Commands => commands::run(&bench)?,
            Section::Peers => peers::floors(&bench, arguments.library.as_deref())?,
            Section::Parallel => peers::parallel(&bench)?,
            Section::Insertion => insertion::run(&bench)?,
            Section::Scaling => scaling::run(&bench)?,
            Section::Fresh => fresh::run(&bench)?,
        }
    }
    Ok(())
}

/// Starts a Markdown table.
fn table(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// Whether a figure reaches its floor, as a table shows it.
fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}
