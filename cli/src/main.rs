//! Inserts, proves and simulates the waits of AMD gfx1250 kernels.

fn main() {}
