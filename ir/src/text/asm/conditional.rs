//! `.if` and its kin.

use super::Reader;
use crate::text::cursor::{Cursor, Parsed, fault, lower, quoted};

pub(super) const NO_ENDIF: &str = "this `.if` has no `.endif`";

/// Moves past the next statement's first word, and gives that word with its origin. Statements
/// that are passed over need not be valid.
pub(super) fn next_first_word<'t>(cursor: &mut Cursor<'t>) -> Parsed<Option<(&'t [u8], u32)>> {
    cursor.rest_of_statement()?;
    cursor.next_line();
    while cursor.blanks() == b'#' {
        cursor.next_line();
    }
    let at = cursor.origin();
    Ok((!cursor.is_done()).then(|| (cursor.word(), at)))
}

impl Reader<'_, '_> {
    /// Reads a conditional directive, and skips what it turns off. `open` has the origin of each
    /// conditional that the cursor is in.
    pub(super) fn conditional(
        &mut self,
        name: &[u8],
        at: u32,
        cursor: &mut Cursor<'_>,
        open: &mut Vec<u32>,
    ) -> Parsed<()> {
        if name.starts_with(b".if") {
            if self.holds(name, cursor)? || self.skip_branches(at, cursor, true)? {
                open.push(at);
            }
            return Ok(());
        }
        let Some(start) = open.pop() else {
            return fault(at, format!("{} has no `.if`", quoted(name)));
        };
        if name != b".endif" {
            self.skip_branches(start, cursor, false)?;
        }
        Ok(())
    }

    /// Skips to `.endif`, or to a branch that holds if one is wanted. Says whether it found one.
    fn skip_branches(&mut self, at: u32, cursor: &mut Cursor<'_>, is_wanted: bool) -> Parsed<bool> {
        let mut depth = 0usize;
        while let Some((word, _)) = next_first_word(cursor)? {
            match (lower(word, &mut [0; _]), depth) {
                ([b'.', b'i', b'f', ..], _) => depth += 1,
                (b".endif", 0) => return Ok(false),
                (b".endif", _) => depth -= 1,
                (b".else", 0) if is_wanted => return Ok(true),
                (b".elseif", 0) if is_wanted && self.holds(b".if", cursor)? => return Ok(true),
                _ => {}
            }
        }
        fault(at, NO_ENDIF)
    }

    fn holds(&mut self, name: &[u8], cursor: &mut Cursor<'_>) -> Parsed<bool> {
        let symbols = &mut self.parser.symbols;
        let holds = match name {
            b".if" | b".ifne" => symbols.number(cursor)? != 0,
            b".ifeq" => symbols.number(cursor)? == 0,
            b".ifgt" => symbols.number(cursor)? > 0,
            b".ifge" => symbols.number(cursor)? >= 0,
            b".iflt" => symbols.number(cursor)? < 0,
            b".ifle" => symbols.number(cursor)? <= 0,
            b".ifdef" => symbols.is_defined(cursor.name()?),
            b".ifndef" | b".ifnotdef" => !symbols.is_defined(cursor.name()?),
            b".ifb" | b".ifnb" => cursor.rest_of_statement()?.is_empty() == (name == b".ifb"),
            b".ifc" | b".ifnc" | b".ifeqs" | b".ifnes" => {
                let both = cursor.rest_of_statement()?;
                let Some((left, right)) = split_pair(both) else { return cursor.expected("`,`") };
                (left == right) == matches!(name, b".ifc" | b".ifeqs")
            }
            _ => return cursor.fault(format!("unknown directive {}", quoted(name))),
        };
        cursor.expect_line_end().map(|()| holds)
    }
}

/// The texts before and after the first comma outside quotes.
fn split_pair(both: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut cursor = Cursor::assembly(both, 0);
    cursor.string();
    let comma = cursor.at + memchr::memchr(b',', cursor.rest())?;
    Some((both[..comma].trim_ascii(), both[comma + 1..].trim_ascii()))
}
