//! The stalls that cost only time: busy pipes, forwarding, full queues, barriers and branches.
//!
//! Each is a least distance from an earlier issue, so none depends on a stage, and none can stand in
//! for a wait.

use std::collections::VecDeque;

use waveproof_ir::{Function, Inst, StatementId};
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Traits};

use super::is_real;
use crate::engine::{Op, StepId, Tape};
use crate::time::{Group, Memory, Pipe, Timing};
use crate::{Cause, Unit};

/// A number of cycles from the issue of an earlier step.
#[derive(Clone, Copy, Default)]
struct Mark {
    step: StepId,
    /// [`Pace::clock`] at that issue.
    clock: u64,
    cycles: u16,
}

/// The second half of an `s_delay_alu`.
#[derive(Clone, Copy)]
struct Hint {
    dependency: u16,
    /// How many instructions come before the one that it is for.
    skip: u16,
}

/// What is still busy.
#[derive(Default)]
pub struct Pace {
    /// The cycles spent on issue alone. At least this many separate any two steps.
    clock: u64,
    /// When the VALU, TRANS and matrix pipes take new work.
    valu: Mark,
    trans: Mark,
    matrix: Mark,
    /// The cycles of the running matrix instruction in which VALU may still issue, a bit each.
    matrix_slots: u32,
    scalar_port: Mark,
    barrier: Mark,
    /// When the latest results are ready, newest first, as `s_delay_alu` counts them (DLY-1).
    valu_results: [Mark; 4],
    trans_results: [Mark; 3],
    salu_result: Mark,
    hint: Option<Hint>,
    /// When each place in the memory queues is free again.
    vmem_queue: VecDeque<Mark>,
    lds_queue: VecDeque<Mark>,
    /// The last step, if it was a branch, and the statement after it.
    branch: Option<(Mark, StatementId)>,
}

impl Pace {
    pub fn clear(&mut self) {
        *self = Pace::default();
    }

    /// Adds the stalls before `inst` to `tape`, and gives the cycles that its issue takes.
    pub fn stall(
        &mut self,
        tape: &mut Tape,
        function: &Function,
        inst: &Inst,
        timing: &Timing,
    ) -> u16 {
        let (step, clock) = (tape.steps.len() as StepId, self.clock);
        let mark = |cycles| Mark { step, clock, cycles };
        if let Some((refill, _)) = self.branch.take().filter(|&(_, next)| next != inst.statement) {
            self.until(tape, refill, Cause::Branch);
        }
        self.follow_hints(tape, inst);
        let class = inst.kind.class;
        if inst.traits.contains(Traits::VALU) {
            let group = Group::of(inst);
            self.valu(tape, function, inst, group, timing.pipe(group));
        } else if inst.traits.intersects(Traits::MEMORY | Traits::TENSOR) {
            self.memory(tape, inst, timing);
        } else if matches!(class, Class::Salu | Class::Branch | Class::BarrierSignal) {
            self.until(tape, self.scalar_port, Cause::ScalarPort);
        }
        match class {
            Class::Salu => self.salu_result = mark(timing.issue.salu_latency),
            Class::Branch => {
                self.branch = Some((mark(timing.issue.taken_branch), inst.statement + 1))
            }
            Class::BarrierSignal | Class::BarrierIsFirst => {
                self.barrier = mark(timing.issue.barrier)
            }
            Class::BarrierWait => self.until(tape, self.barrier, Cause::Barrier),
            _ => {}
        }
        let cycles = match class {
            Class::Delay | Class::SetBanks => timing.issue.prefix,
            Class::Wait => timing.issue.wait,
            _ => u16::from(is_real(inst)),
        };
        self.clock += u64::from(cycles);
        cycles
    }

    #[inline]
    fn until(&self, tape: &mut Tape, mark: Mark, cause: Cause) {
        if mark.clock + u64::from(mark.cycles) > self.clock {
            let source = tape.steps[mark.step as usize].issue;
            tape.ops.push(Op::Until { source, delay: mark.cycles, cause });
        }
    }

    fn follow_hints(&mut self, tape: &mut Tape, inst: &Inst) {
        if inst.kind.class == Class::Delay {
            self.await_result(tape, inst.immediate & 15);
            let (skip, dependency) = (inst.immediate >> 4 & 7, inst.immediate >> 7 & 15);
            self.hint = (dependency != 0).then_some(Hint { dependency, skip });
        } else if let Some(hint) = self.hint {
            // DLY-2.
            if inst.opcode == waveproof_isa::op::S_WAIT_ALU || inst.kind.class == Class::SetBanks {
                return;
            }
            self.hint = hint.skip.checked_sub(1).map(|skip| Hint { skip, ..hint });
            if self.hint.is_none() {
                self.await_result(tape, hint.dependency);
            }
        }
    }

    fn await_result(&self, tape: &mut Tape, dependency: u16) {
        let result = match usize::from(dependency) {
            back @ 1..=4 => self.valu_results[back - 1],
            back @ 5..=7 => self.trans_results[back - 5],
            cycles @ 9..=11 => {
                Mark { cycles: self.salu_result.cycles.min(cycles as u16 - 8), ..self.salu_result }
            }
            _ => return,
        };
        self.until(tape, result, Cause::Dependency);
    }

    fn valu(
        &mut self,
        tape: &mut Tape,
        function: &Function,
        inst: &Inst,
        group: Group,
        pipe: &Pipe,
    ) {
        let (step, clock) = (tape.steps.len() as StepId, self.clock);
        let mark = |cycles| Mark { step, clock, cycles };
        if inst.traits.contains(Traits::XDL) {
            self.until(tape, self.matrix, Cause::MatrixBusy);
            (self.matrix, self.matrix_slots) = (mark(pipe.busy), pipe.slots);
        } else {
            let is_trans = group == Group::Trans;
            self.until(tape, if is_trans { self.trans } else { self.valu }, Cause::PipeBusy);
            self.take_matrix_slot(
                tape,
                if group == Group::Plain || is_trans { 1 } else { pipe.busy },
            );
            *if is_trans { &mut self.trans } else { &mut self.valu } = mark(pipe.busy);
        }
        let is_late = group == Group::Trans || inst.traits.contains(Traits::XDL);
        let results = if is_late { &mut self.trans_results[..] } else { &mut self.valu_results };
        results.copy_within(..results.len() - 1, 1);
        results[0] = mark(pipe.latency);
        let is_scalar = |access: &waveproof_ir::Access| {
            access.roles.intersects(Roles::SGPR_READ | Roles::SGPR_WRITE)
        };
        if function.accesses_of(inst).iter().any(is_scalar) {
            self.scalar_port = mark(pipe.latency);
        }
    }

    /// Stalls for `cycles` free slots in a row of the running matrix instruction, or for its end (TIME-3).
    fn take_matrix_slot(&mut self, tape: &mut Tape, cycles: u16) {
        let elapsed = self.clock - self.matrix.clock;
        if self.matrix.cycles == 0 || elapsed > self.matrix.cycles.into() {
            return;
        }
        let left = self.matrix_slots & u32::MAX.unbounded_shl(elapsed as u32);
        let fitting = (0..cycles.min(32)).fold(left, |fitting, later| fitting & left >> later);
        let slot = if fitting == 0 {
            self.matrix.cycles.saturating_add(1)
        } else {
            fitting.trailing_zeros() as u16
        };
        self.matrix_slots &= u32::MAX.unbounded_shl(u32::from(slot) + u32::from(cycles));
        self.until(tape, Mark { cycles: slot, ..self.matrix }, Cause::MatrixBusy);
    }

    fn memory(&mut self, tape: &mut Tape, inst: &Inst, timing: &Timing) {
        let Memory { lds_queue, vmem_queue, .. } = timing.memory;
        let (queue, places, unit) = match inst.kind.class {
            Class::Tensor => return self.until(tape, self.matrix, Cause::MatrixBusy),
            Class::Lds | Class::AsyncArrive => (&mut self.lds_queue, lds_queue, Unit::Lds),
            Class::Store | Class::FlatStore | Class::AsyncStore => {
                (&mut self.vmem_queue, vmem_queue, Unit::Store)
            }
            _ => (&mut self.vmem_queue, vmem_queue, Unit::Load),
        };
        let cycles = timing.latency_of(inst, unit);
        queue.push_back(Mark { step: tape.steps.len() as StepId, clock: self.clock, cycles });
        if queue.len() > places.get().into()
            && let Some(oldest) = queue.pop_front()
        {
            self.until(tape, oldest, Cause::QueueFull);
        }
    }
}
