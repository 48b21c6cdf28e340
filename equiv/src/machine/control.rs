//! Runs branches, calls and signals.

use waveproof_ir::InstId;
use waveproof_isa::{Reg, op, scalar};

use super::registers::lanes_of;
use super::{Event, Machine, Position};
use crate::convention::{RETURN_ADDRESS, is_callee_saved, is_callee_saved_by_gfx};
use crate::decode::Op;
use crate::decode::flow::Control;
use crate::decode::operand::{Arg, At};
use crate::hash::mix;

/// What a call leaves in its link register. It does not depend on the layout.
const LINK: u64 = 0x7e57_0000_0000;

impl Machine<'_> {
    /// `self.position` is already at the next instruction, if there is one.
    pub(super) fn control(&mut self, op: &Op, control: &Control) -> Option<Event> {
        match control {
            Control::Branch { condition, taken, link } => {
                let [scc, vcc, exec] =
                    [Reg::SCC, Reg::VCC_LO, Reg::EXEC_LO].map(|reg| self.registers.scalar(reg));
                if scalar::branch_taken(*condition, scc != 0, vcc, exec) != Some(false) {
                    self.jump(*taken, link);
                }
            }
            Control::Select { target, among, link } => {
                let statement = self.code.statement_at(self.registers.uniform(target));
                let is_meant =
                    |&&inst: &&InstId| Some(self.ops[inst as usize].place.statement) == statement;
                match among.iter().find(is_meant) {
                    Some(&inst) => self.jump(inst, link),
                    None => return Some(Event::NotUnderstood),
                }
            }
            Control::Choose(among) => {
                let choice = self.next_input();
                self.jump(among[self.start.choice(choice) as usize % among.len()], &None);
            }
            Control::Call { target, link } => {
                let address = self.registers.uniform(target);
                if let Some(link) = link {
                    self.registers.set_uniform(link, LINK);
                }
                let Some(callee) = self.code.function_at(address) else {
                    return Some(Event::Call { address, is_tail: op.next.is_none() });
                };
                self.callers.extend(op.next.map(|_| self.position));
                self.go(Position { function: callee, inst: Some(0) });
            }
            Control::Return => return self.leave(),
            Control::Exit => return Some(Event::Exit),
            Control::RunOut => return Some(Event::RunOut),
        }
        None
    }

    fn jump(&mut self, to: InstId, link: &Option<Arg>) {
        self.position.inst = Some(to);
        if let Some(link) = link {
            self.registers.set_uniform(link, LINK);
        }
    }

    fn leave(&mut self) -> Option<Event> {
        let is_intact = self.registers.uniform(&Arg::new(At::Register(RETURN_ADDRESS), 2)) == LINK;
        match self.callers.pop() {
            Some(caller) if is_intact => self.go(caller),
            _ => return Some(Event::Return),
        }
        None
    }

    /// Does what a function outside the program may do, once its call has been compared.
    pub fn finish_call(&mut self, is_tail: bool) -> Option<Event> {
        let (call, exec) = (self.next_input(), self.registers.exec());
        for reg in self
            .registers
            .all()
            .filter(|&reg| !is_callee_saved(reg) && !is_callee_saved_by_gfx(reg))
        {
            let value = |lane: usize| self.start.input(mix(mix(call, reg.0.into()), lane as u64));
            match reg {
                _ if reg.is_vgpr() => {
                    self.registers.set_lanes(reg, waveproof_isa::Part::Whole, exec, value)
                }
                Reg::SCC => self.registers.set_scalar(reg, value(0) & 1),
                _ if reg < Reg::TTMP0 || reg == Reg::M0 => self.registers.set_scalar(reg, value(0)),
                _ => {}
            }
        }
        self.memory.yield_to_others();
        if is_tail { self.leave() } else { None }
    }

    /// `None` if this is a vector instruction with no lane on.
    pub(super) fn signal(
        &mut self,
        op: &Op,
        key: u64,
        scope: u8,
        sources: &[Arg],
        results: &[Arg],
    ) -> Option<Event> {
        let exec = self.registers.exec();
        if exec == 0 && sources.iter().chain(results).any(Arg::is_vector) {
            return None;
        }
        let mut values = Vec::new();
        for arg in sources {
            let (lanes, name) = (if arg.is_vector() { exec } else { 1 }, arg.register());
            for word in 0..arg.len {
                let (read, name) = (
                    self.registers.read(&arg.slice(word, 1)),
                    name.map(|reg| Reg(reg.0 + u16::from(word))),
                );
                values.extend(lanes_of(lanes).map(|lane| (name, lane as u8, read[lane] as u32)));
            }
        }
        let answer = self.next_input();
        for arg in results {
            match arg.register() {
                Some(Reg::SCC) => {
                    self.registers.set_scalar(Reg::SCC, self.start.coin(answer).into())
                }
                _ if arg.is_vector() => {
                    self.registers.write(arg, exec, |word, lane| {
                        self.start.input(mix(mix(answer, word.into()), lane as u64))
                    });
                }
                _ => {
                    let [low, high] =
                        [0, 1].map(|word| u64::from(self.start.input(mix(answer, word))));
                    self.registers.set_uniform(arg, high << 32 | low);
                }
            }
        }
        self.invalidations += u64::from(op.opcode == op::S_DCACHE_INV);
        self.memory.yield_to_others();
        Some(Event::Signal { key, scope, values })
    }
}
