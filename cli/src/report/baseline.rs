//! Findings that a project already knows of, so that CI fails only on new ones.
//!
//! A hazard is known by what its two instructions say and never by where they stand, so it
//! survives shifted lines and addresses. Equal hazards are counted, so one more of them is new.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{FileReport, Finding, Pair, Severity};
use crate::{input, output};

const VERSION: u32 = 1;

/// The contents of a baseline file.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    waveproof_baseline: u32,
    files: BTreeMap<String, Vec<Entry>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    identity: Identity,
    count: usize,
}

/// What stays the same about a hazard when the code around it changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    function: String,
    severity: Severity,
    rule: String,
    producer: String,
    victim: String,
}

impl Identity {
    pub fn of(finding: &Finding, pair: &Pair) -> Identity {
        Identity {
            function: finding.function.clone(),
            severity: finding.severity,
            rule: finding.rule.to_string(),
            producer: without_places(&pair.producer.text),
            victim: without_places(&pair.victim.text),
        }
    }
}

impl std::fmt::Display for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}: {} -> {}", self.function, self.rule, self.producer, self.victim)
    }
}

/// An instruction in one spelling, less its numbers and local labels, which may be addresses.
fn without_places(text: &str) -> String {
    let is_place = |word: &str| {
        word.trim_start_matches(['-', '('])
            .starts_with(|c: char| c.is_ascii_digit() || "<.".contains(c))
    };
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty() && !is_place(word));
    words.collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

/// `path` relative to the current folder if it lies there, however it was spelt.
fn key(path: &str) -> String {
    let relative = std::env::current_dir()
        .ok()
        .and_then(|here| Some(std::path::absolute(path).ok()?.strip_prefix(here).ok()?.to_owned()));
    relative.map_or_else(|| path.to_owned(), |path| path.to_string_lossy().replace('\\', "/"))
}

type Counts = BTreeMap<Identity, usize>;

impl Baseline {
    /// Every finding in `files`.
    pub fn of(files: &[FileReport]) -> Baseline {
        let mut by_path = BTreeMap::<String, Counts>::new();
        for file in files.iter().filter(|file| !file.findings.is_empty()) {
            let counts = by_path.entry(key(&file.path)).or_default();
            for finding in &file.findings {
                for pair in &finding.pairs {
                    *counts.entry(Identity::of(finding, pair)).or_default() += 1;
                }
            }
        }
        let entries = |counts: Counts| {
            counts.into_iter().map(|(identity, count)| Entry { identity, count }).collect()
        };
        let files = by_path.into_iter().map(|(path, counts)| (path, entries(counts))).collect();
        Baseline { waveproof_baseline: VERSION, files }
    }

    pub fn read(path: &Path) -> anyhow::Result<Baseline> {
        let invalid =
            || format!("{} is not a baseline; write one with --write-baseline", path.display());
        let json: serde_json::Value =
            serde_json::from_slice(&input::read(path)?).with_context(invalid)?;
        let version = json["waveproof_baseline"].as_u64().with_context(invalid)?;
        ensure!(
            version == u64::from(VERSION),
            "{} is a baseline of version {version}, and this waveproof reads version {VERSION}",
            path.display()
        );
        serde_json::from_value(json).with_context(invalid)
    }

    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        output::write_file(path, (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    /// Marks each finding of `files` as known or new. One with any new pair is new.
    pub fn mark(&self, files: &mut [FileReport]) {
        let moved = self.moved_files();
        for parts in files.chunk_by_mut(|a, b| a.path == b.path) {
            let mut allowed = match self.files.get(&key(&parts[0].path)) {
                Some(entries) => {
                    entries.iter().map(|entry| (entry.identity.clone(), entry.count)).collect()
                }
                None => moved.get(file_name(&parts[0].path)).cloned().unwrap_or_default(),
            };
            for finding in parts.iter_mut().flat_map(|part| &mut part.findings) {
                let mut take = |pair: &&Pair| match allowed.get_mut(&Identity::of(finding, pair)) {
                    Some(left) if *left > 0 => {
                        *left -= 1;
                        true
                    }
                    _ => false,
                };
                let known = finding.pairs.iter().filter(&mut take).count();
                finding.known = Some(known == finding.pairs.len());
            }
        }
    }

    /// By file name, the hazards of files that are no longer where they were. A compiler's cache
    /// puts each build in a new folder.
    fn moved_files(&self) -> BTreeMap<&str, Counts> {
        let mut moved = BTreeMap::<&str, Counts>::new();
        for (path, entries) in self.files.iter().filter(|(path, _)| !Path::new(path).exists()) {
            let counts = moved.entry(file_name(path)).or_default();
            for entry in entries {
                let count = counts.entry(entry.identity.clone()).or_default();
                *count = entry.count.max(*count);
            }
        }
        moved
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::without_places;

    #[test]
    fn spacing_case_and_addresses_do_not_tell_instructions_apart() {
        assert_eq!(
            without_places("S_ADD_NC_U64\ts[0:1],s[0:1], 0x1f40"),
            "s_add_nc_u64 s[0:1] s[0:1]"
        );
        assert_eq!(
            without_places("s_cbranch_scc1 -12 <k+0x40>"),
            without_places("s_cbranch_scc1 .LBB0_7")
        );
        assert_ne!(
            without_places("ds_load_b32 v1, v0 offset:4"),
            without_places("ds_load_b32 v1, v0 offset:8")
        );
    }
}
