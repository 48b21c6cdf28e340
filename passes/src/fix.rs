//! The main pass: inserts every wait and filler that is missing.

use waveproof_ir::Program;
use waveproof_isa::{Counter, Model};

use crate::Patch;
use crate::expert::enter_expert_mode;
use crate::insert::{Inserter, Policy, faults};

/// What [`fix`] does beyond inserting all that is missing.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixOptions<'a> {
    /// Hazards filed under these counters are left as they are.
    pub except: &'a [Counter],
    /// Drop the `va_vdst` and `vm_vsrc` waits first, and leave no slack in the new ones.
    pub rebuild: bool,
    /// Switch functions that never enter expert mode to it.
    pub expert: bool,
}

/// Runs [`fix`] on many programs, keeping its tables and memory from one to the next.
pub struct Fixer<'m> {
    model: &'m Model,
    inserter: Inserter<'m>,
}

impl<'m> Fixer<'m> {
    /// A fixer for `model`.
    pub fn new(model: &'m Model) -> Fixer<'m> {
        Fixer { model, inserter: Inserter::new(model) }
    }

    /// The edits that make `program` free of hazards.
    pub fn fix(&mut self, program: &Program, options: FixOptions) -> Patch {
        let modes =
            if options.expert { enter_expert_mode(program, |_| true) } else { Patch::default() };
        if modes.edits.is_empty() {
            return self.insert(program, options);
        }
        let switched = program.edited(&modes.edits);
        modes.then(self.insert(&switched, options))
    }

    fn insert(&mut self, program: &Program, options: FixOptions) -> Patch {
        let policy = Policy {
            ignored: self.inserter.guards(|guard| options.except.contains(&guard.counter)),
            rebuild: options.rebuild,
            drain_before_return: options.rebuild || options.expert,
            ..Policy::default()
        };
        let mut patch = self.inserter.insert(program, policy);
        patch.incurable.extend(faults(program, self.model, options.except));
        patch.incurable.sort_unstable();
        patch.incurable.dedup();
        patch
    }
}

/// The edits that make `program` free of hazards under `model`.
pub fn fix(program: &Program, model: &Model, options: FixOptions) -> Patch {
    Fixer::new(model).fix(program, options)
}
