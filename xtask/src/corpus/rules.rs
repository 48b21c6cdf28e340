//! Writes the rule reference as Markdown.

use std::fmt::{self, Write};

use anyhow::ensure;
use waveproof_isa::Assumptions;
use waveproof_isa::explain::{self, Entry, PRESET_PURPOSES, SOURCES};

use crate::project;

const PAGE: &str = "docs/rules.md";
const INTRODUCTION: &str = "\
# Rules and assumptions

<!-- Written by `cargo xtask rules` from isa/src/explain. -->

Each finding cites one of these ids, and `waveproof explain ID` prints the same text. The rules are read off AMD's
compilers and public documents, and none was measured on a GPU. [model.md](model.md) defines the machine that they
describe.

In an example, a comment marks each victim. The tests run every example through the verifier, the simulator and `fix`.

## Presets

Where the sources disagree, the lenient reading is an assumption. `--assume` takes presets, rule ids and `no-` rule ids,
separated by commas, as in `--assume llvm,no-VA-22`. Ids add to the presets named, or to the default.

| Preset | Meaning | Credits |
|---|---|---|
";

pub fn run(check: bool) -> anyhow::Result<()> {
    let (path, mut page) = (project::workspace().join(PAGE), String::new());
    write_page(&mut page)?;
    if check {
        let is_current =
            std::fs::read_to_string(path).is_ok_and(|old| old.lines().eq(page.lines()));
        ensure!(is_current, "{PAGE} is stale: run `cargo xtask rules`");
        return Ok(());
    }
    Ok(std::fs::write(path, page)?)
}

fn write_page(page: &mut String) -> fmt::Result {
    page.push_str(INTRODUCTION);
    for ((name, preset), purpose) in std::iter::zip(Assumptions::PRESETS, PRESET_PURPOSES) {
        let smaller = Assumptions::PRESETS
            .into_iter()
            .rfind(|&(_, other)| other != preset && other.union(preset) == preset);
        let added = preset.iter().filter(|&one| !smaller.is_some_and(|(_, base)| base.has(one)));
        let links = added.map(|id| format!("[{id}](#{})", id.to_string().to_lowercase()));
        let base = smaller.map(|(name, _)| format!("all of `{name}`"));
        let credits: Vec<String> = base.into_iter().chain(links).collect();
        writeln!(page, "| `{name}` | {purpose} | {} |", credits.join(", "))?;
    }
    page.push_str("\n## Sources\n\n| Name | What it is |\n|---|---|\n");
    for source in SOURCES {
        writeln!(page, "| {} | {} |", source.name, source.location)?;
    }
    for topic in explain::topics() {
        writeln!(page, "\n## {}", topic.title)?;
        topic.entries.iter().try_for_each(|entry| write_entry(page, entry))?;
    }
    Ok(())
}

fn write_entry(page: &mut String, entry: &Entry) -> fmt::Result {
    let sources: Vec<&str> = entry.sources.iter().map(|source| source.name).collect();
    writeln!(page, "\n### {}\n\n**{}.** {}", entry.id, entry.title, entry.statement)?;
    writeln!(page, "Sources: {}.", sources.join("; "))?;
    if let Some(breach) = &entry.breach {
        let (flag, failing) = (breach.failing.flag(), &breach.failing.code);
        writeln!(page, "\nThis has a hazard{flag}:\n\n```asm\n{failing}```")?;
        writeln!(page, "\nThis is proved:\n\n```asm\n{}```", breach.clean)?;
    }
    if let Some(leniency) = &entry.leniency {
        let (flag, code) = (leniency.example.flag(), &leniency.example.code);
        write!(page, "\n**`--assume {}`:** {} ", entry.id, leniency.claim)?;
        if entry.breach.as_ref().is_some_and(|breach| breach.failing.code == *code) {
            writeln!(page, "It cures the example above.")?;
        } else {
            writeln!(page, "It cures this, which fails{flag}:\n\n```asm\n{code}```")?;
        }
    }
    Ok(())
}
