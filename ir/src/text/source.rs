//! What the text readers leave behind, to find and change the text of a statement.

use std::borrow::Cow;

use waveproof_isa::{Operand, Reg};

use super::cursor::{Cursor, digits_value};
use super::origins::Texts;
use super::stir;
use crate::{BankMismatch, InputFormat, Listing, Program, Site};

#[derive(Clone, Debug)]
pub(crate) struct TextSource<'a> {
    pub(super) texts: Texts<'a>,
    pub(super) syntax: Syntax,
    /// Why each `op::UNKNOWN` is one, sorted by where it stands in the texts.
    pub(super) unknown: Vec<(u32, Cow<'static, str>)>,
    /// Sorted by origin.
    pub(super) named_banks: Vec<NamedBank>,
    /// Where each of the listing's symbols is defined, if it is.
    pub(super) label_origins: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) enum Syntax {
    Assembly,
    Stir,
    /// Here an origin is an address, so each statement's line is listed by it.
    Disassembly(Vec<ListedLine>),
}

/// An operand that says which bank its author means, as `v[x-512]` does.
#[derive(Clone, Copy, Debug)]
pub(super) struct NamedBank {
    pub origin: u32,
    /// Its index among the instruction's VGPR operands.
    pub vgpr: u8,
    pub bank: u8,
}

/// An instruction in a disassembly listing.
#[derive(Clone, Copy, Debug)]
pub(super) struct ListedLine {
    pub origin: u32,
    /// Where its text starts.
    pub offset: u32,
    /// As printed.
    pub address: u64,
}

impl TextSource<'_> {
    pub fn format(&self) -> InputFormat {
        match self.syntax {
            Syntax::Assembly => InputFormat::Assembly,
            Syntax::Stir => InputFormat::Stir,
            Syntax::Disassembly(_) => InputFormat::Disassembly,
        }
    }

    /// Where a statement's origin is in the texts, and its address if it has one.
    pub(super) fn locate(&self, origin: u32) -> (u32, Option<u64>) {
        let Syntax::Disassembly(lines) = &self.syntax else { return (origin, None) };
        let line = lines[lines.partition_point(|line| line.origin <= origin).saturating_sub(1)];
        (line.offset, Some(line.address))
    }

    /// The statement at `origin` without its comment, and a cursor at that comment or line end.
    pub(super) fn statement(&self, origin: u32) -> (&[u8], Cursor<'_>) {
        if let Syntax::Stir = self.syntax {
            return stir::extent(Cursor::stir(self.texts.input).moved_to(origin as usize));
        }
        let mut cursor = self.texts.cursor(origin);
        (cursor.rest_of_statement().unwrap_or_default(), cursor)
    }

    pub fn site(&self, origin: u32) -> Site<'_> {
        let (origin, address) = self.locate(origin);
        let (code, _) = self.statement(origin);
        let written = match self.syntax {
            Syntax::Stir => self.texts.excerpt(origin, code.len()),
            _ => self.texts.written(origin),
        };
        Site {
            text: String::from_utf8_lossy(code).into_owned(),
            address,
            written: Some(written),
            expansions: self.texts.expansions(origin).collect(),
            compiled_from: None,
        }
    }

    pub fn why_unknown(&self, origin: u32) -> Option<&str> {
        let found = self.unknown.binary_search_by_key(&self.locate(origin).0, |entry| entry.0);
        Some(&self.unknown[found.ok()?].1)
    }

    pub fn memory_tokens(&self, origin: u32) -> Vec<u32> {
        const MARK: &[u8] = b"st.token:";
        let list = match self.syntax {
            Syntax::Stir => {
                stir::memory_tokens(Cursor::stir(self.texts.input).moved_to(origin as usize))
            }
            Syntax::Disassembly(_) => None,
            Syntax::Assembly => {
                let comment = self.statement(origin).1.rest_of_line();
                memchr::memmem::find(comment, MARK).map(|mark| &comment[mark + MARK.len()..])
            }
        };
        let list = list.unwrap_or_default();
        let is_in_list = |byte: &&u8| byte.is_ascii_digit() || b"[, \t\r\n".contains(byte);
        list[..list.iter().take_while(is_in_list).count()]
            .split(|byte| !byte.is_ascii_digit())
            .filter_map(|digits| digits_value(digits, 10)?.try_into().ok())
            .collect()
    }

    pub fn bank_mismatches(&self, program: &Program) -> Vec<BankMismatch> {
        let mut found = Vec::new();
        let functions = if self.named_banks.is_empty() { &[][..] } else { &program.functions };
        for inst in functions.iter().flat_map(|function| &function.insts) {
            let origin = program.listing.statements[inst.statement as usize].origin;
            let named = &self.named_banks
                [self.named_banks.partition_point(|named| named.origin < origin)..];
            let vgprs =
                program.listing.operands_of(inst.statement).iter().filter_map(Operand::as_vgpr);
            for named in named.iter().take_while(|named| named.origin == origin) {
                let Some(register) = vgprs.clone().nth(named.vgpr.into()) else { continue };
                let meant = Reg::vgpr(register.first.0 % 256 + 256 * u16::from(named.bank));
                let used = register.physical(inst.banks);
                if meant != used {
                    found.push(BankMismatch { statement: inst.statement, meant, used });
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn to_stir(&self, listing: &Listing) -> String {
        stir::print(listing, matches!(self.syntax, Syntax::Stir).then_some(self))
    }
}
