//! The flags of `waveproof fuzz`, and the defaults that depend on what is fuzzed.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::{VariantArray, VariantNames};
use waveproof_fuzz::{Alphabet, Campaign, Feature, LLC_ARGUMENTS, Language};
use waveproof_isa::{Assumptions, Counter};

use crate::options::{Format, Jobs, Shard};

/// Fuzz a wait pass, ours or another tool's
///
/// The pass is given programs dense in hazards. Its output must be proved and must simulate clean.
/// Failures are grouped by cause, shrunk, and written to --out with a command that replays them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof fuzz --time 1m
  waveproof fuzz --exhaustive 4
  waveproof fuzz --pass 'new-opt {in} -o {out}' --baseline 'old-opt {in} -o {out}'
  waveproof fuzz --llc llc-22")]
pub struct Arguments {
    /// A shell command to fuzz in place of our pass. It reads {in} or standard input, and writes {out} or standard output
    #[arg(long, value_name = "CMD", group = "tool", help_heading = PASS)]
    pub pass: Option<String>,
    /// An LLVM back end to fuzz, through generated MIR
    #[arg(long, value_name = "PATH", group = "tool", help_heading = PASS)]
    #[arg(conflicts_with_all = ["baseline", "stir", "counters", "exhaustive"])]
    pub llc: Option<String>,
    /// Fuzz our pass as `fix --rebuild` runs it
    #[arg(long, group = "tool", help_heading = PASS)]
    pub rebuild: bool,
    /// The old version of the pass, to report where the new one is wrong, stricter or looser
    #[arg(long, value_name = "CMD", help_heading = PASS)]
    pub baseline: Option<String>,
    /// Give the commands .stir files in place of assembly
    #[arg(long, requires = "pass", help_heading = PASS)]
    pub stir: bool,
    /// The counters that the pass is responsible for; the programs come with all other waits [default: va_vdst,vm_vsrc for a command, else all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = PASS)]
    #[arg(value_parser = one_of::<Counter>(Counter::VARIANTS.iter().map(<&str>::from)))]
    counters: Vec<Counter>,
    /// How long a command may take on one file
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration, help_heading = PASS)]
    pub timeout: Duration,

    /// How many random programs to try [default: 100000, or 10000 for a command; no limit with --time]
    #[arg(long, value_name = "N", group = "source", help_heading = PROGRAMS)]
    programs: Option<NonZeroU64>,
    /// Try every program of up to N instructions, which proves the pass up to that length
    #[arg(long, value_name = "N", group = "source", help_heading = PROGRAMS)]
    pub exhaustive: Option<NonZeroUsize>,
    /// The instructions of those programs
    #[arg(long, default_value_t, requires = "exhaustive", help_heading = PROGRAMS)]
    #[arg(value_parser = one_of::<Alphabet>(Alphabet::VARIANTS.iter().copied()))]
    pub alphabet: Alphabet,
    /// Try only the program in this file, such as a reproducer
    #[arg(long, value_name = "FILE", group = "source", conflicts_with = "shard", help_heading = PROGRAMS)]
    pub replay: Option<PathBuf>,
    /// What to leave out of random programs, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = PROGRAMS)]
    #[arg(value_parser = one_of::<Feature>(Feature::VARIANTS.iter().copied()))]
    #[arg(conflicts_with_all = ["exhaustive", "replay"])]
    pub without: Vec<Feature>,
    /// Decides the programs and their schedules
    #[arg(long, value_name = "S", default_value_t = 0, help_heading = PROGRAMS)]
    pub seed: u64,
    /// Try part I of N of the programs; `merge` joins the JSON of all parts
    #[arg(long, value_name = "I/N", help_heading = PROGRAMS)]
    pub shard: Option<Shard>,

    /// Stop after this long, such as 30s, 10m or 1h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time: Option<Duration>,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Set the verifier, the simulator and the explorer against each other on one program in N [default: 256, or 8 for a command]
    #[arg(long, value_name = "N")]
    cross_check: Option<NonZeroU64>,
    /// Disputed rules to credit, as for `check` [default: default, or llvm with --llc]
    #[arg(long, value_name = "LIST")]
    assume: Option<Assumptions>,
    /// Vary the assumptions from program to program: presets, single rules and mixtures
    #[arg(long, conflicts_with_all = ["assume", "pass", "llc", "baseline", "exhaustive", "replay"])]
    vary_assumptions: bool,
    /// The folder for reproducers, which is made when there is a failure
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    pub out: PathBuf,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub jobs: Jobs,
}

const PASS: &str = "The pass";
const PROGRAMS: &str = "The programs";

fn one_of<T>(names: impl Iterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// A number of seconds, or a number with a unit.
fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    (units.into_iter())
        .find_map(|(unit, seconds)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * seconds))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a time above zero, such as 30s, 10m or 1h")
}

/// `word` as one word of a shell command.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}

fn list<T: ToString>(items: &[T]) -> Option<String> {
    let words: Vec<_> = items.iter().map(T::to_string).collect();
    (!words.is_empty()).then(|| words.join(","))
}

/// The flags that have a value, as a shell would read them. An empty value is left out.
fn flags<const N: usize>(flags: [(&str, Option<String>); N]) -> String {
    let given = flags.into_iter().filter_map(|(name, value)| Some((name, value?)));
    given
        .map(|(name, value)| match value.is_empty() {
            true => format!(" --{name}"),
            false => format!(" --{name} {}", quoted(&value)),
        })
        .collect()
}

impl Arguments {
    /// The shell command that is fuzzed, if it is not our own pass.
    pub fn command(&self) -> Option<String> {
        let llc = |path: &String| format!("{} {} -x mir", quoted(path), LLC_ARGUMENTS.join(" "));
        self.pass.clone().or(self.llc.as_ref().map(llc))
    }

    pub fn language(&self) -> Language {
        match self {
            Arguments { llc: Some(_), .. } => Language::Mir,
            Arguments { stir: true, .. } => Language::Stir,
            _ => Language::Assembly,
        }
    }

    fn runs_a_command(&self) -> bool {
        self.command().is_some() || self.baseline.is_some()
    }

    pub fn counters(&self) -> Option<&[Counter]> {
        match self.counters.as_slice() {
            [] if self.runs_a_command() && self.llc.is_none() => {
                Some(&[Counter::VaVdst, Counter::VmVsrc])
            }
            [] => None,
            named => Some(named),
        }
    }

    pub fn assumptions(&self) -> Option<Assumptions> {
        let usual = if self.llc.is_some() { Assumptions::LLVM } else { Assumptions::DEFAULT };
        (!self.vary_assumptions).then(|| self.assume.unwrap_or(usual))
    }

    pub fn cross_check_every(&self) -> u64 {
        self.cross_check
            .map_or(if self.runs_a_command() { 8 } else { Campaign::CROSS_CHECK_EVERY }, u64::from)
    }

    pub fn program_limit(&self) -> Option<u64> {
        let usual = if self.runs_a_command() { 10_000 } else { 100_000 };
        self.programs.map(u64::from).or(self.time.is_none().then_some(usual))
    }

    /// The flags that say which pass is fuzzed.
    pub fn pass_flags(&self) -> String {
        flags([
            ("pass", self.pass.clone()),
            ("llc", self.llc.clone()),
            ("rebuild", self.rebuild.then(String::new)),
            ("baseline", self.baseline.clone()),
            ("stir", self.stir.then(String::new)),
            ("counters", list(&self.counters)),
            ("timeout", self.runs_a_command().then(|| format!("{}s", self.timeout.as_secs_f64()))),
        ])
    }

    /// The command that runs this whole campaign, which is the same for all its shards.
    pub fn campaign(&self) -> String {
        let is_random = self.exhaustive.is_none() && self.replay.is_none();
        let search = flags([
            ("programs", self.program_limit().filter(|_| is_random).map(|count| count.to_string())),
            ("exhaustive", self.exhaustive.map(|bound| bound.to_string())),
            ("alphabet", self.exhaustive.map(|_| self.alphabet.to_string())),
            ("replay", self.replay.as_ref().map(|path| path.display().to_string())),
            ("without", list(&self.without)),
            ("seed", Some(self.seed.to_string())),
            ("cross-check", Some(self.cross_check_every().to_string())),
            ("assume", self.assumptions().map(|assumptions| assumptions.to_string())),
            ("vary-assumptions", self.vary_assumptions.then(String::new)),
        ]);
        format!("waveproof fuzz{}{search}", self.pass_flags())
    }
}
