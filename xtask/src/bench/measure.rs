//! Running and timing command lines in a scratch folder.

use std::fmt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::project;

/// A command is repeated until it has had this long, within these bounds.
const BUDGET: Duration = Duration::from_millis(300);
const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 101;
/// A command that takes this long is steady enough to run only once.
const LONG: Duration = Duration::from_millis(1500);

pub struct Bench {
    pub binary: PathBuf,
    folder: TempDir,
}

/// What a whole process cost. It prints as two cells of a table.
pub struct Sample {
    /// The median wall time.
    pub seconds: f64,
    pub peak_megabytes: f64,
    pub stdout: Vec<u8>,
}

impl Bench {
    pub fn new(binary: PathBuf) -> anyhow::Result<Bench> {
        Ok(Bench { binary, folder: tempfile::tempdir()? })
    }

    /// A file in the folder in which commands run.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `line` split at spaces, after the words of `wrapper`.
    fn command(&self, wrapper: &[&str], line: &str) -> Command {
        let words = wrapper.iter().copied().chain(line.split_whitespace());
        let mut words = words
            .map(|word| if word == "waveproof" { self.binary.as_os_str() } else { word.as_ref() });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(self.folder.path());
        command
    }

    /// Runs `line`, which must succeed, and gives its output.
    pub fn run(&self, line: &str) -> anyhow::Result<String> {
        project::output(&mut self.command(&[], line))
    }

    /// Times `line`. A first run warms the caches, and gives the output and the peak memory.
    pub fn measure(&self, line: &str) -> anyhow::Result<Sample> {
        let mut first = self.command(&["time", "--quiet", "--format=%M", "--output=peak"], line);
        let start = Instant::now();
        let output = first.output().context("cannot run GNU time")?;
        let first_time = start.elapsed();
        let is_verdict = line.starts_with("waveproof")
            && !line.contains(" fix ")
            && matches!(output.status.code(), Some(1 | 3));
        ensure!(
            output.status.success() || is_verdict,
            "`{line}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let peak_kilobytes: f64 = std::fs::read_to_string(self.path("peak"))?.trim().parse()?;

        let seconds =
            if first_time < LONG { self.median_time(line)? } else { first_time.as_secs_f64() };
        Ok(Sample { seconds, peak_megabytes: peak_kilobytes / 1024.0, stdout: output.stdout })
    }

    fn median_time(&self, line: &str) -> anyhow::Result<f64> {
        let mut command = self.command(&[], line);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (mut times, start) = (Vec::new(), Instant::now());
        while times.len() < FEWEST_RUNS || (times.len() < MOST_RUNS && start.elapsed() < BUDGET) {
            let before = Instant::now();
            command.status()?;
            times.push(before.elapsed().as_secs_f64());
        }
        Ok(median(times))
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A time in milliseconds, to about three digits.
pub fn milliseconds(seconds: f64) -> String {
    let decimals = [0.01, 0.1].iter().filter(|&&limit| seconds < limit).count();
    format!("{:.decimals$} ms", seconds * 1000.0)
}

impl Sample {
    /// The number at `pointer` in the JSON that was printed.
    pub fn number(&self, pointer: &str) -> anyhow::Result<f64> {
        let json: serde_json::Value = serde_json::from_slice(&self.stdout)?;
        json.pointer(pointer)
            .and_then(serde_json::Value::as_f64)
            .with_context(|| format!("no {pointer} in the report"))
    }

    /// That number for each second.
    pub fn rate(&self, pointer: &str) -> anyhow::Result<f64> {
        Ok(self.number(pointer)? / self.seconds)
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {:.0} MB", milliseconds(self.seconds), self.peak_megabytes)
    }
}
