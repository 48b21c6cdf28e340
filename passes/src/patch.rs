//! What a pass returns: edits, and why each was made.

use std::fmt;

use smallvec::SmallVec;
use waveproof_ir::{Change, Edit, StatementId};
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
    /// ALU work is drained on both sides of a call (SM-8).
    Call,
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

/// Edits that need no reason beyond the name of their pass.
impl FromIterator<Edit> for Patch {
    fn from_iter<I: IntoIterator<Item = Edit>>(edits: I) -> Patch {
        Patch { edits: edits.into_iter().collect(), ..Patch::default() }
    }
}

impl Patch {
    /// The reasons for `edits[edit]`.
    pub fn reasons_for(&self, edit: usize) -> impl Iterator<Item = Reason> {
        let first = self.reasons.partition_point(|&(of, _)| of < edit);
        self.reasons[first..].iter().take_while(move |&&(of, _)| of == edit).map(|&(_, why)| why)
    }

    pub(crate) fn push(&mut self, edit: Edit, reasons: impl IntoIterator<Item = Reason>) {
        let index = self.edits.len();
        self.reasons.extend(reasons.into_iter().map(|reason| (index, reason)));
        self.edits.push(edit);
    }

    /// Brings the edits into the order in which their instructions will stand.
    pub(crate) fn sort(&mut self) {
        let place = |edit: &Edit| (edit.at, position(&edit.change));
        if self.edits.is_sorted_by_key(place) {
            return;
        }
        let mut order: Vec<_> = self.edits.iter().map(place).zip(0..).collect();
        order.sort();
        let mut new_index = vec![0; order.len()];
        (0..).zip(order).for_each(|(new, (_, old))| new_index[old] = new);
        self.reasons.iter_mut().for_each(|(edit, _)| *edit = new_index[*edit]);
        self.reasons.sort_by_key(|&(edit, _)| edit);
        // Edits are large and nearly in order, so only those out of place are moved.
        for old in 0..new_index.len() {
            while new_index[old] != old {
                let new = new_index[old];
                self.edits.swap(old, new);
                new_index.swap(old, new);
            }
        }
    }

    pub(crate) fn take_explained(&mut self) -> Vec<(Edit, SmallVec<[Reason; 2]>)> {
        let mut reasons = self.reasons.drain(..).peekable();
        let explain = |(index, edit)| {
            let own = std::iter::from_fn(|| reasons.next_if(|&(of, _)| of == index));
            (edit, own.map(|(_, reason)| reason).collect())
        };
        self.edits.drain(..).enumerate().map(explain).collect()
    }
}

/// The [`position`] of the statement itself.
pub(crate) const IN_PLACE: u8 = 2;

/// Orders the changes at one statement as their instructions will stand.
pub(crate) fn position(change: &Change) -> u8 {
    match change {
        Change::InsertAtEntry(_) => 0,
        Change::InsertBefore(_) => 1,
        Change::Replace(_) | Change::Delete => IN_PLACE,
        Change::InsertAfter(_) => 3,
    }
}

/// Names the rule, the kind and the register, but not the instructions.
impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.register {
            Reg::WAVE => write!(f, "{}", self.rule),
            register => write!(f, "{}: {} on {register}", self.rule, self.kind),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Cures(hazard) => return hazard.fmt(f),
            Reason::ExecWrite => "VA-18: VALU work is drained before EXEC is written",
            Reason::Return => "ABI-4: ALU work is drained before a return",
            Reason::Call => "SM-8: ALU work is drained on both sides of a call",
            Reason::Mode => "SM-5: sets the scheduling mode",
            Reason::Clause => "CLS-1: the clause binds only what it bound before",
            Reason::Rebuilt => "no hazard needs this wait as it was",
        })
    }
}
