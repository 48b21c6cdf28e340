//! `waveproof diff`.

mod directives;
mod markup;
mod probe;
mod render;
mod review;
mod totals;
mod waits;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use serde::Serialize;
use waveproof_ir::ReadError;

use self::markup::Markup;
use self::review::{FileReview, Reviewer};
use crate::input::{self, Code, Includes};
use crate::options::{Assume, Jobs, Kernels, TimingFile};
use crate::report::Examination;
use crate::status::Status;
use crate::{output, sweep};

/// Review a change: is NEW proved, does it compute what OLD does, and which waits changed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof diff before.s after.s
  waveproof diff old-kernels/ new-kernels/ --format markdown")]
pub struct Arguments {
    /// The code before the change: a file of any supported kind, or a folder
    old: PathBuf,
    /// The code after it. Files in folders are paired by their relative paths
    new: PathBuf,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// List every changed wait, and unchanged files too
    #[arg(long, short)]
    verbose: bool,
    /// Random states to run each changed function from; more are tried while blocks remain unreached
    #[arg(long, value_name = "N", default_value_t = waveproof_equiv::Options::default().runs, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Picks the random states
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    kernels: Kernels,
    #[command(flatten)]
    assume: Assume,
    #[command(flatten)]
    timing: TimingFile,
    #[command(flatten)]
    includes: Includes,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    #[default]
    Text,
    Json,
    /// For a pull request
    #[value(alias = "md")]
    Markdown,
}

#[derive(Serialize)]
struct Report {
    schema: u32,
    assume: String,
    files: Vec<FileReview>,
}

/// OLD's and NEW's version of one file. A folder may lack one.
type Paths = [Option<PathBuf>; 2];

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let model = arguments.assume.model();
    let mut examination = Examination::new(&model, arguments.jobs);
    examination.timing = arguments.timing.read()?;
    let options = waveproof_equiv::Options {
        runs: arguments.runs,
        seed: arguments.seed,
        ..Default::default()
    };
    let reviewer = Reviewer { model: &model, examination, options, jobs: arguments.jobs };
    let files = match (arguments.old.is_dir(), arguments.new.is_dir()) {
        (true, true) => arguments.review_folders(&reviewer),
        (false, false) => {
            let paths = [&arguments.old, &arguments.new];
            ensure!(paths != [Path::new("-"); 2], "only one of OLD and NEW can be standard input");
            arguments.review(&reviewer, &paths.map(|path| Some(path.clone())), true)?
        }
        _ => {
            let missing = [&arguments.old, &arguments.new].into_iter().find(|path| !path.exists());
            missing.map(|path| input::read(path)).transpose()?;
            anyhow::bail!("OLD and NEW must both be files or both be folders")
        }
    };
    ensure!(!files.is_empty(), "found no gfx1250 code to compare");
    let report =
        Report { schema: output::SCHEMA, assume: arguments.assume.assumptions.to_string(), files };
    let write = |markup| {
        let mut out = output::stdout();
        render::write(&mut out, &report, markup, arguments.assume.assumptions, arguments.verbose)?;
        out.flush()
    };
    match arguments.format {
        Format::Text => write(Markup::Text)?,
        Format::Markdown => write(Markup::Markdown)?,
        Format::Json => output::print_json(&report)?,
    }
    Ok(report.files.iter().map(FileReview::status).max().unwrap_or_default())
}

impl Arguments {
    fn review_folders(&self, reviewer: &Reviewer) -> Vec<FileReview> {
        let mut pairs = BTreeMap::<PathBuf, Paths>::new();
        for (side, folder) in [&self.old, &self.new].into_iter().enumerate() {
            for found in sweep::candidates(std::slice::from_ref(folder))
                .into_iter()
                .filter(sweep::Candidate::may_hold_code)
            {
                let relative = found.path.strip_prefix(folder).unwrap_or(&found.path).to_owned();
                pairs.entry(relative).or_default()[side] = Some(found.path);
            }
        }
        let progress = output::progress(Some(pairs.len() as u64), "files");
        let reviews = self.jobs.map(pairs.values(), |paths| {
            let reviews = self.review(reviewer, paths, false);
            progress.inc(1);
            reviews.unwrap_or_else(|error| {
                vec![FileReview::unreadable(names(paths), format!("{error:#}"))]
            })
        });
        progress.finish_and_clear();
        reviews.into_iter().flatten().collect()
    }

    /// One review for each piece of code in the files, paired by position.
    fn review(
        &self,
        reviewer: &Reviewer,
        paths: &Paths,
        is_named: bool,
    ) -> anyhow::Result<Vec<FileReview>> {
        let [old, new] =
            paths.each_ref().map(|path| path.as_deref().map_or(Ok(Vec::new()), input::read));
        let bytes = [old?, new?];
        let loaded = self.jobs.map([0, 1], |side| match &paths[side] {
            Some(path) if is_named => self.includes.load_all(&bytes[side], path, &self.kernels),
            Some(path) => self.load_found(&bytes[side], path),
            None => Ok(Vec::new()),
        });
        let codes = loaded.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
        let count = codes[0].len().max(codes[1].len());
        Ok(self.jobs.map(0..count, |part| {
            let versions = [0, 1].map(|side| codes[side].get(part));
            let mut names = names(paths);
            for (name, version) in names.iter_mut().zip(versions) {
                *name = name.take().filter(|_| version.is_some());
                name.iter_mut()
                    .filter(|_| count > 1)
                    .for_each(|name| *name += &format!("({})", part + 1));
            }
            reviewer.review(names, versions, bytes.each_ref().map(Vec::as_slice))
        }))
    }

    /// The code in a file that a walk found, which need not hold any.
    fn load_found<'a>(&self, bytes: &'a [u8], path: &Path) -> anyhow::Result<Vec<Code<'a>>> {
        let name = path.to_string_lossy();
        let parts = match waveproof_ir::parts(bytes, &name) {
            Ok(parts) => parts.into_iter().map(|part| self.includes.load_part(part)).collect(),
            Err(error) => vec![Err(error)],
        };
        let mut codes = Vec::new();
        for part in parts {
            match part {
                Ok(mut code) => {
                    self.kernels.select(&mut code.program.functions);
                    codes.extend((!code.program.functions.is_empty()).then_some(code));
                }
                Err(ReadError::OtherTarget(_) | ReadError::NotGpuCode) => {}
                Err(error) => return Err(anyhow!(input::describe(&error, &name))),
            }
        }
        Ok(codes)
    }
}

fn names(paths: &Paths) -> [Option<String>; 2] {
    paths.each_ref().map(|path| Some(path.as_ref()?.to_string_lossy().into_owned()))
}
