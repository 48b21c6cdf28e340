//! Listings from `llvm-objdump -d`.
//!
//! They become listings like a code object's, with addresses for origins, so that the resolver can
//! follow numeric branch offsets.

mod entries;

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use waveproof_isa::{Operand, Relocation, op};

use super::asm::Parser;
use super::cursor::{Cursor, Fault, Parsed, digits_value, fault};
use super::limits::INSTRUCTIONS;
use super::origins::Texts;
use super::source::{ListedLine, Syntax, TextSource};
use crate::{DoubtKind, Listing, Program, ReadError, StatementId, SymbolKind};

const HEADER: &[u8] = b"file format ";
const SECTION: &[u8] = b"Disassembly of section";
const ADVICE: &str = "pass the code object itself";
/// Left between sections, whose addresses all start at 0 in an object that is not linked.
const SECTION_GAP: u32 = 4;

/// Whether a text starts as `llvm-objdump` starts, or with one of its labels.
pub(super) fn is_listing(start: &[u8]) -> bool {
    let mut cursor = Cursor::assembly(start, 0);
    cursor.take_while(|byte| byte.is_ascii_whitespace());
    let line = line(cursor);
    label(line).is_some() || starts_with(line, SECTION) || format_of(line).is_some()
}

fn line<'t>(mut cursor: Cursor<'t>) -> &'t [u8] {
    cursor.rest_of_line().trim_ascii()
}

fn starts_with(line: &[u8], start: &[u8]) -> bool {
    line.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// The format in `k.co: file format elf64-amdgpu`.
fn format_of(line: &[u8]) -> Option<&[u8]> {
    let rest = line[memchr::memrchr(b':', line)? + 1..].trim_ascii_start();
    starts_with(rest, HEADER).then(|| &rest[HEADER.len()..])
}

/// The name in `0000000000001600 <name>:`.
fn label(line: &[u8]) -> Option<&[u8]> {
    let digits = line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    line[digits..].trim_ascii_start().strip_prefix(b"<")?.strip_suffix(b">:")
}

#[derive(Default)]
struct Reader {
    listing: Listing,
    parser: Parser,
    lines: Vec<ListedLine>,
    unknown: Vec<(u32, Cow<'static, str>)>,
    /// The labels that wait for the next instruction.
    labels: Vec<u32>,
    /// The origin after the last instruction.
    end: u32,
    /// What turns an address in this section into an origin.
    shift: Option<u64>,
}

pub(super) fn read<'a>(
    bytes: &'a [u8],
    path: &str,
) -> Result<(Listing, TextSource<'a>), ReadError> {
    let texts = Texts::new(bytes, path);
    let mut reader = Reader::default();
    let mut cursor = Cursor::assembly(bytes, 0);
    while !cursor.is_done() {
        let is_indented = matches!(cursor.peek(), b' ' | b'\t');
        if !is_indented
            && format_of(line(cursor)).is_some_and(|format| !starts_with(format, b"elf64-amdgpu"))
        {
            return Err(ReadError::NotGpuCode);
        }
        reader.line(&mut cursor).map_err(|fault| texts.error(&fault))?;
        cursor.next_line();
    }
    if reader.lines.is_empty() {
        return Err(ReadError::NotGpuCode);
    }
    reader.end_run();
    reader.link_symbols();
    let source = TextSource {
        texts,
        syntax: Syntax::Disassembly(reader.lines),
        unknown: reader.unknown,
        named_banks: Vec::new(),
        label_origins: Vec::new(),
    };
    Ok((refuse_reachable_data(entries::resolved(reader.listing), &source)?, source))
}

impl Reader {
    fn line(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let text = line(*cursor);
        if let Some(name) = label(text) {
            self.labels.push(self.listing.add_symbol(
                String::from_utf8_lossy(name).into(),
                SymbolKind::Label,
                None,
            ));
        } else if starts_with(text, SECTION) {
            self.end_run();
            self.shift = None;
        } else if !(cursor.at_line_end()
            || text == b"..."
            || format_of(text).is_some()
            || is_relocation(text))
        {
            self.instruction(cursor)?;
        }
        Ok(())
    }

    fn instruction(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let offset = cursor.origin();
        let mut code = *cursor;
        let (address, size) = address_and_size(cursor).map_or_else(
            || fault(offset, format!("this line has no address and encoding: {ADVICE}")),
            Ok,
        )?;
        let first = if self.lines.is_empty() { 0 } else { self.end.saturating_add(SECTION_GAP) };
        let shift = *self.shift.get_or_insert(address.wrapping_sub(first.into()));
        self.listing.base_address.get_or_insert(address);
        let origin =
            u32::try_from(address.wrapping_sub(shift)).ok().filter(|&origin| origin >= self.end);
        let Some((origin, end)) =
            origin.and_then(|origin| Some((origin, origin.checked_add(size)?)))
        else {
            return fault(offset, format!("this address does not follow the one before: {ADVICE}"));
        };
        if self.lines.len() == INSTRUCTIONS {
            return fault(offset, format!("the input has more than {INSTRUCTIONS} instructions"));
        }
        if origin > self.end {
            self.end_run();
        }
        let opcode = self.parser.instruction(code.word(), &mut code).unwrap_or_else(|fault| {
            self.unknown.push((offset, fault.message));
            self.parser.operands.clear();
            op::UNKNOWN
        });
        self.mark_unapplied_relocation();
        let at = self.listing.push(opcode, &self.parser.operands, origin);
        self.labels.drain(..).for_each(|id| self.listing.symbols[id as usize].at = Some(at));
        self.lines.push(ListedLine { origin, offset, address });
        self.end = end;
        Ok(())
    }

    /// Before linking, the distance to a callee reads as 0. It must not be followed.
    fn mark_unapplied_relocation(&mut self) {
        let follows_get_pc =
            self.listing.statements.last().is_some_and(|last| last.opcode == op::S_GET_PC_I64);
        if let (true, [Operand::Reg(sum), Operand::Reg(pc), distance @ Operand::Constant(0)]) =
            (follows_get_pc, self.parser.operands.as_mut_slice())
            && sum.first == pc.first
        {
            let id = self.parser.symbols.external(b"<relocation>");
            *distance = Operand::Symbol { id, relocation: Relocation::Relative, addend: 0 };
        }
    }

    /// Bytes that the listing leaves out cannot be run through.
    fn end_run(&mut self) {
        if self.listing.statements.last().is_some_and(|last| last.opcode != op::END) {
            self.listing.push(op::END, &[], self.end);
        }
    }

    /// Points symbol operands at the listing's labels.
    fn link_symbols(&mut self) {
        let listing = &mut self.listing;
        let mut ids: FxHashMap<String, u32> =
            listing.symbols.iter().map(|symbol| symbol.name.clone()).zip(0..).collect();
        for index in 0..listing.operands.len() {
            if let Operand::Symbol { id, relocation, addend } = listing.operands[index] {
                let name =
                    String::from_utf8_lossy(self.parser.symbols.listed_name(id)).into_owned();
                let id = *ids
                    .entry(name.clone())
                    .or_insert_with(|| listing.add_symbol(name, SymbolKind::Label, None));
                listing.operands[index] = Operand::Symbol { id, relocation, addend };
            }
        }
    }
}

/// `llvm-objdump -r` adds lines such as `0000000000000298:  R_AMDGPU_REL64 callee+0x4`.
fn is_relocation(line: &[u8]) -> bool {
    let digits = line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    digits >= 8 && line[digits..].starts_with(b":")
}

/// Reads up to the end of `// 000000001600: BFC80000 00000002`.
fn address_and_size(cursor: &mut Cursor<'_>) -> Option<(u64, u32)> {
    cursor.at += memchr::memmem::find(line(*cursor), b"//")? + 2;
    cursor.blanks();
    let address = digits_value(cursor.word(), 16).filter(|_| cursor.eat(b':'))?;
    let mut digits = 0;
    while cursor.blanks().is_ascii_hexdigit() && digits < 64 {
        digits += cursor.word().len().min(64) as u32;
    }
    (digits >= 2).then_some((address, digits / 2))
}

/// After a word that it cannot decode, the disassembler reads operands as instructions, so nothing
/// that follows can be trusted.
fn refuse_reachable_data(program: Program, source: &TextSource<'_>) -> Result<Listing, ReadError> {
    let is_data = |offset: u32| source.texts.input[offset as usize] == b'.';
    let Program { listing, functions } = program;
    let doubts = functions.iter().flat_map(|function| &function.doubts);
    let offset_of = |at: StatementId| source.locate(listing.statements[at as usize].origin).0;
    let unknown = doubts.filter(|doubt| doubt.kind == DoubtKind::UnknownInstruction);
    let Some(offset) =
        unknown.map(|doubt| offset_of(doubt.statement)).filter(|&at| is_data(at)).min()
    else {
        return Ok(listing);
    };
    let message =
        format!("llvm-objdump could not decode this word, so what follows may be wrong: {ADVICE}");
    Err(source.texts.error(&Fault { at: offset, message: message.into() }))
}
