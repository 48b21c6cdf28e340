//! Fuzzing of the optimising passes.
