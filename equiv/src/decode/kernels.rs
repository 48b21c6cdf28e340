//! The vector instructions whose results are exact, each as a function of one lane's sources.
//!
//! Sources arrive zero-extended, with a carry or a select bit as 0 or 1. Results are cut to the
//! width of their destination.

use waveproof_isa::scalar::float_result;
use waveproof_isa::{Opcode, op};

use crate::start::LANES;

/// One value for each lane.
pub type Wide = [u64; LANES];
/// Maps three sources and a truth table or a predicate to a result, in every lane.
pub type Kernel = fn(&[Wide; 3], u64) -> Wide;

macro_rules! kernel {
    ($type:ty, |$a:pat_param, $b:pat_param, $c:pat_param, $table:pat_param| $body:expr) => {
        (|sources, $table| {
            let mut results = [0; LANES];
            for (lane, result) in results.iter_mut().enumerate() {
                let [a, b, c] = sources;
                let ($a, $b, $c) = (a[lane] as $type, b[lane] as $type, c[lane] as $type);
                *result = ($body) as u64;
            }
            results
        }) as Kernel
    };
    ($type:ty, |$a:pat_param, $b:pat_param, $c:pat_param| $body:expr) => {
        kernel!($type, |$a, $b, $c, _| $body)
    };
}

/// The bits of a predicate: the relations for which it holds.
pub const LESS: u64 = 1;
pub const EQUAL: u64 = 2;
pub const GREATER: u64 = 4;
pub const UNORDERED: u64 = 8;

/// The constant that the expansion of integer division multiplies a reciprocal by.
pub const DIVISION_SCALE: u64 = 0x4f7f_fffe;

fn holds<T: Ord>(a: T, b: T, predicate: u64) -> bool {
    predicate >> (a.cmp(&b) as i32 + 1) & 1 != 0
}

/// The integer compare on operands of a type such as `u32`.
pub fn compare(operand_type: &str) -> Option<Kernel> {
    Some(match operand_type {
        "u16" | "u32" | "u64" => kernel!(u64, |a, b, _, predicate| holds(a, b, predicate)),
        "i16" => kernel!(i16, |a, b, _, predicate| holds(a, b, predicate)),
        "i32" => kernel!(i32, |a, b, _, predicate| holds(a, b, predicate)),
        "i64" => kernel!(i64, |a, b, _, predicate| holds(a, b, predicate)),
        _ => return None,
    })
}

/// The carry or borrow of an instruction that has one.
pub fn carry(opcode: Opcode) -> Option<Kernel> {
    Some(match opcode {
        op::V_ADD_CO_U32 | op::V_ADD_CO_CI_U32 => kernel!(u64, |a, b, c| (a + b + c) >> 32),
        op::V_SUB_CO_U32 | op::V_SUB_CO_CI_U32 => kernel!(u64, |a, b, c| a < b + c),
        op::V_SUBREV_CO_U32 | op::V_SUBREV_CO_CI_U32 => kernel!(u64, |a, b, c| b < a + c),
        op::V_MAD_CO_U64_U32 => kernel!(u64, |a, b, c| (a * b).overflowing_add(c).1),
        op::V_MAD_CO_I64_I32 => {
            kernel!(i64, |a, b, c| i128::from(signed(a) * signed(b)) + i128::from(c) < 0)
        }
        _ => return None,
    })
}

fn signed(value: i64) -> i64 {
    (value as i32).into()
}

fn signed_24(value: i64) -> i64 {
    value << 40 >> 40
}

fn low_bits(count: u32) -> u32 {
    (1 << (count & 31)) - 1
}

fn truth_table(a: u32, b: u32, c: u32, table: u64) -> u32 {
    let pick = |value: u32, bit: u32| if bit != 0 { value } else { !value };
    (0..8).fold(0, |result, row| {
        let is_set = (table >> row & 1) as u32;
        result | pick(a, row & 4) & pick(b, row & 2) & pick(c, row & 1) & is_set.wrapping_neg()
    })
}

fn permute_bytes(high: u32, low: u32, selectors: u32) -> u32 {
    let bytes = (u64::from(high) << 32 | u64::from(low)).to_le_bytes();
    u32::from_le_bytes(selectors.to_le_bytes().map(|selector| match usize::from(selector) {
        index @ 0..8 => bytes[index],
        index @ 8..12 => (bytes[2 * (index - 8) + 1] as i8 >> 7) as u8,
        12 => 0,
        _ => 0xff,
    }))
}

fn signed_field(value: i32, offset: i32, width: i32) -> i32 {
    let spare = 32 - (width & 31);
    if spare == 32 { 0 } else { value >> (offset & 31) << spare >> spare }
}

fn float(bits: u32) -> f32 {
    f32::from_bits(bits)
}

/// What an instruction writes to its VGPR destination.
pub fn value(opcode: Opcode) -> Option<Kernel> {
    use op::*;
    const U24: u64 = 0xff_ffff;
    Some(match opcode {
        V_MOV_B16 | V_MOV_B32 | V_MOV_B64 | V_CVT_U32_U16 => kernel!(u64, |a, _, _| a),
        V_CVT_I32_I16 => kernel!(i16, |a, _, _| a),
        V_CNDMASK_B16 | V_CNDMASK_B32 => kernel!(u32, |a, b, c| if c != 0 { b } else { a }),

        V_ADD_NC_U16 | V_ADD_NC_I16 | V_ADD_NC_U32 | V_ADD_NC_I32 | V_ADD_NC_U64 | V_ADD3_U32
        | V_ADD_CO_U32 | V_ADD_CO_CI_U32 => {
            kernel!(u64, |a, b, c| a.wrapping_add(b).wrapping_add(c))
        }
        V_SUB_NC_U16 | V_SUB_NC_I16 | V_SUB_NC_U32 | V_SUB_NC_I32 | V_SUB_NC_U64 | V_SUB_CO_U32
        | V_SUB_CO_CI_U32 => kernel!(u64, |a, b, c| a.wrapping_sub(b).wrapping_sub(c)),
        V_SUBREV_NC_U32 | V_SUBREV_CO_U32 | V_SUBREV_CO_CI_U32 => {
            kernel!(u64, |a, b, c| b.wrapping_sub(a).wrapping_sub(c))
        }
        V_MUL_LO_U16 | V_MUL_LO_U32 | V_MUL_U64 | V_MAD_U16 | V_MAD_I16 | V_MAD_U32
        | V_MAD_U32_U16 | V_MAD_NC_U64_U32 | V_MAD_CO_U64_U32 => {
            kernel!(u64, |a, b, c| a.wrapping_mul(b).wrapping_add(c))
        }
        V_MAD_NC_I64_I32 | V_MAD_CO_I64_I32 => {
            kernel!(i64, |a, b, c| (signed(a) * signed(b)).wrapping_add(c))
        }
        V_MUL_U32_U24 | V_MAD_U32_U24 => kernel!(u64, |a, b, c| (a & U24) * (b & U24) + c),
        V_MUL_I32_I24 | V_MAD_I32_I24 => kernel!(i64, |a, b, c| signed_24(a) * signed_24(b) + c),
        V_MUL_HI_U32 => kernel!(u64, |a, b, _| (a * b) >> 32),
        V_MUL_HI_I32 => kernel!(i64, |a, b, _| (signed(a) * signed(b)) >> 32),
        V_MUL_HI_U32_U24 => kernel!(u64, |a, b, _| ((a & U24) * (b & U24)) >> 32),
        V_MUL_HI_I32_I24 => kernel!(i64, |a, b, _| (signed_24(a) * signed_24(b)) >> 32),

        V_LSHLREV_B16 => kernel!(u32, |a, b, _| b << (a & 15)),
        V_LSHRREV_B16 => kernel!(u32, |a, b, _| b >> (a & 15)),
        V_ASHRREV_I16 => kernel!(i16, |a, b, _| b >> (a & 15)),
        V_LSHLREV_B32 => kernel!(u32, |a, b, _| b << (a & 31)),
        V_LSHRREV_B32 => kernel!(u32, |a, b, _| b >> (a & 31)),
        V_ASHRREV_I32 => kernel!(i32, |a, b, _| b >> (a & 31)),
        V_LSHLREV_B64 => kernel!(u64, |a, b, _| b << (a & 63)),
        V_LSHRREV_B64 => kernel!(u64, |a, b, _| b >> (a & 63)),
        V_ASHRREV_I64 => kernel!(i64, |a, b, _| b >> (a & 63)),
        V_LSHL_ADD_U32 => kernel!(u64, |a, b, c| (a << (b & 31)) + c),
        V_LSHL_ADD_U64 => kernel!(u64, |a, b, c| (a << (b & 7)).wrapping_add(c)),
        V_ADD_LSHL_U32 => kernel!(u64, |a, b, c| (a + b) << (c & 31)),
        V_LSHL_OR_B32 => kernel!(u32, |a, b, c| a << (b & 31) | c),
        V_ALIGNBIT_B32 => kernel!(u64, |a, b, c| (a << 32 | b) >> (c & 31)),
        V_ALIGNBYTE_B32 => kernel!(u64, |a, b, c| (a << 32 | b) >> (8 * (c & 3))),

        V_NOT_B16 | V_NOT_B32 => kernel!(u32, |a, _, _| !a),
        V_AND_B16 | V_AND_B32 | V_AND_OR_B32 => kernel!(u32, |a, b, c| a & b | c),
        V_OR_B16 | V_OR_B32 | V_OR3_B32 => kernel!(u32, |a, b, c| a | b | c),
        V_XOR_B16 | V_XOR_B32 | V_XOR3_B32 => kernel!(u32, |a, b, c| a ^ b ^ c),
        V_XNOR_B32 => kernel!(u32, |a, b, _| !(a ^ b)),
        V_XAD_U32 => kernel!(u64, |a, b, c| (a ^ b) + c),
        V_BITOP3_B16 | V_BITOP3_B32 => kernel!(u32, |a, b, c, table| truth_table(a, b, c, table)),
        V_BFI_B32 => kernel!(u32, |a, b, c| a & b | !a & c),
        V_BFM_B32 => kernel!(u32, |a, b, _| low_bits(a) << (b & 31)),
        V_BFE_U32 => kernel!(u32, |a, b, c| a >> (b & 31) & low_bits(c)),
        V_BFE_I32 => kernel!(i32, |a, b, c| signed_field(a, b, c)),
        V_BFREV_B32 => kernel!(u32, |a, _, _| a.reverse_bits()),
        V_PERM_B32 => kernel!(u32, |a, b, c| permute_bytes(a, b, c)),
        V_BCNT_U32_B32 => kernel!(u32, |a, b, _| a.count_ones().wrapping_add(b)),
        V_CLZ_I32_U32 => kernel!(u32, |a, _, _| if a == 0 { u32::MAX } else { a.leading_zeros() }),
        V_CTZ_I32_B32 => kernel!(u32, |a, _, _| if a == 0 { u32::MAX } else { a.trailing_zeros() }),
        V_MBCNT_LO_U32_B32 => |[a, b, _], _| {
            std::array::from_fn(|lane| {
                u64::from((a[lane] & ((1 << lane) - 1)).count_ones()) + b[lane]
            })
        },
        V_MBCNT_HI_U32_B32 => kernel!(u32, |_, b, _| b),

        V_MIN_U16 | V_MIN_U32 | V_MIN_U64 => kernel!(u64, |a, b, _| a.min(b)),
        V_MAX_U16 | V_MAX_U32 | V_MAX_U64 | V_MAX3_U32 => kernel!(u64, |a, b, c| a.max(b).max(c)),
        V_MIN_I16 => kernel!(i16, |a, b, _| a.min(b)),
        V_MAX_I16 => kernel!(i16, |a, b, _| a.max(b)),
        V_MIN_I32 => kernel!(i32, |a, b, _| a.min(b)),
        V_MAX_I32 => kernel!(i32, |a, b, _| a.max(b)),
        V_MIN_I64 => kernel!(i64, |a, b, _| a.min(b)),
        V_MAX_I64 => kernel!(i64, |a, b, _| a.max(b)),
        V_MIN3_U32 => kernel!(u32, |a, b, c| a.min(b).min(c)),
        V_MIN3_I32 => kernel!(i32, |a, b, c| a.min(b).min(c)),
        V_MAX3_I32 => kernel!(i32, |a, b, c| a.max(b).max(c)),
        V_MED3_U32 => kernel!(u32, |a, b, c| a.min(b).max(a.max(b).min(c))),
        V_MED3_I32 => kernel!(i32, |a, b, c| a.min(b).max(a.max(b).min(c))),
        V_MINMAX_U32 => kernel!(u32, |a, b, c| a.min(b).max(c)),
        V_MINMAX_I32 => kernel!(i32, |a, b, c| a.min(b).max(c)),
        V_MAXMIN_U32 => kernel!(u32, |a, b, c| a.max(b).min(c)),
        V_MAXMIN_I32 => kernel!(i32, |a, b, c| a.max(b).min(c)),
        V_ADD_MIN_U32 => kernel!(u32, |a, b, c| a.wrapping_add(b).min(c)),
        V_ADD_MIN_I32 => kernel!(i32, |a, b, c| a.wrapping_add(b).min(c)),
        V_ADD_MAX_U32 => kernel!(u32, |a, b, c| a.wrapping_add(b).max(c)),
        V_ADD_MAX_I32 => kernel!(i32, |a, b, c| a.wrapping_add(b).max(c)),

        // Integer division expands to these, and its quotients form addresses and trip counts.
        V_CVT_F32_U32 => kernel!(u32, |a, _, _| (a as f32).to_bits()),
        V_CVT_U32_F32 => kernel!(u32, |a, _, _| float(a) as u32),
        V_RCP_IFLAG_F32 | V_S_RCP_F32 => kernel!(u32, |a, _, _| float_result(float(a).recip())),
        _ => return None,
    })
}

/// `v_mul_f32`, for use with [`DIVISION_SCALE`]. On other values, exact products would overflow to
/// infinity and hide their inputs.
pub const PRODUCT: Kernel = kernel!(u32, |a, b, _| float_result(float(a) * float(b)));
