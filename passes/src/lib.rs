//! Passes that insert, remove and improve gfx1250 waits.
//!
//! A pass reads a [`Program`](waveproof_ir::Program) and returns edits to its listing.

mod compose;
mod expert;
mod fix;
mod insert;
pub mod optimise;
mod patch;
mod scoreboard;
pub mod stinkytofu;

pub use fix::{FixOptions, Fixer, fix};
pub use patch::{Hazard, Patch, Reason};
