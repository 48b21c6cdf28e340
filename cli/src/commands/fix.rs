//! `waveproof fix`.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;
use waveproof_ir::{Change, Edit, InputFormat, Program, RewriteError};
use waveproof_isa::Model;
use waveproof_passes::FixOptions;
use waveproof_passes::optimise::{self, Pass};
use waveproof_sim::{Options, Simulator, Timing};

use super::sim::Simulation;
use crate::input::{self, Code, Includes};
use crate::options::{Assume, Format, Jobs, TimingFile};
use crate::output::{self, GREEN, RED, SCHEMA, counted};
use crate::report::{self, Examination, FileReport};
use crate::status::Status;

/// Insert the missing waits, prove and simulate the result, and write it only if all agree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof fix kernel.s -o fixed.s
  waveproof fix kernel.s --in-place --rebuild --assume llvm")]
pub struct Arguments {
    /// Assembly or .stir; - is standard input
    file: PathBuf,
    /// Where to write the result [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace the file
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// First drop the va_vdst and vm_vsrc waits, and work them out afresh with no slack
    #[arg(long)]
    rebuild: bool,
    /// Switch a normal-mode kernel to expert scheduling mode
    #[arg(long)]
    expert: bool,
    #[arg(long = "pass", value_name = "NAME", value_parser = optimising_pass)]
    #[arg(help = format!("Run an optimising pass first: {}; can be repeated", pass_names()))]
    passes: Vec<Pass>,
    #[command(flatten)]
    assume: Assume,
    /// How many random schedules to simulate [default: 32 to 256, by size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Decides those schedules
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How to print the summary. It goes to standard error, but JSON goes to standard output if the code does not
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    timing: TimingFile,
    #[command(flatten)]
    includes: Includes,
    #[command(flatten)]
    jobs: Jobs,
}

fn optimising_pass(name: &str) -> Result<Pass, String> {
    optimise::by_name(name).ok_or_else(|| format!("the passes are {}", pass_names()))
}

fn pass_names() -> String {
    optimise::PASSES.map(|(name, _)| name).join(", ")
}

#[derive(Serialize)]
struct Summary {
    schema: u32,
    /// Whether the result passed every judge.
    written: bool,
    /// The edits of the optimising passes.
    optimised: usize,
    inserted: usize,
    changed: usize,
    removed: usize,
    /// With every block of every function run once, at nominal latencies.
    cycles_before: u64,
    cycles_after: u64,
    /// The proof of the result.
    check: FileReport,
    /// Only a proved result is simulated.
    sim: Option<Simulation>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { file, includes, .. } = &arguments;
    let standard = Path::new("-");
    ensure!(
        !(arguments.in_place && file == standard),
        "--in-place needs a file, not standard input"
    );
    let destination =
        if arguments.in_place { file } else { arguments.output.as_deref().unwrap_or(standard) };
    let (model, timing) = (arguments.assume.model(), arguments.timing.read()?);

    let original = input::read(file)?;
    let given = includes.load(&original, file)?;
    let is_text = matches!(given.source.format(), InputFormat::Assembly | InputFormat::Stir);
    ensure!(
        is_text,
        "{}: {}; `check` reads it as it is",
        file.display(),
        RewriteError::NeedsAssembly
    );
    let cycles_before = cycles(&model, &given.program, &timing);

    let (optimised_text, optimised) = arguments.optimise(&original)?;
    let start = if optimised == 0 { given } else { includes.load(&optimised_text, file)? };
    let options = FixOptions {
        rebuild: arguments.rebuild,
        expert: arguments.expert,
        ..FixOptions::default()
    };
    let edits = waveproof_passes::fix(&start.program, &model, options).edits;
    let fixed = rewrite(&start, &edits, file)?;

    // The judges see the bytes that will be written, not the passes' idea of them.
    let result = if fixed == *optimised_text {
        start
    } else {
        drop(start);
        includes.load(&fixed, file)?
    };
    let check = arguments.prove(&model, &result, &optimised_text)?;
    let sim = (check.status() == Status::Clean).then(|| {
        let quick = Options::quick(&result.program);
        let runs = arguments.runs.unwrap_or(quick.runs);
        let options = Options {
            runs,
            seed: arguments.seed,
            jobs: arguments.jobs.for_program(&result.program).count(),
            ..quick
        };
        Simulation::of(std::slice::from_ref(&result), &model, &options)
    });
    let status = sim.as_ref().map_or(check.status(), Simulation::status);

    let written = status == Status::Clean;
    if written && !(arguments.in_place && fixed == original) {
        output::write_file(destination, &fixed)?;
    }
    let count = |is: fn(&Change) -> bool| edits.iter().filter(|edit| is(&edit.change)).count();
    let changed = count(|change| matches!(change, Change::Replace(_)));
    let removed = count(|change| matches!(change, Change::Delete));
    let summary = Summary {
        schema: SCHEMA,
        written,
        optimised,
        inserted: edits.len() - changed - removed,
        changed,
        removed,
        cycles_before,
        cycles_after: cycles(&model, &result.program, &timing),
        check,
        sim,
    };
    match arguments.format {
        Format::Text => summary.write(&mut output::stderr(), &arguments)?,
        Format::Json if destination == standard => output::write_json(output::stderr(), &summary)?,
        Format::Json => output::print_json(&summary)?,
    }
    Ok(status)
}

impl Arguments {
    /// The report on `result`. If `input` cannot be cured, it is that one's, whose lines the user has.
    fn prove(&self, model: &Model, result: &Code, input: &[u8]) -> anyhow::Result<FileReport> {
        let (examination, path) = (Examination::new(model, self.jobs), self.file.to_string_lossy());
        let report = examination.report(result, &path);
        if report.status() == Status::Clean {
            return Ok(report);
        }
        let mut incurable = examination.report(&self.includes.load(input, &self.file)?, &path);
        incurable.findings.retain(|finding| finding.wait.is_none());
        Ok(if incurable.status() == Status::Clean { report } else { incurable.concluded() })
    }

    /// The text after the optimising passes, and how many edits they made.
    fn optimise<'a>(&self, original: &'a [u8]) -> anyhow::Result<(Cow<'a, [u8]>, usize)> {
        self.passes.iter().try_fold((Cow::Borrowed(original), 0), |(text, count), pass| {
            let code = self.includes.load(&text, &self.file)?;
            let edits = pass(&code.program);
            Ok((rewrite(&code, &edits, &self.file)?.into(), count + edits.len()))
        })
    }
}

fn rewrite(code: &Code, edits: &[Edit], path: &Path) -> anyhow::Result<Vec<u8>> {
    code.source
        .rewrite(&code.program.listing, edits)
        .with_context(|| format!("cannot rewrite {}", path.display()))
}

fn cycles(model: &Model, program: &Program, timing: &Timing) -> u64 {
    let mut simulator = Simulator::new(model);
    (0..program.functions.len()).map(|function| simulator.cycles(program, function, timing)).sum()
}

impl Summary {
    fn write(&self, out: &mut impl Write, arguments: &Arguments) -> std::io::Result<()> {
        let (name, assumptions) = (&self.check.path, arguments.assume.assumptions);
        let Some(sim) = self.sim.as_ref().filter(|_| self.written) else {
            let reason = match &self.sim {
                Some(sim) => {
                    sim.write_hazards(out, name, |_| None)?;
                    "the simulator found a hazard in a result that was proved, which is a bug in waveproof"
                }
                None => {
                    report::write_problems(out, &self.check, assumptions)?;
                    "the result is not proved"
                }
            };
            writeln!(out, "{RED}error{RED:#}: nothing was written, because {reason}")?;
            return out.flush();
        };
        report::write_warnings(out, &self.check)?;
        if !arguments.passes.is_empty() {
            writeln!(
                out,
                "{name}: the optimising passes made {}",
                counted(self.optimised, "edit")
            )?;
        }
        match (self.inserted, self.changed, self.removed) {
            (0, 0, 0) => writeln!(out, "{name}: no wait is missing")?,
            (inserted, changed, removed) => {
                writeln!(
                    out,
                    "{name}: {} inserted, {changed} changed, {removed} removed",
                    counted(inserted, "instruction")
                )?;
            }
        }
        let size = counted(self.check.instructions, "instruction");
        writeln!(
            out,
            "  {GREEN}proved{GREEN:#}     {size} in {}",
            counted(self.check.functions, "function")
        )?;
        writeln!(out, "  {GREEN}simulated{GREEN:#}  {}", sim.outcome())?;
        let cycles = output::before_and_after(self.cycles_before, self.cycles_after);
        writeln!(out, "  cycles     {cycles}, with every block run once in the timing model")?;
        if !self.check.expert_mode {
            writeln!(
                out,
                "It never enters expert mode, so the hardware guards va_vdst and vm_vsrc; --expert switches it."
            )?;
        }
        writeln!(out, "{}", report::proof_covers(&assumptions.to_string()))?;
        out.flush()
    }
}
