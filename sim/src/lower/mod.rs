//! Turns a path into a tape, by the steps that `docs/model.md` gives for one instruction.

mod holds;
mod pace;
mod plan;
mod threats;

use waveproof_ir::{Function, Inst, InstId};
use waveproof_isa::model::{Conflict, Gauge, Gauges, Guard, GuardId, Roles, Stage, Touch};
use waveproof_isa::{Assumption, Class, Counter, HazardKind, Model, Reg, Traits, Wait};

use crate::engine::{Meeting, Op, OpId, Step, StepId, Tape, ones};
use crate::walk::Path;
use crate::{Cause, Clash, Timing, Unit};
use holds::{ANY_REGISTER, Holds, Outcome, Track};
use pace::Pace;
use plan::{Plans, RoutePlan};
use threats::Threats;

/// An issue, a stage and a stall.
const USUAL_OPS_PER_STEP: usize = 3;

/// What a tape is for.
#[derive(Clone, Copy)]
pub enum Purpose<'t> {
    /// Finding hazards. The wave issues as fast as the model allows, so no timing parameter can
    /// hide one (TIME-1).
    Hunt,
    /// The same, for the hazards of one producer.
    Focus(StepId),
    /// Counting cycles. No hazard is looked for.
    Time(&'t Timing),
}

/// Lowers paths, and keeps the last one's tape.
pub struct Lowering<'m> {
    pub tape: Tape,
    model: &'m Model,
    plans: Plans<'m>,
    holds: Holds,
    pace: Pace,
    threats: Threats,
}

/// The state of lowering one path.
struct Writer<'a> {
    tape: &'a mut Tape,
    holds: &'a mut Holds,
    model: &'a Model,
    function: &'a Function,
    purpose: Purpose<'a>,
    /// How many stages each gauge may count at most. A wait for no fewer needs no op.
    bounds: [u32; Gauge::COUNT],
    /// The guards whose holds are tracked as hazards, and as interlocks.
    watched: u64,
    interlocked: u64,
}

/// Whether `inst` is an instruction of the input, rather than something that stands for none.
pub fn is_real(inst: &Inst) -> bool {
    !matches!(inst.kind.class, Class::Marker | Class::Entry)
}

impl<'m> Lowering<'m> {
    pub fn new(model: &'m Model) -> Lowering<'m> {
        let (tape, plans, holds, pace) = Default::default();
        Lowering { tape, model, plans, holds, pace, threats: Threats::new(model) }
    }

    /// Replaces the tape by that of `path`. It is still to be sealed.
    pub fn lower(&mut self, function: &Function, path: &Path, purpose: Purpose<'_>) {
        let Lowering { tape, model, plans, holds, pace, threats } = self;
        tape.clear();
        let steps = path.blocks.iter().map(|&block| function.cfg[block].insts.len()).sum();
        tape.steps.reserve(steps);
        tape.ops.reserve(USUAL_OPS_PER_STEP * steps);
        holds.clear();
        let relevant = threats.among(function.traits);
        let (timing, watched, interlocked) = match purpose {
            Purpose::Time(timing) => {
                pace.clear();
                (timing, 0, relevant)
            }
            // Where SM-9 is doubted, the model has work outlast its interlocks until a mode switch.
            Purpose::Focus(_) if !model.assumptions().has(Assumption::Sm9) => {
                (&Timing::DEFAULT, relevant, 0)
            }
            _ => (&Timing::DEFAULT, relevant, relevant),
        };
        let is_timed = matches!(purpose, Purpose::Time(_));
        let bounds = [0; Gauge::COUNT];
        let mut writer =
            Writer { tape, holds, model, function, purpose, bounds, watched, interlocked };
        let (mut exec_zero, mut by_lds) = (path.exec_zero.iter(), path.by_lds.iter());
        let mut is_exec_zero = false;
        for &block in &path.blocks {
            let block_start = writer.step();
            for id in function.cfg[block].insts.clone() {
                let inst = &function.insts[id as usize];
                let plan = plans.get(inst.kind, model, writer.holds);
                is_exec_zero &= inst.traits.contains(Traits::EXEC_MAY_BE_ZERO);
                let skipped = is_exec_zero && model.may_skip(inst.traits);
                let takes_second =
                    inst.traits.contains(Traits::FLAT) && by_lds.next() == Some(&true);
                let route = &plan.routes[if takes_second { plan.routes.len() - 1 } else { 0 }];

                writer.wait(inst);
                writer.drain(plan.behaviour.drains_before);
                let cycles = if is_timed {
                    pace.stall(writer.tape, function, inst, timing)
                } else {
                    u16::from(is_real(inst))
                };
                writer.touch(id, threats.against(inst, model));
                writer.drain(plan.behaviour.drains_after);
                if plan.behaviour.awaits_overwritten {
                    writer.await_overwritten(inst, block_start);
                }
                writer.holds.advance(inst.traits, skipped);
                let stages = if skipped { &[][..] } else { &route.stages };
                let first_stage = writer.start(inst, stages, timing);
                writer.hold(inst, route, skipped);
                writer.issue(id, first_stage, cycles, skipped);
                if inst.traits.contains(Traits::WRITES_EXEC) {
                    is_exec_zero = exec_zero.next() == Some(&true);
                }
            }
        }
    }
}

fn bit_of(guard: GuardId) -> u64 {
    1 << guard as u32
}

impl Writer<'_> {
    /// The step being lowered.
    fn step(&self) -> StepId {
        self.tape.steps.len() as StepId
    }

    fn wait(&mut self, inst: &Inst) {
        if inst.traits.contains(Traits::WAIT) {
            let limits = self.model.limits(Wait::of(inst.opcode, inst.immediate));
            // Which gauges a wait names cannot be predicted, so there is no branch for each.
            let named = (0..)
                .zip(limits)
                .fold(0, |named, (index, level)| named | u32::from(level != u8::MAX) << index);
            for gauge in ones(named).map(|index| Gauge::ALL[index]) {
                self.await_level(gauge, limits[gauge as usize], Cause::Counter(gauge.counter()));
            }
        }
    }

    #[inline]
    fn drain(&mut self, gauges: Gauges) {
        let spares_xcnt =
            matches!(self.purpose, Purpose::Time(timing) if !timing.issue.implicit_xcnt_drains);
        for gauge in ones(gauges.0.into()).map(|index| Gauge::ALL[index]) {
            if !(spares_xcnt && gauge.counter() == Counter::Xcnt) {
                self.await_level(gauge, 0, Cause::Counter(gauge.counter()));
            }
        }
    }

    #[inline]
    fn await_level(&mut self, gauge: Gauge, level: u8, cause: Cause) {
        if self.bounds[gauge as usize] > level.into() {
            self.bounds[gauge as usize] = level.into();
            self.tape.ops.push(Op::Await { gauge, level, cause });
            if level == 0 {
                self.holds.drained(gauge);
            }
        }
    }

    /// Meets `victim` with every hold of `guards` that it conflicts with.
    fn touch(&mut self, victim: InstId, guards: u64) {
        let (inst, step) = (&self.function.insts[victim as usize], self.step());
        let is_focused = matches!(self.purpose, Purpose::Focus(_));
        for track in self.holds.active(guards) {
            if is_focused && track.outcome == Outcome::Hazard {
                continue;
            }
            let guard = self.model.guard(track.hold.guard);
            let first_meeting = self.tape.meetings.len();
            for conflict in
                guard.conflicts.iter().filter(|conflict| conflict.victims.matches(inst.traits))
            {
                let mut meet = |producer: StepId, register| {
                    if track.outcome == Outcome::Interlock {
                        stall_for(self.tape, track, producer);
                    } else if self.tape.meetings[first_meeting..]
                        .iter()
                        .all(|met| met.producer != producer)
                    {
                        let held = self.tape.steps[producer as usize];
                        let clash =
                            clash(self.function, guard, conflict, held.inst, victim, register);
                        let stage = stage_of(self.tape, track, producer);
                        self.tape.touch(Meeting { clash, producer, victim: step, stage });
                    }
                };
                match conflict.touch {
                    Touch::Operand(roles) => {
                        for access in self.function.accesses_of(inst) {
                            if access.roles.intersects(roles) {
                                self.holds.holders(track, access.range(), &mut meet);
                            }
                        }
                    }
                    Touch::Anything if track.outcome == Outcome::Interlock => {}
                    Touch::Anything => {
                        self.holds.holders(track, ANY_REGISTER..ANY_REGISTER + 1, meet)
                    }
                }
            }
        }
        if let Some(fault) = self.model.fault(inst.traits).filter(|_| self.watched != 0) {
            let mut accesses = self.function.accesses_of(inst).iter();
            let overwritten = accesses.find(|access| access.roles.contains(Roles::OVER_OWN_SOURCE));
            let clash = Clash {
                victim,
                producer: victim,
                counter: fault.counter,
                kind: if overwritten.is_some() { HazardKind::War } else { HazardKind::Raw },
                register: overwritten.map_or(Reg::WAVE, |access| access.first),
                rule: fault.rule,
            };
            self.tape.touch(Meeting { clash, producer: step, victim: step, stage: None });
        }
    }

    /// The X-8 interlock.
    fn await_overwritten(&mut self, inst: &Inst, block_start: StepId) {
        for track in self.holds.active(bit_of(GuardId::VmemReplay)) {
            let accesses = self.function.accesses_of(inst).iter();
            for written in accesses.filter(|access| access.roles.contains(Roles::VGPR_WRITE)) {
                self.holds.holders(track, written.range(), |producer, _| {
                    if producer >= block_start {
                        stall_for(self.tape, track, producer);
                    }
                });
            }
        }
    }

    /// Starts `stages` once their gauges have room, and gives the first one's op.
    #[inline]
    fn start(&mut self, inst: &Inst, stages: &[(Stage, Unit)], timing: &Timing) -> OpId {
        for gauge in stages.iter().filter_map(|(stage, _)| stage.gauge) {
            if let Some(capacity) = gauge.capacity() {
                self.await_level(gauge, capacity - 1, Cause::QueueFull);
            }
            self.bounds[gauge as usize] += 1;
        }
        let first_stage = self.tape.next_op();
        for (index, &(stage, unit)) in stages.iter().enumerate() {
            let latency = timing.latency_of(inst, unit);
            self.tape.ops.push(Op::Start { stage, index: index as u8, unit, latency, depth: 0 });
            self.tape.units |= 1 << unit as u32;
            self.tape.nominal_bound += u64::from(latency);
        }
        first_stage
    }

    #[inline]
    fn hold(&mut self, inst: &Inst, route: &RoutePlan, skipped: bool) {
        let step = self.step();
        let (is_focus, watched) = match self.purpose {
            // The holds of other instructions matter only to the X-8 interlock.
            Purpose::Focus(focus) if focus != step => (false, bit_of(GuardId::VmemReplay)),
            purpose => (matches!(purpose, Purpose::Focus(_)), self.watched),
        };
        if watched == 0 && !route.has_interlock {
            return;
        }
        for claim in &route.claims {
            let tracked = if claim.is_interlock { self.interlocked } else { watched };
            if tracked & bit_of(claim.guard) == 0 || (skipped && claim.has_stage) {
                continue;
            }
            let track = if is_focus { claim.focused_track } else { claim.track };
            if claim.subject.is_empty() {
                let wave = Reg::WAVE.index();
                self.holds.take(track, step, std::iter::once(wave..wave + 1));
            } else if inst.roles.intersects(claim.subject) {
                let accesses = self.function.accesses_of(inst).iter();
                let held = accesses.filter(|access| access.roles.intersects(claim.subject));
                self.holds.take(track, step, held.map(|access| access.range()));
            }
        }
    }

    #[inline]
    fn issue(&mut self, inst: InstId, first_stage: OpId, cycles: u16, skipped: bool) {
        self.tape.steps.push(Step { inst, first_stage, issue: self.tape.next_op(), skipped });
        self.tape.ops.push(Op::Issue { cycles });
        self.tape.instructions += u64::from(is_real(&self.function.insts[inst as usize]));
        self.tape.nominal_bound += u64::from(cycles);
    }
}

/// The op of the stage through which `producer` holds in `track`.
fn stage_of(tape: &Tape, track: &Track, producer: StepId) -> Option<OpId> {
    Some(tape.steps[producer as usize].first_stage + OpId::from(track.hold.stage?))
}

fn stall_for(tape: &mut Tape, track: &Track, producer: StepId) {
    if let Some(source) = stage_of(tape, track, producer) {
        tape.ops.push(Op::Until { source, delay: 0, cause: Cause::Interlock });
    }
}

fn clash(
    function: &Function,
    guard: &Guard,
    conflict: &Conflict,
    producer: InstId,
    victim: InstId,
    register: usize,
) -> Clash {
    let inst = &function.insts[producer as usize];
    let register = if register == ANY_REGISTER {
        let held =
            function.accesses_of(inst).iter().find(|access| access.roles.intersects(guard.subject));
        held.map_or(Reg::WAVE, |access| access.first)
    } else {
        Reg(register as u16)
    };
    let rule = conflict.rule_for(inst.kind.class);
    Clash { victim, producer, counter: guard.counter, kind: conflict.kind, register, rule }
}
