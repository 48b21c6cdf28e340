//! StinkyTofu's shortcuts: holds that end because pipes and FIFOs are only so deep.

use super::{Expiry, MatrixForm, Queues};
use crate::{Assumption, Assumptions, Pattern, Traits};

const XDL: Pattern = Pattern::any(Traits::XDL);
const SLOT: Pattern = Pattern::any(Traits::VALU).except(Traits::VALU_NOP);
const PLAIN_VALU: Pattern = SLOT.except(Traits::XDL.union(Traits::TRANS));
const SEQUENCER_DEPTH: u8 = 12;
const FIFO_DEPTH: u8 = 11;

/// One half of a row of HIDE-1's table. Any one of the three distances ends the hold.
#[derive(Clone, Copy)]
struct Distances {
    matrices: u8,
    /// So many XDL instructions, and then so many slots.
    mixed: (u8, u8),
    plain: u8,
}

/// The distances for a result and for a source.
fn row(form: MatrixForm) -> Option<[Distances; 2]> {
    let half = |matrices, mixed, plain| Distances { matrices, mixed, plain };
    Some(match form {
        MatrixForm::Cycles4 => [half(13, (6, 7), 21), half(9, (2, 7), 10)],
        MatrixForm::Cycles4Scaled => [half(8, (5, 6), 21), half(5, (2, 6), 10)],
        MatrixForm::Cycles8 | MatrixForm::Cycles16 => [half(12, (5, 7), 21), half(9, (1, 8), 9)],
        MatrixForm::Cycles8Scaled => [half(7, (4, 6), 21), half(5, (1, 8), 9)],
        MatrixForm::Cycles8WideScaled => [half(7, (3, 8), 21), half(5, (1, 8), 10)],
        MatrixForm::Cycles8Wide | MatrixForm::Other => return None,
    })
}

/// HIDE-5.
fn earlier_row(form: MatrixForm) -> Option<u8> {
    match form {
        MatrixForm::Other => None,
        MatrixForm::Cycles4 | MatrixForm::Cycles4Scaled => Some(13),
        MatrixForm::Cycles8Wide | MatrixForm::Cycles8WideScaled => Some(11),
        _ => Some(12),
    }
}

/// The matrix and mixed distances, then the plain one.
fn by_table(
    pipe: Queues,
    form: MatrixForm,
    distances: Option<Distances>,
    assumptions: Assumptions,
) -> Vec<Expiry> {
    if !pipe.intersects(Queues::XDL | Queues::CORE) {
        return Vec::new();
    }
    if let Some(Distances { matrices, mixed: (lead, slots), plain }) =
        distances.filter(|_| assumptions.has(Assumption::Hide1))
    {
        let mixed =
            Expiry { doubles: Traits::SCALED, ..Expiry::after(slots, SLOT).led_by(lead, XDL) };
        return vec![Expiry::after(matrices, XDL), mixed, Expiry::after(plain, PLAIN_VALU)];
    }
    earlier_row(form)
        .filter(|_| assumptions.has(Assumption::Hide5))
        .map(|count| Expiry::after(count, XDL))
        .into_iter()
        .collect()
}

pub(super) fn valu_result(pipe: Queues, form: MatrixForm, assumptions: Assumptions) -> Vec<Expiry> {
    by_table(pipe, form, row(form).map(|[result, _]| result), assumptions)
}

pub(super) fn valu_source(pipe: Queues, form: MatrixForm, assumptions: Assumptions) -> Vec<Expiry> {
    let mut expiries = by_table(pipe, form, row(form).map(|[_, source]| source), assumptions);
    if assumptions.has(Assumption::Hide4)
        && pipe.intersects(Queues::CORE | Queues::DOUBLE | Queues::TRANS)
    {
        expiries.truncate(2);
        expiries.push(Expiry::after(SEQUENCER_DEPTH, PLAIN_VALU));
    }
    expiries
}

/// VM-11 and VM-12, for an instruction that stands in `fifos`.
pub(super) fn memory_source(fifos: Queues, assumptions: Assumptions) -> Vec<Expiry> {
    let tensors =
        if assumptions.has(Assumption::Vm15Tensor) { Traits::TENSOR } else { Traits::empty() };
    [(Queues::LDS_FIFO, Traits::LDS | Traits::FLAT), (Queues::TEX_FIFO, Traits::VMEM | tensors)]
        .into_iter()
        .filter_map(|(fifo, members)| {
            let full = Expiry::after(FIFO_DEPTH, Pattern::any(members));
            if fifos.contains(fifo) && assumptions.has(Assumption::Vm11) {
                Some(full)
            } else {
                assumptions
                    .has(Assumption::Vm12)
                    .then(|| full.led_by(1, Pattern::any(Traits::FLAT)))
            }
        })
        .collect()
}
