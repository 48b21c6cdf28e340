//! The physical registers that one instruction touches.

use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Info, Operand, Reg, Traits, Usage};

use crate::Access;

const NAMED_SGPRS: u16 = 106;
const SCRATCH_BASE: Access = Access { first: Reg::sgpr(102), len: 2, roles: Roles::empty() };

/// What code outside the function may have left work on.
pub(super) const LEFT_VGPRS: Access =
    Access { first: Reg::vgpr(0), len: Reg::VGPRS, roles: Roles::LEFT_VGPRS };
/// The SGPRs and VCC, likewise.
pub(super) const LEFT_SGPRS: Access =
    Access { first: Reg::sgpr(0), len: NAMED_SGPRS + 2, roles: Roles::LEFT_SGPRS };

/// Appends the accesses of an instruction that issues with `banks` in force.
#[inline]
pub(super) fn collect(info: &Info, operands: &[Operand], banks: u8, out: &mut Vec<Access>) {
    let is_indexed = info.traits.contains(Traits::INDEXED);
    for operand in operands {
        let Operand::Reg(reg) = *operand else { continue };
        if reg.first.is_vgpr() {
            let first = reg.physical(banks);
            let room = Reg::VGPRS - first.0;
            let roles = match reg.usage {
                Usage::Read => Roles::VGPR_READ,
                Usage::Write => Roles::VGPR_WRITE,
                Usage::ReadWrite => Roles::VGPR_READ | Roles::VGPR_WRITE,
                Usage::MatrixInput => Roles::VGPR_READ | Roles::MATRIX_INPUT,
                Usage::Accumulator => Roles::VGPR_READ | Roles::ACCUMULATOR,
            };
            // M0 may add any amount to an indexed register's number.
            out.push(Access {
                first,
                len: if is_indexed { room } else { room.min(reg.len.into()) },
                roles,
            });
        } else {
            let named_room = Reg::sgpr(NAMED_SGPRS).0.saturating_sub(reg.first.0);
            let len =
                if is_indexed && !info.traits.contains(Traits::VALU) { named_room } else { 0 };
            scalar(reg.first, len.max(reg.len.into()), reg.usage, out);
        }
    }
    for &reg in info.implicit_reads {
        scalar(reg, 1, Usage::Read, out);
    }
    for &reg in info.implicit_writes {
        scalar(reg, 1, Usage::Write, out);
    }
    if info.traits.contains(Traits::VMEM) {
        out.push(Access { first: Reg::EXEC_LO, len: 1, roles: Roles::EXEC_READ });
    }
}

#[inline]
fn scalar(first: Reg, len: u16, usage: Usage, out: &mut Vec<Access>) {
    if first == Reg::NULL {
        return;
    }
    let mut access =
        Access { first, len: len.min(Reg::WAVE.0.saturating_sub(first.0)), roles: Roles::empty() };
    if usage != Usage::Write {
        access.roles |= Roles::SGPR_READ;
    }
    if matches!(usage, Usage::Write | Usage::ReadWrite) {
        access.roles |= if first == Reg::EXEC_LO { Roles::EXEC_WRITE } else { Roles::SGPR_WRITE };
        access.roles.set(Roles::SCRATCH_BASE, access.overlap(SCRATCH_BASE).is_some());
    }
    out.push(access);
}

/// Marks the results that land on the instruction's own sources, where a replay would mind (X-13,
/// X-14), and tells whether there are any.
pub(super) fn mark_overwritten_sources(class: Class, accesses: &mut [Access]) -> bool {
    let shortest = match class {
        Class::FlatLoad => 1,
        Class::ScalarLoad => 2,
        _ => return false,
    };
    let Some(result) = accesses
        .iter()
        .position(|access| access.roles.intersects(Roles::WRITE) && access.len >= shortest)
    else {
        return false;
    };
    let overlaps = accesses.iter().any(|source| {
        source.roles.intersects(Roles::READ) && source.overlap(accesses[result]).is_some()
    });
    accesses[result].roles.set(Roles::OVER_OWN_SOURCE, overlaps);
    overlaps
}
