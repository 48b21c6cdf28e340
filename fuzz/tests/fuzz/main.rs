//! Tests of the generator, the explorer and whole campaigns.

mod explorer;
mod generator;
mod rewrites;
