//! Passes that insert, remove and improve gfx1250 waits.
//!
//! A pass reads a [`Program`](waveproof_ir::Program) and returns edits to its listing.

mod fix;
pub mod optimise;
mod patch;

pub use fix::{FixOptions, Fixer, fix};
pub use patch::{Hazard, Patch, Reason};
