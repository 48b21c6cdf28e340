//! The binary, run as a user would.

mod baseline;
mod check;
mod diff;
mod explain;
mod fix;
mod folder;
mod fuzz;
mod general;
mod opt;
mod shards;
mod sim;
mod sweep;
mod time;
