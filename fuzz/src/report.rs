//! What a campaign found, in a form that can be stored and merged.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// The outcome of a campaign, or of one shard of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// How much was tried.
    #[serde(flatten)]
    pub totals: Totals,
    /// For each rule, how many cross-checked programs broke it before the pass ran.
    pub rules: BTreeMap<String, u64>,
    /// One for each cause, in the order of their names.
    pub failures: Vec<Failure>,
    /// Likewise, where the pass differs from its baseline without being wrong.
    pub differences: Vec<Failure>,
    /// What an exhaustive search covered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exhaustive: Option<Bound>,
}

/// How much a campaign tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// The programs given to the pass.
    pub programs: u64,
    /// Their instructions.
    pub instructions: u64,
    /// The programs on which the judges were set against each other.
    pub cross_checked: u64,
    /// The inputs, outputs and mutations in which every order of events was tried.
    pub explored: u64,
}

/// The extent of an exhaustive search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound {
    /// The length asked for.
    pub length: usize,
    /// Every program of up to this length was tried.
    pub searched_to: usize,
    /// The instructions, in which `v0` and `v16` stand for any registers.
    pub alphabet: Vec<String>,
}

/// The programs that failed in one way, and the first of them shrunk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// One word for the way in which they failed, such as `hazard` or `crash`.
    pub kind: String,
    /// A few words that tell this group from all others, such as `hazard-VA-3`.
    pub name: String,
    /// The same in a sentence.
    pub cause: String,
    /// What happens in the shrunk program.
    pub detail: String,
    /// How many programs failed in this way.
    pub programs: u64,
    /// The chunk of the first of them, and its place in the chunk.
    pub first: (u64, u64),
    /// The seed under which the shrunk program fails.
    pub seed: u64,
    /// The assumptions under which it does.
    pub assume: String,
    /// Its length.
    pub instructions: u64,
    /// The shrunk program, as assembly.
    pub program: String,
    /// The same in the pass's own language, if that is another.
    pub input: Option<String>,
    /// What the pass made of it: `.stir` if it was given that, and otherwise assembly.
    pub output: Option<String>,
    /// The file that holds the shrunk program, once it has been stored.
    pub reproducer: Option<String>,
    /// A command that tries that file again.
    pub replay: Option<String>,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Totals) {
        self.programs = self.programs.saturating_add(more.programs);
        self.instructions = self.instructions.saturating_add(more.instructions);
        self.cross_checked = self.cross_checked.saturating_add(more.cross_checked);
        self.explored = self.explored.saturating_add(more.explored);
    }
}

impl Report {
    pub(crate) fn add(&mut self, mut new: Failure, is_difference: bool) {
        let list = if is_difference { &mut self.differences } else { &mut self.failures };
        match list.binary_search_by(|old| old.name.cmp(&new.name)) {
            Ok(position) => {
                let old = &mut list[position];
                if new.first < old.first {
                    std::mem::swap(old, &mut new);
                }
                old.programs = old.programs.saturating_add(new.programs);
            }
            Err(position) => list.insert(position, new),
        }
    }

    /// Takes in another shard. Merging all of them gives what one campaign would have.
    pub fn merge(&mut self, other: Report) {
        self.totals += other.totals;
        for (rule, programs) in other.rules {
            let total = self.rules.entry(rule).or_default();
            *total = total.saturating_add(programs);
        }
        other.failures.into_iter().for_each(|failure| self.add(failure, false));
        other.differences.into_iter().for_each(|difference| self.add(difference, true));
        if let (Some(ours), Some(theirs)) = (&mut self.exhaustive, other.exhaustive) {
            ours.searched_to = ours.searched_to.min(theirs.searched_to);
        }
    }
}
