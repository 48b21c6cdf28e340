//! Reads the list of wrong variants, and writes them into the code behind a run-time switch.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, bail, ensure};

use crate::project::workspace;

/// The environment variable that names the variant in force.
pub const SWITCH: &str = "WAVEPROOF_WRONG_VARIANT";

pub struct Variant {
    pub name: &'static str,
    pub flags: Vec<&'static str>,
    pub file: &'static str,
    /// Code with an expression marked, and what replaces that expression.
    changes: Vec<(&'static str, &'static str)>,
}

pub fn all() -> anyhow::Result<Vec<Variant>> {
    let (mut variants, mut file, mut right) = (Vec::<Variant>::new(), "", "");
    for line in include_str!("variants.txt").lines() {
        match (line.split_once(' '), variants.last_mut()) {
            (None | Some(("#", _)), _) => {}
            (Some(("@", path)), _) => file = path,
            (Some(("=", words)), _) => {
                let mut flags: Vec<_> = words.split(' ').collect();
                variants.push(Variant { name: flags.remove(0), flags, file, changes: Vec::new() });
            }
            (Some(("-", code)), _) => right = code,
            (Some(("+", wrong)), Some(variant)) => variant.changes.push((right, wrong)),
            _ => bail!("variants.txt: cannot read `{line}`"),
        }
    }
    Ok(variants)
}

/// The new text of each file that `variants` change.
pub fn patched(variants: &[Variant]) -> anyhow::Result<BTreeMap<&'static str, String>> {
    let read = |file| std::fs::read_to_string(workspace().join(file)).context(file);
    let switch = format!(
        "/// The wrong variant in force.
        pub static WRONG: std::sync::LazyLock<Option<usize>> =
            std::sync::LazyLock::new(|| std::env::var({SWITCH:?}).ok()?.parse().ok());"
    );
    let mut files = BTreeMap::from([("isa/src/lib.rs", read("isa/src/lib.rs")? + &switch)]);
    let numbered: Vec<_> = variants.iter().enumerate().collect();
    for group in numbered.chunk_by(|(_, one), (_, next)| one.file == next.file) {
        let file = group[0].1.file;
        let mut text = read(file)?;
        let mut arms = BTreeMap::<_, String>::new();
        for &(number, Variant { name, changes, .. }) in group {
            for (right, wrong) in changes {
                let place = locate(&text, right).with_context(|| {
                    format!("{file} has changed; update `{name}` in xtask/src/mutants/variants.txt")
                })?;
                *arms.entry((place.start, place.end)).or_default() +=
                    &format!("Some({number}) => {wrong}, ");
            }
        }
        let mut untouched = text.len();
        for ((start, end), arms) in arms.into_iter().rev() {
            ensure!(end <= untouched, "two variants mark overlapping expressions in {file}");
            let right = &text[start..end];
            text.replace_range(
                start..end,
                &format!("(match *waveproof_isa::WRONG {{ {arms}_ => {right} }})"),
            );
            untouched = start;
        }
        ensure!(files.insert(file, text).is_none(), "variants.txt names {file} twice");
    }
    Ok(files)
}

/// The place in `text` of the expression that is marked in `code`. Spacing does not count.
fn locate(text: &str, code: &str) -> anyhow::Result<Range<usize>> {
    let is_solid = |byte: &u8| !byte.is_ascii_whitespace();
    let solid = |text: &str| text.bytes().filter(is_solid).collect::<Vec<u8>>();
    let [before, marked, after] = code
        .split(['«', '»'])
        .map(solid)
        .collect::<Vec<_>>()
        .try_into()
        .ok()
        .context("no expression is marked")?;
    let wanted = [&before[..], &marked, &after].concat();
    let (places, bytes): (Vec<usize>, Vec<u8>) =
        text.bytes().enumerate().filter(|(_, byte)| is_solid(byte)).unzip();
    let found: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&wanted)).collect();
    let [at] = found[..] else { bail!("`{code}` occurs {} times", found.len()) };
    Ok(places[at + before.len()]..places[at + before.len() + marked.len() - 1] + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_found_whatever_its_spacing_but_only_if_it_occurs_once() {
        let text = "let a = b\n    + c; let d = b + e;";
        assert_eq!(&text[locate(text, "= «b + c»;").unwrap()], "b\n    + c");
        assert!(locate(text, "= «b» +").is_err() && locate(text, "«b - c»").is_err());
    }

    #[test]
    fn every_variant_still_applies() {
        let variants = all().unwrap();
        assert!(
            variants.iter().filter(|variant| variant.file.starts_with("passes/")).count() >= 25
        );
        assert!(variants.iter().all(|variant| !variant.changes.is_empty()));
        patched(&variants).unwrap();
    }
}
