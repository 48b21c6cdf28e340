//! A campaign's report as text.

use std::io::{self, Write};

use strum::VariantArray;
use waveproof_fuzz::{Bound, Failure, Report};
use waveproof_isa::Rule;

use crate::options::Shard;
use crate::output::{BOLD, GREEN, RED, YELLOW, counted, stdout};

pub fn print(report: &Report, shard: Option<Shard>) -> io::Result<()> {
    let mut out = stdout();
    for failure in &report.failures {
        write!(out, "{RED}failure{RED:#}")?;
        group(&mut out, failure)?;
    }
    for difference in &report.differences {
        write!(out, "{YELLOW}difference{YELLOW:#}")?;
        group(&mut out, difference)?;
    }
    if let Some(Bound { alphabet, .. }) = &report.exhaustive {
        writeln!(out, "alphabet, in which v0 and v16 stand for any registers:")?;
        alphabet.iter().try_for_each(|letter| writeln!(out, "    {letter}"))?;
    }
    let totals = report.totals;
    writeln!(
        out,
        "{} of {} in all; {} cross-checked; every order of events tried in {}",
        counted(totals.programs, "program"),
        counted(totals.instructions, "instruction"),
        totals.cross_checked,
        counted(totals.explored, "function"),
    )?;
    coverage(&mut out, report)?;
    verdict(&mut out, report, shard)?;
    out.flush()
}

fn group(out: &mut impl Write, failure: &Failure) -> io::Result<()> {
    writeln!(
        out,
        ": {BOLD}{}{BOLD:#}, in {}",
        failure.cause,
        counted(failure.programs, "program")
    )?;
    failure.detail.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    let (title, code) = match &failure.output {
        Some(output) => ("the pass's output", output),
        None => ("the program", &failure.program),
    };
    writeln!(out, "  {title}:")?;
    for line in code.lines().map(str::trim) {
        if line.ends_with(':') {
            writeln!(out, "    {line}")?;
        } else if !line.is_empty() && !line.starts_with('.') {
            writeln!(out, "      {line}")?;
        }
    }
    writeln!(out, "  replay: {}\n", failure.replay.as_deref().unwrap_or_default())
}

fn coverage(out: &mut impl Write, report: &Report) -> io::Result<()> {
    if report.rules.is_empty() {
        return writeln!(
            out,
            "{YELLOW}warning{YELLOW:#}: no rule was exercised, so this run says nothing about the pass"
        );
    }
    let (exercised, others): (Vec<_>, Vec<_>) = Rule::VARIANTS
        .iter()
        .map(Rule::to_string)
        .partition(|rule| report.rules.contains_key(rule));
    writeln!(out, "rules exercised: {}", exercised.join(" "))?;
    if !others.is_empty() {
        writeln!(out, "not exercised: {}", others.join(" "))?;
    }
    Ok(())
}

fn verdict(out: &mut impl Write, report: &Report, shard: Option<Shard>) -> io::Result<()> {
    if !report.failures.is_empty() {
        return writeln!(out, "{RED}{} of failure{RED:#}", counted(report.failures.len(), "cause"));
    }
    match (&report.exhaustive, shard) {
        (_, Some(shard)) => write!(out, "{GREEN}no failure{GREEN:#} in shard {shard}")?,
        (Some(Bound { searched_to: reached @ 1.., .. }), _) => write!(
            out,
            "{GREEN}proved{GREEN:#} for every program of up to {} from this alphabet, run once or in a loop",
            counted(*reached, "instruction")
        )?,
        _ => write!(out, "{GREEN}no failure{GREEN:#}")?,
    }
    match &report.exhaustive {
        Some(Bound { length, searched_to, .. }) if searched_to < length => {
            writeln!(out, "; {YELLOW}stopped{YELLOW:#} in length {} of {length}", searched_to + 1)
        }
        _ => writeln!(out),
    }
}
