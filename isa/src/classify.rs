//! The class and traits of an instruction, as far as its own operands decide them.

use crate::names::hwreg_fields;
use crate::{AluField, Class, Counter, Modifier, Opcode, Operand, Reg, Traits, Usage, Wait, op};

/// `HW_REG_WAVE_MODE`.
pub const HWREG_MODE: i64 = 1;
/// `HW_REG_WAVE_SCHED_MODE`.
pub const HWREG_SCHED_MODE: i64 = 26;

const DEALLOC_VGPRS: u16 = 3;
const FP4: i64 = 4;
const TENSOR_ROOM: u8 = 10;

/// The low 16 bits of the first constant operand: the immediate of a wait, a message or a `hwreg`.
#[inline]
pub fn immediate(operands: &[Operand]) -> Option<u16> {
    operands.iter().find_map(|operand| match operand {
        Operand::Constant(value) => Some(*value as u16),
        _ => None,
    })
}

/// Refines the table's class and traits for `opcode` by its operands.
#[inline]
pub fn classify(opcode: Opcode, operands: &[Operand]) -> (Class, Traits) {
    let info = opcode.info();
    let (mut class, mut traits) = (info.class, info.traits);
    let mut vgprs_written = 0;
    for operand in operands {
        match *operand {
            Operand::Reg(reg) => {
                let is_written = matches!(reg.usage, Usage::Write | Usage::ReadWrite);
                if reg.first.is_vgpr() {
                    traits |= Traits::USES_VGPR;
                    vgprs_written += if is_written { u16::from(reg.len) } else { 0 };
                } else if is_written {
                    traits |= scalar_write(reg.first);
                }
            }
            Operand::Special(230 | 231) => traits |= Traits::READS_SCRATCH_BASE,
            Operand::Dual(second) => {
                let second = second.info();
                traits &= second.traits | !Traits::MAY_FOLLOW_PERM;
                class = if class == Class::Valu { second.class } else { class };
            }
            _ => {}
        }
    }
    for &reg in info.implicit_writes {
        traits |= scalar_write(reg);
    }
    if traits.contains(Traits::XDL) && vgprs_written >= 8 {
        traits |= Traits::WIDE_RESULT;
    }
    let is_all_fp4 = || {
        [Modifier::MatrixAFmt, Modifier::MatrixBFmt]
            .iter()
            .all(|&format| operands.contains(&Operand::Modifier(format, FP4)))
    };
    match class {
        Class::Valu => {}
        Class::Store if vgprs_written > 0 => class = Class::Load,
        Class::FlatStore if vgprs_written > 0 => class = Class::FlatLoad,
        Class::WmmaLong if is_all_fp4() => class = Class::WmmaShort,
        Class::WmmaScaledLong if is_all_fp4() => class = Class::WmmaScaledShort,
        Class::Wait => traits |= wait_traits(opcode, immediate(operands).unwrap_or(u16::MAX)),
        _ => refine_by_immediate(opcode, operands, &mut class, &mut traits),
    }
    (class, traits)
}

fn scalar_write(first: Reg) -> Traits {
    match first {
        Reg::NULL | Reg::SCC => Traits::empty(),
        Reg::EXEC_LO => Traits::WRITES_SGPR | Traits::WRITES_EXEC,
        _ => Traits::WRITES_SGPR,
    }
}

fn wait_traits(opcode: Opcode, immediate: u16) -> Traits {
    let mut traits = Traits::empty();
    match opcode {
        op::S_WAIT_IDLE => {
            traits = Traits::AWAITS_SOURCES
                | Traits::AWAITS_SGPRS
                | Traits::AWAITS_ALU
                | Traits::AWAITS_IDLE
                | Traits::AWAITS_TENSOR_ROOM;
        }
        op::S_WAIT_ALU => {
            use AluField::*;
            let drains = |fields: &[AluField]| fields.iter().all(|field| field.get(immediate) == 0);
            traits.set(Traits::AWAITS_SOURCES, drains(&[VmVsrc]));
            traits.set(Traits::AWAITS_SGPRS, drains(&[SaSdst, VaSdst]));
            traits
                .set(Traits::AWAITS_ALU, drains(&[SaSdst, VaVdst, VaSdst, VaSsrc, VaVcc, VmVsrc]));
        }
        op::S_WAIT_TENSORCNT => {
            let threshold = Wait::of(opcode, immediate).get(Counter::Tensorcnt);
            traits.set(
                Traits::AWAITS_TENSOR_ROOM,
                threshold.is_some_and(|threshold| threshold <= TENSOR_ROOM),
            );
        }
        _ => {}
    }
    traits
}

fn refine_by_immediate(
    opcode: Opcode,
    operands: &[Operand],
    class: &mut Class,
    traits: &mut Traits,
) {
    let immediate = || immediate(operands).unwrap_or(0);
    match opcode {
        op::S_GETREG_B32 => {
            *traits |= match hwreg_fields(immediate().into()).0 {
                // STATUS, STATE_PRIV and the two exception flags.
                2 | 4 | 17 | 18 => Traits::READS_STATUS,
                20 | 21 => Traits::READS_SCRATCH_BASE | Traits::READS_REPLAY_STATE,
                // The XNACK registers.
                33 | 34 => Traits::READS_REPLAY_STATE,
                _ => Traits::empty(),
            };
        }
        op::S_SETREG_B32 | op::S_SETREG_IMM32_B32 => {
            if let (HWREG_MODE, offset, size) = hwreg_fields(immediate().into()) {
                *class = Class::SetMode;
                *traits |= Traits::WRITES_MODE;
                traits.set(Traits::WRITES_MODE_BIT_0, (offset, size) == (0, 1));
            }
        }
        op::S_SENDMSG if immediate() & 0xff == DEALLOC_VGPRS => {
            *class = Class::FreeVgprs;
            *traits |= Traits::FREES_VGPRS;
        }
        op::S_SLEEP | op::S_MONITOR_SLEEP => {
            traits.set(Traits::NEEDS_XCNT_ZERO, immediate() & 0x8000 != 0)
        }
        _ => {}
    }
}
