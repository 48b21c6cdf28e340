//! Tests of the generator, the explorer and whole campaigns.

mod campaign;
mod explorer;
mod generator;
mod rewrites;
mod tool;
