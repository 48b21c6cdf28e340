//! Macros, repetitions and includes. Each makes a text, which is then read like the input.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::conditional::next_first_word;
use super::{Next, Reader};
use crate::text::cursor::{Cursor, Parsed, fault, is_word, lower, quoted};
use crate::text::limits::{
    ARGUMENT_BYTES, EXPANDED_BYTES, EXPANSION_DEPTH, EXPANSIONS, INCLUDES, MACRO_PARAMETERS,
};
use crate::text::origins::{FrameKind, line_prefix};

pub(super) struct Macro {
    /// Its index in the texts' names.
    name: u32,
    parameters: Vec<Parameter>,
    body: Box<[u8]>,
    body_origin: u32,
    /// The value of `\+`.
    calls: Cell<u32>,
}

#[derive(Default)]
struct Parameter {
    name: Box<[u8]>,
    default: Box<[u8]>,
    is_required: bool,
    takes_rest: bool,
}

/// What a backslash can stand for in a body.
struct Bindings<'b> {
    parameters: &'b [Parameter],
    arguments: &'b [Cow<'b, [u8]>],
    /// `\@`, which `.rept` leaves alone.
    macro_calls: Option<u32>,
    /// `\+`.
    repetition: u32,
}

impl Reader<'_, '_> {
    pub(super) fn define_macro(&mut self, at: u32, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let name = cursor.name()?;
        let mut parameters = Vec::new();
        cursor.eat(b',');
        while !cursor.at_line_end() {
            if parameters.len() == MACRO_PARAMETERS {
                return fault(
                    at,
                    format!("this macro has more than {MACRO_PARAMETERS} parameters"),
                );
            }
            parameters.push(parameter(cursor)?);
            cursor.eat(b',');
        }
        let (body, body_origin) = block(at, cursor, &[b".macro"], &[b".endm", b".endmacro"])?;
        let definition = Macro {
            name: self.texts.add_name(String::from_utf8_lossy(name).into_owned()),
            parameters,
            body: body.into(),
            body_origin,
            calls: Cell::new(0),
        };
        match self.macros.insert(name.into(), Rc::new(definition)) {
            Some(_) => fault(at, format!("macro {} is already defined", quoted(name))),
            None => Ok(()),
        }
    }

    pub(super) fn call_macro(
        &mut self,
        name: &[u8],
        at: u32,
        cursor: &mut Cursor<'_>,
    ) -> Parsed<Next> {
        let called = Rc::clone(&self.macros[name]);
        let mut whole = cursor.moved_to((at - cursor.base) as usize);
        let call = at..at + whole.rest_of_statement()?.len() as u32;
        let bindings = Bindings {
            parameters: &called.parameters,
            arguments: &arguments(&called.parameters, cursor)?,
            macro_calls: Some(self.macro_calls),
            repetition: called.calls.replace(called.calls.get() + 1),
        };
        self.macro_calls += 1;
        let text = bindings.substitute(&called.body, at)?;
        let kind = FrameKind::Macro { name: called.name, body: called.body_origin };
        self.expand(&text, call, kind).map(Next::outside_expansion)
    }

    /// Reads `.rept`, `.irp` or `.irpc`, and its block.
    pub(super) fn repeat(&mut self, name: &[u8], at: u32, cursor: &mut Cursor<'_>) -> Parsed<Next> {
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        let count = if name.starts_with(b".irp") {
            parameters.push(Parameter { name: cursor.name()?.into(), ..Parameter::default() });
            cursor.eat(b',');
            while !cursor.at_line_end() {
                values.push(argument(cursor)?);
                cursor.eat(b',');
            }
            if name == b".irpc" {
                values = values.concat().into_iter().map(|letter| vec![letter].into()).collect();
            }
            values.len()
        } else {
            let count = self.parser.symbols.number(cursor)?;
            cursor.expect_line_end()?;
            usize::try_from(count).or_else(|_| fault(at, "the count is negative"))?
        };
        let (text, body) = block(at, cursor, &[b".rept", b".rep", b".irp", b".irpc"], &[b".endr"])?;
        let call = at..cursor.origin();
        self.check_room(count, count.saturating_mul(text.len()), at)?;
        for index in 0..count {
            let bindings = Bindings {
                parameters: &parameters,
                arguments: values.get(index..=index).unwrap_or_default(),
                macro_calls: (!parameters.is_empty()).then_some(self.macro_calls),
                repetition: index as u32,
            };
            let kind = FrameKind::Repeat { index: index as u32, body };
            let next = self.expand(&bindings.substitute(text, at)?, call.clone(), kind)?;
            if next != Next::Statement {
                return Ok(next.outside_expansion());
            }
        }
        cursor.rest_of_statement().map(|_| Next::Statement)
    }

    pub(super) fn include(&mut self, at: u32, cursor: &mut Cursor<'_>) -> Parsed<Next> {
        let name = cursor.name()?;
        let call = at..cursor.origin();
        cursor.expect_line_end()?;
        self.includes += 1;
        if self.includes > INCLUDES {
            return fault(at, format!("the input includes more than {INCLUDES} files"));
        }
        let from = self.texts.file_of(at);
        match (self.include)(&String::from_utf8_lossy(name), from) {
            Ok((path, text)) => {
                let kind = FrameKind::Include { name: self.texts.add_name(path) };
                self.expand(&text, call, kind)
            }
            Err(why) => fault(at, format!("cannot include {}: {why}", quoted(name))),
        }
    }

    fn check_room(&self, expansions: usize, bytes: usize, at: u32) -> Parsed<()> {
        const WHAT: &str = "macros, repetitions and includes";
        if self.depth == EXPANSION_DEPTH {
            fault(at, format!("{WHAT} nest more than {EXPANSION_DEPTH} deep"))
        } else if expansions.saturating_add(self.texts.frames.len()) > EXPANSIONS {
            fault(at, format!("{WHAT} expand more than {EXPANSIONS} times"))
        } else if bytes.saturating_add(self.texts.expanded_len()) > EXPANDED_BYTES {
            too_much_text(at)
        } else {
            Ok(())
        }
    }

    fn expand(&mut self, text: &[u8], call: Range<u32>, kind: FrameKind) -> Parsed<Next> {
        self.check_room(1, text.len(), call.start)?;
        let base = self.texts.add_frame(text, call, kind);
        self.depth += 1;
        let next = self.run(Cursor::assembly(text, base));
        self.depth -= 1;
        next
    }
}

impl Next {
    fn outside_expansion(self) -> Next {
        if self == Next::Stop { Next::Stop } else { Next::Statement }
    }
}

fn too_much_text<T>(at: u32) -> Parsed<T> {
    fault(at, format!("the input expands to more than {} MiB", EXPANDED_BYTES >> 20))
}

/// The lines up to the directive that closes a block, and their origin. The cursor ends after
/// that directive's name.
fn block<'t>(
    at: u32,
    cursor: &mut Cursor<'t>,
    openers: &[&[u8]],
    closers: &[&[u8]],
) -> Parsed<(&'t [u8], u32)> {
    let mut start = *cursor;
    start.next_line();
    let mut depth = 0usize;
    while let Some((word, origin)) = next_first_word(cursor)? {
        let mut buffer = [0; _];
        let word = lower(word, &mut buffer);
        if closers.contains(&word) && depth == 0 {
            let closer = cursor.moved_to((origin - cursor.base) as usize);
            let indent = Some(line_prefix(closer)).filter(|prefix| prefix.trim_ascii().is_empty());
            let end = closer.at - indent.map_or(0, <[u8]>::len);
            return Ok((&cursor.text[start.at..end], start.origin()));
        }
        depth = depth + usize::from(openers.contains(&word)) - usize::from(closers.contains(&word));
    }
    fault(at, format!("this block has no {}", quoted(closers[0])))
}

fn parameter(cursor: &mut Cursor<'_>) -> Parsed<Parameter> {
    let mut parameter = Parameter { name: cursor.name()?.into(), ..Parameter::default() };
    if cursor.eat(b':') {
        match lower(cursor.name()?, &mut [0; _]) {
            b"req" => parameter.is_required = true,
            b"vararg" => parameter.takes_rest = true,
            other => return cursor.fault(format!("unknown qualifier {}", quoted(other))),
        }
    }
    if cursor.eat(b'=') {
        parameter.default = argument(cursor)?.into();
    }
    Ok(parameter)
}

/// Reads a call's arguments, given by position or by name, and fills in the defaults.
fn arguments<'b, 't: 'b>(
    parameters: &'b [Parameter],
    cursor: &mut Cursor<'t>,
) -> Parsed<Vec<Cow<'b, [u8]>>> {
    let mut values = vec![Cow::default(); parameters.len()];
    let mut position = 0;
    while !cursor.at_line_end() {
        let mut after_name = *cursor;
        let name = after_name.word();
        if !name.is_empty() && after_name.eat(b'=') && after_name.peek() != b'=' {
            *cursor = after_name;
            match parameters.iter().position(|parameter| *parameter.name == *name) {
                Some(named) => position = named,
                None => {
                    return cursor.fault(format!("the macro has no parameter {}", quoted(name)));
                }
            }
        }
        let value = match parameters.get(position) {
            Some(parameter) if parameter.takes_rest => on_one_line(cursor.rest_of_statement()?),
            Some(_) => argument(cursor)?,
            None => return cursor.fault("the macro is given too many arguments"),
        };
        if value.len() > ARGUMENT_BYTES {
            return cursor
                .fault(format!("an argument is longer than {} MiB", ARGUMENT_BYTES >> 20));
        }
        values[position] = value;
        position += 1;
        cursor.eat(b',');
    }
    for (value, parameter) in values.iter_mut().zip(parameters).filter(|pair| pair.0.is_empty()) {
        if parameter.is_required {
            return cursor
                .fault(format!("the macro needs a value for {}", quoted(&parameter.name)));
        }
        *value = Cow::Borrowed(&parameter.default);
    }
    Ok(values)
}

/// A block comment can put line ends among the arguments.
fn on_one_line(text: &[u8]) -> Cow<'_, [u8]> {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(_) => text
            .iter()
            .map(|&byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte })
            .collect(),
        None => text.into(),
    }
}

/// Reads one argument. Outside parentheses it ends at a comma, or at a space that is not next
/// to an operator. Quotes and those spaces are dropped.
fn argument<'t>(cursor: &mut Cursor<'t>) -> Parsed<Cow<'t, [u8]>> {
    let is_operator = |byte| b"+-~/*=|^&!%<>".contains(&byte);
    let mut value = Cow::default();
    let (mut depth, mut joins_next) = (0usize, true);
    loop {
        let before_blanks = cursor.at;
        let is_over = cursor.at_line_end();
        let (first, is_spaced) = (cursor.peek(), cursor.at > before_blanks);
        if is_over && depth > 0 {
            return cursor.expected("`)`");
        }
        if is_over
            || depth == 0 && (first == b',' || is_spaced && !joins_next && !is_operator(first))
        {
            return Ok(value);
        }
        if cursor.rest().starts_with(b"/*") || first == b'"' && { *cursor }.string().is_none() {
            return cursor.expected("an argument");
        }
        joins_next = is_operator(first);
        let token = cursor.string().unwrap_or_else(|| {
            let start = cursor.at;
            cursor.at += usize::from(cursor.word().is_empty());
            &cursor.text[start..cursor.at]
        });
        if is_spaced && depth > 0 {
            value.to_mut().push(b' ');
        }
        depth = (depth + usize::from(first == b'(')).saturating_sub(usize::from(first == b')'));
        if value.is_empty() {
            value = token.into();
        } else {
            value.to_mut().extend_from_slice(token);
        }
    }
}

impl Bindings<'_> {
    fn substitute<'t>(&self, body: &'t [u8], at: u32) -> Parsed<Cow<'t, [u8]>> {
        let mut text = Vec::new();
        let mut rest = body;
        while let Some(backslash) = memchr::memchr(b'\\', rest) {
            text.reserve(rest.len());
            text.extend_from_slice(&rest[..backslash]);
            rest = &rest[backslash + 1..];
            let name = &rest[..rest.iter().take_while(|&&byte| is_word(byte)).count()];
            let named = self.parameters.iter().position(|parameter| *parameter.name == *name);
            let number = |value: u32| Cow::Owned(value.to_string().into_bytes());
            let (len, value) = match (named, rest, self.macro_calls) {
                (Some(named), ..) => (name.len(), Cow::Borrowed(&*self.arguments[named])),
                (_, [b'@', ..], Some(calls)) => (1, number(calls)),
                (_, [b'+', ..], _) => (1, number(self.repetition)),
                (_, [b'(', b')', ..], _) => (2, Cow::default()),
                _ => (0, Cow::Borrowed(&b"\\"[..])),
            };
            if text.len() + value.len() > EXPANDED_BYTES {
                return too_much_text(at);
            }
            text.extend_from_slice(&value);
            rest = &rest[len..];
        }
        if rest.len() == body.len() {
            return Ok(body.into());
        }
        text.extend_from_slice(rest);
        Ok(text.into())
    }
}
