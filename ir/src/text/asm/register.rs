//! Register operands.

use waveproof_isa::{Operand, Part, Reg, RegOperand};

use super::instruction::Parser;
use crate::text::cursor::{Cursor, Parsed, digits_value, lower, quoted};

pub(super) const ENCODED_VGPRS: u16 = 256;
pub(super) const SGPRS: u16 = 106;
const TTMPS: u16 = 16;
const LONGEST_TUPLE: i64 = 32;

/// Registers that are named by a prefix and a number.
#[derive(Clone, Copy)]
pub(in crate::text) struct RegisterFile {
    pub first: Reg,
    pub count: u16,
}

impl RegisterFile {
    /// The file with this lower-case prefix.
    pub fn named(prefix: &[u8], has_physical_vgprs: bool) -> Option<RegisterFile> {
        let (first, count) = match prefix {
            b"v" => (Reg::vgpr(0), if has_physical_vgprs { Reg::VGPRS } else { ENCODED_VGPRS }),
            b"s" => (Reg::sgpr(0), SGPRS),
            b"ttmp" => (Reg::TTMP0, TTMPS),
            _ => return None,
        };
        Some(RegisterFile { first, count })
    }

    /// The registers from `first` to `last`, if there are such. A tuple may run into the next bank.
    #[inline]
    pub fn range(self, first: i64, last: i64, part: Part) -> Option<RegOperand> {
        let end = if self.first == Reg::vgpr(0) { Reg::VGPRS } else { self.count };
        ((0..self.count.into()).contains(&first)
            && (first..first + LONGEST_TUPLE).contains(&last)
            && last < end.into())
        .then(|| RegOperand::new(Reg(self.first.0 + first as u16), (last - first + 1) as u8, part))
    }
}

/// The register with this lower-case name and no number.
pub(in crate::text) fn named_register(name: &[u8]) -> Option<RegOperand> {
    let (first, len) = match name {
        b"vcc_lo" => (Reg::VCC_LO, 1),
        b"vcc_hi" => (Reg::VCC_HI, 1),
        b"vcc" => (Reg::VCC_LO, 2),
        b"exec_lo" => (Reg::EXEC_LO, 1),
        b"exec_hi" => (Reg::EXEC_HI, 1),
        b"exec" => (Reg::EXEC_LO, 2),
        b"m0" => (Reg::M0, 1),
        b"null" => (Reg::NULL, 1),
        _ => return None,
    };
    Some(RegOperand::new(first, len, Part::Whole))
}

impl Parser {
    /// Reads a register in any spelling, if one starts here.
    pub(super) fn register(&mut self, cursor: &mut Cursor<'_>) -> Parsed<Option<RegOperand>> {
        let start = *cursor;
        let written = cursor.word();
        let mut buffer = [0; _];
        let word = lower(written, &mut buffer);
        // The assembler knows registers only in lower case, so `S1` can be a symbol.
        if word != written && cursor.peek() != b'[' && self.symbols.is_defined(written) {
            return Ok(None);
        }
        if let Some(register) = named_register(word) {
            return Ok(Some(register));
        }
        let (prefix, rest) =
            word.split_at(word.iter().take_while(|b| b.is_ascii_lowercase()).count());
        let Some(file) = RegisterFile::named(prefix, self.has_physical_vgprs) else {
            return Ok(None);
        };
        let (first, last, suffix) = if rest.is_empty() && cursor.eat(b'[') {
            let first = self.symbols.number(cursor)?;
            if let (b"v", Some(bank)) = (prefix, named_bank(&cursor.text[start.at..cursor.at])) {
                let vgprs_before = self.operands.iter().filter_map(Operand::as_vgpr).count();
                self.named_banks.push((vgprs_before as u8, bank));
            }
            let last = if cursor.eat(b':') { self.symbols.number(cursor)? } else { first };
            cursor.expect(b']')?;
            (first, last, if cursor.peek() == b'.' { cursor.word() } else { b"" })
        } else {
            let (digits, suffix) =
                rest.split_at(rest.iter().take_while(|b| b.is_ascii_digit()).count());
            if digits.is_empty() || !matches!(suffix, b"" | b".l" | b".h") {
                return Ok(None);
            }
            let number = digits_value(digits, 10).map_or(-1, |number| number as i64);
            (number, number, suffix)
        };
        let part = match suffix {
            b"" => Some(Part::Whole),
            b".l" | b".L" => Some(Part::Low),
            b".h" | b".H" => Some(Part::High),
            _ => None,
        };
        match part.and_then(|part| file.range(first, last, part)) {
            Some(register) => Ok(Some(register)),
            None => {
                let text = quoted(&cursor.text[start.at..cursor.at]);
                let most = file.count - 1;
                start.fault(format!(
                    "{text} is not a register: it gives {first} to {last}, of 0 to {most}"
                ))
            }
        }
    }

    /// Reads `[s4, s5]`.
    pub(super) fn register_list(&mut self, cursor: &mut Cursor<'_>) -> Parsed<RegOperand> {
        let mut tuple: Option<RegOperand> = None;
        while cursor.eat(if tuple.is_none() { b'[' } else { b',' }) {
            cursor.blanks();
            let next = self.register(cursor)?.filter(|next| next.len == 1);
            tuple = match (tuple, next) {
                (None, Some(first)) => Some(first),
                (Some(tuple), Some(next))
                    if next.first.0 == tuple.first.0 + u16::from(tuple.len)
                        && i64::from(tuple.len) < LONGEST_TUPLE =>
                {
                    Some(RegOperand { len: tuple.len + 1, ..tuple })
                }
                _ => return cursor.fault("a list must name consecutive registers"),
            };
        }
        cursor.expect(b']')?;
        tuple.map_or_else(|| cursor.expected("a register"), Ok)
    }
}

/// The bank in an index such as `vgprValuC+8-512`, as TensileLite writes it.
fn named_bank(index: &[u8]) -> Option<u8> {
    index.split(|&byte| byte == b'-').skip(1).find_map(|term| {
        match Cursor::assembly(term.trim_ascii(), 0).word() {
            b"256" => Some(1),
            b"512" => Some(2),
            b"768" => Some(3),
            _ => None,
        }
    })
}
