//! Builds a code object's listing: its statements, and the places where a wave or a call enters.

use std::collections::BTreeMap;

use object::{Object, ObjectSection, ObjectSymbol, SymbolIndex};
use rustc_hash::FxHashMap;
use waveproof_isa::{Flow, Operand, op};

use super::image::Image;
use super::invalid;
use super::statements::{Code, computed_addresses};
use crate::{Listing, ReadError, StatementId, SymbolKind};

/// The offsets of two fields in a kernel descriptor.
const ENTRY_FIELD: usize = 16;
const PRELOAD_FIELD: usize = 58;
/// How far after its entry a kernel starts on firmware that preloads its arguments.
const PRELOAD_OFFSET: u32 = 256;

/// The one name kept for a place in the code.
struct Place {
    name: String,
    kind: SymbolKind,
    preloads: bool,
}

pub fn listing(image: &Image<'_>) -> Result<Listing, ReadError> {
    let mut listing = Listing { base_address: Some(image.base), ..Listing::default() };
    let mut places = named_places(image)?;
    let mut targets = Vec::new();
    // The symbol for each relocation's target, and where that is if it is code.
    let mut relocated: FxHashMap<SymbolIndex, (u32, Option<u32>)> = FxHashMap::default();

    for placement in &image.placements {
        let span = placement.origin..placement.origin + placement.in_file.len() as u32;
        if places.range(span.clone()).all(|(_, place)| place.kind == SymbolKind::Label) {
            // Code with no declared entry must not pass unchecked.
            let name = name(image.file.section_by_index(placement.index)?.name_bytes()?);
            let place = Place { name, kind: SymbolKind::Function, preloads: false };
            places.entry(span.start).or_insert(place).kind = SymbolKind::Function;
        }
        let (bytes, left) = image.code(placement)?;
        let mut fixups = Vec::new();
        for fixup in left {
            let symbol = image.file.symbol_by_index(fixup.symbol)?;
            let symbol_name = symbol.name_bytes()?;
            let (id, _) = *relocated.entry(fixup.symbol).or_insert_with(|| {
                let id = listing.add_symbol(name(symbol_name), SymbolKind::Label, None);
                (id, image.origin_of(&symbol))
            });
            let operand =
                Operand::Symbol { id, relocation: fixup.relocation, addend: fixup.addend };
            fixups.push((fixup, operand));
        }
        let symbols =
            Vec::from_iter(places.range(span.clone()).map(|(at, _)| (at - span.start) as usize));
        let code = Code { bytes: &bytes, origin: span.start, symbols: &symbols, fixups: &fixups };
        let offsets = code.append_to(&mut listing);
        targets.extend(offsets.into_iter().map(|offset| span.start.wrapping_add(offset as u32)));
    }

    // A symbol inside another instruction stands before a word that is not understood.
    let unknown = listing.statements.len() as StatementId;
    let end = listing.statements.last().map_or(0, |last| last.origin);
    let statement = |listing: &Listing, origin| statement_at(listing, origin).unwrap_or(unknown);
    for (id, origin) in relocated.into_values() {
        listing.symbols[id as usize].at = origin.map(|origin| statement(&listing, origin));
    }
    if image.file.symbol_table().is_none() {
        for origin in unnamed_functions(image, &listing) {
            let name = format!("function_{:#x}", image.base.wrapping_add(origin.into()));
            places.entry(origin).or_insert(Place {
                name,
                kind: SymbolKind::Function,
                preloads: false,
            });
        }
    }
    targets.sort_unstable();
    for (origin, place) in places {
        let preload = place.preloads.then(|| preload_entry(&listing, origin, &targets)).flatten();
        if preload.is_some() {
            listing.add_symbol(format!("{}.preloaded", place.name), SymbolKind::Kernel, preload);
        }
        listing.add_symbol(place.name, place.kind, Some(statement(&listing, origin)));
    }
    if listing.symbols.iter().any(|symbol| symbol.at == Some(unknown)) {
        listing.push(op::UNKNOWN, &[], end);
    }
    Ok(listing)
}

fn name(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The instruction at an origin, or else the end of the section that ends there.
fn statement_at(listing: &Listing, origin: u32) -> Option<StatementId> {
    let at = listing.statements.partition_point(|each| each.origin <= origin).checked_sub(1)?;
    (listing.statements[at].origin == origin).then_some(at as StatementId)
}

/// Kernels, functions and labels, by origin.
fn named_places(image: &Image<'_>) -> Result<BTreeMap<u32, Place>, ReadError> {
    let mut places: BTreeMap<u32, Place> = BTreeMap::new();
    let mut entry_fields = FxHashMap::default();
    let mut name_bytes = 0;
    for symbol in image.file.symbols().chain(image.file.dynamic_symbols()) {
        let symbol_name = symbol.name_bytes()?;
        name_bytes += symbol_name.len();
        if name_bytes > 16 * image.file.data().len() {
            return Err(invalid("this code object is damaged: its symbols' names overlap"));
        }
        if let (Some(kernel), Some(index)) =
            (symbol_name.strip_suffix(b".kd"), symbol.section_index())
        {
            let section = image.file.section_by_index(index)?;
            let offset = symbol.address().wrapping_sub(section.address()) as usize;
            let fixups = entry_fields.entry(index).or_insert_with(|| {
                FxHashMap::from_iter(image.fixups(&section).map(|fixup| (fixup.offset, fixup)))
            });
            let descriptor = section.data()?.get(offset..).and_then(<[u8]>::first_chunk::<64>);
            let place = descriptor.and_then(|descriptor| {
                let origin = match fixups.get(&(offset + ENTRY_FIELD)) {
                    Some(fixup) => {
                        image.code_target(fixup)?.wrapping_sub(ENTRY_FIELD as i64) as u64
                    }
                    None => u64::from_le_bytes(*descriptor[ENTRY_FIELD..].first_chunk()?)
                        .wrapping_add(symbol.address())
                        .wrapping_sub(image.base),
                };
                let preloads = descriptor[PRELOAD_FIELD] & 0x7f != 0;
                let place = Place { name: name(kernel), kind: SymbolKind::Kernel, preloads };
                Some((u32::try_from(origin).ok().filter(|&origin| image.holds(origin))?, place))
            });
            let outside =
                || invalid(format!("kernel `{}` starts outside this object's code", name(kernel)));
            places.extend([place.ok_or_else(outside)?]);
        } else if let Some(origin) = image.origin_of(&symbol).filter(|_| !symbol_name.is_empty()) {
            let kind = match symbol.kind() {
                object::SymbolKind::Text => SymbolKind::Function,
                object::SymbolKind::Data | object::SymbolKind::Section => continue,
                _ if symbol.is_global() => SymbolKind::Function,
                _ => SymbolKind::Label,
            };
            let outranks = |old: &Place| old.kind == SymbolKind::Label && kind != SymbolKind::Label;
            if places.get(&origin).is_none_or(outranks) {
                places.insert(origin, Place { name: name(symbol_name), kind, preloads: false });
            }
        }
    }
    Ok(places)
}

/// The functions whose symbols were stripped: code that no symbol covers, whose address is taken,
/// and that opens as LLVM's functions do (ABI-2).
fn unnamed_functions(image: &Image<'_>, listing: &Listing) -> Vec<u32> {
    let stored = image.file.dynamic_relocations().into_iter().flatten();
    let stored = stored.filter_map(|(_, entry)| {
        u32::try_from((entry.addend() as u64).wrapping_sub(image.base)).ok()
    });
    let covered: BTreeMap<u32, u64> = (image.file.dynamic_symbols())
        .filter_map(|symbol| Some((image.origin_of(&symbol)?, symbol.size())))
        .collect();
    let is_covered = |origin: u32| {
        covered
            .range(..=origin)
            .next_back()
            .is_some_and(|(start, &size)| u64::from(origin - start) < size)
    };
    let is_function = |&origin: &u32| {
        !is_covered(origin)
            && statement_at(listing, origin).is_some_and(|at| listing.opens_by_convention(at))
    };
    stored.chain(computed_addresses(listing)).filter(is_function).collect()
}

/// The second entry of a kernel that preloads its arguments, if it was written with one.
///
/// LLVM gives gfx1250 kernels none, so 256 bytes in is usually the middle of the code. A kernel that
/// has one jumps over it from the first entry, and nothing else leads there.
fn preload_entry(listing: &Listing, kernel: u32, targets: &[u32]) -> Option<StatementId> {
    let origin = kernel + PRELOAD_OFFSET;
    let at = statement_at(listing, origin).filter(|_| targets.binary_search(&origin).is_err())?;
    let is_padding = |opcode| matches!(opcode, op::S_NOP | op::S_CODE_END | op::UNKNOWN);
    let opening = &listing.statements[statement_at(listing, kernel)? as usize..at as usize];
    let last = opening.iter().rfind(|each| !is_padding(each.opcode))?;
    let is_code = !matches!(listing.statements[at as usize].opcode, op::S_CODE_END | op::UNKNOWN);
    (last.opcode.info().flow == Flow::Jump && is_code).then_some(at)
}
