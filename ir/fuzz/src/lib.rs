//! What must hold of any bytes given to the readers.

use waveproof_ir::{Change, Edit, Listing, Program, ReadError, Unit, parts, text};
use waveproof_isa::{Opcode, op, with_immediate};

/// Past this many statements an input is only read, to keep runs short.
const MOST_STATEMENTS: usize = 2000;

/// Reads `bytes` as the file `path`, then resolves, prints and rewrites whatever they hold.
pub fn exercise(bytes: &[u8], path: &str) {
    for part in parts(bytes, path).into_iter().flatten() {
        match part.read(&mut include) {
            Ok(unit) if unit.listing.statements.len() <= MOST_STATEMENTS => use_unit(&unit, path),
            _ => {}
        }
    }
}

fn include(name: &str, _from: &str) -> Result<(String, Vec<u8>), String> {
    Ok((name.into(), b"v_nop\ns_wait_dscnt 1".into()))
}

fn use_unit(Unit { listing, source }: &Unit<'_>, path: &str) {
    let statements = 0..listing.statements.len() as u32;
    for at in statements.clone() {
        if let Some(written) = source.site(listing, at, 0).written {
            assert!(written.line_text.get(written.span).is_some());
        }
        let is_unknown = listing.statements[at as usize].opcode == op::UNKNOWN;
        assert_eq!(source.why_unknown(listing, at).is_some(), is_unknown);
        source.memory_tokens(listing, at);
    }
    source.bank_mismatches(&Program::new(listing.clone()));
    text::to_assembly(listing);
    source.to_stir(listing);

    let is_instruction =
        |at: &u32| Opcode::all().any(|it| it == listing.statements[*at as usize].opcode);
    let changes = [Change::InsertBefore, Change::InsertAfter, Change::Replace, |_| Change::Delete];
    let edits = statements.filter(is_instruction).step_by(2).zip(changes.iter().cycle());
    let edits: Vec<Edit> = edits
        .map(|(at, change)| Edit { at, change: change(with_immediate(op::S_NOP, 0)) })
        .collect();
    let Ok(bytes) = source.rewrite(listing, &edits) else { return };
    match waveproof_ir::read(&bytes, path, &mut include) {
        Ok(found) => {
            assert_eq!(instructions(&found.listing), instructions(&listing.edited(&edits)))
        }
        // A deletion can bring control bytes to the start, where they mark a binary file.
        Err(error) => assert!(error == ReadError::NotGpuCode, "{error}"),
    }
}

/// Runs of data merge when what parted them is deleted, so they are left out.
fn instructions(listing: &Listing) -> Vec<Opcode> {
    let opcodes = listing.statements.iter().map(|statement| statement.opcode);
    opcodes.filter(|opcode| ![op::UNKNOWN, op::END].contains(opcode)).collect()
}
