//! Reads `stinkytofu-opt`'s command line, in which any `--Name` may be a pass.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use waveproof_passes::stinkytofu::{MsbMode, Pass, Settings};

/// Flags that ask for what is always done, or for diagnostics that there are none of.
const IDLE_FLAGS: [&str; 8] = [
    "-O0",
    "--whole-function",
    "--preserve-symbolic-regs",
    "--preserve-comments",
    "--remarks",
    "--verify-each",
    "--time-passes",
    "--dump-passes",
];
/// The starts of flags that take a value, and matter only to passes that are not here.
const IDLE_SETTINGS: [&str; 3] = ["--Tile", "--NumGR", "--debug-pass"];

/// What the command line asks for.
pub enum Request {
    Help,
    Version,
    ListPasses,
    Run(Job),
}

#[derive(Default)]
pub struct Job {
    pub file: PathBuf,
    pub output: Option<PathBuf>,
    /// Each with its options.
    pub passes: Vec<(Pass, Vec<String>)>,
    pub settings: Settings,
    pub names_target: bool,
    pub prints_ir: bool,
    pub emits_assembly: bool,
    pub allows_opaque_text: bool,
}

pub fn parse(words: Vec<OsString>) -> anyhow::Result<Request> {
    let (mut job, mut file) = (Job::default(), None);
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        if !text.starts_with('-') || text == "-" {
            ensure!(file.is_none(), "`opt` takes one file, and `{text}` would be a second");
            file = Some(PathBuf::from(&word));
            continue;
        }
        let (flag, attached) =
            text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            let value = attached.map(OsString::from).or_else(|| words.next());
            value.with_context(|| format!("{flag} needs a value"))
        };
        let mut text = || value().map(|value| value.to_string_lossy().into_owned());
        match flag {
            "--help" | "-h" => return Ok(Request::Help),
            "--version" => return Ok(Request::Version),
            "--list-passes" => return Ok(Request::ListPasses),
            "--arch" => {
                let target = text()?;
                ensure!(target == "gfx1250", "only gfx1250 is supported, not {target}");
                job.names_target = true;
            }
            "-o" => job.output = Some(value()?.into()),
            "--print-output" => job.prints_ir = true,
            "--emit-asm" => job.emits_assembly = true,
            "--allow-opaque-text" => job.allows_opaque_text = true,
            "--from-label" => job.settings.from_label = Some(text()?),
            "--to-label" => job.settings.to_label = Some(text()?),
            "--assume" => job.settings.assumptions = text()?.parse()?,
            "--NumWaves" => {
                job.settings.waves = Some(text()?.parse().context("--NumWaves needs a number")?)
            }
            "--vgpr-msb-mode" => job.settings.msb_mode = msb_mode(&text()?)?,
            "-O1" | "-O2" | "-O3" => bail!(
                "{flag} needs StinkyTofu's scheduler, which waveproof lacks; name the passes instead"
            ),
            _ if IDLE_FLAGS.contains(&flag) => {}
            _ if IDLE_SETTINGS.iter().any(|start| flag.starts_with(start)) => _ = value()?,
            _ => {
                let name = flag.trim_start_matches('-');
                let pass = Pass::by_name(name).with_context(|| {
                    format!("there is no pass or flag `{name}`; `waveproof opt --list-passes` lists the passes")
                })?;
                let options = attached.into_iter().flat_map(|list| list.split(','));
                job.passes.push((
                    pass,
                    options.filter(|one| !one.is_empty()).map(String::from).collect(),
                ));
            }
        }
    }
    job.file = file.context("`opt` needs a file; see `waveproof opt --help`")?;
    Ok(Request::Run(job))
}

fn msb_mode(name: &str) -> anyhow::Result<MsbMode> {
    Ok(match name {
        "none" => MsbMode::None,
        "msb8" => MsbMode::Msb8,
        "msb16" => MsbMode::Msb16,
        _ => bail!("--vgpr-msb-mode is none, msb8 or msb16, not `{name}`"),
    })
}
