//! Shortcuts for lines as compilers print them. Each reads a whole token exactly as the general
//! reader would, or leaves the cursor alone.
//!
//! Lengths of names and numbers are found by arithmetic on eight bytes at a time, since a branch
//! on each byte would often be mispredicted.

use waveproof_isa::{Opcode, Operand, Part, Reg, RegOperand, op};

use super::register::{ENCODED_VGPRS, RegisterFile, SGPRS};
use crate::text::cursor::{Cursor, is_word};

const EACH_BYTE: u128 = u128::MAX / 255;
const REMEMBERED: usize = 256;

/// The mnemonics met so far, each padded with zeros, in a slot picked by its hash.
pub(super) struct Mnemonics(Box<[([u64; 4], Opcode); REMEMBERED]>);

impl Mnemonics {
    pub fn new() -> Mnemonics {
        // No name is all ones.
        Mnemonics(Box::new([([u64::MAX; 4], op::UNKNOWN); REMEMBERED]))
    }

    /// Reads a lower-case mnemonic that has a space and an operand, or the line end, after it.
    #[inline(always)]
    pub fn read<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<(&'t [u8], Opcode)> {
        let bytes: &[u8; 34] = cursor.rest().first_chunk()?;
        // The bytes up to the first space or control character, and how many they are.
        let word = |start: usize| {
            let chunk = u128::from_le_bytes(*bytes[start..].first_chunk().unwrap_or(&[0; 16]));
            let ends = chunk.wrapping_sub(EACH_BYTE * 0x21) & (EACH_BYTE * 0x80);
            (
                chunk & ((ends & ends.wrapping_neg()) >> 7).wrapping_sub(1),
                ends.trailing_zeros() as usize / 8,
            )
        };
        let (head, head_len) = word(0);
        let (tail, tail_len) = std::hint::select_unpredictable(head_len == 16, word(16), (0, 0));
        let len = head_len + tail_len;
        let next = bytes[len + 1];
        if !((bytes[len] == b' ') & is_word(next) | matches!(bytes[len], b'\n' | b'\r')) {
            return None;
        }
        let key = [head as u64, (head >> 64) as u64, tail as u64, (tail >> 64) as u64];
        let mixed = key[0] ^ key[1].rotate_left(21) ^ key[2].rotate_left(42) ^ key[3];
        let slot = &mut self.0[(mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if (0..4).fold(0, |differences, at| differences | (slot.0[at] ^ key[at])) != 0 {
            *slot = (key, Opcode::from_name(&bytes[..len])?);
        }
        cursor.at += len;
        Some((&bytes[..len], slot.1))
    }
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
