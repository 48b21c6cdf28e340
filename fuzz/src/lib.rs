//! Differential fuzzing of gfx1250 wait passes.

pub mod rewrites;
