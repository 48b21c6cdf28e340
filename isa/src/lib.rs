//! The gfx1250 instruction table, decoder and hardware model.

mod class;
mod instruction;
mod reg;
mod table;
mod traits;

pub use class::Class;
pub use instruction::{Instruction, Operand, Part, RegOperand, Relocation, Slot, Usage};
pub use reg::Reg;
pub use table::*;
pub use traits::{Pattern, Traits};
