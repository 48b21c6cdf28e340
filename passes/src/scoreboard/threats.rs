//! The registers on which VALU work can meet a victim.
//!
//! Only a wait ends such a hold, so code with few memory instructions would otherwise carry one
//! for every register through every block.

use waveproof_ir::Access;
use waveproof_isa::Reg;

use super::{Effect, GuardSet};

pub struct Threats {
    /// The guards whose holds matter only on the registers listed.
    selective: GuardSet,
    by_register: Box<[GuardSet]>,
}

impl Default for Threats {
    fn default() -> Threats {
        Threats { selective: 0, by_register: vec![0; Reg::COUNT].into() }
    }
}

impl Threats {
    /// Starts with no threat to the guards in `selective`. All others count as threatened.
    pub fn reset(&mut self, selective: GuardSet) {
        self.selective = selective;
        self.by_register.fill(0);
    }

    #[inline]
    pub fn add(&mut self, effect: &Effect, accesses: &[Access]) {
        self.selective &= !effect.barred_by;
        if effect.exposed_to & self.selective != 0 {
            for access in accesses {
                let guards = effect.exposed_by(access.roles);
                self.by_register[access.range()].iter_mut().for_each(|all| *all |= guards);
            }
        }
    }

    /// Whether a hold of `guard` on `access` could have a victim.
    #[inline]
    pub fn concern(&self, guard: u8, access: Access) -> bool {
        self.selective >> guard & 1 == 0
            || self.by_register[access.range()].iter().any(|guards| guards >> guard & 1 != 0)
    }
}
