//! `waveproof sim`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use serde::Serialize;
use waveproof_isa::Model;
use waveproof_sim::{Clash, Options, Simulator, Token, Vectors};

use crate::input::{self, Code, Includes};
use crate::options::{Assume, Format, Jobs, Kernels};
use crate::output::{self, SCHEMA, counted};
use crate::pictures::{Picture, Pictures};
use crate::report::{self, Diagnostic, Pair, Remark, Site, Word, rounded, word};
use crate::status::Status;

/// Run under random latencies and report what went wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof sim kernel.s --runs 10000
  waveproof sim kernel.s --replay TOKEN --html hazard.html")]
#[command(mut_arg("html", |flag| flag.requires("replay")), mut_arg("trace", |flag| flag.requires("replay")))]
pub struct Arguments {
    /// Assembly, .stir, a code object, or a file that holds some; - is standard input
    file: PathBuf,
    /// How many schedules to run for each function
    #[arg(long, value_name = "N", default_value_t = Options::default().runs, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Decides every path and latency
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Let branches go either way even where their conditions are known, as a proof does
    #[arg(long)]
    any_path: bool,
    /// Repeat the one run that showed a hazard, with a timeline
    #[arg(long, value_name = "TOKEN", conflicts_with_all = ["runs", "seed", "any_path"])]
    replay: Option<Token>,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    assume: Assume,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    kernels: Kernels,
    /// The widest vector instructions to use, if the CPU has them: baseline, avx2 or avx512; the output is the same
    #[arg(long, value_name = "LEVEL", default_value_t = Options::default().vectors)]
    vectors: Vectors,
    #[command(flatten)]
    includes: Includes,
    #[command(flatten)]
    jobs: Jobs,
}

/// The report of `sim`.
#[derive(Serialize)]
pub struct Simulation {
    schema: u32,
    runs: u64,
    instructions: u64,
    /// The share of instructions that some run reached. A replay has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<f64>,
    hazards: Vec<Hazard>,
    not_understood: Vec<Remark>,
}

#[derive(Serialize)]
struct Hazard {
    counter: Word,
    rule: Word,
    function: String,
    #[serde(flatten)]
    pair: Pair,
    hits: u64,
    replay: String,
}

/// How many hazards a text report shows.
const MOST_SHOWN: usize = 12;

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { file, assume, kernels, runs, seed, vectors, .. } = &arguments;
    let bytes = input::read(file)?;
    let pieces = arguments.includes.load_all(&bytes, file, kernels)?;
    let (model, path) = (assume.model(), file.to_string_lossy());
    let (simulation, picture) = match &arguments.replay {
        Some(token) => {
            let (simulation, picture) = replay(&pieces, &model, token)?;
            arguments.pictures.write(&arguments.file, || vec![picture.clone()])?;
            (simulation, Some(picture))
        }
        None => {
            let (ignore_values, jobs) = (arguments.any_path, arguments.jobs.count());
            let options =
                Options { runs: *runs, seed: *seed, ignore_values, vectors: *vectors, jobs };
            (Simulation::of(&pieces, &model, &options), None)
        }
    };
    if arguments.format == Format::Json {
        output::print_json(&simulation)?;
        return Ok(simulation.status());
    }
    let mut out = output::stdout();
    let command =
        |token: &str| report::replay_command(&path, assume.assumptions, &kernels.names, token);
    simulation.write_hazards(&mut out, &path, |token| picture.is_none().then(|| command(token)))?;
    report::write_not_understood(&mut out, &path, &simulation.not_understood)?;
    if let Some(picture) = &picture {
        picture.write_text(&mut out)?;
    }
    writeln!(out, "{path}: {}", simulation.outcome())?;
    if simulation.status() == Status::Clean {
        writeln!(out, "Random runs prove nothing: `waveproof check` does.")?;
    }
    out.flush()?;
    Ok(simulation.status())
}

/// Runs `token` on the piece of code that it was made for.
fn replay(pieces: &[Code], model: &Model, token: &Token) -> anyhow::Result<(Simulation, Picture)> {
    let mut simulator = Simulator::new(model);
    let attempts = pieces
        .iter()
        .map(|code| simulator.replay(&code.program, token).map(|timeline| (code, timeline)));
    let (code, timeline) =
        attempts.reduce(Result::or).ok_or_else(|| anyhow!("there is nothing to replay"))??;
    let mut seen = rustc_hash::FxHashSet::default();
    let clashes = timeline.crossings.iter().map(|crossing| crossing.clash);
    let distinct =
        clashes.filter(|clash| seen.insert((clash.victim, clash.producer, clash.counter)));
    let simulation = Simulation {
        schema: SCHEMA,
        runs: 1,
        instructions: timeline.issues.len() as u64,
        coverage: None,
        hazards: distinct
            .map(|clash| Hazard::new(code, timeline.function, clash, 1, token))
            .collect(),
        not_understood: report::not_understood(code),
    };
    Ok((simulation, Picture::new(code, &timeline, "one run at hostile latencies")))
}

impl Hazard {
    fn new(code: &Code, function: usize, clash: Clash, hits: u64, token: &Token) -> Hazard {
        let site = |inst| Site::of(code, function, inst);
        Hazard {
            counter: word(clash.counter),
            rule: word(clash.rule),
            function: code.program.functions[function].name.clone(),
            pair: Pair::new(clash.kind, clash.register, site(clash.producer), site(clash.victim)),
            hits,
            replay: token.to_string(),
        }
    }
}

impl Simulation {
    /// Simulates every function of `pieces`. The most frequent hazards come first.
    pub fn of(pieces: &[Code], model: &Model, options: &Options) -> Simulation {
        let (mut total, mut hazards) = (waveproof_sim::Report::default(), Vec::new());
        for code in pieces {
            let report = waveproof_sim::simulate(&code.program, model, options);
            total.instructions += report.instructions;
            total.reached += report.reached;
            total.reachable += report.reachable;
            let describe = |seen: &waveproof_sim::Hazard| {
                Hazard::new(code, seen.function, seen.clash, seen.hits, &seen.replay)
            };
            hazards.extend(report.hazards.iter().map(describe));
        }
        hazards.sort_by_key(|hazard| std::cmp::Reverse(hazard.hits));
        Simulation {
            schema: SCHEMA,
            runs: options.runs,
            instructions: total.instructions,
            coverage: Some(rounded(total.coverage())),
            hazards,
            not_understood: pieces.iter().flat_map(report::not_understood).collect(),
        }
    }

    pub fn status(&self) -> Status {
        match (self.hazards.len(), self.not_understood.len()) {
            (0, 0) => Status::Clean,
            (0, _) => Status::Unproved,
            _ => Status::Hazard,
        }
    }

    /// Such as "no hazard in 1000 runs, ...".
    pub fn outcome(&self) -> String {
        let found = if self.hazards.is_empty() {
            "no hazard".into()
        } else {
            counted(self.hazards.len(), "hazard")
        };
        let coverage = self.coverage.map_or(String::new(), |share| {
            format!(" and reached {:.1}% of the code", share * 100.0)
        });
        format!(
            "{found} in {}, which issued {}{coverage}",
            counted(self.runs, "run"),
            counted(self.instructions, "instruction")
        )
    }

    /// Writes the first hazards, each with what `help` makes of its token. Of a replay, that is only its own.
    pub fn write_hazards(
        &self,
        out: &mut impl Write,
        path: &str,
        help: impl Fn(&str) -> Option<String>,
    ) -> io::Result<()> {
        let is_replay = self.coverage.is_none();
        let shown = self.hazards.len().min(if is_replay { 1 } else { MOST_SHOWN });
        for Hazard { counter, rule, function, pair, hits, replay } in &self.hazards[..shown] {
            let title = format!("`{}` can {}", pair.victim.mnemonic, report::crossing(pair));
            let (producer, victim) = report::labels(pair);
            let mut diagnostic = Diagnostic::new(true, title, path, &pair.victim);
            diagnostic.id = Some(rule);
            diagnostic.primary.1 = victim;
            diagnostic.context.push((&pair.producer, producer));
            diagnostic.help.extend(help(replay));
            let function =
                if function.is_empty() { String::new() } else { format!(" of `{function}`") };
            diagnostic.notes.push(format!(
                "{counter}; seen in {hits} of {}{function}",
                counted(self.runs, "run")
            ));
            out.write_all(diagnostic.render().as_bytes())?;
        }
        if self.hazards.len() > shown {
            writeln!(
                out,
                "{}; --format json lists them all\n",
                counted(self.hazards.len() - shown, "more hazard")
            )?;
        }
        Ok(())
    }
}
