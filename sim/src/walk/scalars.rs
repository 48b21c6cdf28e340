//! The scalar values that are known along a path.

use waveproof_ir::{Function, Inst, Listing};
use waveproof_isa::model::Roles;
use waveproof_isa::scalar::{self, Inputs, Outputs};
use waveproof_isa::{Class, Operand, Reg, RegOperand, Usage, op};

const COUNT: usize = Reg::COUNT - Reg::VGPRS as usize;

/// The scalar registers and SCC.
pub struct Scalars([Option<u32>; COUNT]);

impl Scalars {
    pub const UNKNOWN: Scalars = Scalars([None; COUNT]);

    pub fn get(&self, reg: Reg) -> Option<u32> {
        if reg == Reg::NULL {
            Some(0)
        } else {
            *self.0.get(reg.index().checked_sub(Reg::VGPRS.into())?)?
        }
    }

    fn set(&mut self, reg: Reg, value: Option<u32>) {
        if let Some(place) =
            reg.index().checked_sub(Reg::VGPRS.into()).and_then(|index| self.0.get_mut(index))
        {
            *place = value;
        }
    }

    /// Whether `branch` jumps, if that is known. EXEC counts as zero or not as `exec_zero` says.
    pub fn is_taken(&self, branch: &Inst, exec_zero: Option<bool>) -> Option<bool> {
        let condition = match branch.opcode {
            op::S_CBRANCH_SCC0 | op::S_CBRANCH_SCC1 => self.get(Reg::SCC)?,
            op::S_CBRANCH_VCCZ | op::S_CBRANCH_VCCNZ => self.get(Reg::VCC_LO)?,
            _ => u32::from(!exec_zero?),
        };
        scalar::branch_taken(branch.opcode, condition != 0, condition, condition)
    }

    /// Runs `inst`, and forgets what it writes if the result cannot be worked out.
    #[inline]
    pub fn run(&mut self, listing: &Listing, function: &Function, inst: &Inst) {
        let writes = Roles::SGPR_WRITE | Roles::EXEC_WRITE;
        if inst.kind.class == Class::Call {
            *self = Scalars::UNKNOWN;
        } else if inst.roles.intersects(writes) {
            let is_salu = inst.kind.class == Class::Salu;
            let known =
                is_salu.then(|| self.evaluate(inst, listing.operands_of(inst.statement))).flatten();
            for access in
                function.accesses_of(inst).iter().filter(|access| access.roles.intersects(writes))
            {
                access.range().for_each(|index| self.set(Reg(index as u16), None));
            }
            if let Some((destination, outputs)) = known {
                self.write(
                    RegOperand::new(Reg::EXEC_LO, 1, waveproof_isa::Part::Whole),
                    outputs.exec,
                );
                destination
                    .into_iter()
                    .for_each(|destination| self.write(destination, outputs.result));
                outputs.scc.into_iter().for_each(|scc| self.set(Reg::SCC, Some(scc.into())));
            }
        }
    }

    fn evaluate(&self, inst: &Inst, operands: &[Operand]) -> Option<(Option<RegOperand>, Outputs)> {
        let (destination, sources) = match operands {
            [Operand::Reg(first), rest @ ..] if first.usage != Usage::Read => (Some(*first), rest),
            _ => (None, operands),
        };
        let mut inputs = Inputs::default();
        for (value, source) in inputs.sources.iter_mut().zip(sources) {
            *value = match *source {
                Operand::Constant(constant) => constant as u64,
                Operand::Reg(reg) => self.read(reg)?,
                _ => return None,
            };
        }
        if scalar::reads_destination(inst.opcode) {
            inputs.destination = self.read(destination?)?;
        }
        for &reg in inst.opcode.info().implicit_reads {
            let value = self.get(reg)?;
            match reg {
                Reg::SCC => inputs.scc = value != 0,
                Reg::EXEC_LO => inputs.exec |= u64::from(value),
                Reg::EXEC_HI => inputs.exec |= u64::from(value) << 32,
                _ => return None,
            }
        }
        Some((destination, scalar::evaluate(inst.opcode, inputs)?))
    }

    fn read(&self, operand: RegOperand) -> Option<u64> {
        let high = if operand.len > 1 { self.get(Reg(operand.first.0 + 1))? } else { 0 };
        Some(u64::from(self.get(operand.first)?) | u64::from(high) << 32)
    }

    fn write(&mut self, operand: RegOperand, value: Option<u64>) {
        let Some(value) = value else { return };
        for half in 0..u16::from(operand.len.min(2)) {
            self.set(Reg(operand.first.0 + half), Some((value >> (32 * half)) as u32));
        }
    }
}
