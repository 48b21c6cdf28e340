//! What `check` concludes, as data that needs neither the input nor the program.
//!
//! These types are the JSON of `docs/reports.md`. Text, SARIF and baselines are made from them
//! alone, which is why `merge` can give the very report that one process would have.

mod baseline;
mod examine;
mod sarif;
mod site;
mod snippet;
mod summary;
mod text;
mod whole_wave;
mod wording;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use serde::{Deserialize, Serialize};
use waveproof_isa::{HazardKind, Reg};

use self::baseline::Baseline;
pub use self::examine::{Examination, not_understood};
pub use self::site::Site;
pub use self::snippet::Diagnostic;
pub use self::text::{write_not_understood, write_problems, write_warnings};
use self::whole_wave::WholeWave;
pub use self::wording::{crossing, labels, proof_covers, replay_command};
use crate::options::Shard;
use crate::output;
use crate::status::Status;

/// The key in [`Report::skipped`] of files that hold no AMD GPU code at all.
pub const NO_TARGET: &str = "none";

/// A word from a fixed set, such as a rule id. It is owned only when read back from JSON.
pub type Word = Cow<'static, str>;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    /// The assumptions, as `--assume` reads them.
    pub assume: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// In a shard: a digest of what all shards were asked to check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<String>,
    /// The `--kernel` names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kernels: Vec<String>,
    pub files: Vec<FileReport>,
    /// How many files and code objects were for each other target.
    pub skipped: BTreeMap<String, usize>,
}

/// One file, or one of several code objects in a file.
#[derive(Default, Serialize, Deserialize)]
pub struct FileReport {
    pub path: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// In a shard: the file's place among those of all shards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
    pub verdict: Verdict,
    /// Why it is unreadable.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub instructions: usize,
    pub functions: usize,
    /// Whether any function enters expert scheduling mode.
    pub expert_mode: bool,
    pub findings: Vec<Finding>,
    pub not_understood: Vec<Remark>,
    /// Likely bugs that are not hazards. They change no verdict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Remark>,
    /// The functions that `--whole-wave` named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub whole_wave: Vec<WholeWave>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Proved,
    Hazards,
    #[default]
    Unproved,
    Unreadable,
}

/// One missing wait.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    pub counter: Word,
    pub rule: Word,
    pub function: String,
    /// What to insert before the first victim, unless nothing helps.
    pub wait: Option<String>,
    /// For a disputed finding, the assumptions that would accept it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rests_on: Vec<Word>,
    /// The last wait on the counter between the first pair.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fell_short: Option<Site>,
    pub risk: Risk,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    /// With a baseline: whether it holds this finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<bool>,
    #[serde(deserialize_with = "at_least_one")]
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Disputed,
}

/// Two accesses that can cross.
#[derive(Serialize, Deserialize)]
pub struct Pair {
    pub kind: Word,
    pub register: String,
    pub producer: Site,
    pub victim: Site,
}

/// How near a finding is to failing in the timing model.
#[derive(Serialize, Deserialize)]
pub struct Risk {
    pub summary: String,
    pub distance: u64,
    pub margin: i64,
    pub stretch: Option<f64>,
    pub hit_rate: f64,
}

/// Something said about one instruction.
#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub function: String,
    pub message: String,
    pub site: Site,
    /// The instruction that brought it about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Site>,
}

impl Pair {
    pub fn new(kind: HazardKind, register: Reg, producer: Site, victim: Site) -> Pair {
        Pair { kind: word(kind), register: register.to_string(), producer, victim }
    }
}

pub fn word(value: impl Into<&'static str>) -> Word {
    Cow::Borrowed(value.into())
}

/// A ratio to three decimals, which JSON carries exactly.
pub fn rounded(ratio: f64) -> f64 {
    (ratio * 1000.0).round() / 1000.0
}

fn at_least_one<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Pair>, D::Error> {
    let pairs = Vec::deserialize(from)?;
    if pairs.is_empty() {
        Err(serde::de::Error::custom("a finding has no pairs"))
    } else {
        Ok(pairs)
    }
}

impl Finding {
    /// The pair before whose victim the wait goes.
    pub fn first_pair(&self) -> &Pair {
        &self.pairs[0]
    }

    /// What the findings that a text report prints as one have in common.
    fn pattern(&self) -> [Word; 4] {
        let pair = self.first_pair();
        [&self.rule, &pair.kind, &pair.producer.mnemonic, &pair.victim.mnemonic].map(Word::clone)
    }

    fn is_new(&self) -> bool {
        self.known != Some(true)
    }
}

impl FileReport {
    pub fn unreadable(path: &str, error: String) -> FileReport {
        FileReport { path: path.into(), error: Some(error), ..FileReport::default() }.concluded()
    }

    /// With the verdict that follows from the rest. A baseline applied later does not change it.
    pub fn concluded(self) -> FileReport {
        let verdict = match self.status() {
            Status::Clean => Verdict::Proved,
            Status::Unproved => Verdict::Unproved,
            Status::Hazard => Verdict::Hazards,
            Status::Unusable => Verdict::Unreadable,
        };
        FileReport { verdict, ..self }
    }

    /// Its share of the exit code. Findings that a baseline holds do not count.
    pub fn status(&self) -> Status {
        if self.error.is_some() {
            Status::Unusable
        } else if self.new_findings(Severity::Error).next().is_some()
            || self.violations().next().is_some()
        {
            Status::Hazard
        } else if self.new_findings(Severity::Disputed).next().is_some()
            || !self.not_understood.is_empty()
        {
            Status::Unproved
        } else {
            Status::Clean
        }
    }

    fn new_findings(&self, severity: Severity) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.is_new() && finding.severity == severity)
    }

    fn violations(&self) -> impl Iterator<Item = &Remark> {
        self.whole_wave.iter().flat_map(|checked| &checked.violations)
    }

    /// Its name in a text report.
    pub fn name(&self) -> String {
        if self.part.is_empty() {
            self.path.clone()
        } else {
            format!("{}({})", self.path, self.part)
        }
    }
}

impl Report {
    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.files.iter().flat_map(|file| &file.findings)
    }

    /// An empty success would pass for a proof. One shard may well have nothing to do.
    fn ensure_something_was_checked(&self) -> anyhow::Result<()> {
        let skipped =
            summary::skipped(self).map_or(String::new(), |skipped| format!("; {skipped}"));
        let named = if self.kernels.is_empty() {
            String::new()
        } else {
            format!(" named `{}`", self.kernels.join("` or `"))
        };
        ensure!(
            self.shard.is_some() || !self.files.is_empty(),
            "found no gfx1250 code{named}{skipped}"
        );
        Ok(())
    }
}

/// The values of `--format` for `check` and `merge`.
#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
    Sarif,
}

/// The flags that say what to do with a report.
#[derive(clap::Args)]
pub struct Presentation {
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    /// List every finding by itself, disputed ones too, and every file
    #[arg(long, short)]
    verbose: bool,
    /// Fail only on findings that this baseline does not hold
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept all present findings, and save them as a baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
}

impl Presentation {
    pub fn has_baseline(&self) -> bool {
        self.baseline.is_some() || self.write_baseline.is_some()
    }

    /// Whether nothing is needed of a finding that repeats a pattern but its first pair.
    pub fn is_brief(&self) -> bool {
        self.format == ReportFormat::Text && !self.verbose && !self.has_baseline()
    }

    /// Makes a report, prints it, and gives its status. A bad baseline is refused before the work.
    pub fn present(&self, make: impl FnOnce() -> anyhow::Result<Report>) -> anyhow::Result<Status> {
        let mut baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let mut report = make()?;
        report.ensure_something_was_checked()?;
        if let Some(path) = &self.write_baseline {
            baseline.insert(Baseline::of(&report.files)).write(path)?;
        }
        if let Some(baseline) = baseline {
            baseline.mark(&mut report.files);
        }
        match self.format {
            ReportFormat::Json => output::print_json(&report)?,
            ReportFormat::Sarif => output::print_json(&sarif::log(&report))?,
            ReportFormat::Text => {
                let mut out = output::stdout();
                text::write(&mut out, &report, self.verbose)?;
                out.flush()?;
            }
        }
        Ok(report.files.iter().map(FileReport::status).max().unwrap_or_default())
    }
}
