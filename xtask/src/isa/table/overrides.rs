//! Reads `isa/data/overrides.txt`.

use anyhow::{Context, Result, ensure};
use wildmatch::WildMatch;

/// Lines of mnemonic patterns and the changes that they get.
pub struct Overrides<'a>(Vec<(Vec<WildMatch>, Vec<&'a str>)>);

impl<'a> Overrides<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let lines = lines.map(|line| {
            let (patterns, changes) = line.split_once(':').with_context(|| line.to_owned())?;
            let patterns = patterns.split_whitespace().map(WildMatch::new).collect();
            Ok((patterns, changes.split_whitespace().collect()))
        });
        lines.collect::<Result<_>>().map(Overrides)
    }

    /// The changes to one mnemonic, in order.
    pub fn changes(&self, mnemonic: &str) -> Vec<&'a str> {
        let lines = self.0.iter().filter(|line| line.0.iter().any(|each| each.matches(mnemonic)));
        lines.flat_map(|line| line.1.iter().copied()).collect()
    }

    /// Fails if a pattern has gone stale.
    pub fn require_matches(&self, mnemonics: &[&str]) -> Result<()> {
        for pattern in self.0.iter().flat_map(|line| &line.0) {
            ensure!(
                mnemonics.iter().any(|each| pattern.matches(each)),
                "{pattern} matches nothing"
            );
        }
        Ok(())
    }
}

/// The values of the changes written `key=value`.
pub fn values<'a>(changes: &[&'a str], key: &str) -> impl Iterator<Item = &'a str> {
    changes.iter().filter_map(move |change| change.strip_prefix(key)?.strip_prefix('='))
}
