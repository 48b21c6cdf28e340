//! `waveproof explain`.

use std::io::Write;

use anyhow::Context;
use serde_json::{Value, json};
use waveproof_isa::Assumptions;
use waveproof_isa::explain::{self, Entry, Example, PRESET_PURPOSES};

use crate::options::Format;
use crate::output::{self, BOLD, SCHEMA};
use crate::status::Status;

const WIDTH: usize = 80;

/// Explain a rule, with an example and its sources
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof explain VA-3
  waveproof explain llvm")]
pub struct Arguments {
    /// A rule id, or a preset of --assume [default: list them all]
    rule: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

struct Preset {
    name: &'static str,
    purpose: &'static str,
    assumptions: Assumptions,
}

enum Subject {
    Everything,
    Preset(Preset),
    Rule(&'static Entry),
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let subject = arguments.rule.as_deref().map_or(Ok(Subject::Everything), look_up)?;
    if arguments.format == Format::Json {
        output::print_json(&to_json(subject))?;
    } else {
        let mut out = output::stdout();
        match subject {
            Subject::Everything => write_index(&mut out)?,
            Subject::Preset(preset) => write_preset(&mut out, &preset)?,
            Subject::Rule(entry) => write_rule(&mut out, entry)?,
        }
        out.flush()?;
    }
    Ok(Status::Clean)
}

fn presets() -> impl Iterator<Item = Preset> {
    std::iter::zip(Assumptions::PRESETS, PRESET_PURPOSES)
        .map(|((name, assumptions), purpose)| Preset { name, purpose, assumptions })
}

fn look_up(word: &str) -> anyhow::Result<Subject> {
    let preset = presets().find(|preset| preset.name.eq_ignore_ascii_case(word));
    preset.map(Subject::Preset).or(explain::find(word).map(Subject::Rule)).with_context(|| {
        format!("`{word}` is neither a rule nor a preset; `waveproof explain` lists them")
    })
}

fn write_index(out: &mut impl Write) -> std::io::Result<()> {
    for topic in explain::topics() {
        writeln!(out, "{BOLD}{}{BOLD:#}", topic.title)?;
        for entry in &topic.entries {
            let mark = if entry.leniency.is_some() { " *" } else { "" };
            writeln!(out, "  {:<14} {}{mark}", entry.id, entry.title)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{BOLD}Presets{BOLD:#}")?;
    for preset in presets() {
        write_item(out, preset.name, preset.purpose)?;
    }
    writeln!(out, "\n* --assume takes this id, as it does the presets.")
}

fn write_preset(out: &mut impl Write, preset: &Preset) -> std::io::Result<()> {
    writeln!(out, "{BOLD}--assume {}{BOLD:#}", preset.name)?;
    write_paragraph(out, preset.purpose)?;
    writeln!(out)?;
    for leniency in explain::entries().filter_map(|entry| entry.leniency.as_ref()) {
        if preset.assumptions.has(leniency.assumption) {
            write_item(out, leniency.assumption.into(), &leniency.claim)?;
        }
    }
    Ok(())
}

fn write_rule(out: &mut impl Write, entry: &Entry) -> std::io::Result<()> {
    writeln!(out, "{BOLD}{}: {}{BOLD:#}", entry.id, entry.title)?;
    write_paragraph(out, &entry.statement)?;
    if let Some(breach) = &entry.breach {
        write_code(
            out,
            &format!("This has a hazard{}:", breach.failing.flag()),
            &breach.failing.code,
        )?;
        write_code(out, "This is proved:", &breach.clean)?;
    }
    if let Some(leniency) = &entry.leniency {
        let credit = match leniency.presets().as_slice() {
            [] => "in no preset".to_owned(),
            presets => format!("in {}", presets.join(", ")),
        };
        writeln!(out, "\n{BOLD}--assume {}{BOLD:#} ({credit})", entry.id)?;
        write_paragraph(out, &leniency.claim)?;
        let example = &leniency.example;
        write_code(out, &format!("It cures this, which fails{}:", example.flag()), &example.code)?;
    }
    writeln!(out, "\n{BOLD}Sources{BOLD:#}")?;
    for source in &entry.sources {
        write_wrapped(out, "  - ", &format!("{}: {}", source.name, source.location))?;
    }
    Ok(())
}

fn write_paragraph(out: &mut impl Write, text: &str) -> std::io::Result<()> {
    writeln!(out)?;
    write_wrapped(out, "", text)
}

fn write_item(out: &mut impl Write, name: &str, text: &str) -> std::io::Result<()> {
    write_wrapped(out, &format!("  {name:<14} "), text)
}

/// Writes `text` in a column beside `lead`.
fn write_wrapped(out: &mut impl Write, lead: &str, text: &str) -> std::io::Result<()> {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options))
}

fn write_code(out: &mut impl Write, caption: &str, code: &str) -> std::io::Result<()> {
    write!(out, "\n{caption}\n\n{}", textwrap::indent(code, "    "))
}

fn to_json(subject: Subject) -> Value {
    let (rules, presets): (Vec<&Entry>, Vec<Preset>) = match subject {
        Subject::Everything => (explain::entries().collect(), presets().collect()),
        Subject::Preset(preset) => (Vec::new(), vec![preset]),
        Subject::Rule(entry) => (vec![entry], Vec::new()),
    };
    let preset = |preset: Preset| {
        let credits: Vec<&str> = preset.assumptions.iter().map(Into::into).collect();
        json!({"name": preset.name, "purpose": preset.purpose, "credits": credits})
    };
    json!({
        "schema": SCHEMA,
        "rules": Value::from_iter(rules.into_iter().map(rule_to_json)),
        "presets": Value::from_iter(presets.into_iter().map(preset)),
    })
}

fn rule_to_json(entry: &Entry) -> Value {
    let example = |example: &Example| json!({"assume": example.assumptions.to_string(), "code": example.code});
    let sources = entry.sources.iter();
    json!({
        "id": entry.id,
        "title": entry.title,
        "statement": entry.statement,
        "sources": Value::from_iter(sources.map(|one| json!({"name": one.name, "location": one.location}))),
        "failing": entry.breach.as_ref().map(|breach| example(&breach.failing)),
        "clean": entry.breach.as_ref().map(|breach| &breach.clean),
        "assumption": entry.leniency.as_ref().map(|leniency| json!({
            "claim": leniency.claim,
            "presets": leniency.presets(),
            "cures": example(&leniency.example),
        })),
    })
}
