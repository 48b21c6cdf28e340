//! The waits that the passes emit: locked by snapshots, and judged on random programs.

mod properties;
