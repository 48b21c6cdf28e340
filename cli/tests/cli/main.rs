//! The binary, run as a user would.

mod baseline;
mod check;
mod explain;
mod diff;
mod fix;
mod folder;
mod fuzz;
mod general;
mod opt;
mod shards;
mod sim;
mod sweep;
mod time;
