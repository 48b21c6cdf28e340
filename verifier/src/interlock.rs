//! Finds the load that waits for each VMEM instruction's translation, by overwriting a source.

use std::ops::Range;

use waveproof_ir::{Function, InstId};
use waveproof_isa::model::{GuardId, Roles};
use waveproof_isa::{Model, Reg, Traits};

use crate::fact::NEVER;

#[derive(Default)]
pub(crate) struct Interlocks {
    is_scanned: bool,
    /// Each awaited instruction with the load that waits for it, the last in the block first.
    awaited: Vec<(InstId, InstId)>,
    /// For each VGPR, the next load that overwrites it. It is all [`NEVER`] between scans.
    next_load: Vec<InstId>,
    overwritten: Vec<Range<usize>>,
}

impl Interlocks {
    pub fn start_block(&mut self) {
        self.is_scanned = false;
    }

    /// The load that waits for the first of `rest`, which is what is left of the block.
    pub fn awaited_at(
        &mut self,
        model: &Model,
        function: &Function,
        rest: Range<InstId>,
    ) -> InstId {
        if !std::mem::replace(&mut self.is_scanned, true) {
            self.scan(model, function, rest.clone());
        }
        while self.awaited.pop_if(|(inst, _)| *inst < rest.start).is_some() {}
        self.awaited.pop_if(|(inst, _)| *inst == rest.start).map_or(NEVER, |(_, load)| load)
    }

    fn scan(&mut self, model: &Model, function: &Function, insts: Range<InstId>) {
        self.awaited.clear();
        self.next_load.resize(Reg::VGPRS.into(), NEVER);
        let subject = model.guard(GuardId::VmemReplay).subject;
        for at in insts.rev() {
            let inst = &function.insts[at as usize];
            if !inst.traits.contains(Traits::VMEM) {
                continue;
            }
            let vgprs = |roles: Roles| {
                let accesses = function.accesses_of(inst).iter();
                accesses
                    .filter(move |access| access.first.is_vgpr() && access.roles.intersects(roles))
                    .map(|access| access.range())
            };
            let loads = vgprs(subject).flat_map(|regs| &self.next_load[regs]);
            self.awaited.extend(loads.min().filter(|&&load| load != NEVER).map(|&load| (at, load)));
            if model.behaviour(inst.kind).awaits_overwritten {
                for regs in vgprs(Roles::VGPR_WRITE) {
                    self.next_load[regs.clone()].fill(at);
                    self.overwritten.push(regs);
                }
            }
        }
        self.overwritten.drain(..).for_each(|regs| self.next_load[regs].fill(NEVER));
    }
}
