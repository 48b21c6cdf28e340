//! Optimising passes, run only when named.
//!
//! Each keeps what the program computes, but may open register hazards: read its output again and
//! give that to [`crate::fix`].

mod drop_dead_m0;
mod editor;
mod liveness;
mod merge_loads;
mod promote_async_offset;
mod renumber;
mod values;

pub use drop_dead_m0::drop_dead_m0;
pub use merge_loads::merge_loads;
pub use promote_async_offset::promote_async_offset;
use waveproof_ir::{Edit, Program};

/// An optimising pass.
pub type Pass = fn(&Program) -> Vec<Edit>;

/// Every optimising pass, with its name on the command line.
pub const PASSES: [(&str, Pass); 3] = [
    ("DropDeadM0", drop_dead_m0),
    ("PromoteAsyncOffset", promote_async_offset),
    ("MergeLoads", merge_loads),
];

/// The pass with this name, in any letter case and with or without `Pass` at its end.
pub fn by_name(name: &str) -> Option<Pass> {
    let name = name.to_ascii_lowercase();
    let name = name.strip_suffix("pass").unwrap_or(&name);
    PASSES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, pass)| pass)
}
