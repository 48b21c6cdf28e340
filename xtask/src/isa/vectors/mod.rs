//! Compares the decoder, the text reader and the printer with LLVM, over LLVM's own test vectors.

mod excuse;
mod llvm;
mod samples;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use waveproof_isa::{Instruction, Opcode, Operand, decode};

use crate::project::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// A source tree of LLVM 22
    llvm: PathBuf,
    /// Use the test files whose names start so; gfx12_ has the instructions shared with RDNA4
    #[arg(long, default_value = "gfx1250")]
    prefix: String,
}

/// An instruction that LLVM accepts for gfx1250.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Vector {
    bytes: Vec<u8>,
    /// As LLVM prints it.
    printed: String,
    /// As an assembler test spells it.
    written: Option<String>,
}

/// How many comparisons of each kind ended in each way.
#[derive(Default)]
struct Tally {
    outcomes: BTreeMap<(&'static str, &'static str), usize>,
    failures: usize,
}

impl Tally {
    /// Counts a comparison. A difference is a failure unless it has an `excuse`.
    fn count(
        &mut self,
        check: &'static str,
        difference: Option<String>,
        excuse: Option<&'static str>,
    ) {
        let outcome = match (difference, excuse) {
            (None, _) => "agree",
            (Some(_), Some(excuse)) => excuse,
            (Some(difference), None) => {
                println!("{check}: {difference}");
                self.failures += 1;
                "DIFFER"
            }
        };
        *self.outcomes.entry((check, outcome)).or_default() += 1;
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let tests = arguments.llvm.join("llvm/test/MC");
    let assembled = gather(&tests.join("AMDGPU"), "s", &arguments.prefix)?;
    let disassembled = gather(&tests.join("Disassembler/AMDGPU"), "txt", &arguments.prefix)?;
    let mut tally = Tally::default();
    let sampled = assemble_samples(&mut tally)?;
    let [assembler, disassembler, samples] =
        [&assembled, &disassembled, &sampled].map(BTreeSet::len);
    println!(
        "{assembler} assembler vectors, {disassembler} disassembler vectors, {samples} samples"
    );

    let mut distinct = BTreeMap::new();
    for vector in assembled.iter().chain(&disassembled).chain(&sampled) {
        if let Some(instruction) = check_decoder(vector, &mut tally) {
            check_reader(vector, &instruction, &mut tally);
            distinct.insert(vector.bytes.as_slice(), (vector, instruction));
        }
    }
    let distinct = Vec::from_iter(distinct.into_values());
    check_printer(&distinct, &mut tally)?;
    check_banks(&distinct, &mut tally)?;
    let mnemonics = BTreeSet::from_iter(distinct.iter().map(|(_, instruction)| instruction.opcode));
    println!("{} distinct encodings of {} mnemonics", distinct.len(), mnemonics.len());
    for ((check, outcome), count) in &tally.outcomes {
        println!("{check:8}{count:7}  {outcome}");
    }
    ensure!(tally.failures == 0, "{} unexplained differences", tally.failures);
    Ok(())
}

/// The vectors in a folder's tests, in both spellings of 16-bit registers.
fn gather(folder: &Path, extension: &str, prefix: &str) -> Result<BTreeSet<Vector>> {
    let is_wanted = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
    };
    let texts =
        files(folder, extension)?.into_iter().filter(is_wanted).map(std::fs::read_to_string);
    let texts = texts.collect::<Result<Vec<_>, _>>()?;
    let is_bytes = extension == "txt";
    let lines = texts.iter().flat_map(|text| text.lines());
    let lines =
        lines.filter_map(|line| line.split(['#', ';']).next()?.split("//").next()).map(str::trim);
    let lines = lines.filter(|line| match is_bytes {
        true => llvm::parse_bytes(line).is_some_and(|bytes| !bytes.is_empty()),
        false => line.starts_with(char::is_alphabetic) && !line.contains('='),
    });
    let lines = Vec::from_iter(BTreeSet::from_iter(lines));
    let mut vectors = BTreeSet::new();
    for halves in [false, true] {
        for (line, answer) in lines.iter().zip(llvm::translate(&lines, is_bytes, halves)?) {
            // The disassembler prints what the hardware would refuse, with a remark.
            let answer = answer.filter(|answer| !answer.text.to_lowercase().contains("invalid"));
            vectors.extend(answer.map(|answer| Vector {
                bytes: llvm::parse_bytes(line).unwrap_or(answer.bytes),
                printed: answer.text,
                written: (!is_bytes).then(|| line.to_string()),
            }));
        }
    }
    ensure!(!vectors.is_empty(), "no {prefix} vectors in {}", folder.display());
    Ok(vectors)
}

fn decode_whole(bytes: &[u8]) -> Option<Instruction> {
    let mut operands = Vec::new();
    let decoded = decode(bytes, &mut operands).filter(|decoded| decoded.size == bytes.len())?;
    Some(Instruction { opcode: decoded.opcode, operands: operands.into() })
}

/// The mnemonic and the length.
fn check_decoder(vector: &Vector, tally: &mut Tally) -> Option<Instruction> {
    let mnemonic = vector.printed.split(' ').next().unwrap_or_default();
    let instruction = decode_whole(&vector.bytes);
    let agrees = instruction
        .as_ref()
        .is_some_and(|ours| Opcode::from_name(mnemonic.as_bytes()) == Some(ours.opcode));
    let difference =
        || format!("{:02x?} is `{}`, not {instruction:?}", vector.bytes, vector.printed);
    tally.count("decoder", (!agrees).then(difference), None);
    instruction.filter(|_| agrees)
}

/// Every operand and modifier: the text must read as the bytes decode.
fn check_reader(vector: &Vector, decoded: &Instruction, tally: &mut Tally) {
    for text in [&vector.printed].into_iter().chain(&vector.written) {
        let read = waveproof_ir::text::listing(text)
            .ok()
            .filter(|listing| !listing.statements.is_empty())
            .map(|listing| listing.instruction(0));
        let shown = || read.as_ref().map_or("nothing".to_owned(), Instruction::to_string);
        let difference = || format!("`{text}` reads as `{}` and decodes as `{decoded}`", shown());
        let differs = read.as_ref() != Some(decoded);
        let excuse = differs.then(|| excuse::for_reader(text, read.as_ref()?, decoded)).flatten();
        tally.count("reader", differs.then(difference), excuse);
    }
}

/// What we print must assemble to the same instruction.
fn check_printer(decoded: &[(&Vector, Instruction)], tally: &mut Tally) -> Result<()> {
    let ours = Vec::from_iter(decoded.iter().map(|(_, instruction)| instruction.to_string()));
    let theirs = Vec::from_iter(decoded.iter().map(|(vector, _)| vector.printed.clone()));
    let answers = llvm::assemble(&ours)?.into_iter().zip(llvm::assemble(&theirs)?);
    for ((_, instruction), (answer, own_answer)) in decoded.iter().zip(answers) {
        let again = answer.as_ref().and_then(|answer| decode_whole(&answer.bytes));
        let difference =
            || format!("`{instruction}` assembles to {:?}", answer.map(|answer| answer.text));
        let excuse = own_answer.is_none().then_some("LLVM refuses its own disassembly too");
        tally.count("printer", (again.as_ref() != Some(instruction)).then(difference), excuse);
    }
    Ok(())
}

/// Each signature in the table must be one that LLVM accepts.
fn assemble_samples(tally: &mut Tally) -> Result<BTreeSet<Vector>> {
    let lines = Vec::from_iter(samples::all()?.iter().map(Instruction::to_string));
    let mut vectors = BTreeSet::new();
    for (line, answer) in lines.iter().zip(llvm::assemble(&lines)?) {
        let refusal = answer.is_none().then(|| format!("LLVM refuses `{line}`"));
        tally.count("samples", refusal, None);
        let written = Some(line.clone());
        vectors.extend(answer.map(|answer| Vector {
            bytes: answer.bytes,
            printed: answer.text,
            written,
        }));
    }
    Ok(vectors)
}

/// Each VGPR must take its bank from the same field of `s_set_vgpr_msb` (MSB-2).
fn check_banks(decoded: &[(&Vector, Instruction)], tally: &mut Tally) -> Result<()> {
    let with_vgprs = decoded.iter().filter(|(_, instruction)| !vgprs(instruction, 0).is_empty());
    let (bytes, instructions): (Vec<_>, Vec<_>) =
        with_vgprs.map(|(vector, each)| (vector.bytes.as_slice(), each)).unzip();
    // Two settings tell apart the four fields and no field at all.
    for banks in [0b00_11_10_01, 0b01_00_00_00] {
        for (instruction, text) in
            instructions.iter().zip(llvm::disassemble_under_banks(&bytes, banks)?)
        {
            let ours = Vec::from_iter(
                vgprs(instruction, banks).into_iter().filter(|&number| number >= 256),
            );
            let comments = text.split("/*v").skip(1).map(|comment| comment.trim_start_matches('['));
            let numbers =
                comments.filter_map(|comment| comment.split(|c: char| !c.is_ascii_digit()).next());
            let theirs = Vec::from_iter(numbers.filter_map(|number| number.parse::<u16>().ok()));
            let difference = || format!("`{}` names {theirs:?}, not {ours:?}", text.trim());
            tally.count("banks", (ours != theirs).then(difference), None);
        }
    }
    Ok(())
}

fn vgprs(instruction: &Instruction, banks: u8) -> Vec<u16> {
    let registers = instruction.operands.iter().filter_map(Operand::as_vgpr);
    registers.map(|register| register.physical(banks).0).collect()
}
