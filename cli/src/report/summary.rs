//! The end of a text report: disputed findings by rule, each file's verdict, and totals.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use annotate_snippets::normalize_untrusted_str as printable;
use waveproof_isa::Assumptions;

use super::{FileReport, Finding, NO_TARGET, Report, Severity, Verdict, WholeWave, wording};
use crate::output::{BOLD, GREEN, RED, YELLOW, counted};

/// One summary for each assumption that disputed findings rest on.
pub fn disputes(
    out: &mut impl Write,
    files: &[FileReport],
    assumptions: Assumptions,
    verbose: bool,
) -> io::Result<()> {
    let mut by_rule = BTreeMap::<&str, Vec<(&FileReport, &Finding)>>::new();
    for file in files {
        for finding in file.new_findings(Severity::Disputed) {
            for rule in &finding.rests_on {
                by_rule.entry(rule).or_default().push((file, finding));
            }
        }
    }
    for (rule, found) in &by_rule {
        let needed: BTreeSet<&str> =
            found.iter().flat_map(|(_, finding)| &finding.rests_on).map(AsRef::as_ref).collect();
        let needed: Vec<_> = needed.iter().filter_map(|id| id.parse().ok()).collect();
        let flag = assumptions.and(&needed).to_string();
        let (file, first) = found[0];
        let victim = &first.first_pair().victim;
        let example =
            format!("{}:{}", victim.file.clone().unwrap_or_else(|| file.name()), victim.place());
        writeln!(
            out,
            "{YELLOW}disputed[{rule}]{YELLOW:#}: {BOLD}{}{BOLD:#}, such as {}",
            counted(found.len(), "finding"),
            printable(&example)
        )?;
        writeln!(out, "  safe only if this holds: {}", wording::claim(rule))?;
        writeln!(out, "  accept with --assume {}", flag.trim_start_matches("default,"))?;
    }
    if !by_rule.is_empty() {
        let listing = if verbose { "" } else { "; --verbose lists them" };
        writeln!(out, "--assume llvm accepts all disputed findings{listing}\n")?;
    }
    Ok(())
}

/// Such as "2 errors, 1 disputed finding", over `files`.
fn tally(files: &[FileReport]) -> Vec<String> {
    let sum = |count: &dyn Fn(&FileReport) -> usize| files.iter().map(count).sum::<usize>();
    let errors =
        sum(&|file| file.new_findings(Severity::Error).count() + file.violations().count());
    let disputed = sum(&|file| file.new_findings(Severity::Disputed).count());
    let doubts = sum(&|file| file.not_understood.len());
    let known = sum(&|file| file.findings.iter().filter(|finding| !finding.is_new()).count());
    let parts = [
        (errors, counted(errors, "error")),
        (disputed, counted(disputed, "disputed finding")),
        (doubts, format!("{} not understood", counted(doubts, "instruction"))),
        (known, format!("{} in the baseline", counted(known, "finding"))),
    ];
    parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, part)| part).collect()
}

pub fn verdict(out: &mut impl Write, file: &FileReport) -> io::Result<()> {
    let name = printable(&file.name());
    let (style, word) = match file.verdict {
        Verdict::Proved => (GREEN, "proved"),
        Verdict::Hazards => (RED, "hazards"),
        Verdict::Unproved => (YELLOW, "not proved"),
        Verdict::Unreadable => return writeln!(out, "{name}: {RED}unreadable{RED:#}"),
    };
    let problems = tally(std::slice::from_ref(file)).join(", ");
    let colon = if problems.is_empty() { "" } else { ": " };
    let size = format!(
        "{} in {}",
        counted(file.instructions, "instruction"),
        counted(file.functions, "function")
    );
    let mode = if file.expert_mode {
        ""
    } else {
        "; never enters expert mode, so the hardware guards va_vdst and vm_vsrc"
    };
    writeln!(out, "{name}: {style}{word}{style:#}{colon}{problems} ({size}{mode})")?;
    for WholeWave { function, runs, .. } in
        file.whole_wave.iter().filter(|checked| checked.confirmed)
    {
        let kept = "EXEC, its inactive lanes and the callee-saved registers";
        writeln!(
            out,
            "  `{}` restores {kept}: confirmed in {}",
            printable(function),
            counted(*runs, "run")
        )?;
    }
    Ok(())
}

/// Such as "skipped 3 for gfx942, 1 for gfx1201".
pub fn skipped(report: &Report) -> Option<String> {
    let targets: Vec<_> = report
        .skipped
        .iter()
        .map(|(target, count)| match target.as_str() {
            NO_TARGET => format!("{count} with no AMD GPU code"),
            _ => format!("{count} for {}", printable(target)),
        })
        .collect();
    (!targets.is_empty()).then(|| format!("skipped {}", targets.join(", ")))
}

pub fn totals(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let with = |verdict| report.files.iter().filter(|file| file.verdict == verdict).count();
    if report.files.len() != 1 || !report.skipped.is_empty() || report.shard.is_some() {
        let instructions: usize = report.files.iter().map(|file| file.instructions).sum();
        let shard = report.shard.map_or(String::new(), |shard| format!("shard {shard}: "));
        writeln!(
            out,
            "\n{BOLD}{shard}{}, {}{BOLD:#}: {} proved, {} with hazards, {} not proved, {} unreadable",
            counted(report.files.len(), "file"),
            counted(instructions, "instruction"),
            with(Verdict::Proved),
            with(Verdict::Hazards),
            with(Verdict::Unproved),
            with(Verdict::Unreadable),
        )?;
        let problems =
            Some(tally(&report.files).join(", ")).filter(|problems| !problems.is_empty());
        for line in [problems, skipped(report)].into_iter().flatten() {
            writeln!(out, "{line}")?;
        }
    }
    if with(Verdict::Proved) > 0 {
        writeln!(out, "{}", wording::proof_covers(&report.assume))?;
    }
    Ok(())
}
