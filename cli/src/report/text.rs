//! A report for people: diagnostics, a verdict for each file, and totals.
//!
//! Unless it is verbose, repeats of a pattern print once and long lists stop. Counts never do.

use std::hash::Hash;
use std::io::{self, Write};

use annotate_snippets::normalize_untrusted_str as printable;
use rustc_hash::FxHashMap;
use waveproof_isa::Assumptions;

use super::summary::{disputes, totals, verdict};
use super::{Diagnostic, FileReport, Finding, Remark, Report, Severity, Site, Verdict, wording};
use crate::output::{BOLD, RED, counted};
use crate::status::Status;

/// How many diagnostics one file and one report may print in full.
const MOST_IN_FILE: usize = 12;
const MOST_IN_REPORT: usize = 60;
/// For each of those, how many further patterns get a line each.
const BRIEF_FOR_EACH: usize = 2;
/// How many places a list names.
const MOST_PLACES: usize = 6;
/// With more files than this, the proved ones are only counted.
const MOST_PROVED_LISTED: usize = 40;

const NOT_UNDERSTOOD: &str = "not understood: ";

pub fn write(out: &mut impl Write, report: &Report, verbose: bool) -> io::Result<()> {
    let assumptions = report.assume.parse().unwrap_or_default();
    let troubled = report.files.iter().filter(|file| file.status() == Status::Hazard).count();
    let share = (MOST_IN_REPORT / troubled.max(1)).clamp(1, MOST_IN_FILE);
    let mut printer =
        Printer { verbose, share, assumptions, kernels: &report.kernels, ..Printer::new(out) };
    for file in &report.files {
        printer.problems(file)?;
    }
    if printer.has_stopped {
        writeln!(
            out,
            "This listing leaves some out. The totals count them, and --verbose lists them.\n"
        )?;
    }
    disputes(out, &report.files, assumptions, verbose)?;
    let lists_proved = verbose || report.files.len() <= MOST_PROVED_LISTED;
    for file in report.files.iter().filter(|file| lists_proved || file.verdict != Verdict::Proved) {
        verdict(out, file)?;
    }
    totals(out, report)
}

/// Writes what stands between one file and a proof, and then its verdict.
pub fn write_problems(
    out: &mut impl Write,
    file: &FileReport,
    assumptions: Assumptions,
) -> io::Result<()> {
    Printer::new(out).problems(file)?;
    disputes(out, std::slice::from_ref(file), assumptions, false)?;
    verdict(out, file)
}

pub fn write_warnings(out: &mut impl Write, file: &FileReport) -> io::Result<()> {
    Printer::new(out).remarks(&file.name(), file.warnings.iter(), false, "")
}

pub fn write_not_understood(
    out: &mut impl Write,
    name: &str,
    remarks: &[Remark],
) -> io::Result<()> {
    Printer::new(out).remarks(name, remarks.iter(), false, NOT_UNDERSTOOD)
}

struct Printer<'a, W> {
    out: &'a mut W,
    verbose: bool,
    /// How many more diagnostics may print in full.
    left: usize,
    /// How many of those one file may take.
    share: usize,
    has_stopped: bool,
    /// The flags that a replay must repeat.
    assumptions: Assumptions,
    kernels: &'a [String],
}

impl<'a, W: Write> Printer<'a, W> {
    fn new(out: &'a mut W) -> Self {
        Printer {
            out,
            verbose: false,
            left: MOST_IN_REPORT,
            share: MOST_IN_FILE,
            has_stopped: false,
            assumptions: Assumptions::default(),
            kernels: &[],
        }
    }

    fn problems(&mut self, file: &FileReport) -> io::Result<()> {
        let name = file.name();
        if let Some(error) = &file.error {
            writeln!(self.out, "{RED}error{RED:#}: {}\n", printable(error))?;
        }
        self.remarks(&name, file.violations(), true, "")?;

        let disputed = file.new_findings(Severity::Disputed).filter(|_| self.verbose);
        let findings = file.new_findings(Severity::Error).chain(disputed);
        let patterns = self.grouped(findings, Finding::pattern);
        let is_listing = self.left > 0;
        let (full, rest) = patterns.split_at(self.take(patterns.len()));
        for pattern in full {
            let mut diagnostic = diagnostic(&name, pattern);
            let replay =
                |token| wording::replay_command(&file.path, self.assumptions, self.kernels, token);
            diagnostic.help.extend(pattern[0].replay.as_deref().map(replay));
            self.out.write_all(diagnostic.render().as_bytes())?;
        }
        if is_listing && !rest.is_empty() {
            self.brief(&name, rest)?;
        }
        self.remarks(&name, file.warnings.iter(), false, "")?;
        self.remarks(&name, file.not_understood.iter(), false, NOT_UNDERSTOOD)
    }

    fn brief(&mut self, name: &str, patterns: &[Vec<&Finding>]) -> io::Result<()> {
        let most = self.share * BRIEF_FOR_EACH;
        let errors = counted(patterns.iter().map(Vec::len).sum::<usize>(), "more error");
        writeln!(
            self.out,
            "{BOLD}{}: {errors}{BOLD:#} in {}",
            printable(name),
            counted(patterns.len(), "pattern")
        )?;
        for pattern in patterns.iter().take(most) {
            let (count, finding) = (pattern.len(), pattern[0]);
            let line = format!(
                "{} at {}: {}; {}",
                finding.rule,
                finding.first_pair().victim,
                wording::title(finding),
                finding.risk.summary
            );
            writeln!(self.out, "{count:6} x {}", printable(&line))?;
        }
        writeln!(self.out, "{}", if patterns.len() > most { "     ...\n" } else { "" })
    }

    fn remarks<'r>(
        &mut self,
        name: &str,
        remarks: impl Iterator<Item = &'r Remark>,
        is_error: bool,
        lead: &str,
    ) -> io::Result<()> {
        let groups = self.grouped(remarks, |remark| &remark.message);
        for group in &groups[..self.take(groups.len())] {
            let title = format!("{lead}{}", group[0].message);
            let mut diagnostic = Diagnostic::new(is_error, title, name, &group[0].site);
            diagnostic
                .context
                .extend(group[0].cause.as_ref().map(|cause| (cause, "last touched here".into())));
            diagnostic.notes.extend(function_note(&group[0].function));
            diagnostic.notes.extend(more_like_it(group[1..].iter().map(|remark| &remark.site)));
            self.out.write_all(diagnostic.render().as_bytes())?;
        }
        Ok(())
    }

    /// How many of a file's `wanted` diagnostics may print in full.
    fn take(&mut self, wanted: usize) -> usize {
        if self.verbose {
            return wanted;
        }
        let taken = wanted.min(self.share).min(self.left);
        self.has_stopped |= taken < wanted;
        self.left -= taken;
        taken
    }

    /// Items with equal keys together, in the order of each group's first.
    fn grouped<T: Copy, K: Hash + Eq>(
        &self,
        items: impl Iterator<Item = T>,
        key: impl Fn(T) -> K,
    ) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::new();
        let mut places = FxHashMap::default();
        for item in items {
            let place = if self.verbose {
                groups.len()
            } else {
                *places.entry(key(item)).or_insert(groups.len())
            };
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(item);
        }
        groups
    }
}

/// The first of `pattern` in full, and where the others are.
fn diagnostic<'a>(path: &'a str, pattern: &[&'a Finding]) -> Diagnostic<'a> {
    let finding = pattern[0];
    let pair = finding.first_pair();
    let (producer, victim) = wording::labels(pair);
    let mut diagnostic = Diagnostic::new(
        finding.severity == Severity::Error,
        wording::title(finding),
        path,
        &pair.victim,
    );
    diagnostic.id = Some(&finding.rule);
    if finding.wait.is_some() || pair.producer != pair.victim {
        let place = |site: &Site| (site.line, site.address);
        let is_looped = pair.producer.expansions.is_empty()
            && pair.victim.expansions.is_empty()
            && pair.producer.file == pair.victim.file
            && place(&pair.producer) >= place(&pair.victim);
        diagnostic
            .context
            .push((&pair.producer, wording::producer_label(finding, producer, is_looped)));
        diagnostic.primary.1 = victim;
    }
    diagnostic
        .context
        .extend(finding.fell_short.as_ref().map(|wait| (wait, "this wait falls short".into())));
    diagnostic.help.push(wording::cure(finding));

    let mut others: Vec<&Site> = finding
        .pairs
        .iter()
        .map(|other| &other.victim)
        .filter(|&site| *site != pair.victim)
        .collect();
    others.dedup();
    let notes = [
        wording::dispute(finding),
        Some(format!("risk: {}", finding.risk.summary)),
        (!others.is_empty()).then(|| {
            format!(
                "that also cures {}: {}",
                counted(others.len(), "later victim"),
                places(others.into_iter())
            )
        }),
        function_note(&finding.function),
        more_like_it(pattern[1..].iter().map(|other| &other.first_pair().victim)),
    ];
    diagnostic.notes.extend(notes.into_iter().flatten());
    diagnostic
}

fn function_note(function: &str) -> Option<String> {
    (!function.is_empty()).then(|| format!("in `{function}`"))
}

fn more_like_it<'a>(sites: impl ExactSizeIterator<Item = &'a Site>) -> Option<String> {
    (sites.len() > 0).then(|| format!("{} more like it: {}", sites.len(), places(sites)))
}

fn places<'a>(sites: impl ExactSizeIterator<Item = &'a Site>) -> String {
    let more = if sites.len() > MOST_PLACES { ", ..." } else { "" };
    // Every use of a macro has the same line in its body, so name the outermost call.
    let outermost =
        sites.take(MOST_PLACES).map(|site| site.expansions.last().map_or(site, |step| &step.site));
    outermost.map(Site::to_string).collect::<Vec<_>>().join(", ") + more
}
