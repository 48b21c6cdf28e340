//! Many random runs, spread over threads.

use std::ops::Range;

use rustc_hash::FxHashMap;
use waveproof_ir::{Function, InstId, Program};
use waveproof_isa::{Counter, Model};

use crate::engine::LANES;
use crate::lower::{Purpose, is_real};
use crate::schedule::{Schedules, mix};
use crate::token::{Contents, Run, assumptions_fingerprint, code_fingerprint};
use crate::walk::{Path, Walker, runs_of};
use crate::{Clash, Hazard, Options, Report, Simulator, Token};

/// The instructions, over all runs, that make one more thread worth starting.
const WORK_FOR_A_THREAD: u64 = 2_000_000;

/// Each thread has a tape of its own. Together they cover at most this many instructions.
const TAPE_ALLOWANCE: u64 = 4_000_000;

/// The runs that follow one path.
struct Job {
    function: usize,
    number: u64,
    path: Path,
    runs: Range<u64>,
}

/// What the runs of one thread found. Tallies join to the same result in any order.
#[derive(Default)]
struct Tally {
    instructions: u64,
    sightings: FxHashMap<(usize, InstId, InstId, Counter), Sighting>,
}

struct Sighting {
    hits: u64,
    /// The cycle, path and run in which it happened soonest, and how.
    soonest: (u64, u64, u16, Clash),
    /// The first run of the batch that saw it last, and the lanes already counted there.
    counted: (u64, u32),
}

/// One thread's share of the work.
struct Worker<'a, 'm> {
    simulator: &'a mut Simulator<'m>,
    program: &'a Program,
    options: &'a Options,
    /// The job whose tape the simulator has.
    last: Option<Job>,
    tally: Tally,
}

/// Runs each function of `program` under `options.runs` hostile schedules.
pub fn simulate(program: &Program, model: &Model, options: &Options) -> Report {
    let size: u64 = program.functions.iter().map(|function| function.insts.len() as u64).sum();
    let threads = (size.saturating_mul(options.runs) / WORK_FOR_A_THREAD).min(options.jobs as u64);
    let largest = program.functions.iter().map(|function| function.insts.len() as u64).max();
    let threads = threads.min(TAPE_ALLOWANCE / largest.unwrap_or(1));
    if threads < 2 {
        return Simulator::new(model).run(program, options);
    }
    let (sender, receiver) = crossbeam_channel::bounded(4 * threads as usize);
    let work = |receiver: crossbeam_channel::Receiver<Job>| {
        let mut simulator = Simulator::new(model);
        let mut worker = Worker::new(&mut simulator, program, options);
        receiver.iter().for_each(|job| worker.run(job));
        worker.tally
    };
    let (tally, reached) = std::thread::scope(|scope| {
        let receivers = std::iter::repeat_n(receiver, threads as usize);
        let workers: Vec<_> =
            receivers.map(|receiver| scope.spawn(move || work(receiver))).collect();
        // Sending fails only once every worker has panicked, which joining passes on.
        let reached = hand_out(program, options, |job| _ = sender.send(job));
        drop(sender);
        let tallies = workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        (tallies.fold(Tally::default(), Tally::join), reached)
    });
    tally.report(program, model, options, reached)
}

impl Simulator<'_> {
    /// The same as [`simulate`], on this thread whatever `options.jobs` is.
    pub fn run(&mut self, program: &Program, options: &Options) -> Report {
        let model = self.model;
        let mut worker = Worker::new(self, program, options);
        let reached = hand_out(program, options, |job| worker.run(job));
        worker.tally.report(program, model, options, reached)
    }
}

/// The seed of one function's paths and schedules.
pub fn function_seed(seed: u64, function: usize) -> u64 {
    mix(mix(0, seed), function as u64)
}

/// Gives `take` every job, and counts the instructions that their paths reach.
fn hand_out(program: &Program, options: &Options, mut take: impl FnMut(Job)) -> u64 {
    let mut reached = 0;
    for (index, function) in program.functions.iter().enumerate() {
        let seed = function_seed(options.seed, index);
        let mut walker = Walker::new(&program.listing, function, seed, options.ignore_values);
        let mut is_reached = vec![false; function.cfg.node_count()];
        let paths = (0..).map(|number| (number, runs_of(function, number)));
        for (number, runs) in paths.take_while(|(_, runs)| runs.start < options.runs) {
            let path = walker.next_path();
            for &block in &path.blocks {
                if !std::mem::replace(&mut is_reached[block.index()], true) {
                    reached += count_real(function, function.cfg[block].range());
                }
            }
            take(Job {
                function: index,
                number,
                path,
                runs: runs.start..runs.end.min(options.runs),
            });
        }
    }
    reached
}

fn count_real(function: &Function, insts: Range<usize>) -> u64 {
    function.insts[insts].iter().filter(|inst| is_real(inst)).count() as u64
}

impl<'a, 'm> Worker<'a, 'm> {
    fn new(simulator: &'a mut Simulator<'m>, program: &'a Program, options: &'a Options) -> Self {
        Worker { simulator, program, options, last: None, tally: Tally::default() }
    }

    fn run(&mut self, job: Job) {
        let Simulator { lowering, wide: engine, .. } = &mut *self.simulator;
        if !self
            .last
            .as_ref()
            .is_some_and(|last| last.function == job.function && last.path == job.path)
        {
            lowering.lower(&self.program.functions[job.function], &job.path, Purpose::Hunt);
            lowering.tape.seal(&[]);
        }
        let (tape, seed) = (&lowering.tape, function_seed(self.options.seed, job.function));
        self.tally.instructions += tape.instructions * (job.runs.end - job.runs.start);
        for first_run in job.runs.clone().step_by(LANES) {
            // Lanes past the last run repeat the first, so that they find nothing of their own.
            let lanes = (job.runs.end - first_run).min(LANES as u64) as usize;
            engine.play_with(
                self.options.vectors,
                tape,
                &Schedules::hostile(tape, seed, first_run, lanes),
            );
            if self.tally.sightings.is_empty() {
                self.tally.sightings.reserve(engine.hits.len());
            }
            for hit in &engine.hits {
                let (clash, (cycle, lane)) =
                    (tape.meetings[hit.meeting as usize].clash, hit.soonest);
                let soonest =
                    (cycle, job.number, (first_run - job.runs.start) as u16 + lane as u16, clash);
                let key = (job.function, clash.victim, clash.producer, clash.counter);
                let first = Sighting { hits: 0, soonest, counted: (first_run, 0) };
                let sighting = self.tally.sightings.entry(key).or_insert(first);
                let counted = if sighting.counted.0 == first_run { sighting.counted.1 } else { 0 };
                sighting.hits +=
                    u64::from((hit.lanes & !counted & ((1 << lanes) - 1)).count_ones());
                sighting.counted = (first_run, counted | hit.lanes);
                sighting.soonest = sighting.soonest.min(soonest);
            }
        }
        self.last = Some(job);
    }
}

impl Tally {
    fn join(mut self, other: Tally) -> Tally {
        self.instructions += other.instructions;
        for (key, theirs) in other.sightings {
            let ours = self.sightings.entry(key).or_insert(Sighting { hits: 0, ..theirs });
            ours.hits += theirs.hits;
            ours.soonest = ours.soonest.min(theirs.soonest);
        }
        self
    }

    fn report(self, program: &Program, model: &Model, options: &Options, reached: u64) -> Report {
        let mut sightings: Vec<_> =
            self.sightings.iter().map(|(&key, sighting)| (key, sighting)).collect();
        sightings.sort_unstable_by_key(|&(key, _)| key);
        let mut hazards = Vec::with_capacity(sightings.len());
        for of_function in sightings.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let function = of_function[0].0.0;
            let code = code_fingerprint(&program.listing, &program.functions[function]);
            let assumptions = assumptions_fingerprint(model.assumptions());
            for (_, Sighting { hits, soonest: (_, path, run, clash), .. }) in of_function {
                let Options { seed, ignore_values, .. } = *options;
                let replay = Token(Contents {
                    code,
                    assumptions,
                    function: function as u32,
                    producer: clash.producer,
                    victim: clash.victim,
                    counter: clash.counter as u8,
                    run: Run::Random { seed, ignore_values, path: *path, run: *run },
                });
                hazards.push(Hazard { function, clash: *clash, hits: *hits, replay });
            }
        }
        let functions = program.functions.iter();
        let reachable =
            functions.map(|function| count_real(function, 0..function.insts.len())).sum();
        Report { runs: options.runs, instructions: self.instructions, reached, reachable, hazards }
    }
}
