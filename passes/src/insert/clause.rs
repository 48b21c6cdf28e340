//! Keeps each `s_clause` to the instructions that it bound before (CLS-1).

use waveproof_ir::{Change, Edit, Listing, Program, StatementId};
use waveproof_isa::{Traits, immediate, op, with_immediate};

use super::plan::{Plan, info, members};
use crate::{Patch, Reason};

const LENGTH_FIELD: u16 = 63;

/// Adds to `patch` the edits that the clauses of `program` need because of it.
pub fn resize_clauses(patch: &mut Patch, program: &Program) {
    let mut plan = Plan::default();
    plan.survey(program);
    patch.sort();
    resize(
        patch,
        &program.listing,
        plan.clauses.iter().map(|&at| (at, plan.facts[at as usize].drains)),
    );
}

/// Splits each clause where the sorted `patch` inserts into it, and shortens it by what is deleted.
/// With each clause comes whether it drains XCNT.
pub fn resize(
    patch: &mut Patch,
    listing: &Listing,
    clauses: impl Iterator<Item = (StatementId, bool)>,
) {
    let sorted = patch.edits.len();
    for (clause, drains) in clauses {
        let Some(parts) = parts(&patch.edits[..sorted], listing, clause) else { continue };
        let flags = immediate(listing.operands_of(clause)).unwrap_or(0) & !LENGTH_FIELD;
        for (index, (first, count)) in parts.into_iter().enumerate() {
            let can_lead = Traits::MEMORY | Traits::SMEM | Traits::VALU;
            let new = (count > 1 && info(listing, first).traits.intersects(can_lead))
                .then(|| with_immediate(op::S_CLAUSE, flags | (count - 1)));
            let (at, change) = match (index, new) {
                (0, Some(new)) => (clause, Change::Replace(new)),
                // Later code may rely on the drain that any scalar instruction causes here.
                (0, None) if drains => {
                    (clause, Change::Replace(with_immediate(op::S_WAIT_XCNT, 0)))
                }
                (0, None) => (clause, Change::Delete),
                (_, Some(new)) => (first, Change::InsertBefore(new)),
                (_, None) => continue,
            };
            patch.push(Edit { at, change }, [Reason::Clause]);
        }
    }
    patch.sort();
}

/// The first statement and the length of each run of members that `edits` leave, if they touch any.
fn parts(
    edits: &[Edit],
    listing: &Listing,
    clause: StatementId,
) -> Option<Vec<(StatementId, u16)>> {
    let mut edits = &edits[edits.partition_point(|edit| edit.at <= clause)..];
    if edits.first()?.at > members(listing, clause).last()? {
        return None;
    }
    let mut parts = vec![(clause, 0)];
    let (mut is_parted, mut is_changed) = (false, false);
    for member in members(listing, clause) {
        let here = edits.split_off(..edits.partition_point(|edit| edit.at <= member))?;
        let has = |test: fn(&Change) -> bool| here.iter().any(|edit| test(&edit.change));
        is_parted |= has(|change| matches!(change, Change::InsertBefore(_)));
        let is_deleted = has(|change| *change == Change::Delete);
        is_changed |= is_parted || is_deleted;
        if !is_deleted {
            if std::mem::take(&mut is_parted) {
                parts.push((member, 0));
            }
            let part = parts.last_mut()?;
            *part = (if part.1 == 0 { member } else { part.0 }, part.1 + 1);
        }
        is_parted |= has(|change| matches!(change, Change::InsertAfter(_)));
    }
    is_changed.then_some(parts)
}
