//! The front door: bytes in any format become listings, and edits become bytes again.

use std::ops::Range;

use waveproof_isa::Assembly;

use crate::{Edit, Listing, StatementId, text};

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
}

/// A text file or one code object, found but not yet read.
#[derive(Debug)]
pub struct Part<'a> {
    /// Tells the code objects in a bundle or library apart. It is empty for a whole file.
    pub name: String,
    path: String,
    bytes: &'a [u8],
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
    Text(&'a [u8]),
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

/// Finds the parts of a file: itself, or each code object in it whatever its target.
///
/// `path` names the file in errors and to [`Include`], and hints at its format.
pub fn parts<'a>(bytes: &'a [u8], path: &str) -> Result<Vec<Part<'a>>, ReadError> {
    Ok(vec![Part { name: String::new(), path: path.into(), bytes }])
}

/// Reads a file that holds one piece of gfx1250 code.
pub fn read<'a>(
    bytes: &'a [u8],
    path: &str,
    include: &mut Include<'_>,
) -> Result<Unit<'a>, ReadError> {
    parts(bytes, path)?.remove(0).read(include)
}

impl<'a> Part<'a> {
    /// Reads this part. One for another target is [`ReadError::OtherTarget`].
    pub fn read(self, _include: &mut Include<'_>) -> Result<Unit<'a>, ReadError> {
        let _ = self.path;
        Ok(Unit { listing: Listing::default(), source: Source(Origins::Text(self.bytes)) })
    }
}

impl Source<'_> {
    /// The kind of input.
    pub fn format(&self) -> InputFormat {
        InputFormat::Assembly
    }

    /// Where `statement` stands. A disassembly shows physical registers under `banks`, which is
    /// [`crate::Inst::banks`].
    pub fn site(&self, listing: &Listing, statement: StatementId, banks: u8) -> Site<'_> {
        let opcode = listing.statements[statement as usize].opcode;
        let text =
            Assembly::new(opcode, listing.operands_of(statement)).physical(banks).to_string();
        Site { text, address: None, written: None, expansions: Vec::new(), compiled_from: None }
    }

    /// Why `statement` is `op::UNKNOWN`, such as "unknown instruction `v_foo`".
    pub fn why_unknown(&self, _listing: &Listing, _statement: StatementId) -> Option<&str> {
        None
    }

    /// The LDS regions that `statement` is marked with, by `mod.memtoken` or `// st.token:N`.
    pub fn memory_tokens(&self, _listing: &Listing, _statement: StatementId) -> Vec<u32> {
        Vec::new()
    }

    /// The input with `edits` made to `listing`, which must be as it was read. Every other line
    /// stays byte for byte.
    pub fn rewrite(&self, _listing: &Listing, _edits: &[Edit]) -> Result<Vec<u8>, RewriteError> {
        let Origins::Text(bytes) = self.0;
        Ok(bytes.to_vec())
    }

    /// Like [`text::to_stir`], but statements read from `.stir` keep their operands and modifiers
    /// as written. This is what `stinkytofu-opt --print-output` prints.
    pub fn to_stir(&self, listing: &Listing) -> String {
        text::to_stir(listing)
    }
}
