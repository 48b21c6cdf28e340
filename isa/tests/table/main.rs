//! Tests of the instruction table and of what works by it.

mod binding;
mod decoding;
mod facts;
