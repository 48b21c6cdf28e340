//! Compares each code object in the corpus with the assembly that it was built from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use waveproof_ir::{Program, Site, no_includes};
use waveproof_isa::{Assembly, Assumptions, Flow, Traits};
use waveproof_verifier::Verifier;

use crate::project::{self, files, shared};

/// Takes the place of a wait, in text and in code.
const NOP: (&str, u32) = ("s_nop 0", 0xbf80_0000);

pub fn run() -> Result<()> {
    let mut verifier = Verifier::new(Assumptions::DEFAULT);
    for path in files(&shared("corpus"), "hsaco")? {
        compare(&path, &mut verifier).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn compare(path: &Path, verifier: &mut Verifier) -> Result<()> {
    let (binary, text) = (project::read(path)?, project::read_text(&path.with_extension("s"))?);
    let (mut decoded, mut read) = (instructions(&binary)?, instructions(text.as_bytes())?);
    // An assembler pads to an alignment with `s_nop`, where the text has only a directive.
    for list in [&mut decoded, &mut read] {
        list.retain(|each| each.text != "s_nop 0x0");
    }
    ensure!(decoded.len() == read.len(), "{} instructions, not {}", decoded.len(), read.len());
    for (ours, theirs) in decoded.iter().zip(&read) {
        ensure!(ours.text == theirs.text, "`{}` is `{}` in the text", ours.text, theirs.text);
    }
    let original = findings(&binary, verifier)?;
    ensure!(original == findings(text.as_bytes(), verifier)?, "the findings differ");

    let (mut waits, mut noticed) = (0, 0);
    for (in_binary, in_text) in decoded.iter().zip(&read).filter(|pair| pair.0.is_wait) {
        let mut lines = Vec::from_iter(text.lines());
        lines[in_text.place as usize - 1] = NOP.0;
        let mut patched = binary.clone();
        let offset = file_offset(&binary, in_binary.place).context("an address is not loaded")?;
        patched[offset..][..4].copy_from_slice(&NOP.1.to_le_bytes());
        let found = findings(&patched, verifier)?;
        let agrees = found == findings(lines.join("\n").as_bytes(), verifier)?;
        ensure!(agrees, "the findings differ without the wait in line {}", in_text.place);
        waits += 1;
        noticed += usize::from(found != original);
    }
    ensure!(noticed > 0, "no wait made a difference");
    println!(
        "{}: {} instructions and {} findings agree; so do those without each of {waits} waits, {noticed} of them new",
        path.file_name().unwrap_or_default().display(),
        decoded.len(),
        original.len(),
    );
    Ok(())
}

/// A reachable instruction.
struct Reached {
    /// With physical registers, and without a branch's target.
    text: String,
    /// Its address or its line.
    place: u64,
    is_wait: bool,
}

fn instructions(bytes: &[u8]) -> Result<Vec<Reached>> {
    let unit = waveproof_ir::read(bytes, "input", &mut no_includes)?;
    let program = Program::new(unit.listing);
    let insts = program.functions.iter().flat_map(|function| &function.insts);
    let reached = insts.map(|inst| {
        let branches = matches!(inst.opcode.info().flow, Flow::Jump | Flow::Branch);
        let operands = if branches { &[] } else { program.listing.operands_of(inst.statement) };
        let Site { address, written, .. } = unit.source.site(&program.listing, inst.statement, 0);
        Reached {
            text: Assembly::new(inst.opcode, operands).physical(inst.banks).to_string(),
            place: address.or(written.map(|excerpt| excerpt.line.into())).unwrap_or(0),
            is_wait: inst.traits.contains(Traits::WAIT),
        }
    });
    Ok(reached.collect())
}

/// The findings and doubts, with their instructions numbered as they are reached.
fn findings(bytes: &[u8], verifier: &mut Verifier) -> Result<Vec<String>> {
    let program = Program::new(waveproof_ir::read(bytes, "input", &mut no_includes)?.listing);
    let report = verifier.verify(&program);
    let findings = report.findings.iter().map(|finding| {
        let pairs = finding
            .pairs
            .iter()
            .map(|pair| (pair.rule, pair.register, pair.producer.inst, pair.victim.inst));
        format!("{:?} {} {:?}", finding.severity, finding.cure, Vec::from_iter(pairs))
    });
    Ok(findings.chain(report.doubts.iter().map(|doubt| doubt.kind.to_string())).collect())
}

fn file_offset(elf: &[u8], address: u64) -> Option<usize> {
    use object::{Object, ObjectSection};
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(elf).ok()?;
    let text = file.section_by_name(".text")?;
    Some((text.file_range()?.0 + address.checked_sub(text.address())?) as usize)
}
