//! What a pass returns: edits, and why each was made.

use waveproof_ir::{Edit, StatementId};
use waveproof_isa::{Counter, HazardKind, Reg, Rule};

/// The changes that a pass asks for. All positions are in the listing that it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// What to change, in the order of the statements.
    pub edits: Vec<Edit>,
    /// An index into `edits` and a reason for that edit, in the order of the edits.
    pub reasons: Vec<(usize, Reason)>,
    /// What no inserted instruction can cure. If there is any, the edited program is not safe.
    pub incurable: Vec<Hazard>,
}

/// Why an edit was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It cures this hazard.
    Cures(Hazard),
    /// VALU work is drained before EXEC is written (VA-18).
    ExecWrite,
    /// ALU work is drained before a function leaves expert mode to return (ABI-4).
    Return,
    /// It sets the scheduling mode (SM-5, SM-7).
    Mode,
    /// A clause must not bind what is inserted, nor count what is deleted (CLS-1).
    Clause,
    /// A wait was dropped or weakened so that it could be worked out afresh.
    Rebuilt,
}

/// Two accesses that could cross. A fault is its own producer and victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hazard {
    /// The instruction that comes too early.
    pub victim: StatementId,
    /// The instruction that may still be in flight.
    pub producer: StatementId,
    /// The rule broken.
    pub rule: Rule,
    /// What it is filed under.
    pub counter: Counter,
    /// How the accesses cross.
    pub kind: HazardKind,
    /// The first register at stake, or [`Reg::WAVE`].
    pub register: Reg,
}

impl Patch {
    /// The reasons for `edits[edit]`.
    pub fn reasons_for(&self, edit: usize) -> impl Iterator<Item = Reason> {
        let first = self.reasons.partition_point(|&(of, _)| of < edit);
        self.reasons[first..].iter().take_while(move |&&(of, _)| of == edit).map(|&(_, why)| why)
    }
}
