//! Joins two patches, made one after the other, into one for the first listing.

use waveproof_ir::{Change, Edit, StatementId};
use waveproof_isa::Instruction;

use crate::patch::{IN_PLACE, position};
use crate::{Hazard, Patch, Reason};

/// Where each statement of an edited listing came from.
struct Origins {
    /// For each edit that leaves an instruction: that instruction's new place, and the edit's index.
    made: Vec<(StatementId, usize)>,
    /// After each edit: the new place of the next statement that is kept, and its old place.
    kept: Vec<(StatementId, StatementId)>,
}

impl Origins {
    fn new<'a>(edits: impl Iterator<Item = &'a Edit>) -> Origins {
        let mut origins = Origins { made: Vec::new(), kept: vec![(0, 0)] };
        let (mut new, mut old) = (0, 0);
        for (index, edit) in edits.enumerate() {
            let place = position(&edit.change);
            let passed = (edit.at + StatementId::from(place > IN_PLACE)).saturating_sub(old);
            (new, old) = (new + passed, old + passed + StatementId::from(place == IN_PLACE));
            if edit.change != Change::Delete {
                origins.made.push((new, index));
                new += 1;
            }
            origins.kept.push((new, old));
        }
        origins
    }

    /// The edit that made the statement `new`, or else the old statement that it is.
    fn of(&self, new: StatementId) -> Result<usize, StatementId> {
        let made = self.made.binary_search_by_key(&new, |&(place, _)| place);
        made.map(|found| self.made[found].1).map_err(|_| {
            let (start, old) = self.kept[self.kept.partition_point(|&(start, _)| start <= new) - 1];
            old + (new - start)
        })
    }
}

/// A change that puts `new` where `like` puts its instruction.
fn placed_like(like: &Change, new: Instruction) -> Change {
    match like {
        Change::InsertAtEntry(_) => Change::InsertAtEntry(new),
        Change::InsertAfter(_) => Change::InsertAfter(new),
        _ => Change::InsertBefore(new),
    }
}

impl Patch {
    /// One patch that does this one and then `next`, which is for the listing that this one leaves.
    pub(crate) fn then(mut self, mut next: Patch) -> Patch {
        self.sort();
        next.sort();
        let first = self.take_explained();
        let origins = Origins::new(first.iter().map(|(edit, _)| edit));
        let old = |new| origins.of(new).map_or_else(|kept| kept, |made| first[made].0.at);
        let old_hazard =
            |new: Hazard| Hazard { victim: old(new.victim), producer: old(new.producer), ..new };
        self.incurable.extend(next.incurable.drain(..).map(old_hazard));

        // Each edit with its place among the others of its kind at its statement.
        let mut edits = Vec::new();
        let mut is_superseded = vec![false; first.len()];
        for (edit, mut reasons) in next.take_explained() {
            for reason in &mut reasons {
                if let Reason::Cures(hazard) = reason {
                    *hazard = old_hazard(*hazard);
                }
            }
            let (mut at, place) = (old(edit.at), position(&edit.change));
            let made = origins.of(edit.at).ok();
            if let Some(made) = made {
                is_superseded[made] |= place == IN_PLACE;
            }
            let inserted = made.filter(|&made| position(&first[made].0.change) != IN_PLACE);
            let (rank, change) = match (inserted, edit.change) {
                (Some(_), Change::Delete) => continue,
                (
                    Some(made),
                    Change::InsertAtEntry(new)
                    | Change::InsertBefore(new)
                    | Change::Replace(new)
                    | Change::InsertAfter(new),
                ) if place > 0 => ((made + 1, place), placed_like(&first[made].0.change, new)),
                (_, change @ Change::InsertBefore(_)) => ((usize::MAX, place), change),
                (_, change) => ((0, place), change),
            };
            if matches!(change, Change::InsertAtEntry(_)) {
                // The entry's symbol stands ahead of any statements deleted there.
                let before = &first[..first.partition_point(|(edit, _)| edit.at < at)];
                for (edit, _) in before.iter().rev() {
                    if edit.at + 1 != at || edit.change != Change::Delete {
                        break;
                    }
                    at = edit.at;
                }
            }
            edits.push((rank, Edit { at, change }, reasons));
        }
        let kept = (0..).zip(first).filter(|&(index, _)| !is_superseded[index]);
        edits.extend(kept.map(|(index, (edit, reasons))| ((index + 1, IN_PLACE), edit, reasons)));
        edits.sort_by_key(|(rank, edit, _)| (edit.at, position(&edit.change), *rank));
        edits.into_iter().for_each(|(_, edit, reasons)| self.push(edit, reasons));
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use waveproof_ir::{Listing, SymbolKind};
    use waveproof_isa::{op, with_immediate};

    use super::*;

    /// Edits picked by `choices`, at most one of which replaces or deletes each statement.
    fn patch(listing: &Listing, choices: &[(u32, u8)], first_mark: u16) -> Patch {
        let mut edits: Vec<Edit> = Vec::new();
        for (&(at, kind), mark) in choices.iter().zip(first_mark..) {
            // The last statement stays, as the marker that ends real code does.
            let at = at % (listing.statements.len() as u32 - 1).max(1);
            let new = with_immediate(op::S_NOP, mark);
            let is_taken = listing.statements.len() == 1
                || edits.iter().any(|edit| edit.at == at && position(&edit.change) == IN_PLACE);
            let change = match kind {
                0 if !is_taken => Change::Replace(new),
                1 if !is_taken => Change::Delete,
                2 => Change::InsertAfter(new),
                _ => Change::InsertBefore(new),
            };
            edits.push(Edit { at, change });
        }
        edits.into_iter().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(2000)
        })]

        #[test]
        fn a_joined_patch_does_what_both_do(
            first in prop::collection::vec((0..99_u32, 0..4_u8), 0..8),
            next in prop::collection::vec((0..99_u32, 0..4_u8), 0..8),
        ) {
            let mut listing = Listing::default();
            for at in 0..5 {
                listing.push(op::S_NOP, &with_immediate(op::S_NOP, at).operands, 0);
                listing.add_symbol(format!("label{at}"), SymbolKind::Label, Some(at.into()));
            }
            let first = patch(&listing, &first, 100);
            let between = listing.edited(&first.edits);
            let next = patch(&between, &next, 200);
            let expected = between.edited(&next.edits);
            let joined = listing.edited(&first.then(next).edits);
            prop_assert_eq!(joined.operands, expected.operands);
            prop_assert_eq!(joined.symbols, expected.symbols);
        }
    }
}
