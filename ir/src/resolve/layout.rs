//! What can be told of a listing without running it: block starts and direct targets.

use rustc_hash::FxHashSet;
use waveproof_isa::{Flow, Operand, op};

use super::modes::Calls;
use crate::{Listing, StatementId, SymbolKind};

pub(super) struct Layout<'a> {
    pub listing: &'a Listing,
    /// The statements at which a block must start, as far as is known yet.
    pub leaders: Vec<bool>,
    /// The statements at which a declared function or kernel starts.
    pub function_starts: FxHashSet<StatementId>,
    /// Whether any instruction's meaning depends on a register's value.
    pub needs_values: bool,
    /// Whether anything jumps through a register, as a return does.
    pub has_indirect_jumps: bool,

    /// What is known so far of its calls.
    pub calls: Calls,
}

impl<'a> Layout<'a> {
    pub fn new(listing: &'a Listing, calls: Calls) -> Layout<'a> {
        let declared = listing.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Label);
        let mut layout = Layout {
            listing,
            leaders: vec![false; listing.statements.len()],
            function_starts: declared.filter_map(|symbol| symbol.at).collect(),
            calls,
            needs_values: false,
            has_indirect_jumps: false,
        };
        for (at, statement) in (0..).zip(&listing.statements) {
            let flow = statement.opcode.info().flow;
            layout.has_indirect_jumps |= flow == Flow::SetPc;
            layout.needs_values |= matches!(flow, Flow::SetPc | Flow::SwapPc | Flow::AddPc)
                || statement.opcode == op::S_SETREG_B32;
            if matches!(flow, Flow::Jump | Flow::Branch) || statement.opcode == op::SUCCESSORS {
                for &operand in listing.operands_of(at) {
                    if let Some(target) = layout.direct_target(at, operand) {
                        layout.leaders[target as usize] = true;
                    }
                }
            }
        }
        layout
    }

    /// The statement that a symbol names, if it is code here.
    pub fn symbol_target(&self, id: u32) -> Option<StatementId> {
        self.listing.symbols[id as usize]
            .at
            .filter(|&at| (at as usize) < self.listing.statements.len())
    }

    /// Where `operand` of the branch at `from` leads.
    pub fn direct_target(&self, from: StatementId, operand: Operand) -> Option<StatementId> {
        match operand {
            Operand::Symbol { id, addend: 0, .. } => self.symbol_target(id),
            Operand::Constant(0) => self.next(from),
            Operand::Constant(words) => self.at_offset(
                self.offset(from)?
                    .wrapping_add(4)
                    .wrapping_add((i32::from(words as i16) * 4) as u32),
            ),
            _ => None,
        }
    }

    pub fn next(&self, at: StatementId) -> Option<StatementId> {
        (at as usize + 1 < self.listing.statements.len()).then_some(at + 1)
    }

    /// The byte offset of a statement, in a code object.
    pub fn offset(&self, at: StatementId) -> Option<u32> {
        self.listing.base_address?;
        Some(self.listing.statements.get(at as usize)?.origin)
    }

    /// The instruction at a byte offset, in a code object.
    pub fn at_offset(&self, offset: u32) -> Option<StatementId> {
        let statements = &self.listing.statements;
        let first = statements.partition_point(|statement| statement.origin < offset);
        let here = statements[first..].iter().take_while(|statement| statement.origin == offset);
        Some(
            (first + here.clone().position(|statement| statement.opcode != op::END)?)
                as StatementId,
        )
    }

    /// For each statement, whether an operand names it.
    pub fn referenced(&self) -> Vec<bool> {
        let mut referenced = vec![false; self.listing.statements.len()];
        for operand in &self.listing.operands {
            if let Operand::Symbol { id, .. } = *operand
                && let Some(at) = self.symbol_target(id)
            {
                referenced[at as usize] = true;
            }
        }
        referenced
    }
}
