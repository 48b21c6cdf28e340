//! The assembly reader: one pass over the bytes, in the order in which the assembler works.

mod conditional;
mod directive;
mod expand;
mod expr;
mod instruction;
mod operand;
mod quick;
mod register;
mod sections;
mod symbols;

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use waveproof_isa::{Opcode, Operand, Relocation, op};

use self::expand::Macro;
use self::expr::Value;
pub(super) use self::instruction::{Parser, opcode_named};
pub(super) use self::register::{RegisterFile, named_register};
use self::sections::{Place, Sections};
use self::symbols::EntryId;
use super::cursor::{Cursor, Parsed, digits_value, fault, is_word, lower};
use super::limits::INSTRUCTIONS;
use super::origins::Texts;
use super::source::{NamedBank, Syntax, TextSource};
use crate::{Include, Listing, ReadError, Statement, Symbol, SymbolKind};

const PREDEFINED: [(&str, i64); 7] = [
    ("UC_VERSION_GFX12", 9),
    ("UC_VERSION_W64_BIT", 0x2000),
    ("UC_VERSION_W32_BIT", 0x4000),
    ("UC_VERSION_MDP_BIT", 0x8000),
    (".amdgcn.gfx_generation_number", 12),
    (".amdgcn.gfx_generation_minor", 5),
    (".amdgcn.gfx_generation_stepping", 0),
];

/// Nobody reads more reasons than this, and they would outweigh the listing.
const MOST_REASONS: usize = 100_000;

/// What to do after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Statement,
    /// `.exitm`.
    LeaveExpansion,
    /// `.end`, or a directive that names another target.
    Stop,
}

struct Reader<'a, 'i> {
    texts: Texts<'a>,
    include: &'i mut Include<'i>,
    parser: Parser,
    mnemonics: quick::Mnemonics,
    sections: Sections,
    operands: Vec<Operand>,
    statement_count: usize,
    /// Why each `op::UNKNOWN` is one, by origin.
    unknown: Vec<(u32, Cow<'static, str>)>,
    /// The place after the last data, while no label stands there.
    after_data: Option<Place>,
    /// Each instruction with an operand `symbol - base`, and that base.
    differences: Vec<(Place, EntryId)>,
    named_banks: Vec<NamedBank>,
    macros: FxHashMap<Box<[u8]>, Rc<Macro>>,
    /// The value of `\@`.
    macro_calls: u32,
    includes: usize,
    /// How many expansions are open.
    depth: usize,
    /// What a directive says the code is for.
    target: Option<String>,
}

pub(super) fn read<'a>(
    bytes: &'a [u8],
    path: &str,
    include: &mut Include<'_>,
    has_physical_vgprs: bool,
) -> Result<(Listing, TextSource<'a>), ReadError> {
    let mut reader = Reader {
        texts: Texts::new(bytes, path),
        include: &mut |name, from| include(name, from),
        parser: Parser::default(),
        mnemonics: quick::Mnemonics::new(),
        // Pages that stay untouched cost nothing, and growing would copy.
        sections: Sections::new(bytes.len() / 24),
        operands: Vec::with_capacity(bytes.len() / 8),
        statement_count: 0,
        unknown: Vec::new(),
        after_data: None,
        differences: Vec::new(),
        named_banks: Vec::new(),
        macros: FxHashMap::default(),
        includes: 0,
        macro_calls: 0,
        depth: 0,
        target: None,
    };
    reader.parser.has_physical_vgprs = has_physical_vgprs;
    for (name, value) in PREDEFINED {
        reader.parser.symbols.entry(name.as_bytes()).value = Some(Value::Known(value));
    }
    let outcome = reader.run(Cursor::assembly(bytes, 0));
    if let Some(target) = reader.target.take_if(|target| target != super::TARGET) {
        return Err(ReadError::OtherTarget(target));
    }
    let is_gpu_code = reader.target.is_some()
        || reader.statement_count > reader.unknown.len()
        || looks_like_gpu_code(bytes, outcome.is_err());
    match outcome {
        _ if !is_gpu_code => Err(ReadError::NotGpuCode),
        Err(fault) => Err(reader.texts.error(&fault)),
        Ok(_) => Ok(reader.finish()),
    }
}

/// Judges a text in which no instruction was understood, by the first words of its lines.
fn looks_like_gpu_code(bytes: &[u8], is_faulty: bool) -> bool {
    let mut cursor = Cursor::assembly(bytes, 0);
    while !cursor.is_done() {
        cursor.take_while(|byte| matches!(byte, b' ' | b'\t'));
        let word = cursor.word();
        cursor.take_while(|byte| matches!(byte, b' ' | b'\t'));
        let has_operand_or_ends = is_word(cursor.peek()) || b";\r\n".contains(&cursor.peek());
        match lower(word, &mut [0; _]) {
            b".include" | b".macro" | b".rept" | b".if" | b".amdgcn_target" if is_faulty => {
                return true;
            }
            [b's' | b'v', b'_', ..] if has_operand_or_ends => return true,
            word if opcode_named(word).is_some() => return true,
            _ => cursor.next_line(),
        }
    }
    false
}

impl<'a> Reader<'a, '_> {
    /// Reads the input or one expansion.
    fn run(&mut self, mut cursor: Cursor<'_>) -> Parsed<Next> {
        let mut open_conditionals = Vec::new();
        while !cursor.is_done() {
            let first = cursor.blanks();
            let at = cursor.origin();
            let mut after_mnemonic = cursor;
            if let Some((name, opcode)) = self.mnemonics.read(&mut after_mnemonic)
                && (self.macros.is_empty() || !self.macros.contains_key(name))
            {
                cursor = after_mnemonic;
                let outcome = self.parser.operands_of(opcode, &mut cursor);
                self.push_instruction(outcome.map(|()| opcode), at, &mut cursor)?;
            } else if is_word(first) || first == b'"' {
                let word = cursor.string().unwrap_or_else(|| cursor.word());
                let next = match cursor.blanks() {
                    b':' => {
                        cursor.at += 1;
                        self.label(word, at)?;
                        continue;
                    }
                    b'=' => {
                        cursor.at += 1;
                        self.assign(word, &mut cursor)?
                    }
                    _ if !self.macros.is_empty() && self.macros.contains_key(word) => {
                        self.call_macro(word, at, &mut cursor)?
                    }
                    _ if first == b'.' => {
                        self.directive(word, at, &mut cursor, &mut open_conditionals)?
                    }
                    _ => {
                        let outcome = self.parser.instruction(word, &mut cursor);
                        self.push_instruction(outcome, at, &mut cursor).map(|()| Next::Statement)?
                    }
                };
                if next != Next::Statement {
                    return Ok(next);
                }
            } else if first == b'#' {
                refuse_preprocessor(cursor)?;
            } else if !cursor.at_line_end() {
                cursor.rest_of_statement()?;
                self.push_unknown(at, "this is not a label, a directive or an instruction".into())?;
            }
            cursor.next_line();
        }
        match open_conditionals.pop() {
            Some(at) => fault(at, conditional::NO_ENDIF),
            None => Ok(Next::Statement),
        }
    }

    fn label(&mut self, name: &[u8], at: u32) -> Parsed<()> {
        let symbols = &mut self.parser.symbols;
        let id = match digits_value(name, 10) {
            Some(number) => symbols.next_numbered(number),
            None => symbols.id(name),
        };
        self.after_data = None;
        symbols.define_label(id, self.sections.place(), at)
    }

    /// Appends the instruction at `at`, or `op::UNKNOWN` if it could not be read.
    #[inline]
    fn push_instruction(
        &mut self,
        outcome: Parsed<Opcode>,
        at: u32,
        cursor: &mut Cursor<'_>,
    ) -> Parsed<()> {
        match outcome {
            Ok(opcode) => {
                if let Some(base) = self.parser.base {
                    self.differences.push((self.sections.place(), base));
                }
                for &(vgpr, bank) in &self.parser.named_banks {
                    self.named_banks.push(NamedBank { origin: at, vgpr, bank });
                }
                self.push(opcode, at)
            }
            Err(fault) => {
                cursor.at = (at - cursor.base) as usize;
                cursor.rest_of_statement()?;
                self.push_unknown(at, fault.message)
            }
        }
    }

    /// Appends a statement with the parser's operands.
    #[inline]
    fn push(&mut self, opcode: Opcode, origin: u32) -> Parsed<()> {
        self.statement_count += 1;
        if self.statement_count > INSTRUCTIONS {
            return fault(origin, format!("the input has more than {INSTRUCTIONS} instructions"));
        }
        self.sections.statements.push(Statement {
            opcode,
            operand_count: self.parser.operands.len() as u16,
            first_operand: self.operands.len() as u32,
            origin,
        });
        self.operands.extend_from_slice(&self.parser.operands);
        Ok(())
    }

    fn push_unknown(&mut self, origin: u32, reason: Cow<'static, str>) -> Parsed<()> {
        let reason =
            if self.unknown.len() < MOST_REASONS { reason } else { "not understood".into() };
        self.unknown.push((origin, reason));
        self.parser.operands.clear();
        self.push(op::UNKNOWN, origin)
    }

    fn finish(mut self) -> (Listing, TextSource<'a>) {
        let (statements, layout) = self.sections.finish(self.texts.input.len() as u32);
        let names = &self.parser.symbols;
        let position = |id: EntryId| layout.statement(names.entries[id as usize].label?.0);
        let symbols = names.listed.iter().map(|&id| {
            let (entry, at) = (&names.entries[id as usize], position(id));
            let kind = match entry.declared {
                Some(kind) => kind,
                // Another file can enter here.
                None if at.is_some() && entry.is_global => SymbolKind::Function,
                None => SymbolKind::Label,
            };
            Symbol { name: String::from_utf8_lossy(&entry.name).into_owned(), kind, at }
        });
        let mut listing = Listing {
            statements,
            operands: self.operands,
            symbols: symbols.collect(),
            ..Listing::default()
        };
        for (place, base) in self.differences {
            if let Some(user) = layout.statement(place) {
                keep_if_relative_to_pc(&mut listing, user as usize, position(base));
            }
        }
        let label_origin =
            |&id: &EntryId| names.entries[id as usize].label.map_or(0, |label| label.1);
        self.unknown.sort_by_key(|entry| entry.0);
        self.named_banks.sort_by_key(|named| named.origin);
        let source = TextSource {
            texts: self.texts,
            syntax: Syntax::Assembly,
            unknown: self.unknown,
            named_banks: self.named_banks,
            label_origins: names.listed.iter().map(label_origin).collect(),
        };
        (listing, source)
    }
}

/// `symbol - base` leads to the symbol only if the program counter that it is added to is `base`.
/// Any other difference is just a number that is not known.
fn keep_if_relative_to_pc(listing: &mut Listing, user: usize, base: Option<u32>) {
    let before_base = base.and_then(|base| (base as usize).checked_sub(1));
    let is_relative = match listing.statements[user].opcode {
        op::S_ADD_PC_I64 => before_base == Some(user),
        _ => {
            let last_get_pc = (user.saturating_sub(16)..user)
                .rfind(|&at| listing.statements[at].opcode == op::S_GET_PC_I64);
            last_get_pc.is_some() && last_get_pc == before_base
        }
    };
    for operand in &mut listing.operands[listing.statements[user].operand_range()] {
        if let (Operand::Symbol { relocation, .. }, false) = (operand, is_relative) {
            *relocation = Relocation::Indirect;
        }
    }
}

/// `#` starts a comment, but passing over `#if` would prove code that is never assembled.
fn refuse_preprocessor(cursor: Cursor<'_>) -> Parsed<()> {
    match cursor.moved_to(cursor.at + 1).word() {
        b"if" | b"ifdef" | b"ifndef" | b"define" | b"include" => {
            cursor.fault("this needs the C preprocessor: pass the output of `clang -E` instead")
        }
        _ => Ok(()),
    }
}
