//! `waveproof merge`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::input;
use crate::options::{Format, Shard};
use crate::output::SCHEMA;
use crate::report::{Presentation, Report, ReportFormat};
use crate::status::Status;

/// Join the JSON of `check` or `fuzz` shards into the report that one process would have given
#[derive(clap::Args)]
#[command(after_help = "Example:
  waveproof check kernels --shard 1/2 --format json > 1.json
  waveproof check kernels --shard 2/2 --format json > 2.json
  waveproof merge 1.json 2.json")]
pub struct Arguments {
    /// One report for each shard, in any order
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
}

/// What the reports of both commands have in common.
#[derive(Deserialize)]
struct Header {
    schema: u32,
    shard: Option<Shard>,
    /// Only `fuzz` has this.
    programs: Option<IgnoredAny>,
}

struct Piece<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    shard: Shard,
    is_fuzz: bool,
}

/// How many missing shards an error names.
const MOST_NAMED: usize = 20;

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut pieces = arguments
        .reports
        .iter()
        .map(|path| Piece::read(path))
        .collect::<anyhow::Result<Vec<_>>>()?;
    pieces.sort_by_key(|piece| piece.shard.index);
    ensure_complete(&pieces)?;
    if !pieces[0].is_fuzz {
        return arguments.presentation.present(|| join_checks(&pieces));
    }
    ensure!(
        !arguments.presentation.has_baseline(),
        "only the reports of `check` can have a baseline"
    );
    let format = match arguments.presentation.format {
        ReportFormat::Text => Format::Text,
        ReportFormat::Json => Format::Json,
        ReportFormat::Sarif => bail!("only the reports of `check` can be given as SARIF"),
    };
    let reports = pieces
        .iter()
        .map(|piece| Ok((piece.path.display().to_string(), piece.parse::<serde_json::Value>()?)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    super::fuzz::merge(reports, format)
}

impl Piece<'_> {
    fn read(path: &Path) -> anyhow::Result<Piece<'_>> {
        let bytes = input::read(path)?;
        let header: Header = parse(&bytes, path)?;
        let name = path.display();
        ensure!(
            header.schema == SCHEMA,
            "{name} has schema {}, and this waveproof reads {SCHEMA}",
            header.schema
        );
        let shard = header.shard.filter(|shard| (1..=shard.count).contains(&shard.index));
        let shard = shard.with_context(|| format!("{name} was not made with --shard"))?;
        Ok(Piece { path, bytes, shard, is_fuzz: header.programs.is_some() })
    }

    fn parse<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        parse(&self.bytes, self.path)
    }

    fn mismatch(&self, other: &Piece, what: &str) -> String {
        format!(
            "{} and {} are not shards of one run: they differ in {what}",
            self.path.display(),
            other.path.display()
        )
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> anyhow::Result<T> {
    serde_json::from_slice(bytes)
        .with_context(|| format!("{} is not a JSON report of `check` or `fuzz`", path.display()))
}

/// Names every repeated shard and the missing ones. `pieces` is sorted.
fn ensure_complete(pieces: &[Piece]) -> anyhow::Result<()> {
    let count = pieces[0].shard.count;
    for piece in pieces {
        ensure!(piece.is_fuzz == pieces[0].is_fuzz, pieces[0].mismatch(piece, "their command"));
        ensure!(piece.shard.count == count, pieces[0].mismatch(piece, "the number of shards"));
    }
    let repeats = pieces.windows(2).filter(|pair| pair[0].shard == pair[1].shard);
    let mut faults: Vec<String> = repeats
        .map(|pair| {
            format!(
                "shard {} is repeated, in {} and {}",
                pair[0].shard,
                pair[0].path.display(),
                pair[1].path.display()
            )
        })
        .collect();
    let absent = count as usize - (pieces.len() - faults.len());
    let is_missing =
        |index: &u32| pieces.binary_search_by_key(index, |piece| piece.shard.index).is_err();
    faults.extend(
        (1..=count)
            .filter(is_missing)
            .take(MOST_NAMED)
            .map(|index| format!("shard {index}/{count} is missing")),
    );
    if absent > MOST_NAMED {
        faults.push(format!("{} more are missing", absent - MOST_NAMED));
    }
    ensure!(faults.is_empty(), faults.join("; "));
    Ok(())
}

fn join_checks(pieces: &[Piece]) -> anyhow::Result<Report> {
    let mut joined: Report = pieces[0].parse()?;
    for piece in &pieces[1..] {
        let report: Report = piece.parse()?;
        ensure!(report.sweep == joined.sweep, pieces[0].mismatch(piece, "their list of files"));
        ensure!(report.assume == joined.assume, pieces[0].mismatch(piece, "--assume"));
        ensure!(report.kernels == joined.kernels, pieces[0].mismatch(piece, "--kernel"));
        joined.files.extend(report.files);
        for (target, count) in report.skipped {
            *joined.skipped.entry(target).or_default() += count;
        }
    }
    joined.files.sort_by_key(|file| file.position);
    joined.files.iter_mut().for_each(|file| file.position = None);
    Ok(Report { shard: None, sweep: None, ..joined })
}
