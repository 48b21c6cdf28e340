//! Which guards an instruction can be a victim of, whatever its registers.

use rustc_hash::FxHashMap;
use waveproof_ir::Inst;
use waveproof_isa::model::{Conflict, Guard, Roles, Touch};
use waveproof_isa::{Model, Traits};

use super::bit_of;

/// Sets of guards, a bit each.
pub struct Threats {
    /// For each trait, the guards that may have a victim with it.
    by_trait: [u64; 64],
    /// For the traits and roles met so far, the guards with a conflict that they meet.
    by_victim: FxHashMap<(Traits, Roles), u64>,
}

fn guards_where(model: &Model, test: impl Fn(&Guard) -> bool) -> u64 {
    let guards = model.guards().iter().filter(|guard| test(guard));
    guards.fold(0, |guards, guard| guards | bit_of(guard.id))
}

impl Threats {
    pub fn new(model: &Model) -> Threats {
        let by_trait = std::array::from_fn(|bit| {
            guards_where(model, |guard| guard.matters_among(Traits::from_bits_retain(1 << bit)))
        });
        Threats { by_trait, by_victim: FxHashMap::default() }
    }

    /// The guards that may have a victim in code whose traits add up to `traits`.
    pub fn among(&self, traits: Traits) -> u64 {
        let sets = self.by_trait.iter().enumerate();
        sets.fold(0, |all, (bit, guards)| all | (guards * (traits.bits() >> bit & 1)))
    }

    /// The guards of which `inst` may be a victim.
    #[inline]
    pub fn against(&mut self, inst: &Inst, model: &Model) -> u64 {
        let meets = |conflict: &Conflict| {
            conflict.victims.matches(inst.traits)
                && !matches!(conflict.touch, Touch::Operand(roles) if !roles.intersects(inst.roles))
        };
        *(self.by_victim.entry((inst.traits, inst.roles)))
            .or_insert_with(|| guards_where(model, |guard| guard.conflicts.iter().any(meets)))
    }
}
