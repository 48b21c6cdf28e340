//! Which scalar registers, EXEC among them, are known not to be zero (VA-20).

use waveproof_isa::{Opcode, Operand, Reg, Usage, op};

use crate::FunctionKind;

/// One bit for each scalar register encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NonZero(u128);

/// The bits of `len` registers from `first`; none if they are not scalar.
fn bits(first: Reg, len: u8) -> u128 {
    let shift = u32::from(first.0.wrapping_sub(Reg::VGPRS));
    ((1_u128 << len.min(127)) - 1).checked_shl(shift).unwrap_or(0)
}

impl NonZero {
    pub const NOTHING: NonZero = NonZero(0);

    pub fn at_entry(kind: FunctionKind) -> NonZero {
        if kind == FunctionKind::Kernel { NonZero::NOTHING.with_exec() } else { NonZero::NOTHING }
    }

    pub fn join(self, other: NonZero) -> NonZero {
        NonZero(self.0 & other.0)
    }

    pub fn has_exec(self) -> bool {
        self.0 & bits(Reg::EXEC_LO, 1) != 0
    }

    pub fn with_exec(self) -> NonZero {
        NonZero(self.0 | bits(Reg::EXEC_LO, 1))
    }

    /// Whether the low 32 bits of `operand` are known not to be zero.
    fn holds_for(self, operand: &Operand) -> bool {
        match *operand {
            Operand::Constant(value) => value as u32 != 0,
            Operand::Reg(reg) => self.0 & bits(reg.first, 1) != 0,
            _ => false,
        }
    }

    #[inline]
    pub fn step(&mut self, opcode: Opcode, operands: &[Operand]) {
        let before = *self;
        for operand in operands {
            if let Operand::Reg(reg) = operand
                && !reg.first.is_vgpr()
                && matches!(reg.usage, Usage::Write | Usage::ReadWrite)
            {
                self.0 &= !bits(reg.first, reg.len);
            }
        }
        let writes_exec = opcode.info().implicit_writes.contains(&Reg::EXEC_LO);
        if writes_exec {
            self.0 &= !bits(Reg::EXEC_LO, 1);
        }
        let [Operand::Reg(result), sources @ ..] = operands else { return };
        let any_source = || sources.iter().any(|source| before.holds_for(source));
        let result_is_non_zero = match opcode {
            op::S_MOV_B32 | op::S_MOV_B64 | op::S_OR_B32 | op::S_OR_B64 => any_source(),
            op::S_MOVRELD_B32 | op::S_MOVRELD_B64 | op::S_MOVRELSD_2_B32 => {
                self.0 &= bits(Reg::EXEC_LO, 1);
                false
            }
            op::S_OR_SAVEEXEC_B32 if before.has_exec() || any_source() => {
                *self = self.with_exec();
                before.has_exec()
            }
            op::S_AND_SAVEEXEC_B32 | op::S_XOR_SAVEEXEC_B32 | op::S_AND_NOT1_SAVEEXEC_B32 => {
                before.has_exec() && result.first != Reg::EXEC_LO
            }
            _ => false,
        };
        if result_is_non_zero && result.first != Reg::NULL {
            self.0 |= bits(result.first, 1);
        }
    }
}
