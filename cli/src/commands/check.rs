//! `waveproof check`.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::ensure;
use waveproof_ir::{Part, ReadError};

use crate::input::{self, Includes};
use crate::options::{Assume, Jobs, Kernels, Shard, TimingFile};
use crate::output::{self, SCHEMA};
use crate::report::{Examination, FileReport, NO_TARGET, Presentation, Report};
use crate::status::Status;
use crate::sweep::{self, Candidate};

/// Prove files or folders free of register hazards; changes nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof check kernel.s
  waveproof check --assume llvm ~/.triton/cache
  waveproof check kernels --baseline baseline.json --format sarif > waveproof.sarif")]
pub struct Arguments {
    /// Assembly, .stir, code objects, bundles, host libraries, disassembly, or folders of them; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    assume: Assume,
    #[command(flatten)]
    presentation: Presentation,
    #[command(flatten)]
    kernels: Kernels,
    /// Give each finding a token with which `sim --replay` shows it happening
    #[arg(long)]
    replay_tokens: bool,
    /// Also confirm that this function restores EXEC, its inactive lanes and the callee-saved registers; can be repeated
    #[arg(long, value_name = "NAME")]
    whole_wave: Vec<String>,
    /// Check only part I of N of the files, for `merge` to join; I counts from 1
    #[arg(long, value_name = "I/N", conflicts_with_all = ["write_baseline", "whole_wave"])]
    shard: Option<Shard>,
    #[command(flatten)]
    timing: TimingFile,
    #[command(flatten)]
    includes: Includes,
    #[command(flatten)]
    jobs: Jobs,
}

/// What became of a file, or of one code object in it.
enum Outcome {
    Checked(FileReport),
    /// It holds no gfx1250 code.
    Foreign(ReadError),
    /// `--kernel` names none of its functions.
    Unwanted,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    arguments.presentation.present(|| arguments.report())
}

impl Arguments {
    fn report(&self) -> anyhow::Result<Report> {
        let model = self.assume.model();
        let mut examination = Examination::new(&model, self.jobs);
        examination.timing = self.timing.read()?;
        examination.with_tokens = self.replay_tokens;
        examination.is_brief = self.presentation.is_brief();

        let mut candidates = sweep::candidates(&self.paths);
        if self.shard.is_some() {
            // Shards must agree on the list, though their own reports may appear in the folder.
            candidates.retain(Candidate::may_hold_code);
        }
        let is_ours = |position: usize| self.shard.is_none_or(|shard| shard.takes(position as u64));
        let ours: Vec<_> =
            candidates.iter().enumerate().filter(|&(position, _)| is_ours(position)).collect();
        let progress = (ours.len() > 1).then(|| output::progress(Some(ours.len() as u64), "files"));
        let outcomes = self.jobs.map(ours, |(position, candidate)| {
            // A bug that one file sets off must not hide the findings in the others.
            let outcomes =
                catch_unwind(AssertUnwindSafe(|| self.check_file(&examination, candidate)))
                    .unwrap_or_else(|_| {
                        let path = candidate.path.to_string_lossy();
                        vec![Outcome::Checked(FileReport::unreadable(
                            &path,
                            format!("{path}: waveproof failed on this file, which is a bug"),
                        ))]
                    });
            progress.as_ref().inspect(|progress| progress.inc(1));
            (position, outcomes)
        });
        progress.inspect(|progress| progress.finish_and_clear());

        let (mut files, mut skipped) = (Vec::new(), BTreeMap::new());
        for (position, outcomes) in outcomes {
            for outcome in outcomes {
                match outcome {
                    Outcome::Checked(file) => {
                        files.push(FileReport { position: self.shard.map(|_| position), ..file })
                    }
                    Outcome::Foreign(ReadError::OtherTarget(target)) => {
                        *skipped.entry(target).or_default() += 1
                    }
                    Outcome::Foreign(_) => *skipped.entry(NO_TARGET.into()).or_default() += 1,
                    Outcome::Unwanted => {}
                }
            }
        }
        for name in &self.whole_wave {
            let is_settled = |file: &FileReport| {
                file.error.is_some()
                    || file.whole_wave.iter().any(|checked| checked.function == *name)
            };
            ensure!(
                files.iter().any(is_settled),
                "--whole-wave: there is no function named `{name}`"
            );
        }
        Ok(Report {
            schema: SCHEMA,
            assume: self.assume.assumptions.to_string(),
            shard: self.shard,
            sweep: self.shard.map(|_| digest(&candidates)),
            kernels: self.kernels.names.clone(),
            files,
            skipped,
        })
    }

    fn check_file(&self, examination: &Examination, candidate: &Candidate) -> Vec<Outcome> {
        let path = candidate.path.to_string_lossy();
        let unreadable = |error| vec![Outcome::Checked(FileReport::unreadable(&path, error))];
        if let Some(error) = &candidate.error {
            return unreadable(error.clone());
        }
        if !candidate.may_hold_code() {
            return Vec::new();
        }
        let bytes = match input::read(&candidate.path) {
            Ok(bytes) => bytes,
            Err(error) => return unreadable(format!("{error:#}")),
        };
        let outcomes = match waveproof_ir::parts(&bytes, &path) {
            Ok(parts) => self.jobs.map(parts, |part| self.check_part(examination, part, &path)),
            Err(error) => vec![refused(error, &path, "")],
        };
        let is_foreign = outcomes.iter().all(|outcome| matches!(outcome, Outcome::Foreign(_)));
        let reason = match outcomes.first() {
            Some(Outcome::Foreign(reason)) if is_foreign => reason,
            Some(_) => return outcomes,
            None => &ReadError::NotGpuCode,
        };
        if candidate.is_named
            || (*reason == ReadError::NotGpuCode && candidate.is_named_like_an_object())
        {
            return unreadable(input::describe(reason, &path));
        }
        outcomes
    }

    fn check_part(&self, examination: &Examination, part: Part, path: &str) -> Outcome {
        let name = part.name.clone();
        let mut code = match self.includes.load_part(part) {
            Ok(code) => code,
            Err(error) => return refused(error, path, &name),
        };
        self.kernels.select(&mut code.program.functions);
        if code.program.functions.is_empty() {
            return Outcome::Unwanted;
        }
        let file = FileReport { part: name, ..examination.report(&code, path) };
        Outcome::Checked(file.with_whole_wave(&code, &self.whole_wave))
    }
}

fn refused(error: ReadError, path: &str, part: &str) -> Outcome {
    if matches!(error, ReadError::OtherTarget(_) | ReadError::NotGpuCode) {
        return Outcome::Foreign(error);
    }
    let mut file = FileReport { part: part.into(), ..FileReport::unreadable(path, String::new()) };
    file.error = Some(input::describe(&error, &file.name()));
    Outcome::Checked(file)
}

/// Lets `merge` tell whether shards divided the same list of files.
fn digest(candidates: &[Candidate]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for candidate in candidates {
        hasher.write(candidate.path.as_os_str().as_encoded_bytes());
        hasher.write_u8(0);
    }
    format!("{:016x}", hasher.finish())
}
