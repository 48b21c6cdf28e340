//! The front door: bytes in any format become listings, and edits become bytes again.

use std::ops::Range;

use waveproof_isa::{Assembly, Reg, op};

use crate::text::TextSource;
use crate::{Edit, Listing, Program, Statement, StatementId, object, text};

/// Fetches the file that an `.include` names.
///
/// It gets the name as written and the path of the including file, and gives the path of the file
/// it found with its contents, or says why it could not.
pub type Include<'a> = dyn FnMut(&str, &str) -> Result<(String, Vec<u8>), String> + 'a;

/// An [`Include`] for input that has no folder.
pub fn no_includes(_name: &str, _from: &str) -> Result<(String, Vec<u8>), String> {
    Err("this input cannot include files".into())
}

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

/// Why an input gave no listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// GPU code, but for the target named.
    #[error("this is code for {0}, and only gfx1250 is supported")]
    OtherTarget(String),
    /// Something else altogether.
    #[error("this holds no AMD GPU code")]
    NotGpuCode,
    /// A fault in text, or a limit that it passes.
    #[error("{file}:{line}: {message}")]
    Text {
        /// The input's name, or an included file's path.
        file: String,
        /// Counted from 1.
        line: u32,
        /// What is wrong.
        message: String,
    },
    /// A fault in the input as a whole, or in a binary.
    #[error("{0}")]
    Invalid(String),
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
    #[error("the address formed at line {0} counts bytes from `s_get_pc_i64` over code that must change; write the distance as `target - label`")]
    CountedDistance(u32),
}

/// A text file or one code object, found but not yet read.
#[derive(Debug)]
pub struct Part<'a> {
    /// Tells the code objects in a bundle or library apart. It is empty for a whole file.
    pub name: String,
    contents: Contents<'a>,
}

#[derive(Debug)]
enum Contents<'a> {
    Text { bytes: &'a [u8], path: String },
    Object(object::CodeObject<'a>),
}

/// A listing, and the way back to its input.
#[derive(Clone, Debug)]
pub struct Unit<'a> {
    /// The code.
    pub listing: Listing,
    /// Where each statement came from.
    pub source: Source<'a>,
}

/// What a listing was read from.
///
/// Its methods take that listing or any edited form of it, except where they say otherwise.
#[derive(Clone, Debug)]
pub struct Source<'a>(Origins<'a>);

#[derive(Clone, Debug)]
enum Origins<'a> {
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

/// Finds the parts of a file: itself, or each code object in it whatever its target.
///
/// `path` names the file in errors and to [`Include`], and hints at its format.
pub fn parts<'a>(bytes: &'a [u8], path: &str) -> Result<Vec<Part<'a>>, ReadError> {
    if !object::is_binary(bytes) {
        return Ok(vec![Part {
            name: String::new(),
            contents: Contents::Text { bytes, path: path.into() },
        }]);
    }
    let objects = object::find(bytes)?.into_iter();
    Ok(objects
        .map(|object| Part { name: object.name.clone(), contents: Contents::Object(object) })
        .collect())
}

/// Reads a file that holds one piece of gfx1250 code.
pub fn read<'a>(
    bytes: &'a [u8],
    path: &str,
    include: &mut Include<'_>,
) -> Result<Unit<'a>, ReadError> {
    let mut outcome = Err(ReadError::NotGpuCode);
    for part in parts(bytes, path)? {
        match (part.read(include), outcome.is_ok()) {
            (Err(ReadError::OtherTarget(_)), true) => {}
            (Ok(_), true) => {
                return Err(ReadError::Invalid("this holds several gfx1250 code objects".into()));
            }
            (next @ (Ok(_) | Err(ReadError::OtherTarget(_))), false) => outcome = next,
            (Err(error), _) => return Err(error),
        }
    }
    outcome
}

/// Reads text as StinkyTofu does, whose assembly may name `v256` to `v1023` until a pass has
/// inserted the bank switches. No assembler takes those names, so [`read`] does not either.
pub fn read_with_physical_vgprs<'a>(
    bytes: &'a [u8],
    path: &str,
    include: &mut Include<'_>,
) -> Result<Unit<'a>, ReadError> {
    let (listing, text) = text::read(bytes, path, include, true)?;
    Ok(Unit { listing, source: Source(Origins::Text(text)) })
}

impl<'a> Part<'a> {
    /// Reads this part. One for another target is [`ReadError::OtherTarget`].
    pub fn read(self, include: &mut Include<'_>) -> Result<Unit<'a>, ReadError> {
        let (listing, origins) = match self.contents {
            Contents::Text { bytes, path } => text::read(bytes, &path, include, false)
                .map(|(listing, text)| (listing, Origins::Text(text)))?,
            Contents::Object(object) => {
                object.read().map(|(listing, object)| (listing, Origins::Object(object)))?
            }
        };
        Ok(Unit { listing, source: Source(origins) })
    }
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
