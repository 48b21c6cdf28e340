//! One run in one lane, recorded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use strum::VariantArray;
use waveproof_ir::Program;
use waveproof_isa::Counter;
use waveproof_isa::model::Gauge;

use crate::campaign::function_seed;
use crate::direct::path_of;
use crate::engine::Op;
use crate::lower::Purpose;
use crate::schedule::Schedules;
use crate::token::{Run, assumptions_fingerprint, code_fingerprint};
use crate::walk::{Walker, runs_of};
use crate::{Crossing, Issue, ReplayError, Simulator, Stall, Suspect, Timeline, Token, Work};

impl Simulator<'_> {
    /// Repeats the run that `token` names.
    pub fn replay(&mut self, program: &Program, token: &Token) -> Result<Timeline, ReplayError> {
        let Token(token) = token;
        let index = token.function as usize;
        let is_same = |function: &&_| code_fingerprint(&program.listing, function) == token.code;
        let function =
            program.functions.get(index).filter(is_same).ok_or(ReplayError::OtherProgram)?;
        if assumptions_fingerprint(self.model.assumptions()) != token.assumptions {
            return Err(ReplayError::OtherAssumptions);
        }
        let counter =
            *Counter::VARIANTS.get(usize::from(token.counter)).ok_or(ReplayError::Malformed)?;
        let suspect = Suspect { producer: token.producer, victim: token.victim, counter };
        let schedule = match token.run {
            Run::Random { seed, ignore_values, path, run } => {
                let seed = function_seed(seed, index);
                let run = runs_of(function, path).start.saturating_add(run.into());
                let path =
                    Walker::new(&program.listing, function, seed, ignore_values).nth_path(path);
                self.lowering.lower(function, &path, Purpose::Hunt);
                self.lowering.tape.seal(&[]);
                Some(Schedules::hostile(&self.lowering.tape, seed, run, 1))
            }
            Run::Directed { blocks, ref turns } => path_of(&function.cfg, blocks, turns)
                .and_then(|path| self.search(function, &path, suspect))
                .map(|(_, schedule)| schedule),
        };
        let mut timeline = self.record(index, &schedule.ok_or(ReplayError::NotReproduced)?);
        let wanted =
            timeline.crossings.iter().position(|crossing| crossing.clash.suspect() == suspect);
        timeline.crossings[..=wanted.ok_or(ReplayError::NotReproduced)?].rotate_right(1);
        Ok(timeline)
    }

    /// Plays the current tape under `schedule`.
    pub(crate) fn record(&mut self, function: usize, schedule: &Schedules<1>) -> Timeline {
        let tape = &self.lowering.tape;
        let cycles = self.single.trace(tape, schedule);
        let mut timeline = Timeline { function, ..Timeline::default() };
        timeline.issues.reserve_exact(tape.steps.len());
        timeline.work.reserve_exact(
            tape.steps.iter().map(|step| step.issue - step.first_stage).sum::<u32>() as usize,
        );
        // For each gauge, the finish and the issue of the work that may be unfinished, soonest first.
        let mut unfinished: [BinaryHeap<Reverse<(u64, usize)>>; Gauge::COUNT] = Default::default();
        for (op, &cycle) in tape.ops.iter().zip(&cycles) {
            let (issue, now) = (timeline.issues.len(), timeline.cycles);
            let (cause, awaited) = match *op {
                Op::Issue { cycles } => {
                    let step = tape.steps[issue];
                    timeline.issues.push(Issue { inst: step.inst, cycle, skipped: step.skipped });
                    timeline.cycles += u64::from(cycles);
                    continue;
                }
                Op::Start { stage, unit, .. } => {
                    let counter = stage.gauge.map(|gauge| gauge.counter());
                    timeline.work.push(Work { issue, unit, counter, start: now, end: cycle });
                    if let Some(gauge) = stage.gauge {
                        next_to_finish(&mut unfinished[gauge as usize], now);
                        unfinished[gauge as usize].push(Reverse((cycle, issue)));
                    }
                    continue;
                }
                Op::Until { source, cause, .. } if cycle > now => {
                    (cause, Some(tape.step_of(source)))
                }
                Op::Await { gauge, cause, .. } if cycle > now => {
                    (cause, next_to_finish(&mut unfinished[gauge as usize], cycle))
                }
                _ => continue,
            };
            timeline.stalls.push(Stall { issue, start: now, end: cycle, cause, awaited });
            timeline.cycles = cycle;
        }
        timeline.crossings.extend(self.single.hits.iter().map(|hit| {
            let meeting = tape.meetings[hit.meeting as usize];
            Crossing {
                clash: meeting.clash,
                producer: meeting.producer as usize,
                victim: meeting.victim as usize,
                early: hit.soonest.0,
                late: meeting.stage.map(|op| {
                    let producer = meeting.producer as usize;
                    timeline.work.partition_point(|work| work.issue < producer)
                        + (op - tape.steps[producer].first_stage) as usize
                }),
            }
        }));
        timeline
    }
}

/// Drops the work that finished before `cycle`, and gives the issue of what finishes next.
fn next_to_finish(unfinished: &mut BinaryHeap<Reverse<(u64, usize)>>, cycle: u64) -> Option<usize> {
    while unfinished.peek()?.0.0 < cycle {
        unfinished.pop();
    }
    unfinished.peek().map(|&Reverse((_, issue))| issue)
}
