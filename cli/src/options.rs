//! The flags that several commands share.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Context;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use waveproof_ir::{Function, Program};
use waveproof_isa::{Assumptions, Model};
use waveproof_sim::Timing;

use crate::input;

/// `--assume`.
#[derive(clap::Args, Clone, Copy)]
pub struct Assume {
    /// Disputed rules to credit: presets (none, default, llvm, stinkytofu), rule ids and no-RULE, separated by commas
    #[arg(long = "assume", value_name = "LIST", default_value = "default")]
    pub assumptions: Assumptions,
}

impl Assume {
    /// The hardware model under these assumptions.
    pub fn model(self) -> Model {
        Model::new(self.assumptions)
    }
}

/// `--jobs`.
#[derive(clap::Args, Clone, Copy)]
pub struct Jobs {
    /// Threads to use; the output is the same for any number [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    /// More threads than this would only cost memory.
    const MOST: usize = 1024;
    /// Enough that a few large files can keep a large machine busy with their functions.
    const MOST_FOR_EACH_ITEM: usize = 8;
    const FEWEST_INSTRUCTIONS: usize = 4000;

    /// The number of threads.
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, usize::from).min(Jobs::MOST)
    }

    /// These jobs, or one if `program` is too small to repay starting a thread.
    pub fn for_program(self, program: &Program) -> Jobs {
        let is_small = program.listing.statements.len() < Jobs::FEWEST_INSTRUCTIONS;
        if is_small { Jobs { jobs: Some(NonZeroUsize::MIN) } } else { self }
    }

    /// `work` on each of `items`, in parallel. The results keep the order of the items.
    ///
    /// Threads start only when there are several items, and calls from within `work` share them.
    pub fn map<T: Send, R: Send>(
        self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let items: Vec<T> = items.into_iter().collect();
        let spread = |items: Vec<T>| items.into_par_iter().with_max_len(1).map(&work).collect();
        let is_divisible = items.len() > 1 && self.jobs != Some(NonZeroUsize::MIN);
        if is_divisible && rayon::current_thread_index().is_some() {
            return spread(items);
        }
        let threads =
            if is_divisible { self.count().min(items.len() * Jobs::MOST_FOR_EACH_ITEM) } else { 1 };
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads));
        match pool.map(rayon::ThreadPoolBuilder::build) {
            Some(Ok(pool)) => pool.install(|| spread(items)),
            _ => items.into_iter().map(&work).collect(),
        }
    }
}

/// `--kernel`.
#[derive(clap::Args, Clone, Default)]
pub struct Kernels {
    /// Only the function with this name or, if a file has none, those whose names contain it; can be repeated
    #[arg(long = "kernel", value_name = "NAME")]
    pub names: Vec<String>,
}

impl Kernels {
    /// Drops the functions that were not asked for.
    pub fn select(&self, functions: &mut Vec<Function>) {
        let is_exact = |name: &String| functions.iter().any(|function| function.name == *name);
        let wanted: Vec<_> = self.names.iter().map(|name| (name, is_exact(name))).collect();
        functions.retain(|function| {
            let matches = |&(name, is_exact): &(&String, bool)| {
                if is_exact { function.name == *name } else { function.name.contains(name) }
            };
            wanted.is_empty() || wanted.iter().any(matches)
        });
    }
}

/// `--timing`.
#[derive(clap::Args, Clone, Default)]
pub struct TimingFile {
    /// A TOML file that overrides parameters of the timing model; no verdict depends on them
    #[arg(long, value_name = "FILE")]
    timing: Option<PathBuf>,
}

impl TimingFile {
    /// The parameters.
    pub fn read(&self) -> anyhow::Result<Timing> {
        let Some(path) = &self.timing else { return Ok(Timing::default()) };
        let bytes = input::read(path)?;
        Timing::from_toml(&String::from_utf8_lossy(&bytes))
            .with_context(|| path.display().to_string())
    }
}

/// The values of `--format`, for commands that have no others.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// The value of `--shard`: part `index` of `count`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Whether the piece of work at `position`, counting from 0, falls to this shard.
    pub fn takes(self, position: u64) -> bool {
        position % u64::from(self.count) + 1 == u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        text.split_once('/')
            .and_then(|(index, count)| {
                Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
