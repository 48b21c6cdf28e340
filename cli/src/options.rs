//! The flags that several commands share.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use waveproof_isa::{Assumptions, Model};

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

    /// The number of threads.
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, usize::from).min(Jobs::MOST)
    }

    /// `work` on each of `items`, in parallel. The results keep the order of the items.
    pub fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let threads = if items.len() > 1 { self.count().min(items.len()) } else { 1 };
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads));
        match pool.map(rayon::ThreadPoolBuilder::build) {
            Some(Ok(pool)) => {
                pool.install(|| items.par_iter().with_max_len(1).map(&work).collect())
            }
            _ => items.iter().map(work).collect(),
        }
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
