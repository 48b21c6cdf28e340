//! Operands and modifiers in every spelling that the assembler takes.

use std::str::FromStr;

use smallvec::SmallVec;
use waveproof_isa::{
    AluField, Argument, Kinds, Modifier, Opcode, Operand, Relocation, Value as Constant, names, op,
};

use super::expr::Value;
use super::instruction::{Half, Parser};
use crate::text::cursor::{Cursor, KeywordBuffer, Parsed, fault, integer, is_word, lower, quoted};

impl Parser {
    /// Reads an operand or a modifier. Between `|` and `|`, a bar is not an operator.
    pub(super) fn operand(
        &mut self,
        cursor: &mut Cursor<'_>,
        half: &mut Half,
        in_bars: bool,
    ) -> Parsed<Operand> {
        match cursor.blanks() {
            b'|' if !in_bars => {
                cursor.at += 1;
                half.mark(Modifier::Abs);
                let operand = self.operand(cursor, half, true)?;
                return cursor.expect(b'|').map(|()| operand);
            }
            b'-' if self.negates_source(cursor.moved_to(cursor.at + 1)) => {
                cursor.at += 1;
                half.mark(Modifier::Neg);
                return self.operand(cursor, half, in_bars);
            }
            b'[' => return self.register_list(cursor).map(Operand::Reg),
            b'a'..=b'z' | b'A'..=b'Z' => {
                let start = *cursor;
                if let Some(operand) = self.keyword(cursor, half)? {
                    return Ok(operand);
                }
                *cursor = start;
            }
            _ => {
                if let Some(value) = cursor.float() {
                    return match half.opcode.float_bits(half.position, value) {
                        Some(bits) => Ok(Operand::Constant(bits)),
                        None => cursor.fault(format!("this operand cannot hold {value:?}")),
                    };
                }
            }
        }
        let start = *cursor;
        let value =
            if in_bars { self.symbols.term(cursor, 0) } else { self.symbols.expression(cursor) }?;
        match self.symbols.resolve(value) {
            Some(number) => Ok(Operand::Constant(number)),
            None => self.symbolic(value, &cursor.text[start.at..cursor.at], start.origin(), half),
        }
    }

    /// Whether a minus sign before the cursor is a source modifier, and not part of an expression.
    fn negates_source(&mut self, mut cursor: Cursor<'_>) -> bool {
        match cursor.blanks() {
            b'|' | b'[' => true,
            b'a'..=b'z' | b'A'..=b'Z' => {
                let word = { cursor }.word();
                word.eq_ignore_ascii_case(b"abs")
                    || names::SPECIAL_SOURCES.value(word).is_some()
                    || !matches!(self.register(&mut cursor), Ok(None))
            }
            _ => false,
        }
    }

    /// An operand whose value only the linker knows.
    fn symbolic(&mut self, value: Value, text: &[u8], at: u32, half: &Half) -> Parsed<Operand> {
        let address = self.symbols.address(value, 0);
        let is_label = address.is_some_and(|to| to.base.is_none() && to.addend == 0);
        if half.wants_target() && !is_label {
            return fault(at, format!("{} is not a label", quoted(text.trim_ascii())));
        }
        let signatures = half.opcode.info().signatures.iter();
        let mut params = signatures.filter_map(|signature| signature.params.get(half.position));
        if !params
            .any(|param| param.kinds.contains(Kinds::LITERAL) || param.value == Constant::Target)
        {
            return fault(at, format!("{} has no constant value here", quoted(text.trim_ascii())));
        }
        Ok(match address {
            Some(address) => {
                self.base = address.base;
                let id = self.symbols.list(address.symbol);
                Operand::Symbol { id, relocation: address.relocation, addend: address.addend }
            }
            None => {
                let id = self.symbols.external(text.trim_ascii());
                Operand::Symbol { id, relocation: Relocation::Indirect, addend: 0 }
            }
        })
    }

    /// Reads an operand or modifier that starts with a reserved word, if this is one.
    fn keyword(&mut self, cursor: &mut Cursor<'_>, half: &mut Half) -> Parsed<Option<Operand>> {
        let start = *cursor;
        let written = cursor.word();
        let mut buffer: KeywordBuffer = [0; _];
        let word = lower(written, &mut buffer);
        let next = cursor.blanks();
        if next == b':' && cursor.ahead(1) != b':' {
            cursor.at += 1;
            return self.modifier(word, cursor).map(Some);
        }
        if next == b'(' {
            return self.function(word, start, cursor, half).map(Some);
        }
        if half.wants_target() {
            return Ok(None);
        }
        let after_word = std::mem::replace(cursor, start);
        if let Some(register) = self.register(cursor)? {
            return Ok(Some(Operand::Reg(register)));
        }
        *cursor = after_word;
        if word != written && self.symbols.is_defined(written) {
            return Ok(None);
        }
        Ok(if word == b"off" {
            Some(Operand::Off)
        } else if let Some(source) = names::SPECIAL_SOURCES.value(word) {
            Some(Operand::Special(source as u8))
        } else if half.position > 0 {
            Modifier::read(word, Argument::None).map(|(flag, value)| Operand::Modifier(flag, value))
        } else {
            None
        })
    }

    /// Reads what follows `name:`.
    fn modifier(&mut self, name: &[u8], cursor: &mut Cursor<'_>) -> Parsed<Operand> {
        let read = |argument| Modifier::read(name, argument);
        cursor.blanks();
        let mut after_word = *cursor;
        let word = after_word.word();
        let modifier = if let (Some(number), b' ', b'a'..=b'z') | (Some(number), b'\n', _) =
            (integer(word), after_word.peek(), after_word.ahead(1))
        {
            *cursor = after_word;
            read(Argument::Number(number))
        } else if cursor.eat(b'[') {
            let list = self.numbers(cursor, b']')?;
            Modifier::read(name, Argument::List(&list))
        } else if word.eq_ignore_ascii_case(b"swizzle") && after_word.eat(b'(') {
            *cursor = after_word;
            self.swizzle(cursor)?.and_then(|offset| read(Argument::Number(offset)))
        } else if let Some(modifier) = read(Argument::Name(word)) {
            *cursor = after_word;
            Some(modifier)
        } else {
            read(Argument::Number(self.symbols.number(cursor)?))
        };
        match modifier {
            Some((modifier, value)) => Ok(Operand::Modifier(modifier, value)),
            None if Modifier::is_name(name) => {
                cursor.fault(format!("bad value for {}", quoted(name)))
            }
            None => cursor.fault(format!("unknown modifier {}", quoted(name))),
        }
    }

    /// Reads numbers with commas between them, and then `close`.
    fn numbers(&mut self, cursor: &mut Cursor<'_>, close: u8) -> Parsed<SmallVec<[i64; 8]>> {
        let mut numbers = SmallVec::new();
        while !cursor.eat(close) {
            if !numbers.is_empty() {
                cursor.expect(b',')?;
            }
            numbers.push(self.symbols.number(cursor)?);
        }
        Ok(numbers)
    }

    fn swizzle(&mut self, cursor: &mut Cursor<'_>) -> Parsed<Option<i64>> {
        let mode = cursor.name()?;
        cursor.expect(b',')?;
        if mode.eq_ignore_ascii_case(b"BITMASK_PERM") {
            let mask = cursor.name()?;
            return cursor
                .expect(b')')
                .map(|()| names::swizzle_bitmask(&mask.to_ascii_lowercase()));
        }
        Ok(names::swizzle(mode, &self.numbers(cursor, b')')?))
    }

    /// Reads `name(..)`, with the cursor at the parenthesis and `start` at the name.
    fn function<'t>(
        &mut self,
        name: &[u8],
        start: Cursor<'t>,
        cursor: &mut Cursor<'t>,
        half: &mut Half,
    ) -> Parsed<Operand> {
        cursor.at += 1;
        let value = match (name, half.opcode) {
            (_, op::S_WAIT_ALU | op::S_DELAY_ALU) => {
                *cursor = start;
                Some(self.fields(half.opcode, cursor)?)
            }
            (b"hwreg", _) => match self.id_and_numbers(names::HWREGS, cursor)? {
                (id, rest) if rest.is_empty() => names::hwreg(id, 0, 32),
                (id, rest) if rest.len() == 2 => names::hwreg(id, rest[0], rest[1]),
                _ => None,
            },
            (b"sendmsg", _) => {
                let (id, rest) = self.id_and_numbers(names::MESSAGES, cursor)?;
                Some(id).filter(|id| (0..256).contains(id) && rest.iter().all(|&field| field == 0))
            }
            _ => return self.wrapped(name, cursor, half),
        };
        value
            .map(Operand::Constant)
            .map_or_else(|| start.fault(format!("bad {}", quoted(name))), Ok)
    }

    /// Reads the operand in `neg(..)` and its kin.
    fn wrapped(
        &mut self,
        name: &[u8],
        cursor: &mut Cursor<'_>,
        half: &mut Half,
    ) -> Parsed<Operand> {
        let modifier = match name {
            b"neg" => Modifier::Neg,
            b"abs" => Modifier::Abs,
            b"lit" | b"lit64" => {
                let operand = match (cursor.blanks(), cursor.float()) {
                    (_, Some(value)) => half.opcode.float_bits(half.position, value),
                    _ => Some(self.symbols.number(cursor)?),
                };
                cursor.expect(b')')?;
                return operand
                    .map(Operand::Constant)
                    .map_or_else(|| cursor.fault("bad literal"), Ok);
            }
            _ => return cursor.fault(format!("unknown operand {}", quoted(name))),
        };
        // No modifier applies twice, which also bounds the recursion.
        if half.masks[modifier as usize] >> half.position != 0 {
            return cursor.fault(format!("{} applies twice", quoted(name)));
        }
        half.mark(modifier);
        let operand = self.operand(cursor, half, false)?;
        cursor.expect(b')').map(|()| operand)
    }

    fn id_and_numbers(
        &mut self,
        names: names::Names,
        cursor: &mut Cursor<'_>,
    ) -> Parsed<(i64, SmallVec<[i64; 8]>)> {
        cursor.blanks();
        let id = match names.value({ *cursor }.word()) {
            Some(id) => cursor.name().map(|_| id),
            None => self.symbols.number(cursor),
        }?;
        cursor.eat(b',');
        Ok((id, self.numbers(cursor, b')')?))
    }

    /// Reads the `field(value)` terms of `s_wait_alu` or `s_delay_alu` into its immediate.
    fn fields(&mut self, opcode: Opcode, cursor: &mut Cursor<'_>) -> Parsed<i64> {
        let mut immediate = if opcode == op::S_WAIT_ALU { AluField::NO_WAIT } else { 0 };
        let mut seen = 0u8;
        while is_word(cursor.blanks()) {
            let name = cursor.word();
            cursor.expect(b'(')?;
            let with_field = if opcode == op::S_WAIT_ALU {
                let value = u8::try_from(self.symbols.number(cursor)?).ok();
                alu_field(name).zip(value).and_then(|(field, value)| {
                    let is_new = seen >> field as u8 & 1 == 0;
                    seen |= 1 << field as u8;
                    (is_new && value <= field.no_wait()).then(|| field.set(immediate, value))
                })
            } else {
                let value = cursor.name()?;
                let mut fields = names::DELAY_FIELDS.iter();
                let field = fields.find(|field| name.eq_ignore_ascii_case(field.name.as_bytes()));
                field.and_then(|field| {
                    Some(immediate | (field.values.value(value)? as u16) << field.shift)
                })
            };
            let Some(with_field) = with_field else {
                return cursor.fault(format!("bad or repeated field {}", quoted(name)));
            };
            immediate = with_field;
            cursor.expect(b')')?;
            cursor.at += usize::from(matches!(cursor.blanks(), b'|' | b'&' | b','));
        }
        Ok(immediate.into())
    }
}

fn alu_field(name: &[u8]) -> Option<AluField> {
    let (prefix, field) = name.split_at_checked("depctr_".len())?;
    prefix.eq_ignore_ascii_case(b"depctr_").then_some(())?;
    AluField::from_str(str::from_utf8(lower(field, &mut [0; _])).ok()?).ok()
}
