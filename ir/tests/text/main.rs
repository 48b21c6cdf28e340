//! The text readers and writers.

mod assembly;
mod bad_input;
mod expansion;
mod objdump;
mod printing;
mod rewriting;
mod stir;

use waveproof_ir::{Listing, ReadError, Unit, read, text};
use waveproof_isa::{Assembly, op};

/// A kernel with most of what compilers print.
const KERNEL: &str = include_str!("kernel.s");

/// Reads `input`, which can include the files that `files` gives by name.
fn try_unit<'a>(input: &'a [u8], files: &[(&str, &str)]) -> Result<Unit<'a>, ReadError> {
    read(input, "main.s", &mut |name, _| match files.iter().find(|file| file.0 == name) {
        Some((name, text)) => Ok((format!("lib/{name}"), text.as_bytes().to_vec())),
        None => Err("no such file".into()),
    })
}

#[track_caller]
fn unit(input: &str) -> Unit<'_> {
    try_unit(input.as_bytes(), &[]).unwrap()
}

/// Each statement but the ends of sections, in canonical spelling.
fn printed(listing: &Listing) -> Vec<String> {
    let name = |id: u32| listing.symbols[id as usize].name.as_str();
    let statements = (0..).zip(&listing.statements).filter(|(_, each)| each.opcode != op::END);
    statements
        .map(|(at, each)| {
            Assembly::new(each.opcode, listing.operands_of(at)).symbols(&name).to_string()
        })
        .collect()
}

#[track_caller]
fn instructions(input: &str) -> Vec<String> {
    printed(&text::listing(input).unwrap())
}

/// Why the first statement that is not understood is not.
#[track_caller]
fn why_unknown(input: &str) -> String {
    let Unit { listing, source } = unit(input);
    let mut reasons =
        (0..listing.statements.len() as u32).filter_map(|at| source.why_unknown(&listing, at));
    reasons.next().unwrap_or("understood").into()
}

#[track_caller]
fn error(input: &str) -> String {
    try_unit(input.as_bytes(), &[]).unwrap_err().to_string()
}
