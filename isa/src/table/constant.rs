//! The one value that a constant has, however it was written or encoded.

use std::ops::RangeInclusive;

use super::{Kinds, Opcode, Value};

/// The integers that need no literal.
pub(super) const INLINE_INTEGERS: RangeInclusive<i64> = -16..=64;

/// The floats that need no literal, in the order of their source codes. The last is 1 / 2π.
pub(super) const INLINE_FLOATS: [f64; 9] =
    [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 0.15915494309189532];

impl Opcode {
    /// The constant for a float written as the positional operand at `position`, if one may stand
    /// there and it does not overflow.
    pub fn float_bits(self, position: usize, value: f64) -> Option<i64> {
        // The next position serves a compare whose `vcc_lo` was left out.
        let param = [position, position + 1].into_iter().find_map(|position| {
            let mut params = self.info().signatures.iter().filter_map(|s| s.params.get(position));
            params.find(|param| param.kinds.intersects(Kinds::INLINE | Kinds::LITERAL))
        })?;
        param.value.float_bits(value)
    }
}

impl Value {
    /// The constant that stands for `value` in an operand of this type.
    pub(super) fn float_bits(self, value: f64) -> Option<i64> {
        let single = value as f32;
        let bits = match self {
            Value::I64 | Value::F64 => return Some(value.to_bits() as i64),
            _ if single.is_infinite() => return None,
            Value::F16 | Value::PackedF16 => narrow(value, 5, 10)?,
            // The hardware's 1 / 2π is cut short, not rounded.
            Value::Bf16 | Value::PackedBf16 if single == INLINE_FLOATS[8] as f32 => 0x3e22,
            Value::Bf16 | Value::PackedBf16 => narrow(value, 8, 7)?,
            _ => single.to_bits().into(),
        };
        self.canonical(bits)
    }

    /// The canonical form of a constant as it was written, unless it does not fit.
    #[inline]
    pub(super) fn canonical(self, written: i64) -> Option<i64> {
        let fits = |bits: u32| (-1 << (bits - 1)..1 << bits).contains(&written);
        match self {
            Value::F64 if fits(32) && !INLINE_INTEGERS.contains(&written) => Some(written << 32),
            Value::I64 | Value::F64 => Some(written),
            Value::I16 if fits(16) => Some((written as i16).into()),
            Value::I16 | Value::B32 | Value::PackedF16 | Value::PackedBf16 => {
                fits(32).then_some((written as i32).into())
            }
            Value::F16 | Value::Bf16 | Value::Signed16 | Value::Target => {
                fits(16).then_some((written as i16).into())
            }
            Value::Offset24 => (-1 << 23..1 << 23).contains(&written).then_some(written),
            Value::Unsigned16
            | Value::Hwreg
            | Value::Message
            | Value::WaitAlu
            | Value::DelayAlu => fits(16).then_some(written & 0xffff),
        }
    }
}

/// Rounds to a 16-bit float format, to nearest even. `None` if it overflows.
fn narrow(value: f64, exponent_bits: u32, fraction_bits: u32) -> Option<i64> {
    let least_exponent = 2 - (1 << (exponent_bits - 1));
    let exponent = ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023).max(least_exponent);
    let units = (value.abs() * 2f64.powi(fraction_bits as i32 - exponent)).round_ties_even() as i64;
    // A normal number's leading one adds itself to the exponent field.
    let magnitude = (i64::from(exponent - least_exponent) << fraction_bits) + units;
    let is_finite = magnitude >> fraction_bits < (1 << exponent_bits) - 1;
    is_finite.then_some(magnitude | i64::from(value.is_sign_negative()) << 15)
}
