//! Compares what two gfx1250 programs compute.
