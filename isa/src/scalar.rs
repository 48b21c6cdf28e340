//! What scalar instructions compute.
//!
//! Integer instructions are exact. Those on f32 assume the default mode (round to nearest,
//! denormals kept) and give one NaN, so that results do not depend on the host. Those on f16, and
//! all that touch other state (memory, hardware registers, the program counter), are not modelled.

use crate::{Opcode, op};

/// What a scalar instruction may read. Bits above an operand's width are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// The operands after the destination in assembly order, constants included. A compare has no
    /// destination. Constants are as [`crate::Operand::Constant`] holds them.
    pub sources: [u64; 3],
    /// The destination's value beforehand; see [`reads_destination`].
    pub destination: u64,
    /// SCC.
    pub scc: bool,
    /// `exec_lo`, with `exec_hi` above it.
    pub exec: u64,
}

/// What a scalar instruction writes. `None` leaves that register as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outputs {
    /// The first operand. A 32-bit result has zeros above it.
    pub result: Option<u64>,
    /// SCC.
    pub scc: Option<bool>,
    /// Both halves of EXEC, for the `saveexec` and `wrexec` families. Write it before `result`.
    pub exec: Option<u64>,
}

/// Whether the outputs depend on [`Inputs::destination`]. The table's implicit reads say the same
/// of SCC and EXEC.
pub fn reads_destination(opcode: Opcode) -> bool {
    use op::*;
    matches!(opcode, S_ADDK_CO_I32 | S_MULK_I32 | S_FMAC_F32)
        || matches!(opcode, S_CMOV_B32 | S_CMOV_B64 | S_CMOVK_I32)
        || matches!(opcode, S_BITSET0_B32 | S_BITSET0_B64 | S_BITSET1_B32 | S_BITSET1_B64)
}

/// Whether the `s_sendmsg` or `s_sendmsghalt` with this immediate may read M0 (MSG-1). Only
/// DEALLOC_VGPRS is known not to: gfx1250 does not define the other messages that ignore it on gfx11.
pub fn message_reads_m0(immediate: u16) -> bool {
    crate::names::MESSAGES.name(immediate.into()) != Some("MSG_DEALLOC_VGPRS")
}

/// Whether `s_branch` or an `s_cbranch_*` jumps, given SCC, `vcc_lo` and `exec_lo`.
#[inline]
pub fn branch_taken(opcode: Opcode, scc: bool, vcc: u32, exec: u32) -> Option<bool> {
    Some(match opcode {
        op::S_BRANCH => true,
        op::S_CBRANCH_SCC0 => !scc,
        op::S_CBRANCH_SCC1 => scc,
        op::S_CBRANCH_VCCZ => vcc == 0,
        op::S_CBRANCH_VCCNZ => vcc != 0,
        op::S_CBRANCH_EXECZ => exec == 0,
        op::S_CBRANCH_EXECNZ => exec != 0,
        _ => return None,
    })
}

/// The outputs of `opcode`, or `None` if it is not modelled, whatever the inputs.
#[inline]
pub fn evaluate(opcode: Opcode, inputs: Inputs) -> Option<Outputs> {
    arithmetic(opcode, inputs)
        .or_else(|| compare(opcode, inputs).map(|scc| Outputs { scc: Some(scc), ..NOTHING }))
        .or_else(|| logic(opcode, inputs).map(|result| with_scc(result, result != 0)))
        .or_else(|| plain(opcode, inputs).map(|result| Outputs { result: Some(result), ..NOTHING }))
        .or_else(|| exec_logic(opcode, inputs))
}

/// The bits of an f32 result, with every NaN the same.
pub fn float_result(value: f32) -> u32 {
    if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() }
}

const NOTHING: Outputs = Outputs { result: None, scc: None, exec: None };

fn with_scc(result: u64, scc: bool) -> Outputs {
    Outputs { result: Some(result), scc: Some(scc), exec: None }
}

/// Instructions whose SCC is a carry, an overflow or a choice.
#[inline]
fn arithmetic(opcode: Opcode, inputs: Inputs) -> Option<Outputs> {
    let [a, b, _] = inputs.sources.map(|source| source as u32);
    let (wide_a, wide_b, carry) = (u64::from(a), u64::from(b), u64::from(inputs.scc));
    let unsigned = |sum: u64| (sum as u32, sum >> 32 != 0);
    let signed = |(sum, overflow): (i32, bool)| (sum as u32, overflow);
    let choose = |first: bool| (if first { a } else { b }, first);
    let (result, scc) = match opcode {
        op::S_ADD_CO_U32 => unsigned(wide_a + wide_b),
        op::S_ADD_CO_CI_U32 => unsigned(wide_a + wide_b + carry),
        op::S_SUB_CO_U32 => unsigned(wide_a.wrapping_sub(wide_b)),
        op::S_SUB_CO_CI_U32 => unsigned(wide_a.wrapping_sub(wide_b + carry)),
        op::S_LSHL1_ADD_U32 => unsigned((wide_a << 1) + wide_b),
        op::S_LSHL2_ADD_U32 => unsigned((wide_a << 2) + wide_b),
        op::S_LSHL3_ADD_U32 => unsigned((wide_a << 3) + wide_b),
        op::S_LSHL4_ADD_U32 => unsigned((wide_a << 4) + wide_b),
        op::S_ADD_CO_I32 => signed((a as i32).overflowing_add(b as i32)),
        op::S_SUB_CO_I32 => signed((a as i32).overflowing_sub(b as i32)),
        op::S_ADDK_CO_I32 => signed((inputs.destination as i32).overflowing_add((a as i16).into())),
        op::S_MIN_I32 => choose((a as i32) < b as i32),
        op::S_MIN_U32 => choose(a < b),
        op::S_MAX_I32 => choose(a as i32 >= b as i32),
        op::S_MAX_U32 => choose(a >= b),
        _ => return None,
    };
    Some(with_scc(result.into(), scc))
}

/// Instructions that write only SCC.
#[inline]
fn compare(opcode: Opcode, inputs: Inputs) -> Option<bool> {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let [wide_a, wide_b, _] = inputs.sources;
    let (a, b) = (wide_a as u32, wide_b as u32);
    let order = || f32::from_bits(a).partial_cmp(&f32::from_bits(b));
    Some(match opcode {
        op::S_CMP_EQ_I32 | op::S_CMP_EQ_U32 => a == b,
        op::S_CMP_LG_I32 | op::S_CMP_LG_U32 => a != b,
        op::S_CMP_GT_I32 => a as i32 > b as i32,
        op::S_CMP_GE_I32 => a as i32 >= b as i32,
        op::S_CMP_LT_I32 => (a as i32) < b as i32,
        op::S_CMP_LE_I32 => a as i32 <= b as i32,
        op::S_CMP_GT_U32 => a > b,
        op::S_CMP_GE_U32 => a >= b,
        op::S_CMP_LT_U32 => a < b,
        op::S_CMP_LE_U32 => a <= b,
        op::S_CMP_EQ_U64 => wide_a == wide_b,
        op::S_CMP_LG_U64 => wide_a != wide_b,
        op::S_BITCMP0_B32 => a >> (b & 31) & 1 == 0,
        op::S_BITCMP1_B32 => a >> (b & 31) & 1 == 1,
        op::S_BITCMP0_B64 => wide_a >> (b & 63) & 1 == 0,
        op::S_BITCMP1_B64 => wide_a >> (b & 63) & 1 == 1,
        op::S_CMP_LT_F32 => order() == Some(Less),
        op::S_CMP_EQ_F32 => order() == Some(Equal),
        op::S_CMP_GT_F32 => order() == Some(Greater),
        op::S_CMP_LE_F32 => matches!(order(), Some(Less | Equal)),
        op::S_CMP_GE_F32 => matches!(order(), Some(Greater | Equal)),
        op::S_CMP_LG_F32 => matches!(order(), Some(Less | Greater)),
        op::S_CMP_O_F32 => order().is_some(),
        op::S_CMP_U_F32 => order().is_none(),
        op::S_CMP_NLT_F32 => order() != Some(Less),
        op::S_CMP_NEQ_F32 => order() != Some(Equal),
        op::S_CMP_NGT_F32 => order() != Some(Greater),
        op::S_CMP_NLE_F32 => matches!(order(), None | Some(Greater)),
        op::S_CMP_NGE_F32 => matches!(order(), None | Some(Less)),
        op::S_CMP_NLG_F32 => matches!(order(), None | Some(Equal)),
        _ => return None,
    })
}

/// Instructions whose SCC says that the result is not zero.
#[inline]
fn logic(opcode: Opcode, inputs: Inputs) -> Option<u64> {
    let [wide_a, wide_b, _] = inputs.sources;
    let (a, b) = (wide_a as u32, wide_b as u32);
    let width = b >> 16 & 0x7f;
    Some(match opcode {
        op::S_AND_B32 => (a & b).into(),
        op::S_OR_B32 => (a | b).into(),
        op::S_XOR_B32 => (a ^ b).into(),
        op::S_NAND_B32 => (!(a & b)).into(),
        op::S_NOR_B32 => (!(a | b)).into(),
        op::S_XNOR_B32 => (!(a ^ b)).into(),
        op::S_AND_NOT1_B32 => (a & !b).into(),
        op::S_OR_NOT1_B32 => (a | !b).into(),
        op::S_NOT_B32 => (!a).into(),
        op::S_AND_B64 => wide_a & wide_b,
        op::S_OR_B64 => wide_a | wide_b,
        op::S_XOR_B64 => wide_a ^ wide_b,
        op::S_NAND_B64 => !(wide_a & wide_b),
        op::S_NOR_B64 => !(wide_a | wide_b),
        op::S_XNOR_B64 => !(wide_a ^ wide_b),
        op::S_AND_NOT1_B64 => wide_a & !wide_b,
        op::S_OR_NOT1_B64 => wide_a | !wide_b,
        op::S_NOT_B64 => !wide_a,
        op::S_LSHL_B32 => a.wrapping_shl(b).into(),
        op::S_LSHR_B32 => a.wrapping_shr(b).into(),
        op::S_ASHR_I32 => ((a as i32).wrapping_shr(b) as u32).into(),
        op::S_LSHL_B64 => wide_a.wrapping_shl(b),
        op::S_LSHR_B64 => wide_a.wrapping_shr(b),
        op::S_ASHR_I64 => (wide_a as i64).wrapping_shr(b) as u64,
        op::S_BFE_U32 => u64::from(a.wrapping_shr(b)) & low_bits(width),
        op::S_BFE_U64 => wide_a.wrapping_shr(b) & low_bits(width),
        op::S_BFE_I32 => (sign_extend((a as i32).wrapping_shr(b).into(), width) as u32).into(),
        op::S_BFE_I64 => sign_extend((wide_a as i64).wrapping_shr(b), width) as u64,
        op::S_ABS_I32 => (a as i32).unsigned_abs().into(),
        op::S_ABSDIFF_I32 => (a.wrapping_sub(b) as i32).unsigned_abs().into(),
        op::S_BCNT0_I32_B32 => a.count_zeros().into(),
        op::S_BCNT1_I32_B32 => a.count_ones().into(),
        op::S_BCNT0_I32_B64 => wide_a.count_zeros().into(),
        op::S_BCNT1_I32_B64 => wide_a.count_ones().into(),
        op::S_WQM_B32 => gather(a.into(), 4, 4),
        op::S_WQM_B64 => gather(wide_a, 4, 4),
        op::S_QUADMASK_B32 => gather(a.into(), 4, 1),
        op::S_QUADMASK_B64 => gather(wide_a, 4, 1),
        _ => return None,
    })
}

/// Instructions that leave SCC alone.
#[inline]
fn plain(opcode: Opcode, inputs: Inputs) -> Option<u64> {
    let Inputs { sources: [wide_a, wide_b, wide_c], destination: wide_old, scc, .. } = inputs;
    let (a, b, old) = (wide_a as u32, wide_b as u32, wide_old as u32);
    let [x, y, z, sum] = [a, b, wide_c as u32, old].map(f32::from_bits);
    let short = i32::from(a as i16) as u32;
    let position = |count: u32, bits: u32| if count == bits { u32::MAX } else { count };
    let narrow = match opcode {
        op::S_MOV_B64 => return Some(wide_a),
        op::S_CMOV_B64 => return Some(if scc { wide_a } else { wide_old }),
        op::S_CSELECT_B64 => return Some(if scc { wide_a } else { wide_b }),
        op::S_ADD_NC_U64 => return Some(wide_a.wrapping_add(wide_b)),
        op::S_SUB_NC_U64 => return Some(wide_a.wrapping_sub(wide_b)),
        op::S_MUL_U64 => return Some(wide_a.wrapping_mul(wide_b)),
        op::S_BFM_B64 => return Some(low_bits(a & 63).wrapping_shl(b)),
        op::S_BREV_B64 => return Some(wide_a.reverse_bits()),
        op::S_BITSET0_B64 => return Some(wide_old & !(1 << (a & 63))),
        op::S_BITSET1_B64 => return Some(wide_old | 1 << (a & 63)),
        op::S_BITREPLICATE_B64_B32 => return Some(gather(a.into(), 1, 2)),
        op::S_MOV_B32 => a,
        op::S_MOVK_I32 | op::S_SEXT_I32_I16 => short,
        op::S_SEXT_I32_I8 => i32::from(a as i8) as u32,
        op::S_CMOV_B32 => [old, a][usize::from(scc)],
        op::S_CMOVK_I32 => [old, short][usize::from(scc)],
        op::S_CSELECT_B32 => [b, a][usize::from(scc)],
        op::S_MUL_I32 => a.wrapping_mul(b),
        op::S_MULK_I32 => old.wrapping_mul(short),
        op::S_MUL_HI_U32 => ((u64::from(a) * u64::from(b)) >> 32) as u32,
        op::S_MUL_HI_I32 => ((i64::from(a as i32) * i64::from(b as i32)) >> 32) as u32,
        op::S_BFM_B32 => (low_bits(a & 31) as u32).wrapping_shl(b),
        op::S_BREV_B32 => a.reverse_bits(),
        op::S_BITSET0_B32 => old & !(1 << (a & 31)),
        op::S_BITSET1_B32 => old | 1 << (a & 31),
        op::S_CTZ_I32_B32 => position(a.trailing_zeros(), 32),
        op::S_CTZ_I32_B64 => position(wide_a.trailing_zeros(), 64),
        op::S_CLZ_I32_U32 => position(a.leading_zeros(), 32),
        op::S_CLZ_I32_U64 => position(wide_a.leading_zeros(), 64),
        op::S_CLS_I32 => position(a.leading_zeros().max(a.leading_ones()), 32),
        op::S_CLS_I32_I64 => position(wide_a.leading_zeros().max(wide_a.leading_ones()), 64),
        op::S_PACK_LL_B32_B16 => a & 0xffff | b << 16,
        op::S_PACK_LH_B32_B16 => a & 0xffff | b & 0xffff_0000,
        op::S_PACK_HL_B32_B16 => a >> 16 | b << 16,
        op::S_PACK_HH_B32_B16 => a >> 16 | b & 0xffff_0000,
        op::S_CVT_F32_I32 => (a as i32 as f32).to_bits(),
        op::S_CVT_F32_U32 => (a as f32).to_bits(),
        op::S_CVT_I32_F32 => x as i32 as u32,
        op::S_CVT_U32_F32 => x as u32,
        op::S_ADD_F32 => float_result(x + y),
        op::S_SUB_F32 => float_result(x - y),
        op::S_MUL_F32 => float_result(x * y),
        op::S_FMAAK_F32 | op::S_FMAMK_F32 => float_result(x.mul_add(y, z)),
        op::S_FMAC_F32 => float_result(x.mul_add(y, sum)),
        op::S_CEIL_F32 => float_result(x.ceil()),
        op::S_FLOOR_F32 => float_result(x.floor()),
        op::S_TRUNC_F32 => float_result(x.trunc()),
        op::S_RNDNE_F32 => float_result(x.round_ties_even()),
        _ => return None,
    };
    Some(narrow.into())
}

/// The `saveexec` family, whose result is the old EXEC, and `wrexec`, whose result is the new.
#[inline]
fn exec_logic(opcode: Opcode, inputs: Inputs) -> Option<Outputs> {
    use op::*;
    let (a, exec) = (inputs.sources[0], inputs.exec);
    let (value, narrow_form) = match opcode {
        S_AND_SAVEEXEC_B32 | S_AND_SAVEEXEC_B64 => (a & exec, S_AND_SAVEEXEC_B32),
        S_OR_SAVEEXEC_B32 | S_OR_SAVEEXEC_B64 => (a | exec, S_OR_SAVEEXEC_B32),
        S_XOR_SAVEEXEC_B32 | S_XOR_SAVEEXEC_B64 => (a ^ exec, S_XOR_SAVEEXEC_B32),
        S_NAND_SAVEEXEC_B32 | S_NAND_SAVEEXEC_B64 => (!(a & exec), S_NAND_SAVEEXEC_B32),
        S_NOR_SAVEEXEC_B32 | S_NOR_SAVEEXEC_B64 => (!(a | exec), S_NOR_SAVEEXEC_B32),
        S_XNOR_SAVEEXEC_B32 | S_XNOR_SAVEEXEC_B64 => (!(a ^ exec), S_XNOR_SAVEEXEC_B32),
        S_AND_NOT0_SAVEEXEC_B32 | S_AND_NOT0_SAVEEXEC_B64 => (!a & exec, S_AND_NOT0_SAVEEXEC_B32),
        S_AND_NOT1_SAVEEXEC_B32 | S_AND_NOT1_SAVEEXEC_B64 => (a & !exec, S_AND_NOT1_SAVEEXEC_B32),
        S_OR_NOT0_SAVEEXEC_B32 | S_OR_NOT0_SAVEEXEC_B64 => (!a | exec, S_OR_NOT0_SAVEEXEC_B32),
        S_OR_NOT1_SAVEEXEC_B32 | S_OR_NOT1_SAVEEXEC_B64 => (a | !exec, S_OR_NOT1_SAVEEXEC_B32),
        S_AND_NOT0_WREXEC_B32 | S_AND_NOT0_WREXEC_B64 => (!a & exec, S_AND_NOT0_WREXEC_B32),
        S_AND_NOT1_WREXEC_B32 | S_AND_NOT1_WREXEC_B64 => (a & !exec, S_AND_NOT1_WREXEC_B32),
        _ => return None,
    };
    let mask = low_bits(if opcode == narrow_form { 32 } else { 64 });
    let gives_new = matches!(narrow_form, S_AND_NOT0_WREXEC_B32 | S_AND_NOT1_WREXEC_B32);
    Some(Outputs {
        result: Some(if gives_new { value } else { exec } & mask),
        scc: Some(value & mask != 0),
        exec: Some(value & mask | exec & !mask),
    })
}

fn low_bits(count: u32) -> u64 {
    1u64.checked_shl(count).map_or(u64::MAX, |bit| bit - 1)
}

fn sign_extend(value: i64, width: u32) -> i64 {
    let spare = 64u32.saturating_sub(width);
    if width == 0 { 0 } else { value << spare >> spare }
}

/// Turns each group of `from` bits into `to` bits, all set if any of the group was.
fn gather(value: u64, from: u32, to: u32) -> u64 {
    (0..64 / from.max(to))
        .filter(|group| value >> (group * from) & low_bits(from) != 0)
        .fold(0, |out, group| out | low_bits(to) << (group * to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_and_scc_at_the_edges() {
        const MAX: u64 = u32::MAX as u64;
        let minus_one = u64::MAX;
        for (opcode, a, b, scc, result, new_scc) in [
            (op::S_ADD_CO_U32, minus_one, 1, false, 0, Some(true)),
            (op::S_ADD_CO_I32, minus_one, 1, false, 0, Some(false)),
            (op::S_ADD_CO_I32, 0x7fff_ffff, 1, false, 0x8000_0000, Some(true)),
            (op::S_ADD_CO_CI_U32, MAX, 0, true, 0, Some(true)),
            (op::S_SUB_CO_CI_U32, 0, MAX, true, 0, Some(true)),
            (op::S_ADDK_CO_I32, 0xffff, 0, false, 9, Some(false)),
            (op::S_LSHL2_ADD_U32, 0x4000_0001, 1, false, 5, Some(true)),
            (op::S_MIN_I32, minus_one, 0, false, MAX, Some(true)),
            (op::S_LSHL_B32, 1, 33, false, 2, Some(true)),
            (op::S_ASHR_I32, 0x8000_0000, 31, false, MAX, Some(true)),
            (op::S_BFE_U32, 0xabcd, 0x8_0004, false, 0xbc, Some(true)),
            (op::S_BFE_I32, 0xabcd, 0x8_0004, false, 0xffff_ffbc, Some(true)),
            (op::S_BFE_I64, 0x8000_0000, 0x20_0000, false, 0xffff_ffff_8000_0000, Some(true)),
            (op::S_WQM_B32, 0x0201, 0, false, 0x0f0f, Some(true)),
            (op::S_BITREPLICATE_B64_B32, 0x8000_0001, 0, false, 0xc000_0000_0000_0003, None),
            (op::S_CTZ_I32_B32, 0, 0, false, MAX, None),
            (op::S_CMOV_B32, 3, 0, false, 10, None),
            (op::S_MUL_HI_I32, minus_one, 2, false, MAX, None),
            (op::S_CVT_U32_F32, (-1f32).to_bits().into(), 0, false, 0, None),
        ] {
            let inputs = Inputs { sources: [a, b, 0], destination: 10, scc, exec: 0 };
            let expected = Outputs { result: Some(result), scc: new_scc, exec: None };
            assert_eq!(evaluate(opcode, inputs), Some(expected), "{}", opcode.name());
        }
    }

    #[test]
    fn saveexec_returns_the_old_mask_and_keeps_the_upper_half() {
        let inputs = Inputs { sources: [u64::MAX, 0, 0], exec: 0x5_0000_00ff, ..Inputs::default() };
        let expected = Outputs { result: Some(0xff), scc: Some(true), exec: Some(0x5_ffff_ff00) };
        assert_eq!(evaluate(op::S_XOR_SAVEEXEC_B32, inputs), Some(expected));
        assert_eq!(evaluate(op::S_GETREG_B32, inputs), None);
    }
}
