//! `waveproof time`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use annotate_snippets::normalize_untrusted_str as printable;
use serde::Serialize;
use waveproof_isa::Counter;
use waveproof_sim::{Cause, Figures, Simulator, WaitCost};

use crate::input::{self, Code, Includes};
use crate::options::{Assume, Format, Jobs, Kernels, TimingFile};
use crate::output::{self, BOLD, SCHEMA, counted};
use crate::pictures::{Picture, Pictures};
use crate::report::{self, Remark, Site, Word, rounded, word};
use crate::status::Status;

/// Estimate cycles at nominal latencies, and what each wait costs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  waveproof time kernel.s
  waveproof time kernel.hsaco --html timeline.html --trace timeline.json")]
pub struct Arguments {
    /// Assembly, .stir, a code object, or a file that holds some; - is standard input
    file: PathBuf,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    timing: TimingFile,
    #[command(flatten)]
    assume: Assume,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    kernels: Kernels,
    #[command(flatten)]
    includes: Includes,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Serialize)]
struct Report {
    schema: u32,
    functions: Vec<Function>,
    not_understood: Vec<Remark>,
}

#[derive(Serialize)]
struct Function {
    name: String,
    once_through_cycles: u64,
    #[serde(flatten)]
    breakdown: Breakdown,
    loops: Vec<Loop>,
    /// How many loops are left out, because those inside them are nested too deeply.
    untimed_loops: usize,
}

#[derive(Serialize)]
struct Loop {
    /// Its label, or else its line or address.
    header: String,
    site: Site,
    cycles_per_iteration: u64,
    #[serde(flatten)]
    breakdown: Breakdown,
}

/// Where the cycles of a function or an iteration go.
#[derive(Serialize)]
struct Breakdown {
    /// Every counter, and each other cause that lost any cycles.
    stalls: BTreeMap<String, u64>,
    matrix_utilisation: f64,
    /// Costliest first.
    waits: Vec<Wait>,
}

#[derive(Serialize)]
struct Wait {
    counter: Word,
    cycles: u64,
    site: Site,
    producer: Option<Site>,
}

/// How many waits of a function, and how many loops, a text report shows.
const MOST_WAITS: usize = 8;
const MOST_LOOP_WAITS: usize = 3;
const MOST_LOOPS: usize = 20;

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let (model, timing) = (arguments.assume.model(), arguments.timing.read()?);
    let bytes = input::read(&arguments.file)?;
    let pieces = arguments.includes.load_all(&bytes, &arguments.file, &arguments.kernels)?;
    let functions: Vec<(&Code, usize)> = pieces
        .iter()
        .flat_map(|code| (0..code.program.functions.len()).map(move |index| (code, index)))
        .collect();
    arguments.pictures.write(&arguments.file, || {
        arguments.jobs.map(&functions, |&(code, index)| {
            let timeline = Simulator::new(&model).timeline(&code.program, index, &timing);
            Picture::new(code, &timeline, "every block once, at nominal latencies")
        })
    })?;
    let functions = arguments.jobs.map(functions, |(code, index)| {
        Function::new(code, index, Simulator::new(&model).time(&code.program, index, &timing))
    });
    let not_understood = pieces.iter().flat_map(report::not_understood).collect();
    let report = Report { schema: SCHEMA, functions, not_understood };
    match arguments.format {
        Format::Json => output::print_json(&report)?,
        Format::Text => report.write(&mut output::stdout(), &arguments.file.to_string_lossy())?,
    }
    Ok(if report.not_understood.is_empty() { Status::Clean } else { Status::Unproved })
}

impl Function {
    fn new(code: &Code, index: usize, figures: Figures) -> Function {
        let site = |inst| Site::of(code, index, inst);
        let wait = |cost: &WaitCost| Wait {
            counter: word(cost.counter),
            cycles: cost.cycles,
            site: site(cost.wait),
            producer: cost.producer.map(site),
        };
        let breakdown = |stalls: &[(Cause, u64)], utilisation, waits: &[WaitCost]| {
            let none = Counter::WAITABLE.map(|counter| (Cause::Counter(counter), 0));
            Breakdown {
                stalls: none
                    .iter()
                    .chain(stalls)
                    .map(|(cause, cycles)| (cause.to_string(), *cycles))
                    .collect(),
                matrix_utilisation: rounded(utilisation),
                waits: waits.iter().map(wait).collect(),
            }
        };
        let loops = figures.loops.into_iter().map(|found| {
            let site = site(found.header);
            Loop {
                header: found.label.unwrap_or_else(|| site.to_string()),
                site,
                cycles_per_iteration: found.cycles_per_iteration,
                breakdown: breakdown(&found.stalls, found.matrix_utilisation, &found.waits),
            }
        });
        Function {
            name: code.program.functions[index].name.clone(),
            once_through_cycles: figures.once_through_cycles,
            breakdown: breakdown(&figures.stalls, figures.matrix_utilisation, &figures.waits),
            loops: loops.collect(),
            untimed_loops: figures.untimed_loops,
        }
    }
}

impl Report {
    fn write(&self, out: &mut impl Write, path: &str) -> io::Result<()> {
        report::write_not_understood(out, path, &self.not_understood)?;
        for function in &self.functions {
            let name = printable(if function.name.is_empty() { path } else { &function.name });
            writeln!(
                out,
                "{BOLD}{name}: {}{BOLD:#} with every block run once",
                counted(function.once_through_cycles, "cycle")
            )?;
            function.breakdown.write(out, "  ", MOST_WAITS)?;
            for Loop { header, site, cycles_per_iteration, breakdown } in
                function.loops.iter().take(MOST_LOOPS)
            {
                let cycles = counted(*cycles_per_iteration, "cycle");
                let place =
                    if *header == site.to_string() { String::new() } else { format!(" ({site})") };
                writeln!(
                    out,
                    "  {BOLD}loop at {}{place}: {cycles}{BOLD:#} a warm iteration",
                    printable(header)
                )?;
                breakdown.write(out, "    ", MOST_LOOP_WAITS)?;
            }
            if function.loops.len() > MOST_LOOPS {
                writeln!(
                    out,
                    "  {}; --format json lists them all",
                    counted(function.loops.len() - MOST_LOOPS, "more loop")
                )?;
            }
            if function.untimed_loops > 0 {
                writeln!(
                    out,
                    "  not timed: {} around very deep nests",
                    counted(function.untimed_loops, "loop")
                )?;
            }
            writeln!(out)?;
        }
        writeln!(out, "These are a model's estimates for one wave, not measurements.")?;
        out.flush()
    }
}

impl Breakdown {
    fn write(&self, out: &mut impl Write, indent: &str, most_waits: usize) -> io::Result<()> {
        let mut stalls: Vec<_> = self.stalls.iter().filter(|&(_, &cycles)| cycles > 0).collect();
        stalls.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        let causes: Vec<_> =
            stalls.iter().map(|(cause, cycles)| format!("{cause} {cycles}")).collect();
        writeln!(
            out,
            "{indent}stalls: {}",
            if causes.is_empty() { "none".into() } else { causes.join(", ") }
        )?;
        if self.matrix_utilisation > 0.0 {
            writeln!(out, "{indent}matrix pipe: {:.1}% busy", self.matrix_utilisation * 100.0)?;
        }
        if !self.waits.is_empty() {
            writeln!(out, "{indent}costliest waits, of {} that stall:", self.waits.len())?;
        }
        for Wait { cycles, site, producer, .. } in self.waits.iter().take(most_waits) {
            let awaited = producer.as_ref().map_or(String::new(), |producer| {
                format!("  for {producer}: {}", producer.mnemonic)
            });
            writeln!(
                out,
                "{indent}{cycles:7}  {}",
                printable(&format!("{site}: {:32}{awaited}", site.text))
            )?;
        }
        Ok(())
    }
}
