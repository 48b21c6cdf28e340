//! What the snapshot tests share: showing a patch with its reasons, and judging its result.
//!
//! `xtask reference` judges the corpus by the same functions.

mod judges;
mod show;

pub use judges::{Field, Judges, RUNS};
pub use show::show;
