//! The events of one path, in the order in which the wave meets them.

use waveproof_ir::InstId;
use waveproof_isa::model::{Gauge, Stage};

use crate::{Cause, Clash, Unit};

/// A position in [`Tape::ops`]. An `Issue` or a `Start` has a time, which later ops can refer to.
pub type OpId = u32;
/// A position in [`Tape::steps`].
pub type StepId = u32;

/// One event.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// The current instruction issues, which takes `cycles`.
    Issue { cycles: u16 },
    /// It starts a stage. `depth` is the highest level of its gauge that matters later, plus one.
    Start { stage: Stage, index: u8, unit: Unit, latency: u16, depth: u8 },
    /// The wave stalls until `delay` cycles after `source`.
    Until { source: OpId, delay: u16, cause: Cause },
    /// The wave stalls until `gauge` is at most `level`.
    Await { gauge: Gauge, level: u8, cause: Cause },
    /// The current instruction touches what `source` holds. With no source, time cannot help.
    Touch { source: Option<OpId>, meeting: u32 },
}

/// One execution of an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub inst: InstId,
    /// Its `Start` ops run from here to its `Issue`.
    pub first_stage: OpId,
    pub issue: OpId,
    pub skipped: bool,
}

/// A clash that happens if the producer is late.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub clash: Clash,
    pub producer: StepId,
    pub victim: StepId,
    /// The producer's stage that takes the hold, if one does.
    pub stage: Option<OpId>,
}

/// The slot of every time that nothing refers to.
const SCRAP: u32 = 0;

/// A path, lowered.
#[derive(Default)]
pub struct Tape {
    pub ops: Vec<Op>,
    pub steps: Vec<Step>,
    pub meetings: Vec<Meeting>,
    /// The steps that are instructions, not markers.
    pub instructions: u64,
    /// The units in use, one bit each.
    pub units: u32,
    /// No run at nominal latencies is longer than this.
    pub nominal_bound: u64,
    /// For each op, where the engine keeps its time.
    pub(super) slots: Vec<u32>,
    pub(super) slot_count: u32,
    free_slots: Vec<u32>,
}

impl Tape {
    pub fn clear(&mut self) {
        self.ops.clear();
        self.steps.clear();
        self.meetings.clear();
        (self.instructions, self.units, self.nominal_bound) = (0, 0, 0);
    }

    /// The id that the next op will have.
    pub fn next_op(&self) -> OpId {
        self.ops.len() as OpId
    }

    pub fn touch(&mut self, meeting: Meeting) {
        self.ops.push(Op::Touch { source: meeting.stage, meeting: self.meetings.len() as u32 });
        self.meetings.push(meeting);
    }

    /// The cycles that the issue of `step` takes.
    pub fn issue_cycles(&self, step: Step) -> u64 {
        match self.ops[step.issue as usize] {
            Op::Issue { cycles } => cycles.into(),
            _ => 0,
        }
    }

    /// The step that `op` belongs to.
    pub fn step_of(&self, op: OpId) -> usize {
        self.steps.partition_point(|step| step.issue < op)
    }

    /// Makes the tape ready to play. The times of `kept` can be read after a run.
    ///
    /// Times share slots once nothing refers to them any more, so that a long tape stays in cache.
    pub fn seal(&mut self, kept: &[OpId]) {
        let Tape { ops, slots, slot_count, free_slots, .. } = self;
        slots.clear();
        slots.resize(ops.len(), SCRAP);
        free_slots.clear();
        *slot_count = SCRAP + 1;
        let mut keep = |slot: &mut u32, free_slots: &mut Vec<u32>| {
            if *slot == SCRAP {
                *slot = free_slots.pop().unwrap_or_else(|| {
                    *slot_count += 1;
                    *slot_count - 1
                });
            }
        };
        kept.iter().for_each(|&op| keep(&mut slots[op as usize], free_slots));
        let mut depths = [0; Gauge::COUNT];
        for (id, op) in ops.iter_mut().enumerate().rev() {
            if slots[id] != SCRAP {
                free_slots.push(slots[id]);
            }
            match op {
                Op::Until { source, .. } | Op::Touch { source: Some(source), .. } => {
                    keep(&mut slots[*source as usize], free_slots);
                }
                Op::Await { gauge, level: 0, .. } => depths[*gauge as usize] = 1,
                Op::Await { gauge, level, .. } => {
                    depths[*gauge as usize] = depths[*gauge as usize].max(*level + 1);
                }
                Op::Start { stage: Stage { gauge: Some(gauge), .. }, depth, .. } => {
                    *depth = depths[*gauge as usize];
                }
                _ => {}
            }
        }
    }
}
