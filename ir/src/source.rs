//! The way back from a listing to its input: where each statement stands, and edits as bytes.

use std::ops::Range;

use waveproof_isa::{Assembly, Reg, op};

use crate::text::TextSource;
use crate::{Edit, Listing, Program, Statement, StatementId, object, text};

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// Assembly, from a compiler or written by hand.
    Assembly,
    /// StinkyTofu's text IR.
    Stir,
    /// A listing from `llvm-objdump -d`.
    Disassembly,
    /// An ELF code object.
    CodeObject,
}

/// Why edits could not be written back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteError {
    /// The input is a code object or its disassembly.
    #[error("a code object or its disassembly cannot be rewritten: pass the assembly instead")]
    NeedsAssembly,
    /// The text would not read back as the edited listing.
    #[error("line {0} cannot be changed without changing what other lines mean")]
    Entangled(u32),
    /// An edit falls within a distance that the code has as a number.
    #[error(
        "the address formed at line {0} counts bytes from `s_get_pc_i64` over code that must change; write the distance as `target - label`"
    )]
    CountedDistance(u32),
}

/// What a listing was read from.
///
/// Its methods take that listing or any edited form of it, except where they say otherwise.
#[derive(Clone, Debug)]
pub struct Source<'a>(pub(crate) Origins<'a>);

#[derive(Clone, Debug)]
pub(crate) enum Origins<'a> {
    Text(TextSource<'a>),
    Object(object::Origins<'a>),
}

/// Where a statement stands in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site<'a> {
    /// The instruction without labels and comments: as written, with macro arguments filled in,
    /// or disassembled.
    pub text: String,
    /// The virtual address, in a code object or its disassembly.
    pub address: Option<u64>,
    /// Where it is written, in text input. For an expansion this is in the macro's body.
    pub written: Option<Excerpt<'a>>,
    /// The macro calls, repetitions and includes that led here, innermost first.
    pub expansions: Vec<Expansion<'a>>,
    /// The file and line that it was compiled from, where a code object has debug info.
    pub compiled_from: Option<(String, u32)>,
}

/// A stretch of a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt<'a> {
    /// The path of an included file, or `None` for the input itself.
    pub file: Option<&'a str>,
    /// Counted from 1.
    pub line: u32,
    /// That whole line without its ending. Bytes that are not UTF-8 are replaced.
    pub line_text: String,
    /// The statement's bytes in `line_text`.
    pub span: Range<usize>,
}

/// One step from a line of the input to a statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion<'a> {
    /// Such as "in this expansion of `LOAD`", "in repetition 3 of this block" or "included here".
    pub description: String,
    /// The call or directive.
    pub at: Excerpt<'a>,
}

/// An operand such as `v[x-512]` that runs under another bank than the one it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BankMismatch {
    /// The instruction.
    pub statement: StatementId,
    /// The register that the text suggests.
    pub meant: Reg,
    /// The register that the hardware uses.
    pub used: Reg,
}

impl Source<'_> {
    /// The kind of input.
    pub fn format(&self) -> InputFormat {
        self.text().map_or(InputFormat::CodeObject, TextSource::format)
    }

    fn text(&self) -> Option<&TextSource<'_>> {
        if let Origins::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// Where `statement` stands. A code object's disassembly shows physical registers under
    /// `banks`, which is [`crate::Inst::banks`].
    pub fn site(&self, listing: &Listing, statement: StatementId, banks: u8) -> Site<'_> {
        let Statement { opcode, origin, .. } = listing.statements[statement as usize];
        let object = match &self.0 {
            Origins::Text(text) => return text.site(origin),
            Origins::Object(object) => object,
        };
        let name = |id: u32| listing.symbols[id as usize].name.as_str();
        let text = match object.word(origin).filter(|_| opcode == op::UNKNOWN) {
            Some(word) => format!(".long {word:#010x}"),
            None => Assembly::new(opcode, listing.operands_of(statement))
                .symbols(&name)
                .physical(banks)
                .to_string(),
        };
        Site {
            text,
            address: Some(object.address(origin)),
            written: None,
            expansions: Vec::new(),
            compiled_from: object.compiled_from(origin),
        }
    }

    /// Why `statement` is `op::UNKNOWN`, such as "unknown instruction `v_foo`".
    pub fn why_unknown(&self, listing: &Listing, statement: StatementId) -> Option<&str> {
        let Statement { opcode: op::UNKNOWN, origin, .. } = listing.statements[statement as usize]
        else {
            return None;
        };
        self.text().map_or(Some("this word does not decode"), |text| text.why_unknown(origin))
    }

    /// The LDS regions that `statement` is marked with, by `mod.memtoken` or `// st.token:N`.
    pub fn memory_tokens(&self, listing: &Listing, statement: StatementId) -> Vec<u32> {
        let origin = listing.statements[statement as usize].origin;
        self.text().map_or_else(Vec::new, |text| text.memory_tokens(origin))
    }

    /// The operands whose bank, on some path, is not the one that their text names.
    pub fn bank_mismatches(&self, program: &Program) -> Vec<BankMismatch> {
        self.text().map_or_else(Vec::new, |text| text.bank_mismatches(program))
    }

    /// The input with `edits` made to `listing`, which must be as it was read. Every other line
    /// stays byte for byte.
    pub fn rewrite(&self, listing: &Listing, edits: &[Edit]) -> Result<Vec<u8>, RewriteError> {
        self.text().ok_or(RewriteError::NeedsAssembly)?.rewrite(listing, edits)
    }

    /// Like [`text::to_stir`], but statements read from `.stir` keep their operands and modifiers
    /// as written. This is what `stinkytofu-opt --print-output` prints.
    pub fn to_stir(&self, listing: &Listing) -> String {
        self.text().map_or_else(|| text::to_stir(listing), |text| text.to_stir(listing))
    }
}
