//! Small changes to a program, which take it across the line between safe and unsafe.

use rand::RngExt;
use rand::seq::IteratorRandom;
use waveproof_ir::{Change, Edit, Listing, StatementId};
use waveproof_isa::{Class, Flow, Wait, immediate, op, with_immediate};

use crate::generate::Random;

/// Each way to move one threshold of the wait at `at` by `step`.
pub(crate) fn shifted_waits(
    listing: &Listing,
    at: StatementId,
    step: i8,
) -> impl Iterator<Item = Edit> + use<> {
    let opcode = listing.statements[at as usize].opcode;
    let bits = immediate(listing.operands_of(at)).unwrap_or(0);
    Wait::of(opcode, bits).iter().filter_map(move |(counter, threshold)| {
        let threshold = threshold.checked_add_signed(step)?;
        let bits = Wait::with_field(opcode, bits, counter, Some(threshold))?;
        Some(Edit { at, change: Change::Replace(with_immediate(opcode, bits)) })
    })
}

/// `listing` with one change, or with many of its waits weakened.
pub(crate) fn mutate(listing: &Listing, random: &mut Random) -> Option<Listing> {
    if random.random() {
        return change_one(listing, random);
    }
    // Each weakened wait is one more chance for a judge to count a follower too many.
    let waits =
        (0..).zip(&listing.statements).filter(|(_, each)| each.opcode.info().class == Class::Wait);
    let edits: Vec<_> = waits
        .filter_map(|(at, _)| {
            shifted_waits(listing, at, 1).choose(random).filter(|_| random.random_ratio(2, 3))
        })
        .collect();
    Some(listing.edited(&edits))
}

/// `listing` with a wait weakened, or with a wait, a filler or some other instruction deleted.
fn change_one(listing: &Listing, random: &mut Random) -> Option<Listing> {
    let is_any = random.random_ratio(1, 4);
    let (at, _) = (0..)
        .zip(&listing.statements)
        .filter(|(_, statement)| {
            let info = statement.opcode.info();
            let is_padding =
                info.class == Class::Wait || [op::V_NOP, op::S_NOP].contains(&statement.opcode);
            is_padding || (is_any && info.flow == Flow::Next && info.class != Class::Marker)
        })
        .choose(random)?;
    let weakened = shifted_waits(listing, at, 1).choose(random).filter(|_| random.random());
    Some(listing.edited(&[weakened.unwrap_or(Edit { at, change: Change::Delete })]))
}
