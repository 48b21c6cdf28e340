//! The front door: bytes in any format become listings.

use crate::source::Origins;
use crate::{Listing, Source, object, text};

/// Fetches the file that an `.include` names.
///
/// It gets the name as written and the path of the including file, and gives the path of the file
/// it found with its contents, or says why it could not.
pub type Include<'a> = dyn FnMut(&str, &str) -> Result<(String, Vec<u8>), String> + 'a;

/// An [`Include`] for input that has no folder.
pub fn no_includes(_name: &str, _from: &str) -> Result<(String, Vec<u8>), String> {
    Err("this input cannot include files".into())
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
