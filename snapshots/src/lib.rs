//! Snapshot tests of the waits that the passes emit.
