//! Prints a listing as assembly.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use waveproof_isa::{Assembly, Flow, Opcode, Operand, Relocation, op};

use super::TARGET;
use super::cursor::{Cursor, is_word};
use crate::{Listing, StatementId, SymbolKind};

/// Prints a listing as assembly for `llvm-mc`.
///
/// Kernels get a descriptor that reserves every register. What was not understood becomes `.long`.
pub fn to_assembly(listing: &Listing) -> String {
    let names = distinct_names(listing);
    let mut out = format!("\t.amdgcn_target \"amdgcn-amd-amdhsa--{TARGET}\"\n\t.text\n");
    let mut symbols = placed_symbols(listing).into_iter().peekable();
    for at in 0..=listing.statements.len() as StatementId {
        while let Some((_, id)) = symbols.next_if(|symbol| symbol.0 == at) {
            let name = &names[id as usize];
            if listing.symbols[id as usize].kind != SymbolKind::Label {
                let _ = writeln!(out, "\t.globl {name}\n\t.p2align 8\n\t.type {name},@function");
            }
            let _ = writeln!(out, "{name}:");
        }
        if let Some(statement) = listing.statements.get(at as usize) {
            write_statement(&mut out, listing, at, statement.opcode, &names);
        }
    }
    for (symbol, name) in listing.symbols.iter().zip(&names) {
        if symbol.kind == SymbolKind::Kernel && symbol.at.is_some() {
            let _ = writeln!(
                out,
                "\t.section .rodata\n\t.p2align 6\n\t.amdhsa_kernel {name}\n\t\t.amdhsa_next_free_vgpr 1024\n\
                 \t\t.amdhsa_next_free_sgpr 106\n\t.end_amdhsa_kernel"
            );
        }
    }
    out
}

fn write_statement(
    out: &mut String,
    listing: &Listing,
    at: StatementId,
    opcode: Opcode,
    names: &[String],
) {
    let operands = listing.operands_of(at);
    let name = |id: u32| names[id as usize].as_str();
    let _ = match (opcode, operands) {
        (op::END, _) if at as usize + 1 == listing.statements.len() => Ok(()),
        (op::END, _) => writeln!(out, "\t.section .text.{at},\"ax\",@progbits"),
        (op::FENCE | op::ENTRY, _) => Ok(()),
        (op::UNKNOWN, _) => writeln!(out, "\t.long 0xffffffff ; not understood"),
        (op::SUCCESSORS, _)
            if at > 0 && !can_fall_through(listing.statements[at as usize - 1].opcode) =>
        {
            Ok(())
        }
        (op::SUCCESSORS, _) => {
            let is_next = |id: &u32| listing.symbols[*id as usize].at == Some(at + 1);
            let (next, others): (Vec<u32>, Vec<u32>) = symbols_in(operands).partition(is_next);
            others.iter().enumerate().try_for_each(|(index, &id)| {
                let is_last = next.is_empty() && index + 1 == others.len();
                let branch = if is_last { op::S_BRANCH } else { op::S_CBRANCH_SCC1 };
                writeln!(out, "\t{} {}", branch.name(), name(id))
            })
        }
        (op::S_ADD_PC_I64, &[Operand::Symbol { id, relocation: Relocation::Relative, addend }]) => {
            let addend = if addend == 0 { String::new() } else { format!("{addend:+}") };
            writeln!(out, "\ts_add_pc_i64 {}-.Lafter.{at}{addend}\n.Lafter.{at}:", name(id))
        }
        _ => {
            writeln!(out, "\t{}", instruction(opcode, operands, &name, listing.has_physical_vgprs))
        }
    };
}

/// One instruction. With physical registers, one above 255 shows its bank: `v[300-256]`.
pub(super) fn instruction<'a>(
    opcode: Opcode,
    mut operands: &'a [Operand],
    name: &'a dyn Fn(u32) -> &'a str,
    has_physical_vgprs: bool,
) -> String {
    // Assembly has no way to name the targets of a jump through a register.
    while let (Flow::SetPc | Flow::SwapPc, [rest @ .., Operand::Symbol { .. }]) =
        (opcode.info().flow, operands)
    {
        operands = rest;
    }
    let text = Assembly::new(opcode, operands).symbols(name).to_string();
    if has_physical_vgprs {
        text.split(' ').map(with_bank).collect::<Vec<_>>().join(" ")
    } else {
        text
    }
}

fn with_bank(operand: &str) -> String {
    let rewritten = || {
        let (prefix, rest) = operand.split_once('v').filter(|pair| !pair.0.bytes().any(is_word))?;
        let mut cursor = Cursor::assembly(rest.as_bytes(), 0);
        let number = |cursor: &mut Cursor<'_>| {
            str::from_utf8(cursor.take_while(|byte| byte.is_ascii_digit()))
                .ok()?
                .parse::<u16>()
                .ok()
        };
        cursor.eat(b'[');
        let first = number(&mut cursor).filter(|&first| first >= 256)?;
        let bank = first & !255;
        let last = if cursor.eat(b':') {
            format!(":{}-{bank}", number(&mut cursor)?)
        } else {
            String::new()
        };
        cursor.eat(b']');
        Some(format!("{prefix}v[{first}-{bank}{last}]{}", &rest[cursor.at..]))
    };
    rewritten().unwrap_or_else(|| operand.into())
}

pub(super) fn can_fall_through(opcode: Opcode) -> bool {
    !matches!(opcode, op::END | op::SUCCESSORS)
        && !matches!(opcode.info().flow, Flow::Jump | Flow::SetPc | Flow::AddPc | Flow::End)
}

/// The ids of the symbols among `operands`.
pub(super) fn symbols_in(operands: &[Operand]) -> impl Iterator<Item = u32> + Clone {
    operands.iter().filter_map(|operand| match *operand {
        Operand::Symbol { id, .. } => Some(id),
        _ => None,
    })
}

/// The place and id of each symbol in the code, in order, with functions ahead of labels.
pub(super) fn placed_symbols(listing: &Listing) -> Vec<(StatementId, u32)> {
    let placed = (0..).zip(&listing.symbols).filter_map(|(id, symbol)| Some((symbol.at?, id)));
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by_key(|&(at, id)| (at, listing.symbols[id as usize].kind == SymbolKind::Label));
    placed
}

/// A name for each symbol that the assembler accepts. `.stir` repeats labels across functions.
fn distinct_names(listing: &Listing) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let names = listing.symbols.iter().enumerate().map(|(id, symbol)| {
        let legal =
            |letter: char| if letter.is_ascii() && is_word(letter as u8) { letter } else { '_' };
        let mut name: String = symbol.name.chars().map(legal).collect();
        if name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        while symbol.at.is_some() && !taken.insert(name.clone()) {
            let _ = write!(name, ".{id}");
        }
        name
    });
    names.collect()
}
