//! Code objects, and the bundles and host files that hold them.

mod compression;
mod container;
mod image;
mod lines;
mod statements;
mod symbols;
mod target;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use container::{find, is_binary};

use crate::{Listing, ReadError};
use image::{Image, Placement};
use lines::Lines;

/// A code object for any target, found but not yet read.
#[derive(Clone, Debug)]
pub struct CodeObject<'a> {
    /// Where it lies in its file, such as `0x3000:hipv4-amdgcn-amd-amdhsa--gfx1250`. It is empty
    /// for a file that is one code object.
    pub name: String,
    /// An ELF file for gfx1250, or why there is none to read.
    contents: Result<Cow<'a, [u8]>, ReadError>,
}

impl<'a> CodeObject<'a> {
    /// Decodes it. One for another target is [`ReadError::OtherTarget`].
    pub fn read(self) -> Result<(Listing, Origins<'a>), ReadError> {
        let bytes = self.contents?;
        let image = Image::parse(&bytes)?;
        let listing = symbols::listing(&image)?;
        let placements = image.placements;
        Ok((listing, Origins { bytes, placements, lines: OnceLock::new() }))
    }
}

/// Interprets the [`crate::Statement::origin`] of a code object's statements.
#[derive(Clone, Debug)]
pub struct Origins<'a> {
    bytes: Cow<'a, [u8]>,
    placements: Vec<Placement>,
    lines: OnceLock<Lines>,
}

impl Origins<'_> {
    fn placement(&self, origin: u32) -> Option<&Placement> {
        self.placements[..self.placements.partition_point(|each| each.origin <= origin)].last()
    }

    /// The address that `llvm-objdump` prints: in an unlinked file, an offset within a section.
    pub fn address(&self, origin: u32) -> u64 {
        self.placement(origin)
            .map_or(0, |each| each.address.wrapping_add((origin - each.origin).into()))
    }

    /// The word of code there, to show in place of an instruction that does not decode.
    pub fn word(&self, origin: u32) -> Option<u32> {
        let placement = self.placement(origin)?;
        let section = &self.bytes[placement.in_file.clone()];
        let word = section.get((origin - placement.origin) as usize..)?.first_chunk()?;
        Some(u32::from_le_bytes(*word))
    }

    /// The file and line that the code was compiled from. The first call reads the debug info.
    pub fn compiled_from(&self, origin: u32) -> Option<(String, u32)> {
        self.lines.get_or_init(|| Lines::read(&self.bytes).unwrap_or_default()).find(origin)
    }
}

fn invalid(message: impl std::fmt::Display) -> ReadError {
    ReadError::Invalid(message.to_string())
}
