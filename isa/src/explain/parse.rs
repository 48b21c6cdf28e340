//! Reads the reference's text files.
//!
//! A file opens with its topic's title. Each entry is a paragraph:
//!
//! ```text
//! ID Title
//! The statement, on any number of lines.
//! @sources KEY KEY
//! @breach [ASSUMPTIONS]
//!   code in both the failing example and its clean twin
//! - code only in the failing one
//! + code only in the clean one
//! @claim What the assumption of this id credits, on any number of lines.
//! @accepts [ASSUMPTIONS]
//!   code that needs the assumption; without this section, the failing example
//! ```
//!
//! In code, the lines `EXPERT` and `MULTI_GROUP` stand for the writes that set those
//! modes. The files are part of the source, so a mistake in one is a panic that every test meets.

use super::{Breach, Entry, Example, Leniency, SOURCES, Topic, VICTIM_MARK};
use crate::{Assumption, Assumptions};

pub(super) fn topic(file: &'static str) -> Topic {
    let mut lines = file.lines();
    let title = lines.next().expect("a file has a title");
    let lines: Vec<&str> = lines.collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    Topic { title, entries: paragraphs.map(entry).collect() }
}

/// What follows a section's keyword on its line, and its other lines.
type Section<'a> = (&'static str, &'a [&'static str]);

fn entry(lines: &[&'static str]) -> Entry {
    let mut sections = lines.chunk_by(|_, next| !next.starts_with('@'));
    let head = sections.next().expect("a paragraph has a line");
    let (id, title) = head[0].split_once(' ').expect("an entry has an id and a title");
    let sections: Vec<_> = sections.collect();
    let section = |keyword| -> Option<Section> {
        sections
            .iter()
            .find_map(|lines| Some((lines[0].strip_prefix(keyword)?.trim(), &lines[1..])))
    };
    let source = |key| SOURCES.iter().find(|source| source.key == key).expect("a known source");
    let breach = section("@breach").map(|section| Breach {
        rule: id.parse().expect("only a rule can be broken"),
        failing: example(section),
        clean: code(section.1, '-').lines().map(without_mark).collect(),
    });
    let leniency = section("@claim").map(|(first, rest)| {
        let assumption: Assumption = id.parse().expect("only an assumption has a claim");
        let mut example = example(section("@accepts").or(section("@breach")).expect("an example"));
        example.assumptions = example.assumptions.without(assumption);
        Leniency { assumption, claim: [&[first], rest].concat().join(" "), example }
    });
    Entry {
        id,
        title,
        statement: head[1..].join(" "),
        sources: section("@sources").expect("sources").0.split(' ').map(source).collect(),
        breach,
        leniency,
    }
}

fn example((assumptions, lines): Section) -> Example {
    let assumptions = match assumptions {
        "" => Assumptions::DEFAULT,
        list => list.parse().expect("known assumptions"),
    };
    Example { assumptions, code: code(lines, '+') }
}

fn code(lines: &[&str], left_out: char) -> String {
    let kept = lines.iter().filter(|line| !line.starts_with(left_out));
    kept.flat_map(|line| {
        let text = match &line[2..] {
            "EXPERT" => "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2",
            "MULTI_GROUP" => "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1",
            text => text,
        };
        [text, "\n"]
    })
    .collect()
}

fn without_mark(line: &str) -> String {
    format!("{}\n", line.split(VICTIM_MARK).next().unwrap_or(line).trim_end())
}
