//! Makes edits in the text that a listing was read from.
//!
//! Each edit becomes a splice: a range of origins, and the bytes that take its place. `expansions`
//! decides what to do with those that fall inside a macro, a repetition or an included file.

mod distances;
mod expansions;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use waveproof_isa::Instruction;

use super::cursor::Cursor;
use super::origins::line_prefix;
use super::print::symbols_in;
use super::{Syntax, TextSource, print, stir};
use crate::{Change, Edit, Listing, RewriteError, StatementId, SymbolKind};

struct Splice {
    range: Range<u32>,
    text: Vec<u8>,
}

/// The changes at one statement, in the order given.
struct Group<'e> {
    at: StatementId,
    origin: u32,
    changes: Vec<&'e Change>,
}

struct Writer<'w> {
    source: &'w TextSource<'w>,
    listing: &'w Listing,
    /// The symbols before each statement that has some, in the order written.
    labels: FxHashMap<StatementId, Vec<u32>>,
    /// The symbols that operands name.
    referenced: FxHashSet<u32>,
}

impl TextSource<'_> {
    pub fn rewrite(&self, listing: &Listing, edits: &[Edit]) -> Result<Vec<u8>, RewriteError> {
        if let Syntax::Disassembly(_) = self.syntax {
            return Err(RewriteError::NeedsAssembly);
        }
        let mut sorted: Vec<&Edit> = edits.iter().collect();
        sorted.sort_by_key(|edit| edit.at);
        if let Some(get_pc) = distances::first_broken(listing, edits) {
            let origin = listing.statements[get_pc as usize].origin;
            return Err(RewriteError::CountedDistance(self.texts.written(origin).line));
        }
        let groups = sorted.chunk_by(|first, second| first.at == second.at).map(|edits| Group {
            at: edits[0].at,
            origin: listing.statements[edits[0].at as usize].origin,
            changes: edits.iter().map(|edit| &edit.change).collect(),
        });
        let groups: Vec<Group<'_>> = groups.collect();
        let writer = Writer::new(self, listing);
        let mut splices = Vec::new();
        groups.iter().for_each(|group| writer.splice(group, group.origin, &mut splices));
        if splices.iter().any(|splice| splice.range.start as usize > self.texts.input.len()) {
            return expansions::rewrite(&writer, &groups, edits);
        }
        Ok(apply(self.texts.input, 0, splices))
    }
}

/// `text`, whose first byte has the origin `base`, with the splices made. One inside another is
/// dropped.
fn apply(text: &[u8], base: u32, mut splices: Vec<Splice>) -> Vec<u8> {
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let mut out = Vec::with_capacity(
        text.len() + splices.iter().map(|splice| splice.text.len()).sum::<usize>(),
    );
    let mut copied = 0;
    for Splice { range, text: new } in splices {
        if let Some(kept) = text.get(copied..(range.start - base) as usize) {
            out.extend_from_slice(kept);
            out.extend_from_slice(&new);
            copied = (range.end - base) as usize;
        }
    }
    out.extend_from_slice(&text[copied..]);
    out
}

/// How the line at a cursor is laid out.
struct Style<'t> {
    indent: &'t [u8],
    line_end: &'static [u8],
    /// Where the line starts, if nothing but blanks stands before the cursor.
    line_start: Option<u32>,
}

impl<'t> Style<'t> {
    fn at(cursor: Cursor<'t>) -> Style<'t> {
        let prefix = line_prefix(cursor);
        let indent = &prefix[..prefix.len() - prefix.trim_ascii_start().len()];
        let start = cursor.at - prefix.len();
        let is_first = indent.len() == prefix.len();
        let next_end =
            memchr::memchr2(b'\n', b'\r', cursor.rest()).map(|end| &cursor.rest()[end..]);
        let line_end: &[u8] = match (next_end, &cursor.text[..start]) {
            (Some([b'\r', b'\n', ..]), _) | (None, [.., b'\r', b'\n']) => b"\r\n",
            (Some([b'\r', ..]), _) | (None, [.., b'\r']) => b"\r",
            _ => b"\n",
        };
        Style {
            indent: if indent.is_empty() && !is_first { b"\t" } else { indent },
            line_end,
            line_start: is_first.then_some(cursor.base + start as u32),
        }
    }

    /// Whole lines.
    fn lines(&self, lines: &[String]) -> Vec<u8> {
        lines
            .iter()
            .flat_map(|line| [self.indent, line.as_bytes(), self.line_end].concat())
            .collect()
    }

    /// What stands between two statements.
    fn separator(&self) -> Vec<u8> {
        [self.line_end, self.indent].concat()
    }
}

impl<'w> Writer<'w> {
    fn new(source: &'w TextSource<'w>, listing: &'w Listing) -> Writer<'w> {
        let mut labels: FxHashMap<StatementId, Vec<u32>> = FxHashMap::default();
        for (id, symbol) in (0..).zip(&listing.symbols).take(source.label_origins.len()) {
            if let Some(at) = symbol.at {
                labels.entry(at).or_default().push(id);
            }
        }
        labels
            .values_mut()
            .for_each(|ids| ids.sort_by_key(|&id| source.label_origins[id as usize]));
        Writer { source, listing, labels, referenced: symbols_in(&listing.operands).collect() }
    }

    fn labels_at(&self, at: StatementId) -> &[u32] {
        self.labels.get(&at).map_or(&[], Vec::as_slice)
    }

    fn text(&self, new: &Instruction, replaced: Option<u32>) -> String {
        let name = |id: u32| self.listing.symbols[id as usize].name.as_str();
        match self.source.syntax {
            Syntax::Stir => {
                let replaced = replaced
                    .map(|origin| Cursor::stir(self.source.texts.input).moved_to(origin as usize));
                stir::line(new.opcode, &new.operands, self.listing, replaced)
            }
            _ => print::instruction(new.opcode, &new.operands, &name, true),
        }
    }

    /// Adds the splices for a group, whose statement is the one written at `origin`.
    fn splice(&self, group: &Group<'_>, origin: u32, out: &mut Vec<Splice>) {
        let [mut at_entry, mut before, mut instead, mut after] = [const { Vec::new() }; 4];
        for change in &group.changes {
            match change {
                Change::InsertAtEntry(new) => at_entry.push(self.text(new, None)),
                Change::InsertBefore(new) => before.push(self.text(new, None)),
                Change::Replace(new) => instead.push(self.text(new, Some(origin))),
                Change::InsertAfter(new) => after.push(self.text(new, None)),
                Change::Delete => {}
            }
        }
        out.extend(self.at_entry(group.at, origin, at_entry));
        out.extend(self.before(origin, origin, &before));
        let (code, rest) = self.source.statement(origin);
        let code_range = origin..origin + code.len() as u32;
        let style = Style::at(self.source.texts.cursor(origin));
        let mut next_line = rest;
        let ends_line = next_line.at_line_end();
        next_line.next_line();
        if !instead.is_empty() {
            let lines: Vec<&[u8]> = instead.iter().map(String::as_bytes).collect();
            out.push(Splice {
                range: code_range.clone(),
                text: lines.join(&style.separator()[..]),
            });
        } else if group.changes.contains(&&Change::Delete) {
            let tail = &rest.text[(code_range.end - rest.base) as usize..rest.at];
            let range = match style.line_start {
                Some(start) if ends_line && memchr::memchr2(b'\n', b'\r', tail).is_none() => {
                    start..next_line.origin()
                }
                _ => code_range.clone(),
            };
            out.push(Splice { range, text: Vec::new() });
        }
        if !after.is_empty() {
            let has_line_end = matches!(next_line.text[..next_line.at].last(), Some(b'\n' | b'\r'));
            let end = if ends_line { next_line.origin() } else { code_range.end };
            let text = if ends_line && has_line_end {
                style.lines(&after)
            } else {
                after
                    .iter()
                    .flat_map(|line| [&style.separator(), line.as_bytes()].concat())
                    .collect()
            };
            out.push(Splice { range: end..end, text });
        }
    }

    /// Puts lines before the statement or label at `origin`, indented like the one at `neighbour`.
    fn before(&self, origin: u32, neighbour: u32, lines: &[String]) -> Option<Splice> {
        lines.first()?;
        let indent = Style::at(self.source.texts.cursor(neighbour)).indent;
        let style = Style { indent, ..Style::at(self.source.texts.cursor(origin)) };
        Some(match style.line_start {
            Some(start) => Splice { range: start..start, text: style.lines(lines) },
            None => {
                let text =
                    lines.iter().flat_map(|line| [line.as_bytes(), &style.separator()].concat());
                Splice { range: origin..origin, text: text.collect() }
            }
        })
    }

    /// Puts lines after the name of the function at `at`, and ahead of any label that code names.
    fn at_entry(&self, at: StatementId, origin: u32, mut lines: Vec<String>) -> Option<Splice> {
        lines.first()?;
        let is_stir = matches!(self.source.syntax, Syntax::Stir);
        let origin_of = |id: u32| self.source.label_origins[id as usize];
        let first_byte = |id: u32| self.source.texts.cursor(origin_of(id)).peek();
        let is_function = |&id: &u32| {
            let word = self.source.texts.cursor(origin_of(id)).word();
            self.listing.symbols[id as usize].kind != SymbolKind::Label
                || is_stir && word.eq_ignore_ascii_case(b"st.func")
        };
        let labels = self.labels_at(at);
        let labels = &labels[labels.iter().rposition(is_function).map_or(0, |last| last + 1)..];
        let Some(&label) = labels.iter().find(|id| self.referenced.contains(id)) else {
            return self.before(origin, origin, &lines);
        };
        if !(is_stir && first_byte(label) == b'^') {
            return self.before(origin_of(label), origin, &lines);
        }
        // Only a block can hold them.
        let name = &self.listing.symbols[label as usize].name;
        lines.push(format!("Successors: ^{name}"));
        let mut splice = self.before(origin_of(label), origin, &lines)?;
        let line_end = Style::at(self.source.texts.cursor(origin_of(label))).line_end;
        splice.text = [format!("^{name}.entry:").as_bytes(), line_end, &splice.text].concat();
        Some(splice)
    }
}
