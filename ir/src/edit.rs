//! What a pass returns: changes to a listing, which leave all else as it was.

use waveproof_isa::Instruction;

use crate::{Listing, Program, StatementId};

/// One change at one statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The statement, in the listing before any edit.
    pub at: StatementId,
    /// What happens there.
    pub change: Change,
}

/// What an edit does. Insertions at one place keep the order of their edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Inserts after the statement's labels, so that every path to the statement runs it.
    InsertBefore(Instruction),
    /// Inserts ahead of the next statement's labels, so that only falling through runs it.
    InsertAfter(Instruction),
    /// Inserts after the function or kernel symbol at the statement but ahead of its plain labels,
    /// so that a loop back to the first statement does not run it again.
    InsertAtEntry(Instruction),
    /// Replaces the statement.
    Replace(Instruction),
    /// Deletes the statement. Its labels move to what follows.
    Delete,
}

impl Program {
    /// The program with `edits` made, resolved afresh.
    pub fn edited(&self, edits: &[Edit]) -> Program {
        Program::new(self.listing.edited(edits))
    }
}

impl Listing {
    /// The listing with `edits` made. They may come in any order.
    pub fn edited(&self, edits: &[Edit]) -> Listing {
        let mut sorted: Vec<&Edit> = edits.iter().collect();
        sorted.sort_by_key(|edit| edit.at);
        let mut out = Listing {
            statements: Vec::with_capacity(self.statements.len() + edits.len()),
            operands: Vec::with_capacity(self.operands.len() + edits.len()),
            symbols: self.symbols.clone(),
            ..*self
        };
        // For each old statement, where a function starting there and where a label there now stand.
        let mut moved = Vec::with_capacity(self.statements.len() + 1);
        let mut rest = sorted.as_slice();
        for (id, statement) in (0..).zip(&self.statements) {
            let here = rest
                .split_off(..rest.iter().take_while(|edit| edit.at == id).count())
                .unwrap_or_default();
            let insert = |out: &mut Listing, pick: fn(&Change) -> Option<&Instruction>| {
                for new in here.iter().filter_map(|edit| pick(&edit.change)) {
                    out.push(new.opcode, &new.operands, statement.origin);
                }
            };
            let entry = out.statements.len() as StatementId;
            insert(&mut out, |change| {
                if let Change::InsertAtEntry(new) = change { Some(new) } else { None }
            });
            moved.push((entry, out.statements.len() as StatementId));
            insert(
                &mut out,
                |change| if let Change::InsertBefore(new) = change { Some(new) } else { None },
            );
            if !here.iter().any(|edit| matches!(edit.change, Change::Replace(_) | Change::Delete)) {
                out.push(statement.opcode, self.operands_of(id), statement.origin);
            }
            insert(
                &mut out,
                |change| if let Change::Replace(new) = change { Some(new) } else { None },
            );
            insert(
                &mut out,
                |change| if let Change::InsertAfter(new) = change { Some(new) } else { None },
            );
        }
        let end = out.statements.len() as StatementId;
        moved.push((end, end));
        for symbol in &mut out.symbols {
            let is_label = symbol.kind == crate::SymbolKind::Label;
            symbol.at = symbol
                .at
                .map(|at| if is_label { moved[at as usize].1 } else { moved[at as usize].0 });
        }
        out
    }
}
