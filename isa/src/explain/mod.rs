//! The rule reference: what each rule says, where that comes from, and examples.
//!
//! `waveproof explain` and `docs/rules.md` both print this, and tests run every example. The text
//! is in the files beside this one, a topic each, in the format that `parse` describes.

mod parse;
mod sources;

use std::sync::LazyLock;

pub use sources::{SOURCES, Source};

use crate::{Assumption, Assumptions, Rule};

/// Ends the line of each victim in an example, followed by its counters.
pub const VICTIM_MARK: &str = "; hazard on ";

const FILES: [&str; 12] = [
    include_str!("waits.txt"),
    include_str!("modes.txt"),
    include_str!("va_vdst.txt"),
    include_str!("depth.txt"),
    include_str!("vm_vsrc.txt"),
    include_str!("completion.txt"),
    include_str!("replay.txt"),
    include_str!("calls.txt"),
    include_str!("banks.txt"),
    include_str!("coexecution.txt"),
    include_str!("spacing.txt"),
    include_str!("timing.txt"),
];

/// Rules that belong together.
#[derive(Clone, Debug)]
pub struct Topic {
    /// Its heading.
    pub title: &'static str,
    /// In the order in which they are best read.
    pub entries: Vec<Entry>,
}

/// All that is said under one rule id.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Such as `VA-3`.
    pub id: &'static str,
    /// A few words.
    pub title: &'static str,
    /// One paragraph, with code in backticks.
    pub statement: String,
    /// What it rests on.
    pub sources: Vec<&'static Source>,
    /// Where a finding can cite this rule, code that breaks it.
    pub breach: Option<Breach>,
    /// Where `--assume` takes this id, what that credits.
    pub leniency: Option<Leniency>,
}

/// Code with a hazard.
#[derive(Clone, Debug)]
pub struct Example {
    /// The assumptions under which it has one.
    pub assumptions: Assumptions,
    /// Assembly, with a [`VICTIM_MARK`] on each victim.
    pub code: String,
}

/// A rule, broken and then kept.
#[derive(Clone, Debug)]
pub struct Breach {
    /// The rule.
    pub rule: Rule,
    /// Code that breaks it.
    pub failing: Example,
    /// Nearly the same code, which is proved under the same assumptions.
    pub clean: String,
}

/// An assumption.
#[derive(Clone, Debug)]
pub struct Leniency {
    /// The switch.
    pub assumption: Assumption,
    /// What it takes to be true. One paragraph.
    pub claim: String,
    /// Code that is proved once the assumption is added.
    pub example: Example,
}

impl Example {
    /// Words to end a caption with, such as " with `--assume none`". The default needs none.
    pub fn flag(&self) -> String {
        if self.assumptions == Assumptions::DEFAULT {
            return String::new();
        }
        format!(" with `--assume {}`", self.assumptions)
    }
}

impl Leniency {
    /// The names of the presets that credit it.
    pub fn presets(&self) -> Vec<&'static str> {
        let presets = Assumptions::PRESETS.into_iter();
        presets.filter(|(_, preset)| preset.has(self.assumption)).map(|(name, _)| name).collect()
    }
}

/// The whole reference.
pub fn topics() -> &'static [Topic] {
    static TOPICS: LazyLock<[Topic; FILES.len()]> = LazyLock::new(|| FILES.map(parse::topic));
    &*TOPICS
}

/// Every entry, topic after topic.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    topics().iter().flat_map(|topic| &topic.entries)
}

/// The entry with this id, in any letter case.
pub fn find(id: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.id.eq_ignore_ascii_case(id))
}

/// What each of [`Assumptions::PRESETS`] is for, in the same order.
pub const PRESET_PURPOSES: [&str; Assumptions::PRESETS.len()] = [
    "Only what no source disputes.",
    "What the newest LLVM relies on, less the claims that have one origin or that a source denies.",
    "Everything that the newest LLVM relies on, and HAZ-7. A finding that this would cure is disputed.",
    "The default, with StinkyTofu's depth shortcuts, shared order and spacing rules.",
];

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_rule_and_assumption_has_an_example() {
        for rule in Rule::VARIANTS {
            assert!(find(rule.into()).is_some_and(|entry| entry.breach.is_some()), "{rule}");
        }
        for assumption in Assumption::VARIANTS {
            let entry = find(assumption.into());
            assert!(entry.is_some_and(|entry| entry.leniency.is_some()), "{assumption}");
        }
    }

    #[test]
    fn each_family_is_numbered_without_gaps_or_repeats() {
        for entry in entries() {
            assert!(std::ptr::eq(find(entry.id).unwrap(), entry), "{} is repeated", entry.id);
            assert!(!entry.statement.is_empty() && !entry.sources.is_empty(), "{}", entry.id);
            let (family, number) = entry.id.rsplit_once('-').unwrap();
            let before = match number.parse::<u8>() {
                Ok(number) => format!("{family}-{}", (number - 1).max(1)),
                Err(_) => family.to_owned(),
            };
            assert!(find(&before).is_some(), "{before} is missing");
        }
    }
}
