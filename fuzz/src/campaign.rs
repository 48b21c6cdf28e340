//! Spreads programs over threads, and gathers what they show in the order of the programs.
//!
//! Programs come in numbered chunks. A chunk's results depend only on its number and the settings,
//! and chunks are tallied in order, so a report does not depend on the number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use strum::VariantArray;
use waveproof_ir::{Listing, text};
use waveproof_isa::{Assumption, Assumptions, Counter, Model};

use crate::bench::{Bench, Depth, Trial};
use crate::cause::Cause;
use crate::exhaustive::Exhaustive;
use crate::generate::{FUNCTION, Generator, Random};
use crate::pass::Pass;
use crate::report::{Bound, Report};
use crate::tally::Tally;

/// The random programs in a chunk, which is also the most that a tool gets in one file.
pub(crate) const CHUNK: usize = 256;
/// The first programs, so that even a short campaign can say which rules it exercised.
const ALWAYS_CROSS_CHECKED: u64 = 32;
/// A thread then starts afresh, since the judges' caches and spare vectors only grow.
const CHUNKS_ON_A_BENCH: u64 = 256;
/// How many sets of assumptions a campaign that varies them draws.
const VARIED_MODELS: u64 = 256;

/// The programs of a campaign.
#[derive(Debug)]
pub enum Programs {
    /// So many random ones.
    Random(Generator, u64),
    /// All up to a length.
    Exhaustive(Exhaustive),
    /// This one, which is tried under the campaign's own seed.
    Given(Listing),
}

/// A pass, and the programs on which to try it.
pub struct Campaign<'a> {
    /// The pass.
    pub pass: &'a dyn Pass,
    /// An older version to compare it with.
    pub baseline: Option<&'a dyn Pass>,
    /// The programs.
    pub programs: Programs,
    /// The counters that the pass is responsible for, if not all. The other waits are supplied.
    pub counters: Option<&'a [Counter]>,
    /// The assumptions credited. With `None`, they vary from chunk to chunk.
    pub assumptions: Option<Assumptions>,
    /// Decides the programs, schedules and mutations.
    pub seed: u64,
    /// The judges are set against each other on one program in this many.
    pub cross_check_every: u64,
    /// Whether to stop after the first chunk of programs with a failure.
    pub fail_fast: bool,
    /// Which part of the programs to try, counting from 0, and how many parts there are.
    pub shard: (u64, u64),
    /// The number of threads.
    pub jobs: usize,
}

/// How far a campaign has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The programs tried.
    pub programs: u64,
    /// The causes of failure seen.
    pub causes: usize,
}

/// The models of a campaign, built as they are needed.
pub(crate) struct Models(Vec<OnceLock<Model>>);

impl<'a> Campaign<'a> {
    /// The usual [`Campaign::cross_check_every`]. A cross-check takes as long as several programs.
    pub const CROSS_CHECK_EVERY: u64 = 256;

    /// `programs` random programs for a pass that is responsible for all counters, on one thread.
    pub fn new(pass: &'a dyn Pass, programs: u64) -> Campaign<'a> {
        Campaign::over(pass, Programs::Random(Generator::new(&[]), programs))
    }

    /// The same, on other programs.
    pub fn over(pass: &'a dyn Pass, programs: Programs) -> Campaign<'a> {
        Campaign {
            pass,
            baseline: None,
            programs,
            counters: None,
            assumptions: Some(Assumptions::DEFAULT),
            seed: 0,
            cross_check_every: Campaign::CROSS_CHECK_EVERY,
            fail_fast: false,
            shard: (0, 1),
            jobs: 1,
        }
    }

    /// Tries every program, and shrinks one failure for each cause.
    pub fn run(&self) -> Report {
        self.run_watched(|_| ControlFlow::Continue(()))
    }

    /// As [`Campaign::run`], but `watch` hears of each chunk of programs and may end the search.
    pub fn run_watched(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Report {
        let count = if self.assumptions.is_some() { 1 } else { VARIED_MODELS };
        let models = Models((0..count).map(|_| OnceLock::new()).collect());
        let mut tally = self.probe(&models);
        let mut chunks_done = 0;
        if !tally.has_failures() {
            tally = Tally::default();
            self.search(&models, |chunk| {
                tally.add(chunk);
                chunks_done += 1;
                // Each further time-out would cost as long again.
                if (self.fail_fast && tally.has_failures()) || tally.has(Cause::Timeout) {
                    return ControlFlow::Break(());
                }
                watch(tally.progress())
            });
        }
        let bound = match &self.programs {
            Programs::Exhaustive(search) => Some(Bound {
                length: search.bound(),
                searched_to: (search.locate(self.chunk_number(chunks_done)))
                    .map_or(search.bound(), |(unfinished, _)| unfinished - 1),
                alphabet: search.letters(),
            }),
            _ => None,
        };
        Report { exhaustive: bound, ..tally.report(self, &models) }
    }

    /// Tries a tool on a kernel that does nothing. One that fails there would fail on all.
    fn probe(&self, models: &Models) -> Tally {
        let mut tally = Tally::default();
        if self.pass.language().is_some() && !matches!(self.programs, Programs::Given(_)) {
            let empty = format!(".type {FUNCTION},@function\n{FUNCTION}:\ns_endpgm");
            let listing = text::listing(&empty).expect("the empty kernel can be read");
            let trial = Trial { listing, seed: 0, depth: Depth::Output };
            tally.try_out(&mut Bench::new(self, self.model(models, 0)), 0, vec![trial]);
        }
        tally
    }

    /// Hands `gather` the tally of each chunk of this shard, in order, until it has had enough.
    fn search(&self, models: &Models, mut gather: impl FnMut(Tally) -> ControlFlow<()>) {
        let (next, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.jobs.max(1)) {
                let (next, is_over) = (&next, &is_over);
                scope.spawn(move || {
                    let mut bench = None;
                    for round in (1u64..).take_while(|_| !is_over.load(Relaxed)) {
                        bench.take_if(|_| round.is_multiple_of(CHUNKS_ON_A_BENCH));
                        let position = next.fetch_add(1, Relaxed);
                        let chunk = self.chunk_number(position);
                        let Some(tally) = self.try_chunk(chunk, models, &mut bench) else { break };
                        is_over.fetch_or(tally.has(Cause::Timeout), Relaxed);
                        let _ = sender.send((position, tally));
                    }
                });
            }
            let (mut early, mut expected) = (BTreeMap::new(), 0);
            'gathering: for (position, tally) in receiver {
                early.insert(position, tally);
                while let Some(tally) = early.remove(&expected) {
                    expected += 1;
                    if gather(tally).is_break() {
                        break 'gathering;
                    }
                }
            }
            is_over.store(true, Relaxed);
        });
    }

    fn chunk_number(&self, position: u64) -> u64 {
        position * self.shard.1 + self.shard.0
    }

    /// `None` past the last chunk.
    fn try_chunk<'b>(
        &'b self,
        chunk: u64,
        models: &'b Models,
        bench: &mut Option<Bench<'b>>,
    ) -> Option<Tally> {
        let model = self.model(models, chunk);
        bench.take_if(|bench| !std::ptr::eq(bench.model, model));
        let bench = bench.get_or_insert_with(|| Bench::new(self, model));
        let mut trials = self.trials(chunk)?.peekable();
        let mut tally = Tally::default();
        while trials.peek().is_some() && !tally.has(Cause::Timeout) {
            tally.try_out(bench, chunk, trials.by_ref().take(self.batch_size()).collect());
        }
        Some(tally)
    }

    /// Whether the pass or its baseline takes text.
    pub(crate) fn runs_a_tool(&self) -> bool {
        self.baseline.into_iter().chain([self.pass]).any(|pass| pass.language().is_some())
    }

    /// How many programs the pass gets at once.
    pub(crate) fn batch_size(&self) -> usize {
        if self.runs_a_tool() { CHUNK } else { 1 }
    }

    fn trials(&self, chunk: u64) -> Option<Box<dyn Iterator<Item = Trial> + '_>> {
        let mut seeds = Random::seed_from_u64(Random::seed_from_u64(self.seed).next_u64() ^ chunk);
        let mut next = move |position: u64| {
            // Readers of JSON round numbers of more than 53 bits.
            let seed = seeds.next_u64() >> 11;
            let is_deep = (chunk == 0 && position < ALWAYS_CROSS_CHECKED)
                || seed.is_multiple_of(self.cross_check_every);
            (seed, if is_deep { Depth::CrossCheck } else { Depth::Output })
        };
        match &self.programs {
            Programs::Random(generator, count) => {
                let left =
                    count.checked_sub(chunk.checked_mul(CHUNK as u64)?).filter(|&left| left > 0)?;
                Some(Box::new((0..left.min(CHUNK as u64)).map(move |position| {
                    let (seed, depth) = next(position);
                    Trial { listing: generator.program(seed), seed, depth }
                })))
            }
            Programs::Exhaustive(search) => {
                Some(Box::new((0..).zip(search.chunk(chunk)?).map(move |(position, listing)| {
                    let (seed, depth) = next(position);
                    Trial { listing, seed, depth }
                })))
            }
            Programs::Given(listing) => {
                let trial =
                    Trial { listing: listing.clone(), seed: self.seed, depth: Depth::CrossCheck };
                (chunk == 0).then(|| Box::new(std::iter::once(trial)) as _)
            }
        }
    }

    /// The model under which `chunk` is tried.
    pub(crate) fn model<'m>(&self, models: &'m Models, chunk: u64) -> &'m Model {
        let number = chunk % models.0.len() as u64;
        models.0[number as usize].get_or_init(|| {
            Model::new(self.assumptions.unwrap_or_else(|| varied(self.seed, number)))
        })
    }
}

/// A preset as it is, with one assumption switched, or with several.
fn varied(seed: u64, number: u64) -> Assumptions {
    let mut random = Random::seed_from_u64(seed ^ number.rotate_right(16));
    let (_, preset) = Assumptions::PRESETS[number as usize % Assumptions::PRESETS.len()];
    let switched = match number {
        0..4 => 0,
        _ if random.random() => 1,
        _ => random.random_range(2..20),
    };
    (0..switched).filter_map(|_| Assumption::VARIANTS.choose(&mut random)).fold(
        preset,
        |set, &one| {
            if set.has(one) { set.without(one) } else { set.and(&[one]) }
        },
    )
}
