//! Makes a failing program as short and as plain as it can be while it still fails.

use waveproof_ir::{Change, Edit, Listing, StatementId};
use waveproof_isa::{Class, Flow, Operand, Reg, op};

use crate::batch::cut;
use crate::generate::catalog::{placeholders, plainest};
use crate::generate::end_of_kernel;
use crate::mutate::shifted_waits;

/// Changes to two places at once are tried on programs of up to this many statements.
const SHORT: StatementId = 32;

/// The smallest program found, starting from `listing`, for which `fails` holds.
pub fn shrink(listing: Listing, mut fails: impl FnMut(&Listing) -> bool) -> Listing {
    shrink_in_batches(listing, 1, |_| true, |batch| fails(&batch[0]).then_some(0))
}

/// As [`shrink`], where `first_failing` judges up to `size` programs at once, of those that
/// `allows` lets through.
pub(crate) fn shrink_in_batches(
    mut listing: Listing,
    size: usize,
    allows: impl Fn(&Listing) -> bool,
    mut first_failing: impl FnMut(&[Listing]) -> Option<usize>,
) -> Listing {
    let mut step = |listing: &Listing| {
        let mut candidates = simpler(listing)
            .map(|edits| listing.edited(&edits))
            .filter(|candidate| ends(candidate) && allows(candidate))
            // This drops the labels that nothing names any more.
            .map(|candidate| cut(&candidate, 0..candidate.statements.len() as StatementId));
        std::iter::repeat_with(|| candidates.by_ref().take(size).collect::<Vec<_>>())
            .take_while(|batch| !batch.is_empty())
            .find_map(|mut batch| Some(batch.swap_remove(first_failing(&batch)?)))
    };
    while let Some(smaller) = step(&listing) {
        listing = smaller;
    }
    listing
}

/// Whether control cannot run off the end.
fn ends(listing: &Listing) -> bool {
    let is_last = |at: StatementId| at as usize + 1 >= listing.statements.len();
    let last = listing.statements.iter().map(|each| each.opcode).rfind(|&each| each != op::END);
    last.is_some_and(|last| matches!(last.info().flow, Flow::End | Flow::SetPc | Flow::Jump))
        && !listing.operands.iter().any(|operand| {
            matches!(*operand, Operand::Symbol { id, .. }
                if listing.symbols[id as usize].at.is_some_and(is_last))
        })
}

/// Every simplification, boldest first.
fn simpler(listing: &Listing) -> impl Iterator<Item = Vec<Edit>> {
    let is_code = |&at: &StatementId| listing.statements[at as usize].opcode != op::END;
    let count = listing.statements.len() as StatementId;
    let all = move || (0..count).filter(is_code);
    let few = move || all().filter(move |_| count <= SHORT);
    let delete = |at| Edit { at, change: Change::Delete };

    let sizes =
        std::iter::successors(Some(count.div_ceil(2)), |&size| (size > 1).then_some(size / 2));
    let spans = sizes.flat_map(move |size| {
        let starts = (0..count).step_by(size.div_ceil(2).max(1) as usize);
        starts.map(move |at| (at..count.min(at + size)).filter(is_code).map(delete).collect())
    });
    let returns = all()
        .filter(|&at| listing.statements[at as usize].opcode == op::S_SET_PC_I64)
        .map(|at| vec![Edit { at, change: Change::Replace(end_of_kernel()) }]);
    let pairs = few().flat_map(move |first| {
        few().filter(move |&at| at > first).map(move |second| vec![delete(first), delete(second)])
    });
    let stricter_waits = all()
        .filter(|&at| listing.statements[at as usize].opcode.info().class == Class::Wait)
        .flat_map(|at| shifted_waits(listing, at, -1))
        .flat_map(move |wait| {
            let followers = all().filter(move |&at| at < wait.at && wait.at - at < SHORT);
            followers.map(move |follower| vec![wait.clone(), delete(follower)])
        });
    let plainer = few().flat_map(|at| plainer(listing, at)).map(|edit| vec![edit]);
    let spans = spans.filter(|edits: &Vec<Edit>| !edits.is_empty());
    spans.chain(returns).chain(pairs).chain(stricter_waits).chain(plainer)
}

/// The plainest instruction of the same kind, on each choice of the registers that this one touches.
fn plainer(listing: &Listing, at: StatementId) -> Vec<Edit> {
    let instruction = listing.instruction(at);
    let Some(plain) = plainest(&instruction).filter(|plain| plain.opcode != instruction.opcode)
    else {
        return Vec::new();
    };
    let vgprs = |operands: &[Operand]| -> Vec<(u16, u16)> {
        let ranges = operands.iter().filter_map(|operand| match operand {
            Operand::Reg(reg) if reg.first.is_vgpr() => Some((reg.first.0, reg.len.into())),
            _ => None,
        });
        ranges.collect()
    };
    let own = vgprs(&instruction.operands);
    let mut touched: Vec<u16> = (vgprs(&listing.operands).into_iter())
        .map(|(first, _)| first)
        .filter(|reg| own.iter().any(|&(first, len)| (first..first + len).contains(reg)))
        .chain([0])
        .collect();
    touched.sort_unstable();
    touched.dedup();
    let choices =
        touched.iter().flat_map(|&first| touched.iter().map(move |&other| [first, other]));
    choices
        .map(|registers| {
            let mut plain = plain.clone();
            for (number, reg) in placeholders(&mut plain.operands) {
                reg.first = Reg::vgpr(registers[number] & if reg.len > 1 { !1 } else { !0 });
            }
            Edit { at, change: Change::Replace(plain) }
        })
        .collect()
}
