//! How listings resolve into functions.

mod edits;
mod flow;
mod modes;

use waveproof_ir::{DoubtKind, Function, Inst, text};
use waveproof_isa::Opcode;

/// The functions of `body`, which follows the label of a declared function `k`.
fn functions(body: &str) -> Vec<Function> {
    text::program(&format!(".text\n.type k,@function\nk:\n{body}\n")).functions
}

fn function(body: &str) -> Function {
    functions(body).remove(0)
}

fn all(function: &Function, opcode: Opcode) -> Vec<Inst> {
    function.insts.iter().filter(|inst| inst.opcode == opcode).copied().collect()
}

fn doubts(body: &str) -> Vec<DoubtKind> {
    functions(body).iter().flat_map(|function| &function.doubts).map(|doubt| doubt.kind).collect()
}
