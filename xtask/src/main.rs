//! Table generator, conformance runs and benchmarks.

fn main() {}
