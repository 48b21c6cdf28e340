//! Code objects, and the bundles and host files that hold them.
