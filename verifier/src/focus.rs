//! Which holds are worth following. Holds do not affect each other, so the rest can be left out.

use std::ops::Range;

use waveproof_ir::{Function, InstId};
use waveproof_isa::Reg;
use waveproof_isa::model::GuardId;

use crate::Victim;
use crate::plan::{GuardSet, Plans};

/// A part of all holds, picked by a hash of their first register.
#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    /// How many of the hash's top bits pick it.
    bits: u32,
    value: u32,
}

impl Share {
    /// Splits it into four, unless it is down to about one register.
    pub fn split(self) -> Option<impl Iterator<Item = Share>> {
        let part = move |low| Share { bits: self.bits + 2, value: self.value << 2 | low };
        (1 << self.bits < Reg::COUNT).then(|| (0..4).map(part))
    }

    #[inline]
    pub fn includes(self, first: Reg) -> bool {
        const GOLDEN_RATIO: u16 = 40_503;
        u32::from(first.0.wrapping_mul(GOLDEN_RATIO)) >> (u16::BITS - self.bits) == self.value
    }
}

#[derive(Default)]
pub(crate) struct Focus {
    /// The guards of which some hold matters.
    pub guards: GuardSet,
    /// Those of which every hold does.
    everywhere: GuardSet,
    /// For the others, the registers on which they matter.
    by_register: Vec<GuardSet>,
    /// The last instruction that is asked about, if the rest are not.
    pub last: Option<InstId>,
}

impl Focus {
    /// Every hold of these guards.
    pub fn on_guards(guards: GuardSet) -> Focus {
        Focus { guards, everywhere: guards, ..Focus::default() }
    }

    /// Every hold that can have a victim in `function`.
    pub fn on_everything(plans: &Plans, function: &Function) -> Focus {
        let matter = GuardSet::matching(&plans.model, |guard| guard.matters_among(function.traits));
        Focus::on_guards(matter)
    }

    /// Every hold that one of `suspects` conflicts with. What is found of others is incomplete.
    pub fn on_suspects(plans: &mut Plans, function: &Function, suspects: &[Victim]) -> Focus {
        let by_register = vec![GuardSet::default(); Reg::COUNT];
        let last = suspects.iter().map(|suspect| suspect.inst).max();
        let mut focus = Focus { by_register, last, ..Focus::default() };
        for suspect in suspects {
            let inst = &function.insts[suspect.inst as usize];
            let (plan, plans) = plans.of(inst);
            let filed = plans.filed_under(suspect.counter).0;
            focus.guards.0 |= plan.victim_of.0 & filed;
            focus.everywhere.0 |= plan.barred_by.0 & filed;
            for access in function.accesses_of(inst) {
                let touched = plan.touched_by(access.roles).0 & filed;
                focus.by_register[access.range()].iter_mut().for_each(|set| set.0 |= touched);
            }
        }
        focus
    }

    /// Whether a hold on `regs` matters, given that `guard` is among [`Focus::guards`].
    #[inline]
    pub fn includes(&self, guard: GuardId, regs: Range<usize>) -> bool {
        self.everywhere.contains(guard)
            || self.by_register[regs].iter().any(|set| set.contains(guard))
    }
}
