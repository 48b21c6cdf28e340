//! Shortcuts for lines as compilers print them. Each reads a whole token exactly as the general
//! reader would, or leaves the cursor alone.
//!
//! Lengths of names and numbers are found by arithmetic on eight bytes at a time, since a branch
//! on each byte would often be mispredicted.

use waveproof_isa::{Opcode, Operand, Part, Reg, RegOperand};

use super::register::{ENCODED_VGPRS, RegisterFile, SGPRS};
use crate::text::cursor::Cursor;

const EACH_BYTE: u128 = u128::MAX / 255;

/// Reads a lower-case mnemonic that has a space and an operand, or the line end, after it.
#[inline(always)]
pub(super) fn mnemonic<'t>(cursor: &mut Cursor<'t>) -> Option<(&'t [u8], Opcode)> {
    let bytes: &[u8; 34] = cursor.rest().first_chunk()?;
    let to_space = |start: usize| {
        let chunk = u128::from_le_bytes(*bytes[start..].first_chunk().unwrap_or(&[0; 16]));
        ((chunk.wrapping_sub(EACH_BYTE * 0x21) & (EACH_BYTE * 0x80)).trailing_zeros() / 8) as usize
    };
    let (first, second) = (to_space(0), to_space(16));
    let len = first + if first == 16 { second } else { 0 };
    let opcode = Opcode::from_name(&bytes[..len])?;
    if !matches!(bytes[len..], [b' ', b'a'..=b'z' | b'0'..=b'9', ..] | [b'\n', ..]) {
        return None;
    }
    cursor.at += len;
    Some((&bytes[..len], opcode))
}

/// Reads operands such as ` v7,`, ` s[4:7],` and ` 31` until `out` holds `most`, and counts them.
#[inline(always)]
pub(super) fn operands(cursor: &mut Cursor<'_>, out: &mut Vec<Operand>, most: usize) -> usize {
    let mut count = 0;
    while out.len() < most
        && let Some(bytes) = cursor.rest().first_chunk()
        && let Some((operand, len)) = operand(bytes)
    {
        // A space ends a register, but after a number an operator may follow.
        let is_spaced = bytes[len] == b' ' && !matches!(operand, Operand::Constant(_));
        let has_comma = bytes[len] == b',';
        if !(has_comma | is_spaced | matches!(bytes[len], b'\n' | b'\r')) {
            break;
        }
        out.push(operand);
        cursor.at += len + usize::from(has_comma);
        count += 1;
    }
    count
}

#[inline(always)]
fn operand(bytes: &[u8; 16]) -> Option<(Operand, usize)> {
    let named = |first, len| Some((Operand::Reg(RegOperand::new(first, 1, Part::Whole)), len));
    let is_vector = bytes[1] == b'v';
    if bytes[0] != b' ' {
        return None;
    }
    if is_vector | (bytes[1] == b's') {
        let file = RegisterFile {
            first: if is_vector { Reg::vgpr(0) } else { Reg::sgpr(0) },
            count: if is_vector { ENCODED_VGPRS } else { SGPRS },
        };
        if let Some((index, end)) = number(bytes, 2) {
            return (index < file.count).then(|| named(Reg(file.first.0 + index), end))?;
        }
        if bytes[2] == b'[' {
            let (first, colon) = number(bytes, 3).filter(|&(_, at)| bytes[at] == b':')?;
            let (last, bracket) = number(bytes, colon + 1).filter(|&(_, at)| bytes[at] == b']')?;
            return Some((
                Operand::Reg(file.range(first.into(), last.into(), Part::Whole)?),
                bracket + 1,
            ));
        }
    }
    match bytes[1..] {
        [b'v', b'c', b'c', b'_', b'l', b'o', ..] => named(Reg::VCC_LO, 7),
        [b'e', b'x', b'e', b'c', b'_', b'l', b'o', ..] => named(Reg::EXEC_LO, 8),
        [b'0', b'x', ..] => {
            let digits = bytes[3..11].iter().map_while(|&digit| char::from(digit).to_digit(16));
            let (value, end) =
                digits.fold((0, 3), |(value, end), digit| (value << 4 | i64::from(digit), end + 1));
            (end > 3).then_some((Operand::Constant(value), end))
        }
        _ => number(bytes, 1).map(|(value, end)| (Operand::Constant(value.into()), end)),
    }
}

/// The value and end of up to three digits. A leading zero could make them octal.
#[inline(always)]
fn number(bytes: &[u8; 16], start: usize) -> Option<(u16, usize)> {
    let digits = u32::from_le_bytes(*bytes[start..].first_chunk()?) ^ 0x3030_3030;
    let others = (digits | ((digits & 0x7f7f_7f7f) + 0x7676_7676)) & 0x8080_8080;
    let len = (others | 0x8000_0000).trailing_zeros() / 8;
    if (len == 0) | ((len > 1) & (digits as u8 == 0)) {
        return None;
    }
    let [_, hundreds, tens, ones] = (digits << (32 - 8 * len)).to_le_bytes().map(u16::from);
    Some((hundreds * 100 + tens * 10 + ones, start + len as usize))
}
