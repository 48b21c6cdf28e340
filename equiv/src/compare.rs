//! Runs two programs side by side, function by function.

use waveproof_ir::Program;
use waveproof_isa::Traits;

use crate::code::Code;
use crate::effect::{self, Difference, Effect};
use crate::explore::{Coverage, Explorer, Tested};
use crate::machine::{Event, Machine};
use crate::{first_change, pair_functions};

/// How many times more instructions than OLD may run, NEW gets before it is taken to be stuck.
const PATIENCE: u64 = 8;

/// How hard to look for a difference.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many runs of each function must come to an end. More are made while blocks remain
    /// unreached, and fewer if they are very long.
    pub runs: u32,
    /// Picks the starting states.
    pub seed: u64,
    /// Whether to run even functions that are identical apart from waits.
    pub runs_identical: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { runs: 64, seed: 0, runs_identical: false }
    }
}

/// What was found for one function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its index in OLD and in NEW, as [`pair_functions`] gives them.
    pub functions: [Option<usize>; 2],
    /// How the two compare.
    pub verdict: Verdict,
}

/// How two versions of a function compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They are identical apart from waits and padding.
    Identical,
    /// No run told them apart. That says nothing of the blocks that were not reached.
    NoDifference {
        /// The runs that came to an end.
        runs: u32,
        /// What those reached of OLD and of NEW.
        coverage: [Coverage; 2],
    },
    /// They compute different things.
    Differs(Box<Difference>),
    /// Only one of the programs has this function.
    Unpaired,
}

impl Verdict {
    /// Whether the two agree as far as is known, with no block left out.
    pub fn agrees(&self) -> bool {
        match self {
            Verdict::Identical => true,
            Verdict::NoDifference { runs, coverage } => {
                *runs > 0 && coverage.iter().all(|side| side.unreached.is_empty())
            }
            Verdict::Differs(_) | Verdict::Unpaired => false,
        }
    }
}

/// Compares each function of `new` with its counterpart in `old`.
pub fn compare(old: &Program, new: &Program, options: Options) -> Vec<Outcome> {
    let pairs = pair_functions(old, new);
    let is_identical: Vec<bool> = (pairs.iter())
        .map(|pair| match *pair {
            [Some(a), Some(b)] => {
                first_change((old, &old.functions[a]), (new, &new.functions[b])).is_none()
            }
            _ => false,
        })
        .collect();
    let has_changed = is_identical.contains(&false);
    let mut bench = None;
    let outcomes = pairs.into_iter().zip(is_identical).map(|(functions, is_identical)| {
        let [Some(a), Some(b)] = functions else {
            return Outcome { functions, verdict: Verdict::Unpaired };
        };
        let is_settled = is_identical && !options.runs_identical;
        // A caller may rely on more than the convention promises of a callee that has changed.
        let verdict =
            if is_settled && !(has_changed && new.functions[b].traits.contains(Traits::CALL)) {
                Verdict::Identical
            } else {
                match bench.get_or_insert_with(|| Bench::new(old, new)).compare([a, b], options) {
                    Verdict::NoDifference { .. } if is_settled => Verdict::Identical,
                    verdict => verdict,
                }
            };
        Outcome { functions, verdict }
    });
    outcomes.collect()
}

struct Bench<'a> {
    codes: [Code<'a>; 2],
    tested: [Tested; 2],
}

impl<'a> Bench<'a> {
    fn new(old: &'a Program, new: &'a Program) -> Bench<'a> {
        let codes = [old, new].map(Code::new);
        Bench { tested: codes.each_ref().map(Tested::new), codes }
    }

    fn compare(&mut self, indices: [usize; 2], options: Options) -> Verdict {
        let versions = [0, 1].map(|side| (&self.codes[side], indices[side]));
        let vgprs = self.codes[0].vgprs.max(self.codes[1].vgprs);
        let coverage = |tested: &[Tested; 2]| {
            [0, 1].map(|side| {
                tested[side].coverage(&self.codes[side].program.functions[indices[side]])
            })
        };
        let mut explorer = Explorer::new(&versions, options.runs, options.seed);
        while let Some((start, limit)) =
            explorer.next(|| coverage(&self.tested).iter().all(|side| side.unreached.is_empty()))
        {
            let mut machines =
                versions.map(|(code, index)| Machine::new(code, index, &start, vgprs));
            let exec = machines[0].registers.exec();
            let is_finished = match side_by_side(&mut machines, limit) {
                Ok(is_finished) => is_finished,
                Err(effects) => {
                    let is_approximate = machines.iter().any(|machine| machine.is_approximate);
                    return Verdict::Differs(Box::new(Difference {
                        effects,
                        run: explorer.run_number(),
                        exec,
                        is_approximate,
                    }));
                }
            };
            if is_finished {
                self.tested
                    .iter_mut()
                    .zip(&machines)
                    .for_each(|(tested, machine)| tested.add(&machine.tested));
            }
            let steps = machines[0].steps.max(machines[1].steps);
            explorer.record(steps, is_finished);
        }
        Verdict::NoDifference { runs: explorer.finished, coverage: coverage(&self.tested) }
    }
}

/// Runs both machines from event to event, and tells whether they came to an end.
fn side_by_side([old, new]: &mut [Machine; 2], limit: u64) -> Result<bool, [Effect; 2]> {
    let agree = |difference: Option<[Effect; 2]>| difference.map_or(Ok(()), Err);
    let mut due = [None, None];
    loop {
        let Some(old_event) = due[0].take().or_else(|| old.run(limit)) else { return Ok(false) };
        let new_event = due[1].take().or_else(|| new.run(limit.saturating_mul(PATIENCE)));
        if old_event == Event::NotUnderstood || new_event == Some(Event::NotUnderstood) {
            return Ok(false);
        }
        let Some(new_event) = new_event else {
            let done =
                format!("{} after {} instructions", effect::describe(old, &old_event), old.steps);
            let stuck = format!("is still running after {} instructions", new.steps);
            return Err([(old.place, done), (new.place, stuck)]
                .map(|(place, description)| Effect { place: Some(place), description }));
        };
        agree(effect::in_memory([&old.log, &new.log]))?;
        agree(effect::at_event([old, new], [&old_event, &new_event]))?;
        old.log.clear();
        new.log.clear();
        match (old_event, new_event) {
            (Event::Signal { .. }, _) => {}
            (
                Event::Call { is_tail: old_is_tail, .. },
                Event::Call { is_tail: new_is_tail, .. },
            ) => {
                let [old_stack, new_stack] = [&mut *old, &mut *new]
                    .map(|machine| machine.stack_log.replace(Vec::new()).unwrap_or_default());
                agree(effect::in_memory([&old_stack, &new_stack]))?;
                due = [old.finish_call(old_is_tail), new.finish_call(new_is_tail)];
            }
            _ => return agree(effect::in_buffers([old, new])).map(|()| true),
        }
    }
}
