//! The code sections of an ELF file, laid out in one range of origins.
//!
//! A linked file keeps its own layout. The sections of an unlinked one are placed end to end, and
//! relocations between them are applied, so that the rest of the reader sees no difference.

use std::borrow::Cow;
use std::ops::Range;

use object::elf::SHF_EXECINSTR;
use object::read::elf::{ElfFile64, ElfSection64, SectionHeader};
use object::{
    LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationFlags,
    RelocationTarget, SectionIndex, SymbolIndex,
};
use rustc_hash::FxHashMap;
use waveproof_isa::Relocation;

use super::invalid;
use crate::ReadError;

/// The most that the code of one object may span.
const MAX_CODE: u64 = 1 << 30;

pub type Section<'a, 'f> = ElfSection64<'a, 'f, LittleEndian>;

/// Where one code section lies.
#[derive(Clone, Debug)]
pub struct Placement {
    pub index: SectionIndex,
    /// The origin of its first byte.
    pub origin: u32,
    pub address: u64,
    pub in_file: Range<usize>,
}

pub struct Image<'a> {
    pub file: ElfFile64<'a, LittleEndian>,
    /// The address of origin 0.
    pub base: u64,
    /// Sorted by origin.
    pub placements: Vec<Placement>,
    by_index: FxHashMap<SectionIndex, usize>,
}

/// A place in a section that the linker is yet to fill in.
#[derive(Clone, Copy)]
pub struct Fixup {
    pub offset: usize,
    pub symbol: SymbolIndex,
    pub addend: i64,
    pub relocation: Relocation,
    /// How many bytes it fills. Two are a branch's distance in words.
    pub size: usize,
}

impl From<object::Error> for ReadError {
    fn from(error: object::Error) -> ReadError {
        invalid(format!("this code object is damaged: {error}"))
    }
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Image<'a>, ReadError> {
        let file = ElfFile64::<LittleEndian>::parse(bytes)?;
        if file.sections().next().is_none() {
            return Err(invalid(
                "this code object has no section headers, so its code cannot be found",
            ));
        }
        let is_linked = file.kind() != ObjectKind::Relocatable;
        let mut sections: Vec<_> = file.sections().filter(is_code).collect();
        sections.sort_by_key(|section| section.address());
        let base = sections.first().filter(|_| is_linked).map_or(0, |first| first.address());

        let (mut placements, mut end, mut total) = (Vec::new(), 0, 0);
        for section in sections {
            let len = section.data()?.len();
            let origin = if is_linked { section.address() - base } else { end };
            total += len;
            if origin < end || total > bytes.len() {
                return Err(invalid("this code object is damaged: its code sections overlap"));
            }
            end = origin.saturating_add(len as u64);
            if end > MAX_CODE {
                return Err(invalid("this code object's code spans more than the limit of 1 GiB"));
            }
            let start = section.file_range().map_or(0, |range| range.0 as usize);
            let (index, address) = (section.index(), section.address());
            placements.push(Placement {
                index,
                origin: origin as u32,
                address,
                in_file: start..start + len,
            });
        }
        let by_index = placements.iter().enumerate().map(|(at, each)| (each.index, at)).collect();
        Ok(Image { file, base, placements, by_index })
    }

    pub fn is_linked(&self) -> bool {
        self.file.kind() != ObjectKind::Relocatable
    }

    /// Whether there is code at this origin.
    pub fn holds(&self, origin: u32) -> bool {
        let before =
            &self.placements[..self.placements.partition_point(|each| each.origin <= origin)];
        before.last().is_some_and(|each| ((origin - each.origin) as usize) < each.in_file.len())
    }

    /// The origin of what a symbol names, if that is in a code section or at its end.
    pub fn origin_of(&self, symbol: &impl ObjectSymbol<'a>) -> Option<u32> {
        let placement = &self.placements[*self.by_index.get(&symbol.section_index()?)?];
        let offset = symbol.address().checked_sub(placement.address)?;
        (offset <= placement.in_file.len() as u64).then(|| placement.origin + offset as u32)
    }

    /// The origin of a fixup's symbol plus its addend, if the symbol is code.
    pub fn code_target(&self, fixup: &Fixup) -> Option<i64> {
        let origin = self.origin_of(&self.file.symbol_by_index(fixup.symbol).ok()?)?;
        Some(fixup.addend.wrapping_add(origin.into()))
    }

    /// A code section with the distances within this code filled in, and the fixups that are left,
    /// sorted.
    pub fn code(&self, placement: &Placement) -> Result<(Cow<'a, [u8]>, Vec<Fixup>), ReadError> {
        let section = self.file.section_by_index(placement.index)?;
        let mut code = Cow::from(section.data()?);
        let mut left = Vec::new();
        for fixup in self.fixups(&section) {
            let place = i64::from(placement.origin).wrapping_add(fixup.offset as i64);
            let distance = self.code_target(&fixup).map(|target| target.wrapping_sub(place));
            let value = distance.and_then(|distance| match (fixup.relocation, fixup.size) {
                (Relocation::Relative, 2) => i16::try_from(distance / 4 - 1).ok().map(i64::from),
                (Relocation::Relative, _) => Some(distance),
                (Relocation::RelativeHigh, _) => Some(distance >> 32),
                _ => None,
            });
            match value {
                Some(value) => fixup.fill(code.to_mut(), value),
                None => left.push(fixup),
            }
        }
        left.sort_by_key(|fixup| fixup.offset);
        Ok((code, left))
    }

    /// The relocations of a section in an unlinked file.
    pub fn fixups(&self, section: &Section<'a, '_>) -> impl Iterator<Item = Fixup> {
        let relocations = section.relocations().take_while(|_| !self.is_linked());
        relocations.filter_map(|(offset, entry)| {
            let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
                (entry.target(), entry.flags())
            else {
                return None;
            };
            let (relocation, size) = meaning(r_type.0)?;
            Some(Fixup {
                offset: offset as usize,
                symbol,
                addend: entry.addend(),
                relocation,
                size,
            })
        })
    }
}

impl Fixup {
    pub fn fill(&self, section: &mut [u8], value: i64) {
        if let Some(bytes) =
            section.get_mut(self.offset..).and_then(|rest| rest.get_mut(..self.size))
        {
            bytes.copy_from_slice(&value.to_le_bytes()[..self.size]);
        }
    }
}

fn is_code(section: &Section<'_, '_>) -> bool {
    section.elf_section_header().sh_flags(LittleEndian).contains(SHF_EXECINSTR)
        && section.file_range().is_some_and(|(_, len)| len > 0)
}

/// What an `R_AMDGPU_*` relocation stores, and in how many bytes.
fn meaning(r_type: u32) -> Option<(Relocation, usize)> {
    Some(match r_type {
        0 => return None,
        1 | 6 => (Relocation::Absolute, 4),
        2 => (Relocation::AbsoluteHigh, 4),
        3 => (Relocation::Absolute, 8),
        4 | 10 => (Relocation::Relative, 4),
        5 => (Relocation::Relative, 8),
        11 => (Relocation::RelativeHigh, 4),
        14 => (Relocation::Relative, 2),
        _ => (Relocation::Indirect, 4),
    })
}
