//! The gfx1250 instruction table, decoder and hardware model.
//!
//! This crate holds facts: what an instruction reads and writes, and how the hardware orders its
//! work. What follows from them for a program is for the passes, the verifier and the simulator.

mod assume;
mod class;
mod classify;
pub mod explain;
mod instruction;
pub mod model;
mod reg;
mod rule;
pub mod scalar;
mod table;
mod traits;
mod wait;

pub use assume::{Assumption, Assumptions, UnknownAssumption};
pub use class::Class;
pub use classify::{HWREG_MODE, HWREG_SCHED_MODE, classify, immediate};
pub use instruction::{Instruction, Operand, Part, RegOperand, Relocation, Slot, Usage};
pub use model::Model;
pub use reg::Reg;
pub use rule::{HazardKind, Rule};
pub use table::*;
pub use traits::{Pattern, Traits};
pub use wait::{AluField, Counter, Wait, with_immediate};
