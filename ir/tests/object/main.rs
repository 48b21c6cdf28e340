//! Tests of the reader of code objects. `fixtures/Makefile` builds their inputs.

mod code;
mod containers;

const UNLINKED: &[u8] = include_bytes!("fixtures/kernels.o");
const LINKED: &[u8] = include_bytes!("fixtures/kernels.co");
