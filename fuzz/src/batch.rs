//! Puts many generated programs in one file, and takes them out again.

use std::collections::HashMap;
use std::ops::Range;

use waveproof_ir::{Listing, Program, StatementId, Symbol, SymbolKind};
use waveproof_isa::{Operand, op};

use crate::generate::FUNCTION;

fn symbol_ids(operands: &mut [Operand]) -> impl Iterator<Item = &mut u32> {
    operands.iter_mut().filter_map(|operand| match operand {
        Operand::Symbol { id, .. } => Some(id),
        _ => None,
    })
}

/// One listing of all `programs`, in which each one's symbols end in its number.
pub(crate) fn join(programs: &[Program]) -> Listing {
    if let [only] = programs {
        return only.listing.clone();
    }
    let mut joined = Listing::default();
    for (number, Program { listing, .. }) in programs.iter().enumerate() {
        let (first_symbol, first_operand) = (joined.symbols.len() as u32, joined.operands.len());
        let start = joined.statements.len() as StatementId;
        joined.has_physical_vgprs = listing.has_physical_vgprs;
        for Symbol { name, kind, at } in &listing.symbols {
            joined.add_symbol(format!("{name}_{number}"), *kind, at.map(|at| start + at));
        }
        for (id, statement) in (0..).zip(&listing.statements) {
            joined.push(statement.opcode, listing.operands_of(id), 0);
        }
        symbol_ids(&mut joined.operands[first_operand..]).for_each(|id| *id += first_symbol);
    }
    joined
}

/// The `count` programs of a joined listing that a tool has rewritten.
pub(crate) fn split(joined: Listing, count: usize) -> Result<Vec<Listing>, String> {
    if count == 1 {
        return Ok(vec![joined]);
    }
    let places: HashMap<_, _> =
        joined.symbols.iter().filter_map(|symbol| Some((&symbol.name, symbol.at?))).collect();
    let starts = (0..count)
        .map(|number| format!("{FUNCTION}_{number}"))
        .map(|name| places.get(&name).copied().ok_or(format!("the function `{name}` is missing")))
        .collect::<Result<Vec<_>, _>>()?;
    let programs = starts.iter().enumerate().map(|(number, &start)| {
        let end = starts.iter().copied().filter(|&other| other > start).min();
        let mut listing = cut(&joined, start..end.unwrap_or(joined.statements.len() as u32));
        let suffix = format!("_{number}");
        for symbol in &mut listing.symbols {
            symbol.name.truncate(symbol.name.strip_suffix(&suffix).unwrap_or(&symbol.name).len());
        }
        listing
    });
    Ok(programs.collect())
}

/// The statements in `range`, with the functions that start there and the labels that they name.
pub(crate) fn cut(listing: &Listing, range: Range<StatementId>) -> Listing {
    let mut part = Listing { has_physical_vgprs: listing.has_physical_vgprs, ..Listing::default() };
    for id in range.clone() {
        part.push(listing.statements[id as usize].opcode, listing.operands_of(id), 0);
    }
    if part.statements.last().is_none_or(|last| last.opcode != op::END) {
        part.push(op::END, &[], 0);
    }
    let inside = |symbol: &Symbol| symbol.at.filter(|at| range.contains(at));
    let mut kept: Vec<u32> = (0..)
        .zip(&listing.symbols)
        .filter(|(_, symbol)| symbol.kind != SymbolKind::Label && inside(symbol).is_some())
        .map(|(id, _)| id)
        .chain(symbol_ids(&mut part.operands).map(|id| *id))
        .collect();
    kept.sort_unstable();
    kept.dedup();
    symbol_ids(&mut part.operands).for_each(|id| *id = kept.partition_point(|old| old < id) as u32);
    for symbol in kept.into_iter().map(|id| &listing.symbols[id as usize]) {
        part.add_symbol(
            symbol.name.clone(),
            symbol.kind,
            inside(symbol).map(|at| at - range.start),
        );
    }
    part
}
