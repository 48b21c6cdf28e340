//! Simulates one gfx1250 wave under random latencies.
