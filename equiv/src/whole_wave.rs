//! Checks that a whole-wave function gives its caller's registers back.
//!
//! Such a function switches every lane on, so it must restore EXEC and the inactive lanes of each
//! VGPR that it touches, as well as the callee-saved registers of `amdgpu_gfx`.

use std::collections::BTreeMap;
use std::fmt;

use waveproof_ir::Program;
use waveproof_isa::{Reg, op};

use crate::Place;
use crate::code::Code;
use crate::convention::is_callee_saved_by_gfx;
use crate::decode::access::{Action, Route};
use crate::decode::operand::Arg;
use crate::decode::{Op, Work};
use crate::explore::{Coverage, Explorer, Tested};
use crate::machine::{Event, Machine, Registers, lanes_of};

const RUNS: u32 = 128;

/// What running a whole-wave function from random states showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WholeWave {
    /// One for each register that is not restored.
    pub violations: Vec<Violation>,
    /// What the runs reached.
    pub coverage: Coverage,
    /// The runs that returned.
    pub runs: u32,
}

/// A register that the caller does not get back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The register.
    pub register: Reg,
    /// The return.
    pub site: Place,
    /// The last instruction that changed the register, or the spill that is never reloaded.
    pub culprit: Option<Place>,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Changed {
        lane: usize,
        is_active: bool,
        before: u32,
        after: u32,
    },
    /// The value is intact, but a spill says that something unseen, such as inline assembly, may not
    /// leave it so.
    NotReloaded,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let register = self.register;
        let Fault::Changed { lane, is_active, before, after } = self.fault else {
            return write!(f, "{register} is spilled and never reloaded");
        };
        match register {
            Reg::EXEC_LO => f.write_str("EXEC"),
            _ if !register.is_vgpr() => write!(f, "callee-saved {register}"),
            _ if is_active => write!(f, "lane {lane} of callee-saved {register}"),
            _ => write!(f, "inactive lane {lane} of {register}"),
        }?;
        write!(f, " is not restored: {before:#x} at entry, {after:#x} at return")
    }
}

/// Runs the function with this index from random states, and checks its registers at each return.
pub fn check_whole_wave(program: &Program, index: usize) -> WholeWave {
    let code = Code::new(program);
    let function = &program.functions[index];
    let mut tested = Tested::new(&code);
    let mut explorer = Explorer::new(&[(&code, index)], RUNS, 0);
    let mut violations = BTreeMap::new();
    while let Some((start, limit)) =
        explorer.next(|| tested.coverage(function).unreached.is_empty())
    {
        let mut machine = Machine::new(&code, index, &start, code.vgprs);
        let mut watch = Watch {
            entry: machine.registers.clone(),
            spills: Vec::new(),
            writers: BTreeMap::new(),
        };
        let end = watch.run(&mut machine, limit);
        if end == Some(Event::Return) {
            for violation in watch.violations(&machine) {
                violations.entry(violation.register).or_insert(violation);
            }
        }
        let is_finished = matches!(end, Some(Event::Return | Event::Exit));
        if is_finished {
            tested.add(&machine.tested);
        }
        let steps = machine.steps;
        explorer.record(steps, is_finished);
    }
    WholeWave {
        violations: violations.into_values().collect(),
        coverage: tested.coverage(function),
        runs: explorer.finished,
    }
}

/// A caller's value that has been put away and not yet fetched back.
struct Spill {
    register: Reg,
    place: Place,
    /// For an SGPR, the VGPR and lane that hold it.
    holder: Option<(Reg, u64)>,
}

struct Watch {
    entry: Registers,
    spills: Vec<Spill>,
    writers: BTreeMap<Reg, Place>,
}

fn registers_of(arg: &Arg) -> impl Iterator<Item = Reg> + use<> {
    let len = u16::from(arg.len);
    arg.register().into_iter().flat_map(move |first| (first.0..first.0 + len).map(Reg))
}

impl Watch {
    /// The lanes of `reg` that the caller must get back. A scalar register has only lane 0.
    fn owed_lanes(&self, reg: Reg) -> u32 {
        match (reg.is_vgpr(), is_callee_saved_by_gfx(reg) || reg == Reg::EXEC_LO) {
            (true, true) => u32::MAX,
            (true, false) => !self.entry.exec(),
            (false, is_saved) => is_saved.into(),
        }
    }

    fn changed_lane(&self, now: &Registers, reg: Reg) -> Option<usize> {
        let (before, after) = (self.entry.lanes(reg), now.lanes(reg));
        lanes_of(self.owed_lanes(reg)).find(|&lane| before[lane] != after[lane])
    }

    fn run(&mut self, machine: &mut Machine, limit: u64) -> Option<Event> {
        while machine.steps < limit {
            if let Some(op) = machine.next_op() {
                self.observe(op, machine);
            }
            let event = match machine.step() {
                Some(Event::Call { is_tail, .. }) => machine.finish_call(is_tail),
                Some(Event::Signal { .. }) => None,
                event => event,
            };
            if event.is_some() {
                return event;
            }
        }
        None
    }

    /// Notes the writes, spills and reloads of an operation that is about to run.
    fn observe(&mut self, op: &Op, machine: &Machine) {
        let (now, exec) = (&machine.registers, machine.registers.exec());
        let operands = machine.code.program.listing.operands_of(op.place.statement);
        let named = operands.iter().filter_map(|operand| match operand {
            waveproof_isa::Operand::Reg(reg) => Some((reg.physical(op.place.banks), reg)),
            _ => None,
        });
        let is_lane_move = matches!(op.opcode, op::V_READLANE_B32 | op::V_WRITELANE_B32);
        for (first, operand) in named {
            for reg in (first.0..first.0 + u16::from(operand.len)).map(Reg) {
                if matches!(
                    operand.usage,
                    waveproof_isa::Usage::Write | waveproof_isa::Usage::ReadWrite
                ) {
                    self.writers.insert(reg, op.place);
                } else if !is_lane_move {
                    // The lane was data after all, not a spill.
                    self.spills
                        .retain(|spill| spill.holder.is_none_or(|(holder, _)| holder != reg));
                }
            }
        }
        self.writers.extend(op.opcode.info().implicit_writes.iter().map(|&reg| (reg, op.place)));
        match (&op.work, op.opcode) {
            (Work::Access(access), _) if matches!(access.address.route, Route::Scratch) => {
                for register in access.pieces.iter().flat_map(|(_, data)| registers_of(data)) {
                    self.spills.retain(|spill| spill.register != register);
                    let is_spill =
                        exec != 0 && exec == self.owed_lanes(register) && !access.is_block;
                    if matches!(access.action, Action::Store)
                        && is_spill
                        && self.changed_lane(now, register).is_none()
                    {
                        self.spills.push(Spill { register, place: op.place, holder: None });
                    }
                }
            }
            (Work::Exchange { args, .. }, op::V_WRITELANE_B32) => {
                if let [holder, source, lane] = &args[..]
                    && let (Some(holder), Some(register)) = (holder.register(), source.register())
                    && is_callee_saved_by_gfx(register)
                    && self.changed_lane(now, register).is_none()
                {
                    self.spills.push(Spill {
                        register,
                        place: op.place,
                        holder: Some((holder, now.uniform(lane))),
                    });
                }
            }
            (Work::Exchange { args, .. }, op::V_READLANE_B32) => {
                if let [_, holder, lane] = &args[..] {
                    let read = holder.register().map(|holder| (holder, now.uniform(lane)));
                    self.spills.retain(|spill| spill.holder != read);
                }
            }
            _ => {}
        }
    }

    fn violations(&self, machine: &Machine) -> impl Iterator<Item = Violation> {
        let (now, site) = (&machine.registers, machine.place);
        let changed = now.all().filter_map(move |register| {
            let lane = self.changed_lane(now, register)?;
            let [before, after] =
                [&self.entry, now].map(|registers| registers.lanes(register)[lane]);
            let fault = Fault::Changed {
                lane,
                is_active: self.entry.exec() >> lane & 1 != 0,
                before,
                after,
            };
            Some(Violation { register, site, culprit: self.writers.get(&register).copied(), fault })
        });
        changed.chain(self.spills.iter().map(move |spill| Violation {
            register: spill.register,
            site,
            culprit: Some(spill.place),
            fault: Fault::NotReloaded,
        }))
    }
}
