//! Prints a listing's functions and blocks as `stinkytofu-opt --print-output` does.

use std::fmt::Write;
use std::ops::Range;

use waveproof_isa::{Flow, Operand, op};

use super::line::{line, spelled};
use crate::text::TextSource;
use crate::text::cursor::Cursor;
use crate::text::print::{can_fall_through, placed_symbols, symbols_in};
use crate::{Listing, Program, StatementId, SymbolKind};

/// A symbol's statement and id.
type Placed = (StatementId, u32);

/// Prints a listing. With the `.stir` that it was read from, blocks and statements stay as written.
pub(in crate::text) fn print(listing: &Listing, source: Option<&TextSource<'_>>) -> String {
    let physical = with_physical_vgprs(listing);
    let listing = physical.as_ref().unwrap_or(listing);
    let len = listing.statements.len() as StatementId;
    let mut printer = Printer { listing, source, out: String::new(), block: None };
    let is_function = |&(_, id): &Placed| match printer.definition(id) {
        Some(mut cursor) => cursor.word().eq_ignore_ascii_case(b"st.func"),
        None => listing.symbols[id as usize].kind != SymbolKind::Label,
    };
    let (functions, labels): (Vec<_>, Vec<_>) =
        placed_symbols(listing).into_iter().partition(is_function);
    let (mut functions, mut labels) = (functions.as_slice(), labels.as_slice());
    let mut start = 0;
    while start < len {
        // In `.stir` only `op::END` parts functions, and a callee's name can follow an insertion.
        let limit = functions
            .iter()
            .find(|next| next.0 > start)
            .filter(|_| source.is_none())
            .map_or(len, |next| next.0);
        let end = (start..limit).find(|&at| listing.opcode_of(at) == op::END);
        let next = end.map_or(limit, |end| end + 1);
        let before_next =
            |list: &[Placed]| ..list.partition_point(|symbol| symbol.0 < next || next == len);
        let names = functions.split_off(before_next(functions)).unwrap_or_default();
        let inside = labels.split_off(before_next(labels)).unwrap_or_default();
        printer.function(names.first(), start..end.unwrap_or(limit), inside);
        start = next;
    }
    printer.out
}

/// The listing with each VGPR in its bank, if that can change anything.
fn with_physical_vgprs(listing: &Listing) -> Option<Listing> {
    let sets_banks = |opcode| matches!(opcode, op::S_SET_VGPR_MSB | op::S_SETREG_IMM32_B32);
    if listing.has_physical_vgprs || !listing.statements.iter().any(|each| sets_banks(each.opcode))
    {
        return None;
    }
    let Program { mut listing, functions } = Program::new(listing.clone());
    for inst in functions.iter().flat_map(|function| &function.insts).filter(|inst| inst.banks != 0)
    {
        for operand in
            &mut listing.operands[listing.statements[inst.statement as usize].operand_range()]
        {
            if let Operand::Reg(register) = operand {
                register.first = register.physical(inst.banks);
            }
        }
    }
    Some(listing)
}

struct Printer<'p> {
    listing: &'p Listing,
    source: Option<&'p TextSource<'p>>,
    out: String,
    block: Option<OpenBlock>,
}

struct OpenBlock {
    /// Whether the input lacks it, so that its successors must be worked out.
    is_new: bool,
    last: Option<StatementId>,
}

impl<'p> Printer<'p> {
    fn cursor(&self, origin: u32) -> Option<Cursor<'p>> {
        Some(Cursor::stir(self.source?.texts.input).moved_to(origin as usize))
    }

    fn definition(&self, id: u32) -> Option<Cursor<'p>> {
        self.cursor(*self.source?.label_origins.get(id as usize)?)
    }

    fn name(&self, id: u32) -> String {
        spelled(&self.listing.symbols[id as usize].name)
    }

    fn flow(&self, at: StatementId) -> Flow {
        self.listing.opcode_of(at).info().flow
    }

    fn function(
        &mut self,
        name: Option<&Placed>,
        statements: Range<StatementId>,
        labels: &[Placed],
    ) {
        let opening_label =
            labels.first().filter(|label| label.0 == statements.start && self.source.is_none());
        let name = name.or(opening_label).map_or(String::new(), |name| self.name(name.1));
        let _ = writeln!(self.out, "st.func @{name}() {{");
        let has_entry =
            labels.iter().any(|label| self.listing.symbols[label.1 as usize].name == "entry");
        let mut labels = labels.iter().peekable();
        for at in statements.start..=statements.end {
            while let Some(&(_, id)) = labels.next_if(|label| label.0 <= at) {
                match self.definition(id) {
                    // It stands in for a label that is missing.
                    Some(cursor) if { cursor }.word().eq_ignore_ascii_case(b"successors") => {}
                    Some(cursor) if cursor.peek() != b'^' && self.block.is_some() => {
                        let _ = writeln!(self.out, "  {}:", self.name(id));
                    }
                    written => self.open_block(&self.name(id), written.is_none()),
                }
            }
            if at == statements.end {
                break;
            }
            let is_over = |block: &OpenBlock| {
                let ends_block = |last| matches!(self.flow(last), Flow::Branch | Flow::Jump);
                let is_marker = self.listing.opcode_of(at) == op::SUCCESSORS;
                self.source.is_none() && !is_marker && block.last.is_some_and(ends_block)
            };
            if self.block.as_ref().is_none_or(is_over) {
                let is_entry = at == statements.start && !has_entry;
                self.open_block(&if is_entry { "entry".into() } else { format!("bb.{at}") }, true);
            }
            self.statement(at);
        }
        self.close_block(None);
        self.out.push_str("}\n");
    }

    fn open_block(&mut self, name: &str, is_new: bool) {
        self.close_block(Some(name));
        let _ = writeln!(self.out, "^{name}:");
        self.block = Some(OpenBlock { is_new, last: None });
    }

    fn close_block(&mut self, next: Option<&str>) {
        let Some(OpenBlock { is_new: true, last }) = self.block.take() else { return };
        let branch = last.filter(|&last| matches!(self.flow(last), Flow::Jump | Flow::Branch));
        let taken = branch.and_then(|at| symbols_in(self.listing.operands_of(at)).next());
        let mut names = Vec::from_iter(taken.map(|id| self.name(id)));
        match (last.is_none_or(|last| can_fall_through(self.listing.opcode_of(last))), next) {
            (true, Some(next)) if names != [next] => names.push(next.into()),
            // Naming only the target would make a branch at the very end always jump.
            (true, None) => names.clear(),
            _ => {}
        }
        if !names.is_empty() {
            let _ = writeln!(self.out, "  Successors: ^{}", names.join(", ^"));
        }
    }

    fn statement(&mut self, at: StatementId) {
        let statement = self.listing.statements[at as usize];
        let operands = self.listing.operands_of(at);
        let text = match (statement.opcode, self.cursor(statement.origin)) {
            (op::SUCCESSORS, Some(cursor)) => {
                let list =
                    super::extent(cursor).0.split(|&byte| byte == b'}').next().unwrap_or_default();
                String::from_utf8_lossy(list).into_owned()
            }
            (op::SUCCESSORS, None) => {
                let branch = at.checked_sub(1).filter(|&before| self.flow(before) == Flow::Branch);
                let taken =
                    branch.and_then(|branch| symbols_in(self.listing.operands_of(branch)).next());
                let others = symbols_in(operands).filter(|&id| Some(id) != taken);
                let names = taken.into_iter().chain(others).map(|id| format!("^{}", self.name(id)));
                format!("Successors: {}", names.collect::<Vec<_>>().join(", "))
            }
            (opcode, near) => line(opcode, operands, self.listing, near),
        };
        let _ = writeln!(self.out, "  {text}");
        match &mut self.block {
            Some(_) if statement.opcode == op::SUCCESSORS => self.block = None,
            Some(block) => block.last = Some(at),
            None => {}
        }
    }
}
