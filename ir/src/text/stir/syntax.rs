//! The grammar of one `.stir` instruction.

use std::fmt;

use smallvec::SmallVec;
use waveproof_isa::{Part, Reg, RegOperand, names};

use crate::text::asm::{RegisterFile, named_register};
use crate::text::cursor::{Cursor, Parsed, digits_value, integer, is_word, lower};
use crate::text::limits::STIR_OPERANDS;

/// gfx1250 has no accumulation registers, so `a0` and up stand for the last bank of VGPRs.
const ACCUMULATORS: RegisterFile = RegisterFile { first: Reg::vgpr(768), count: 256 };

/// An instruction as it is written.
#[derive(Default)]
pub(super) struct Written<'t> {
    pub results: Arguments<'t>,
    /// Without its dialect.
    pub mnemonic: &'t [u8],
    pub sources: Arguments<'t>,
    pub fields: SmallVec<[Field<'t>; 8]>,
}

type Arguments<'t> = SmallVec<[Argument<'t>; 4]>;

#[derive(Clone, Copy)]
pub(super) struct Argument<'t> {
    pub text: &'t [u8],
    pub value: Value<'t>,
}

#[derive(Clone, Copy)]
pub(super) enum Value<'t> {
    Register {
        register: RegOperand,
        is_negated: bool,
    },
    /// `LDS3`, which only orders memory accesses.
    Token,
    Integer(i64),
    Float(f64),
    Name(&'t [u8]),
    /// Such as a register that does not exist.
    Invalid,
}

/// `name = value`, among the attributes or in one of their dictionaries.
#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    /// Such as `mod.ds`. It is empty for a plain attribute.
    pub dictionary: &'t [u8],
    /// It is empty for an empty dictionary.
    pub name: &'t [u8],
    pub value: &'t [u8],
}

impl<'t> Written<'t> {
    pub fn parse(cursor: &mut Cursor<'t>) -> Parsed<Written<'t>> {
        let mut written = Written::default();
        if cursor.blanks() != b'"' {
            written.results = arguments(cursor)?;
            cursor.expect(b'=')?;
        }
        cursor.blanks();
        let Some(name) = cursor.string() else { return cursor.expected("a mnemonic in quotes") };
        written.mnemonic = &name[memchr::memchr(b'.', name).map_or(0, |dot| dot + 1)..];
        if eat_next(cursor, b'(') && !cursor.eat(b')') {
            written.sources = arguments(cursor)?;
            cursor.expect(b')')?;
        }
        if eat_next(cursor, b'{') {
            fields(cursor, b"", &mut written.fields)?;
        }
        Ok(written)
    }

    /// The fields of `mod.<dictionary>`.
    pub fn dictionary(&self, dictionary: &str) -> impl Iterator<Item = &Field<'t>> {
        self.fields.iter().filter(move |field| {
            field
                .dictionary
                .get("mod.".len()..)
                .is_some_and(|name| name.eq_ignore_ascii_case(dictionary.as_bytes()))
        })
    }

    /// A field of `mod.<dictionary>`, without its quotes.
    pub fn field(&self, dictionary: &str, name: &str) -> Option<&'t [u8]> {
        let field = self
            .dictionary(dictionary)
            .find(|field| field.name.eq_ignore_ascii_case(name.as_bytes()))?;
        Some(unquoted(field.value))
    }

    pub fn number(&self, dictionary: &str, name: &str) -> Option<i64> {
        number(self.field(dictionary, name)?)
    }
}

pub(super) fn unquoted(text: &[u8]) -> &[u8] {
    Cursor::stir(text).string().unwrap_or(text)
}

/// A signed integer, or a truth value.
pub(super) fn number(text: &[u8]) -> Option<i64> {
    match lower(text, &mut [0; _]) {
        b"true" => Some(1),
        b"false" => Some(0),
        [b'-', digits @ ..] => unsigned(digits).map(i64::wrapping_neg),
        digits => unsigned(digits),
    }
}

/// A leading zero does not make a number octal here.
fn unsigned(text: &[u8]) -> Option<i64> {
    digits_value(text, 10).map(|value| value as i64).or_else(|| integer(text))
}

/// Like [`Cursor::eat`], but leaves the cursor where it is if `byte` does not follow.
fn eat_next(cursor: &mut Cursor<'_>, byte: u8) -> bool {
    let mut ahead = *cursor;
    ahead.eat(byte).then(|| *cursor = ahead).is_some()
}

pub(super) fn identifier<'t>(cursor: &mut Cursor<'t>) -> &'t [u8] {
    cursor.take_while(|byte| is_word(byte) || matches!(byte, b'+' | b'-'))
}

/// The name of a label or a function, with or without quotes.
pub(super) fn name<'t>(cursor: &mut Cursor<'t>) -> &'t [u8] {
    cursor.string().unwrap_or_else(|| identifier(cursor))
}

fn arguments<'t>(cursor: &mut Cursor<'t>) -> Parsed<Arguments<'t>> {
    let mut list = SmallVec::new();
    while list.is_empty() || cursor.eat(b',') {
        if list.len() == STIR_OPERANDS {
            return cursor.fault(format!("this has more than {STIR_OPERANDS} operands"));
        }
        cursor.blanks();
        let start = cursor.at;
        let value = match cursor.string() {
            Some(text) => spelled_in_string(text),
            None => value(cursor)?,
        };
        list.push(Argument { text: cursor.text[start..cursor.at].trim_ascii_end(), value });
    }
    Ok(list)
}

/// StinkyTofu passes a string to the assembler as it is, so it can hold a register or a number.
fn spelled_in_string(text: &[u8]) -> Value<'_> {
    let mut cursor = Cursor::stir(text);
    match value(&mut cursor) {
        Ok(value) if cursor.is_done() => value,
        _ if text.contains(&b'[') => Value::Invalid,
        _ => Value::Name(text),
    }
}

fn value<'t>(cursor: &mut Cursor<'t>) -> Parsed<Value<'t>> {
    if let Some(float) = cursor.float() {
        return Ok(Value::Float(float));
    }
    let start = *cursor;
    cursor.eat(b'^');
    let word = identifier(cursor);
    let (is_negated, name) = word.strip_prefix(b"-").map_or((false, word), |name| (true, name));
    if name.first().is_some_and(u8::is_ascii_digit) {
        return number(word)
            .map_or_else(|| start.expected("a number"), |value| Ok(Value::Integer(value)));
    }
    let mut buffer = [0; _];
    let name = lower(name, &mut buffer);
    if name == b"hwreg" && cursor.eat(b'(') {
        return hwreg(cursor);
    }
    if name.is_empty() {
        return start.expected("an operand");
    }
    Ok(register(name, is_negated, cursor)?.unwrap_or(Value::Name(word)))
}

fn hwreg<'t>(cursor: &mut Cursor<'t>) -> Parsed<Value<'t>> {
    let mut arguments = [Some(0), Some(0), Some(32)];
    for argument in &mut arguments {
        let word = cursor.name()?;
        *argument = number(word).or_else(|| names::HWREGS.value(word));
        if !cursor.eat(b',') {
            break;
        }
    }
    cursor.expect(b')')?;
    let [Some(id), Some(offset), Some(size)] = arguments else { return Ok(Value::Invalid) };
    Ok(names::hwreg(id, offset, size).map_or(Value::Invalid, Value::Integer))
}

/// The register whose spelling starts with the lower-case word `name`.
fn register<'t>(
    name: &[u8],
    is_negated: bool,
    cursor: &mut Cursor<'t>,
) -> Parsed<Option<Value<'t>>> {
    let (name, part) = match name {
        [name @ .., b'.', b'l'] => (name, Part::Low),
        [name @ .., b'.', b'h'] => (name, Part::High),
        _ => (name, Part::Whole),
    };
    let (class, digits) =
        name.split_at(name.iter().take_while(|byte| !byte.is_ascii_digit()).count());
    let (file, single) = match class {
        b"a" | b"acc" | b"agpr" => (Some(ACCUMULATORS), None),
        b"m" if !digits.is_empty() || cursor.peek() == b'[' => (None, named_register(b"m0")),
        b"scc" => (None, Some(RegOperand::new(Reg::SCC, 1, Part::Whole))),
        // Waves have 32 lanes, so the upper halves play no part.
        b"vcc" => (None, named_register(b"vcc_lo")),
        b"exec" => (None, named_register(b"exec_lo")),
        _ => (RegisterFile::named(class, true), named_register(class)),
    };
    if file.is_none() && single.is_none() && class != b"lds" {
        return Ok(None);
    }
    let range = if digits.is_empty() && eat_next(cursor, b'[') {
        let inside = cursor.take_while(|byte| !b"]\r\n".contains(&byte));
        cursor.expect(b']')?;
        let mut bounds = inside
            .splitn(2, |&byte| byte == b':')
            .map(|bound| number(bound.trim_ascii()).unwrap_or(-1));
        bounds.next().map(|first| (first, bounds.next().unwrap_or(first)))
    } else {
        let is_spaced = digits.is_empty() && { *cursor }.blanks().is_ascii_digit();
        match digits_value(if is_spaced { cursor.name()? } else { digits }, 10) {
            Some(index) => Some((index as i64, index as i64)),
            None if digits.is_empty() => None,
            None => return Ok(None),
        }
    };
    let register = match (file, range) {
        (Some(file), Some((first, last))) => file.range(first, last, part),
        (None, Some(_)) if class == b"lds" => return Ok(Some(Value::Token)),
        (None, _) if single.is_some() => single,
        _ => return Ok(None),
    };
    Ok(Some(register.map_or(Value::Invalid, |register| Value::Register { register, is_negated })))
}

/// Reads up to the closing brace of the attributes, or of `dictionary`.
pub(super) fn fields<'t>(
    cursor: &mut Cursor<'t>,
    dictionary: &'t [u8],
    out: &mut SmallVec<[Field<'t>; 8]>,
) -> Parsed<()> {
    let count = out.len();
    while cursor.skip_lines() != b'}' {
        let name = identifier(cursor);
        if name.is_empty() {
            return cursor.expected("an attribute or `}`");
        }
        let has_value = cursor.eat(b'=');
        let first = cursor.skip_lines();
        let start = cursor.at;
        match first {
            _ if !has_value => {}
            b'{' if dictionary.is_empty() => {
                cursor.at += 1;
                fields(cursor, name, out)?;
            }
            b'[' => {
                cursor.take_while(|byte| !b"]{}".contains(&byte));
                cursor.expect(b']')?;
            }
            _ if cursor.string().is_some() || !identifier(cursor).is_empty() => {}
            _ => return cursor.expected("a value"),
        }
        if first != b'{' {
            out.push(Field { dictionary, name, value: &cursor.text[start..cursor.at] });
        }
        if cursor.skip_lines() != b'}' {
            cursor.expect(b',')?;
        }
    }
    if out.len() == count && !dictionary.is_empty() {
        out.push(Field { dictionary, name: b"", value: b"" });
    }
    cursor.expect(b'}')
}

impl fmt::Display for Argument<'_> {
    /// One register prints as `v7` and several as `v[4:7]`, however they were spelled.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = String::from_utf8_lossy(self.text);
        if text.starts_with('"') {
            return f.write_str(&text);
        }
        let text = text.replace([' ', '\t'], "");
        match (self.value, text.split_once('[')) {
            (Value::Register { register: RegOperand { len: 1, .. }, .. }, Some((class, range))) => {
                write!(f, "{class}{}", range.split([':', ']']).next().unwrap_or_default())
            }
            (Value::Float(value), _) if format!("{value:.6}").parse() == Ok(value) => {
                write!(f, "{value:.6}")
            }
            _ => f.write_str(&text),
        }
    }
}
