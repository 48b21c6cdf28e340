//! A campaign's report as users keep it: the JSON, and the reproducers that it names.

use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use waveproof_fuzz::{Failure, Report};

use super::arguments::quoted;
use super::{Arguments, text};
use crate::options::{Format, Shard};
use crate::output::{SCHEMA, print_json, write_file};
use crate::status::Status;

#[derive(Serialize, Deserialize)]
pub struct Stored {
    schema: u32,
    /// The command that runs the whole campaign.
    campaign: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(flatten)]
    report: Report,
}

impl Stored {
    /// Writes the reproducers of `report`, and enters their paths and replay commands in it.
    pub fn new(mut report: Report, arguments: &Arguments) -> anyhow::Result<Stored> {
        for failure in report.failures.iter_mut().chain(&mut report.differences) {
            store(failure, arguments)?;
        }
        let (campaign, shard) = (arguments.campaign(), arguments.shard);
        Ok(Stored { schema: SCHEMA, campaign, shard, report })
    }

    pub fn print(&self, format: Format) -> anyhow::Result<Status> {
        match format {
            Format::Text => text::print(&self.report, self.shard)?,
            Format::Json => print_json(self)?,
        }
        let bound = self.report.exhaustive.as_ref();
        Ok(if !self.report.failures.is_empty() {
            Status::Hazard
        } else if bound.is_some_and(|bound| bound.searched_to < bound.length) {
            Status::Unproved
        } else {
            Status::Clean
        })
    }
}

fn store(failure: &mut Failure, arguments: &Arguments) -> anyhow::Result<()> {
    // With the program's position in the name, shards can share a folder.
    let name = format!("{}-{}-{}.s", failure.name, failure.first.0, failure.first.1);
    let path = arguments.replay.clone().unwrap_or_else(|| arguments.out.join(name));
    let reproducer = path.display().to_string();
    let replay = format!(
        "waveproof fuzz{} --assume {} --seed {} --replay {}",
        arguments.pass_flags(),
        quoted(&failure.assume),
        failure.seed,
        quoted(&reproducer)
    );
    if arguments.replay.is_none() {
        let folder = &arguments.out;
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let notes = [&failure.cause, &failure.detail, &replay];
        let header: String =
            notes.iter().flat_map(|note| note.lines()).map(|line| format!("; {line}\n")).collect();
        write_file(&path, (header + &failure.program).as_bytes())?;
        write_beside(&path, &arguments.language().to_string(), failure.input.as_deref())?;
        write_beside(
            &path,
            if arguments.stir { "out.stir" } else { "out.s" },
            failure.output.as_deref(),
        )?;
    }
    (failure.reproducer, failure.replay) = (Some(reproducer), Some(replay));
    Ok(())
}

fn write_beside(path: &Path, extension: &str, text: Option<&str>) -> anyhow::Result<()> {
    text.map_or(Ok(()), |text| write_file(&path.with_extension(extension), text.as_bytes()))
}

/// Prints what one process would have, from the named JSON reports of all of a campaign's shards.
pub fn merge(reports: Vec<(String, serde_json::Value)>, format: Format) -> anyhow::Result<Status> {
    let mut shards = reports.into_iter().map(|(path, json)| {
        let stored = serde_json::from_value::<Stored>(json);
        stored
            .with_context(|| format!("{path} is not a report of `fuzz`"))
            .map(|stored| (path, stored))
    });
    let (first_path, mut whole) = shards.next().context("there is no report to merge")??;
    for shard in shards {
        let (path, Stored { campaign, report, .. }) = shard?;
        ensure!(
            campaign == whole.campaign,
            "{first_path} and {path} come from different campaigns:\n  {}\n  {campaign}",
            whole.campaign
        );
        whole.report.merge(report);
    }
    Stored { shard: None, ..whole }.print(format)
}
