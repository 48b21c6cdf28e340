//! Tells functions from labels, which a listing shows alike.

use waveproof_isa::op;

use crate::text::print::can_fall_through;
use crate::{Listing, Program, SymbolKind};

const KERNEL_ALIGNMENT: u64 = 256;
/// The last round takes every label that is left, which keeps the time linear.
const LAST_ROUND: usize = 8;

/// Resolves the listing, making functions of as many labels as it takes to reach them all.
///
/// The first round takes those that look like entries. Each later one takes the first label of
/// every stretch that is still not reached, since the others may be reached from it.
pub(super) fn resolved(mut listing: Listing) -> Program {
    if listing.symbols.first().is_none_or(|first| first.at != Some(0)) {
        listing.add_symbol(String::new(), SymbolKind::Function, Some(0));
    }
    let mut is_reached = vec![false; listing.statements.len()];
    let mut program = Program { listing, functions: Vec::new() };
    for round in 0..=LAST_ROUND {
        let listing = &mut program.listing;
        let (mut is_changed, mut follows_reached) = (round == 0, true);
        for id in 0..listing.symbols.len() {
            let Some(at) = listing.symbols[id].at.map(|at| at as usize) else { continue };
            // Where no function is likely, a label on data is taken for a table.
            let is_settled = is_reached[at] || listing.statements[at].opcode == op::UNKNOWN;
            let is_entry = match round {
                0 => looks_like_entry(listing, at),
                _ => !is_settled && (follows_reached || round == LAST_ROUND),
            };
            follows_reached = is_settled;
            if is_entry {
                listing.symbols[id].kind = SymbolKind::Function;
                is_changed = true;
            }
        }
        if !is_changed {
            break;
        }
        program = Program::new(program.listing);
        for inst in program.functions.iter().flat_map(|function| &function.insts) {
            is_reached[inst.statement as usize] = true;
        }
    }
    program
}

/// Whether the code at `at` follows a gap or a kernel's padding, or opens as LLVM's functions do.
fn looks_like_entry(listing: &Listing, at: usize) -> bool {
    let (before, after) = listing.statements.split_at(at);
    let mut before =
        before.iter().rev().map(|statement| statement.opcode).take(KERNEL_ALIGNMENT as usize);
    let mut opening = after
        .iter()
        .map(|statement| statement.opcode)
        .take(3)
        .skip_while(|&it| it == op::S_SETREG_IMM32_B32);
    let address = listing.base_address.unwrap_or(0).wrapping_add(after[0].origin.into());
    match before.next() {
        None | Some(op::END | op::S_CODE_END) => true,
        Some(op::S_NOP) if address.is_multiple_of(KERNEL_ALIGNMENT) => {
            before.find(|&opcode| opcode != op::S_NOP).is_some_and(|last| !can_fall_through(last))
        }
        Some(last) => {
            !can_fall_through(last)
                && (opening.next(), opening.next())
                    == (Some(op::S_WAIT_LOADCNT_DSCNT), Some(op::S_WAIT_KMCNT))
        }
    }
}
