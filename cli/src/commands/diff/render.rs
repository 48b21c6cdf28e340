//! The report as text or Markdown. Both are the same outline, marked up differently.

use std::io::{self, Write};

use waveproof_isa::Assumptions;

use super::Report;
use super::markup::Markup;
use super::review::{Both, Coverage, Equivalence, FileReview, FunctionReview};
use super::totals::{change, file_totals, is_same, is_unchanged, total_cycles, wait_totals};
use super::waits::{Reason, WaitReview};
use crate::output::counted;
use crate::report::{self, FileReport, Severity, Verdict};

/// How many items of one list are shown without `--verbose`.
const MOST_LISTED: usize = 12;

struct Outline<'a, W> {
    out: &'a mut W,
    markup: Markup,
    most: usize,
}

pub fn write(
    out: &mut impl Write,
    report: &Report,
    markup: Markup,
    assumptions: Assumptions,
    verbose: bool,
) -> io::Result<()> {
    let mut outline = Outline { out, markup, most: if verbose { usize::MAX } else { MOST_LISTED } };
    let is_alone = report.files.len() == 1;
    for file in report.files.iter().filter(|file| verbose || is_alone || !is_unchanged(file)) {
        outline.file(file, assumptions)?;
    }
    if !is_alone {
        let functions = || report.files.iter().flat_map(|file| &file.functions);
        writeln!(
            outline.out,
            "{}: {}",
            markup.strong(&counted(report.files.len(), "file")),
            file_totals(&report.files)
        )?;
        outline.item(0, &format!("waits: {}", wait_totals(functions())))?;
        outline.item(0, &format!("cycles: {}\n", total_cycles(functions())))?;
    }
    writeln!(outline.out, "{}", markup.plain(&report::proof_covers(&report.assume)))
}

impl<W: Write> Outline<'_, W> {
    fn item(&mut self, depth: usize, line: &str) -> io::Result<()> {
        let bullet = if self.markup == Markup::Markdown { "- " } else { "  " };
        writeln!(self.out, "{}{bullet}{line}", "  ".repeat(depth))
    }

    fn list(
        &mut self,
        depth: usize,
        lines: impl ExactSizeIterator<Item = String>,
    ) -> io::Result<()> {
        let hidden = lines.len().saturating_sub(self.most);
        lines.take(self.most).try_for_each(|line| self.item(depth, &line))?;
        if hidden > 0 {
            self.item(depth, &format!("and {hidden} more; --verbose lists them"))?;
        }
        Ok(())
    }

    fn file(&mut self, file: &FileReview, assumptions: Assumptions) -> io::Result<()> {
        let markup = self.markup;
        let names = [&file.path.old, &file.path.new].map(|name| match (name, markup) {
            (None, _) => "nothing".into(),
            (Some(name), Markup::Text) => markup.plain(name),
            (Some(name), Markup::Markdown) => markup.code(name),
        });
        match markup {
            Markup::Text => {
                if let Some(check) =
                    file.check.as_ref().filter(|check| check.verdict != Verdict::Proved)
                {
                    report::write_problems(self.out, check, assumptions)?;
                    writeln!(self.out)?;
                }
                writeln!(self.out, "{}", markup.strong(&names.join(" -> ")))?;
            }
            Markup::Markdown => writeln!(self.out, "### {}\n", names.join(" -> "))?,
        }
        if let Some(check) = &file.check {
            self.proof(check)?;
        }
        let computes = match file.equivalence {
            Equivalence::Identical => "identical apart from waits".into(),
            Equivalence::NoDifference => "more than waits changed; no difference found".into(),
            Equivalence::Incomplete => format!(
                "more than waits changed; no difference found, but {}",
                markup.strong("some blocks were not reached")
            ),
            Equivalence::NotCompared if file.functions.is_empty() => markup.strong("not compared"),
            Equivalence::NotCompared => markup.strong("some functions are in only one version"),
            Equivalence::Different => markup.strong("NEW computes something else"),
        };
        self.item(0, &format!("code: {computes}"))?;
        if file.directives.descriptors_differ {
            self.item(
                0,
                "note: the kernel descriptors differ, and are not part of the comparison",
            )?;
        }
        if file.directives.data_differs {
            self.item(
                0,
                &format!(
                    "{}, and the runs do not read them",
                    markup.strong("data or symbol values differ")
                ),
            )?;
        }
        if !file.functions.is_empty() {
            self.item(0, &format!("waits: {}", wait_totals(file.functions.iter())))?;
            self.item(0, &format!("cycles: {}", total_cycles(file.functions.iter())))?;
        }
        let mut changed: Vec<_> =
            file.functions.iter().filter(|function| !is_same(function)).collect();
        changed.sort_by_key(|function| std::cmp::Reverse(function.equivalence));
        changed.iter().take(self.most).try_for_each(|function| self.function(function))?;
        if changed.len() > self.most {
            self.item(
                0,
                &format!(
                    "and {} more changed functions; --verbose lists them",
                    changed.len() - self.most
                ),
            )?;
        }
        writeln!(self.out)
    }

    fn proof(&mut self, check: &FileReport) -> io::Result<()> {
        let markup = self.markup;
        let errors =
            check.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let words = match check.verdict {
            Verdict::Proved => "NEW is proved".into(),
            Verdict::Hazards => markup.strong(&format!("NEW has {}", counted(errors, "hazard"))),
            Verdict::Unproved => markup.strong("NEW is not proved"),
            Verdict::Unreadable => markup.strong("a file is unreadable"),
        };
        self.item(0, &format!("proof: {words}"))?;
        if markup == Markup::Text {
            return Ok(());
        }
        let findings = check.findings.iter().map(|finding| {
            let (pair, disputed) = (
                finding.first_pair(),
                if finding.severity == Severity::Error { "" } else { ", disputed" },
            );
            let cure = finding
                .wait
                .as_ref()
                .map_or("no wait cures it".into(), |wait| format!("insert {}", markup.code(wait)));
            let [victim, producer] = [&pair.victim, &pair.producer].map(|site| markup.site(site));
            format!(
                "{victim} after {producer}: {} on {} ({}{disputed}); {cure}",
                pair.kind, pair.register, finding.rule
            )
        });
        let remarks = check.not_understood.iter().map(|remark| {
            format!("{}: {}", markup.site(&remark.site), markup.plain(&remark.message))
        });
        let lines: Vec<_> = check
            .error
            .iter()
            .map(|error| markup.plain(error))
            .chain(findings)
            .chain(remarks)
            .collect();
        self.list(1, lines.into_iter())
    }

    fn function(&mut self, function: &FunctionReview) -> io::Result<()> {
        let markup = self.markup;
        let name = if function.name.is_empty() {
            "the unnamed function".into()
        } else {
            markup.code(&function.name)
        };
        let (Some(old), Some(new)) = (function.cycles.old, function.cycles.new) else {
            return self.item(
                0,
                &format!(
                    "{name} is only in {}",
                    if function.cycles.old.is_some() { "OLD" } else { "NEW" }
                ),
            );
        };
        self.item(0, &format!("{name}: cycles {}", change([old, new].into())))?;
        if function.expert_mode.old != function.expert_mode.new {
            self.item(
                1,
                if function.expert_mode.new {
                    "it now enters expert mode"
                } else {
                    "it no longer enters expert mode"
                },
            )?;
        }
        if let Some(Both { old, new }) = &function.first_change {
            let [old, new] =
                [old, new].map(|site| site.as_ref().map_or("end".into(), |site| markup.site(site)));
            self.item(1, &format!("first change: OLD's {old}, NEW's {new}"))?;
        }
        if let Some(difference) = &function.difference {
            self.item(
                1,
                &format!(
                    "{}, in run {}:",
                    markup.strong("the first effect that differs"),
                    difference.run
                ),
            )?;
            for (version, effect) in
                [("OLD", &difference.effects.old), ("NEW", &difference.effects.new)]
            {
                let site = effect
                    .site
                    .as_ref()
                    .map_or(String::new(), |site| format!(", at {}", markup.site(site)));
                self.item(2, &format!("{version} {}{site}", markup.plain(&effect.description)))?;
            }
            if difference.exec != u32::MAX {
                self.item(
                    2,
                    &format!(
                        "this run starts with part of the wave off: EXEC is {:#x}",
                        difference.exec
                    ),
                )?;
            }
            if difference.approximate {
                self.item(2, "floating-point and matrix results are uninterpreted, so values are not the hardware's")?;
            }
        }
        if let Some(Both { old, new }) = &function.coverage {
            let reached = |coverage: &Coverage| {
                format!(
                    "{} of {}",
                    coverage.blocks - coverage.unreached.len(),
                    counted(coverage.blocks, "block")
                )
            };
            self.item(
                1,
                &format!(
                    "no difference in {}, which reached {} in OLD and {} in NEW",
                    counted(function.runs, "run"),
                    reached(old),
                    reached(new)
                ),
            )?;
            for (version, coverage) in [("OLD", old), ("NEW", new)] {
                self.list(
                    2,
                    coverage
                        .unreached
                        .iter()
                        .map(|site| format!("not reached: {version}'s {}", markup.site(site))),
                )?;
            }
        }
        let loops: Vec<_> = function
            .loops
            .iter()
            .filter(|one| one.cycles_per_iteration.old != one.cycles_per_iteration.new)
            .collect();
        self.list(
            1,
            loops.iter().map(|one| {
                format!(
                    "loop {}: cycles an iteration {}",
                    markup.code(&one.header),
                    change(one.cycles_per_iteration)
                )
            }),
        )?;
        let mut waits: Vec<_> = function.waits.iter().collect();
        waits.sort_by_key(|wait| (wait.reason != Reason::Opens, !wait.may_order_memory));
        self.list(1, waits.into_iter().map(|wait| describe_wait(wait, markup)))
    }
}

fn describe_wait(wait: &WaitReview, markup: Markup) -> String {
    let values: Vec<_> =
        [wait.value.old, wait.value.new].iter().flatten().map(u32::to_string).collect();
    let place = match (&wait.site.old, &wait.site.new) {
        (_, Some(site)) => site.to_string(),
        (site, None) => format!("OLD's {}", site.clone().unwrap_or_default()),
    };
    let caveat = if wait.may_order_memory {
        "; it may also have ordered memory, which is not checked"
    } else {
        ""
    };
    let what = markup.code(&format!("{} {}", wait.counter, values.join(" -> ")));
    format!(
        "{} {what} at {}: {}{caveat}",
        wait.change,
        markup.plain(&place),
        markup.plain(&wait.why)
    )
}
