//! Turns the plan into edits, merging into waits that are already there where it can.

use smallvec::SmallVec;
use waveproof_ir::{Change, Edit, Listing, StatementId};
use waveproof_isa::model::Filler;
use waveproof_isa::{
    AluField, Class, Counter, Instruction, Opcode, Wait, immediate, op, with_immediate,
};

use super::clause;
use super::plan::{Item, Plan, Site, info, opcode};
use crate::{Patch, Reason};

const ALU_FIELDS: [AluField; 7] = {
    use AluField::*;
    [HoldCnt, SaSdst, VaVdst, VaSdst, VaSsrc, VaVcc, VmVsrc]
};

/// An `s_wait_alu` immediate without its `va_vdst` and `vm_vsrc`, if it still waits for anything.
pub fn without_counted_fields(immediate: u16) -> Option<u16> {
    let cleared = [AluField::VaVdst, AluField::VmVsrc]
        .into_iter()
        .fold(immediate, |immediate, field| field.set(immediate, field.no_wait()));
    (cleared & AluField::NO_WAIT != AluField::NO_WAIT).then_some(cleared)
}

/// The `s_wait_alu` immediate that waits for all that either does.
fn both(one: u16, other: u16) -> u16 {
    (ALU_FIELDS.into_iter())
        .fold(one, |both, field| field.set(both, field.get(one).min(field.get(other))))
}

type Reasons = SmallVec<[Reason; 2]>;

/// A wait that is already there, and what it is to become.
struct Existing {
    at: StatementId,
    opcode: Opcode,
    immediate: u16,
    reasons: Reasons,
}

struct Emitter<'a> {
    plan: &'a Plan,
    listing: &'a Listing,
    rebuild: bool,
    patch: Patch,
    /// The waits that a site still to come could merge into, in order.
    open: Vec<Existing>,
}

pub fn patch(plan: &Plan, listing: &Listing, rebuild: bool) -> Patch {
    if plan.sites.is_empty() && !rebuild {
        return Patch::default();
    }
    let mut patch = Patch::default();
    patch.edits.reserve(2 * plan.sites.len());
    patch.reasons.reserve(2 * plan.sites.len());
    let mut emitter = Emitter { plan, listing, rebuild, patch, open: Vec::new() };
    (0..listing.statements.len() as StatementId).for_each(|at| emitter.statement(at));
    emitter.close();
    let mut patch = emitter.patch;
    patch.sort();
    clause::resize(
        &mut patch,
        listing,
        plan.clauses.iter().map(|&at| (at, plan.facts[at as usize].drains)),
    );
    patch
}

impl Emitter<'_> {
    fn statement(&mut self, at: StatementId) {
        let facts = self.plan.facts[at as usize];
        if facts.starts_block {
            self.close();
        }
        if let Some(site) = self.plan.site(at) {
            self.site(site);
        }
        match info(self.listing, at).class {
            Class::Wait if facts.copies > 0 => self.open(at),
            // These count on nothing, so a wait does before them what it does after.
            Class::Delay | Class::SetBanks => {}
            _ => self.close(),
        }
    }

    fn open(&mut self, at: StatementId) {
        let opcode = opcode(self.listing, at);
        let Some(mut immediate) = immediate(self.listing.operands_of(at)) else { return };
        if self.rebuild && opcode == op::S_WAIT_ALU {
            immediate = without_counted_fields(immediate).unwrap_or(immediate | AluField::NO_WAIT);
        }
        self.open.push(Existing { at, opcode, immediate, reasons: Reasons::new() });
    }

    /// Makes the edits for the open waits.
    #[inline]
    fn close(&mut self) {
        if !self.open.is_empty() {
            self.close_each();
        }
    }

    fn close_each(&mut self) {
        while let Some(Existing { at, opcode, immediate: new, mut reasons }) = self.open.pop() {
            let old =
                (super::plan::opcode(self.listing, at), immediate(self.listing.operands_of(at)));
            let is_rebuilt = self.rebuild && opcode == op::S_WAIT_ALU;
            let change = if is_rebuilt && new & AluField::NO_WAIT == AluField::NO_WAIT {
                Change::Delete
            } else if old != (opcode, Some(new)) {
                Change::Replace(with_immediate(opcode, new))
            } else {
                continue;
            };
            if reasons.is_empty() {
                reasons.push(Reason::Rebuilt);
            }
            self.patch.push(Edit { at, change }, reasons);
        }
    }

    fn site(&mut self, site: &Site) {
        let at = site.statement;
        let mut alu: Option<(u16, Reasons)> = None;
        let mut await_alu = |needed, reason: Option<Reason>| {
            let (immediate, reasons) = alu.get_or_insert((AluField::NO_WAIT, Reasons::new()));
            *immediate = both(*immediate, needed);
            reasons.extend(reason);
        };
        for &filler in &site.fillers {
            let (new, reason) = (filler.instruction(), site.reason(Item::Filler(filler)));
            if new.opcode == op::S_WAIT_ALU {
                await_alu(immediate(&new.operands).unwrap_or(0), reason);
            } else {
                self.patch.push(Edit { at, change: Change::InsertBefore(new) }, reason);
            }
        }
        // A filler is work of its own, which a wait ahead of it would not cover.
        if site.fillers.contains(&Filler::ScalarNop) {
            self.close();
        }
        let mut unmerged = Wait::NONE;
        for (counter, threshold) in site.wait.iter() {
            let reason = site.reason(Item::Wait(counter));
            if let Some(needed) =
                Wait::with_field(op::S_WAIT_ALU, AluField::NO_WAIT, counter, Some(threshold))
            {
                await_alu(needed, reason);
            } else if !self.merge(counter, threshold, reason) {
                unmerged = unmerged.and(counter, threshold);
            }
        }
        if unmerged != Wait::NONE {
            for new in unmerged.instructions() {
                let counters = waits_for(&new).iter();
                let reasons = counters.filter_map(|(counter, _)| site.reason(Item::Wait(counter)));
                self.patch.push(Edit { at, change: Change::InsertBefore(new) }, reasons);
            }
        }
        if let Some((needed, reasons)) = alu {
            self.merge_alu(at, needed, reasons);
        }
        if let Some(filler) = site.slot {
            let change = Change::InsertAfter(filler.instruction());
            self.patch.push(Edit { at, change }, site.reason(Item::Slot));
        }
    }

    fn merge_alu(&mut self, at: StatementId, needed: u16, reasons: Reasons) {
        match self.open.iter_mut().rfind(|wait| wait.opcode == op::S_WAIT_ALU) {
            Some(wait) => {
                wait.immediate = both(wait.immediate, needed);
                wait.reasons.extend(reasons);
            }
            None => {
                let change = Change::InsertBefore(with_immediate(op::S_WAIT_ALU, needed));
                self.patch.push(Edit { at, change }, reasons);
            }
        }
    }

    /// Tightens an open wait on `counter`, or else widens one into a combined wait.
    fn merge(&mut self, counter: Counter, threshold: u8, reason: Option<Reason>) -> bool {
        let candidates = self.open.iter_mut().filter(|wait| wait.opcode != op::S_WAIT_ALU);
        let merged = candidates.filter_map(|wait| {
            let old = Wait::of(wait.opcode, wait.immediate);
            let new = old.and(counter, threshold);
            match Wait::with_field(wait.opcode, wait.immediate, counter, new.get(counter)) {
                Some(tightened) => Some((true, wait.opcode, tightened, wait)),
                None => match new.instructions().as_slice() {
                    [one] if old != Wait::NONE => {
                        Some((false, one.opcode, immediate(&one.operands)?, wait))
                    }
                    _ => None,
                },
            }
        });
        let Some((_, opcode, immediate, wait)) = merged.max_by_key(|merged| merged.0) else {
            return false;
        };
        (wait.opcode, wait.immediate) = (opcode, immediate);
        wait.reasons.extend(reason);
        true
    }
}

fn waits_for(wait: &Instruction) -> Wait {
    Wait::of(wait.opcode, immediate(&wait.operands).unwrap_or(u16::MAX))
}
