//! StinkyTofu's text IR: its modules, functions and blocks.

mod dictionaries;
mod line;
mod lower;
mod print;
mod syntax;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use waveproof_isa::{Flow, Operand, op};

pub(super) use self::line::line;
pub(super) use self::print::print;
use self::syntax::{Written, fields, name};
use super::asm::opcode_named;
use super::cursor::{Cursor, Parsed, fault, lower, quoted};
use super::limits::{INSTRUCTIONS, STIR_OPERANDS};
use super::origins::Texts;
use super::print::symbols_in;
use super::{Syntax, TextSource};
use crate::{Listing, ReadError, StatementId, SymbolKind};

/// Whether the first statement is one that only `.stir` has.
pub(super) fn is_stir(bytes: &[u8]) -> bool {
    let mut cursor = Cursor::stir(bytes);
    loop {
        cursor.skip_lines();
        let mut after_word = cursor;
        let is_block = after_word.eat(b'^');
        match lower(after_word.word(), &mut [0; _]) {
            b"st.func" | b"st.module" => return true,
            [_, ..] if is_block => return after_word.eat(b':'),
            [_, ..] if after_word.eat(b':') => cursor = after_word,
            _ => {
                return Written::parse(&mut cursor)
                    .is_ok_and(|first| opcode_named(first.mnemonic).is_some());
            }
        }
    }
}

/// The statement at the cursor, and a cursor at what follows it on its last line.
pub(super) fn extent(start: Cursor<'_>) -> (&[u8], Cursor<'_>) {
    let mut end = start;
    if Written::parse(&mut end).is_err() {
        end = start;
        return (end.rest_of_statement().unwrap_or_default(), end);
    }
    let code = &start.text[start.at..end.at];
    end.blanks();
    (code, end)
}

/// The list in `mod.memtoken` of the instruction at the cursor.
pub(super) fn memory_tokens(mut cursor: Cursor<'_>) -> Option<&[u8]> {
    Written::parse(&mut cursor).ok()?.field("memtoken", "tokens")
}

#[derive(Default)]
struct Reader {
    listing: Listing,
    operands: Vec<Operand>,
    unknown: Vec<(u32, Cow<'static, str>)>,
    label_origins: Vec<u32>,
    /// The names in the current function.
    labels: FxHashMap<Box<[u8]>, u32>,
    functions: FxHashMap<Box<[u8]>, u32>,
    callees: FxHashSet<u32>,
    /// Where the current function and the current block start.
    function_start: StatementId,
    block_start: StatementId,
    /// The start of each block in the current function that has a `Successors:` line, and that line.
    markers: Vec<(StatementId, StatementId)>,
}

pub(super) fn read<'a>(
    bytes: &'a [u8],
    path: &str,
) -> Result<(Listing, TextSource<'a>), ReadError> {
    let texts = Texts::new(bytes, path);
    let mut reader = Reader::default();
    reader.listing.has_physical_vgprs = true;
    reader.file(&mut Cursor::stir(bytes)).map_err(|fault| texts.error(&fault))?;
    if reader.listing.statements.is_empty() {
        return Err(ReadError::NotGpuCode);
    }
    reader.link_functions();
    let Reader { listing, unknown, label_origins, .. } = reader;
    Ok((
        listing,
        TextSource { texts, syntax: Syntax::Stir, unknown, named_banks: Vec::new(), label_origins },
    ))
}

impl Reader {
    fn file(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        // The origins of the open module and function.
        let (mut module, mut function) = (None, None);
        while cursor.skip_lines() != b'\n' {
            let at = cursor.origin();
            let mut after_word = *cursor;
            match lower(after_word.word(), &mut [0; _]) {
                b"st.module" if module.is_none() && function.is_none() => {
                    after_word.take_while(|byte| !b"{\r\n".contains(&byte));
                    after_word.expect(b'{')?;
                    (module, *cursor) = (Some(at), after_word);
                }
                b"st.func" if function.is_none() => {
                    self.end_function(at, false);
                    self.function(at, &mut after_word)?;
                    (function, *cursor) = (Some(at), after_word);
                }
                b"" if after_word.eat(b'}') => {
                    if function.take().is_some() {
                        self.end_function(at, true);
                    } else if module.take().is_none() {
                        return fault(at, "this `}` closes nothing");
                    }
                    *cursor = after_word;
                }
                b"st.func" | b"st.module" => return cursor.expected("`}`"),
                b"successors" if after_word.eat(b':') => {
                    *cursor = after_word;
                    self.successors(at, cursor)?;
                }
                _ => self.label_or_instruction(cursor)?,
            }
        }
        if let Some(at) = function.or(module) {
            return fault(at, "this has no closing `}`");
        }
        self.end_function(cursor.origin(), false);
        Ok(())
    }

    fn next_statement(&self) -> StatementId {
        self.listing.statements.len() as StatementId
    }

    fn function(&mut self, at: u32, cursor: &mut Cursor<'_>) -> Parsed<()> {
        cursor.expect(b'@')?;
        let name = name(cursor);
        cursor.expect(b'(')?;
        cursor.expect(b')')?;
        cursor.skip_lines();
        cursor.expect(b'{')?;
        let start = Some(self.next_statement());
        let id = self.listing.add_symbol(
            String::from_utf8_lossy(name).into(),
            SymbolKind::Function,
            start,
        );
        self.label_origins.push(at);
        self.functions.entry(name.into()).or_insert(id);
        Ok(())
    }

    fn label_id(&mut self, name: &[u8]) -> u32 {
        if let Some(&id) = self.labels.get(name) {
            return id;
        }
        let id =
            self.listing.add_symbol(String::from_utf8_lossy(name).into(), SymbolKind::Label, None);
        self.label_origins.push(0);
        self.labels.insert(name.into(), id);
        id
    }

    fn label_or_instruction(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let at = cursor.origin();
        let mut after_name = *cursor;
        let is_block = after_name.eat(b'^');
        let name = name(&mut after_name);
        if name.is_empty() || !after_name.eat(b':') {
            return self.instruction(cursor);
        }
        *cursor = after_name;
        if cursor.eat(b'{') {
            fields(cursor, b"", &mut Default::default())?;
        }
        let (id, here) = (self.label_id(name) as usize, self.next_statement());
        match self.listing.symbols[id].at.replace(here) {
            None => self.label_origins[id] = at,
            // A block may repeat its name as a label.
            Some(earlier) if earlier == here => {}
            Some(_) => return fault(at, format!("{} is already defined", quoted(name))),
        }
        self.block_start = if is_block { here } else { self.block_start };
        Ok(())
    }

    fn instruction(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let at = cursor.origin();
        let written = Written::parse(cursor)?;
        if self.listing.statements.len() >= INSTRUCTIONS {
            return fault(at, format!("the input has more than {INSTRUCTIONS} instructions"));
        }
        let mut operands = std::mem::take(&mut self.operands);
        let mut name = |name: &[u8], is_callee: bool| {
            let id = self.label_id(name);
            self.callees.extend(is_callee.then_some(id));
            id
        };
        match lower::instruction(&written, &mut name, &mut operands) {
            Ok(opcode) => self.listing.push(opcode, &operands, at),
            Err(reason) => {
                self.unknown.push((at, reason));
                self.listing.push(op::UNKNOWN, &[], at)
            }
        };
        self.operands = operands;
        Ok(())
    }

    fn successors(&mut self, at: u32, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let mut targets = Vec::new();
        while cursor.eat(b'^') {
            if targets.len() == STIR_OPERANDS {
                return fault(at, format!("this block has more than {STIR_OPERANDS} successors"));
            }
            targets.push(lower::symbol(self.label_id(name(cursor))));
            if !cursor.eat(b',') {
                break;
            }
        }
        if cursor.blanks() != b'}' {
            cursor.expect_line_end()?;
        }
        let marker = self.listing.push(op::SUCCESSORS, &targets, at);
        self.markers.push((self.block_start, marker));
        self.block_start = marker + 1;
        Ok(())
    }

    /// Ends a function, or the instructions that stand outside any.
    fn end_function(&mut self, at: u32, is_declared: bool) {
        if is_declared || self.next_statement() > self.function_start || !self.labels.is_empty() {
            for (block_start, marker) in std::mem::take(&mut self.markers) {
                self.settle_successors(block_start, marker);
            }
            self.function_start = self.listing.push(op::END, &[], at) + 1;
            self.block_start = self.function_start;
            self.labels = FxHashMap::default();
        }
    }

    /// Leaves a marker the successors that exist and that the block's last branch does not take
    /// itself. A branch to a label that is missing goes to the marker.
    fn settle_successors(&mut self, block_start: StatementId, marker: StatementId) {
        let listing = &mut self.listing;
        let (mut taken, mut is_any_missing) = (None, false);
        for at in block_start..marker {
            let statement = listing.statements[at as usize];
            let target = symbols_in(listing.operands_of(at)).next();
            let (Flow::Jump | Flow::Branch, Some(id)) = (statement.opcode.info().flow, target)
            else {
                continue;
            };
            if listing.symbols[id as usize].at.is_some() {
                taken = Some(id).filter(|_| at + 1 == marker);
                continue;
            }
            is_any_missing = true;
            let name = listing.symbols[id as usize].name.clone();
            let stand_in = listing.add_symbol(name, SymbolKind::Label, Some(marker));
            self.label_origins.push(listing.statements[marker as usize].origin);
            listing.operands[statement.first_operand as usize] = lower::symbol(stand_in);
        }
        let exists = |id: &u32| listing.symbols[*id as usize].at.is_some();
        let mut targets: Vec<u32> =
            symbols_in(listing.operands_of(marker)).filter(exists).collect();
        if !is_any_missing && targets.iter().any(|&id| Some(id) != taken) {
            targets.retain(|&id| Some(id) != taken);
        }
        let statement = &mut listing.statements[marker as usize];
        statement.operand_count = targets.len() as u16;
        for (operand, id) in listing.operands[statement.operand_range()].iter_mut().zip(targets) {
            *operand = lower::symbol(id);
        }
    }

    /// Points names that no label answers at the module's functions. A callee is followed like a
    /// local subroutine, as StinkyTofu keeps no calling convention.
    fn link_functions(&mut self) {
        for operand in &mut self.listing.operands {
            if let Operand::Symbol { id, .. } = operand
                && let symbol = &self.listing.symbols[*id as usize]
                && let (None, Some(&function)) =
                    (symbol.at, self.functions.get(symbol.name.as_bytes()))
            {
                if self.callees.contains(id) {
                    self.listing.symbols[function as usize].kind = SymbolKind::Label;
                }
                *id = function;
            }
        }
    }
}
