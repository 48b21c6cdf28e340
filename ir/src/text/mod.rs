//! Readers and writers of assembly, `.stir` and disassembly listings.
//!
//! [`crate::read`] is the way in for files. The functions here serve code that is in a string.

mod asm;
mod cursor;
pub mod limits;
mod objdump;
mod origins;
mod print;
mod rewrite;
mod source;
mod stir;

pub use self::print::to_assembly;
use self::source::Syntax;
pub(crate) use self::source::TextSource;
use crate::{Include, Listing, Program, ReadError, no_includes};

const TARGET: &str = "gfx1250";
/// A kernel with a few of these near its start must not be skipped as a binary file.
const STRAY_CONTROL_BYTES: usize = 16;

/// Reads assembly or `.stir` that includes no files.
pub fn listing(text: &str) -> Result<Listing, ReadError> {
    Ok(read(text.as_bytes(), "input", &mut no_includes, false)?.0)
}

/// Reads and resolves assembly or `.stir`, for tests and examples.
///
/// # Panics
/// If the text cannot be read.
#[track_caller]
pub fn program(text: &str) -> Program {
    match listing(text) {
        Ok(listing) => Program::new(listing),
        Err(error) => panic!("{error}"),
    }
}

/// Prints a listing as `.stir`, with physical registers.
pub fn to_stir(listing: &Listing) -> String {
    stir::print(listing, None)
}

/// Reads text in whichever format its start shows it to be.
pub(crate) fn read<'a>(
    bytes: &'a [u8],
    path: &str,
    include: &mut Include<'_>,
    has_physical_vgprs: bool,
) -> Result<(Listing, TextSource<'a>), ReadError> {
    let start = &bytes[..bytes.len().min(1024)];
    if let [0xff, 0xfe, _, 0, ..] | [0xfe, 0xff, 0, ..] = start {
        return Err(ReadError::Invalid("this text is UTF-16: save it as UTF-8".into()));
    }
    let is_binary = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0c\x1b".contains(byte);
    if start.iter().filter(is_binary).count() > STRAY_CONTROL_BYTES {
        return Err(ReadError::NotGpuCode);
    }
    if bytes.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES >> 30;
        return Err(ReadError::Invalid(format!("text files may have at most {limit} GiB")));
    }
    if objdump::is_listing(start) {
        objdump::read(bytes, path)
    } else if stir::is_stir(bytes) || path.to_ascii_lowercase().ends_with(".stir") {
        stir::read(bytes, path)
    } else {
        asm::read(bytes, path, include, has_physical_vgprs)
    }
}
