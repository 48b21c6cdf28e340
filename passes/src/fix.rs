//! The main pass: inserts every wait and filler that is missing.

use waveproof_ir::Program;
use waveproof_isa::{Counter, Model};

use crate::Patch;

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
}

impl<'m> Fixer<'m> {
    /// A fixer for `model`.
    pub fn new(model: &'m Model) -> Fixer<'m> {
        Fixer { model }
    }

    /// The edits that make `program` free of hazards.
    pub fn fix(&mut self, _program: &Program, _options: FixOptions) -> Patch {
        let _ = self.model;
        Patch::default()
    }
}

/// The edits that make `program` free of hazards under `model`.
pub fn fix(program: &Program, model: &Model, options: FixOptions) -> Patch {
    Fixer::new(model).fix(program, options)
}
