//! gfx1250 programs: readers, writers and the control-flow graph.
