//! Tests of the generator, the explorer and whole campaigns.

mod campaign;
mod explorer;
mod tool;
mod generator;
mod rewrites;
