//! Code that counts bytes from `s_get_pc_i64` as a number, which the assembler cannot adjust.

use std::ops::Range;

use waveproof_isa::{Class, Flow, Operand, Relocation, op};

use crate::{Change, Edit, Listing, StatementId};

/// How many statements after `s_get_pc_i64` are searched for the sum that it feeds.
const WINDOW: usize = 64;

/// The first `s_get_pc_i64` whose counted distance one of `edits` would change.
pub(super) fn first_broken(listing: &Listing, edits: &[Edit]) -> Option<StatementId> {
    // A gap is named by the statement that follows it.
    let resized = |edit: &Edit| match &edit.change {
        Change::Replace(new) if new.opcode.info().class == Class::Wait => None,
        Change::InsertBefore(_) | Change::InsertAtEntry(_) => Some(edit.at),
        _ => Some(edit.at + 1),
    };
    let mut gaps: Vec<StatementId> = edits.iter().filter_map(resized).collect();
    gaps.sort_unstable();
    let starts = (0..).zip(&listing.statements).filter(|(_, each)| each.opcode == op::S_GET_PC_I64);
    starts.map(|(at, _)| at).find(|&at| {
        let span = counted_gaps(listing, at);
        gaps.get(gaps.partition_point(|&gap| gap < span.start))
            .is_some_and(|gap| span.contains(gap))
    })
}

/// The gaps between statements that the numbers added to the result of `get_pc` may cover.
fn counted_gaps(listing: &Listing, get_pc: StatementId) -> Range<StatementId> {
    let next = get_pc + 1;
    let mut span = next..next;
    let Some(&Operand::Reg(pc)) = listing.operands_of(get_pc).first() else { return span };
    let mut has_low_half = false;
    for (at, statement) in (next..).zip(&listing.statements[next as usize..]).take(WINDOW) {
        if statement.opcode.info().flow != Flow::Next
            || matches!(statement.opcode, op::END | op::S_GET_PC_I64)
        {
            break;
        }
        let sources = listing.operands_of(at).get(1..).unwrap_or_default();
        let is_pc =
            |operand: &Operand| matches!(operand, Operand::Reg(reg) if reg.first == pc.first);
        let sign = match statement.opcode {
            _ if has_low_half || !sources.iter().any(is_pc) => 0,
            op::S_ADD_CO_U32 | op::S_ADD_CO_I32 | op::S_ADD_NC_U64 => 1,
            op::S_SUB_CO_U32 | op::S_SUB_CO_I32 | op::S_SUB_NC_U64 => -1,
            _ => 0,
        };
        for source in sources {
            match *source {
                Operand::Symbol {
                    relocation: Relocation::Absolute | Relocation::AbsoluteHigh,
                    ..
                } => {}
                // The addend counts the bytes from the program counter to this operand.
                Operand::Symbol { addend, .. } if addend != 0 => span.end = span.end.max(at + 1),
                // No instruction is shorter than a word.
                Operand::Constant(bytes) if sign != 0 => {
                    let words = (sign * i64::from(bytes as i32)) / 4;
                    let end = (i64::from(next) + words).clamp(0, listing.statements.len() as i64)
                        as StatementId;
                    span = span.start.min(end + 1)..span.end.max(end);
                }
                _ => {}
            }
        }
        has_low_half |= sign != 0;
    }
    span
}
