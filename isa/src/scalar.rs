//! What scalar instructions compute.
