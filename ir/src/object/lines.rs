//! Source lines, from a code object's DWARF line tables.

use std::borrow::Cow;

use gimli::{AttributeValue, DebugLine, DebugLineOffset, EndianSlice, LittleEndian};
use object::{CompressionFormat, Object, ObjectSection, ObjectSymbol};
use rustc_hash::FxHashMap;

use super::compression::{Method, decompress};
use super::image::Image;

type Slice<'a> = EndianSlice<'a, LittleEndian>;

/// From an origin on: a file and a line, or line 0 where there is none.
#[derive(Clone, Copy, Debug)]
struct Row {
    origin: u32,
    file: u32,
    line: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Lines {
    files: Vec<String>,
    /// Sorted by origin.
    rows: Vec<Row>,
}

impl Lines {
    /// Reads every line table, up to any that is damaged: findings stand without their lines.
    pub fn read(elf: &[u8]) -> Option<Lines> {
        let image = Image::parse(elf).ok()?;
        let tables = section(&image, ".debug_line")?;
        let strings =
            [".debug_line_str", ".debug_str"].map(|name| section(&image, name).unwrap_or_default());
        let (mut lines, mut offset) = (Lines::default(), 0);
        while let Some(len) = lines.add_table(&tables, offset, &strings, image.base) {
            offset += len;
        }
        // Where one run of code ends and another starts, the start holds.
        lines.rows.sort_by_key(|row| (row.origin, row.file != u32::MAX));
        Some(lines)
    }

    pub fn find(&self, origin: u32) -> Option<(String, u32)> {
        let row = self.rows[..self.rows.partition_point(|row| row.origin <= origin)].last()?;
        Some((self.files.get(row.file as usize).filter(|_| row.line != 0)?.clone(), row.line))
    }

    /// Adds the table at `offset`, and gives its length.
    fn add_table(
        &mut self,
        tables: &[u8],
        offset: usize,
        strings: &[Cow<'_, [u8]>; 2],
        base: u64,
    ) -> Option<usize> {
        let program = DebugLine::new(tables, LittleEndian)
            .program(DebugLineOffset(offset), 8, None, None)
            .ok()?;
        let header = program.header();
        let len = header.unit_length() + usize::from(header.format().initial_length_size());
        let mut files = FxHashMap::default();
        let mut rows = program.rows();
        while let Some((header, row)) = rows.next_row().ok()? {
            let Ok(origin) = u32::try_from(row.address().wrapping_sub(base)) else { continue };
            let file = *files.entry(row.file_index()).or_insert_with(|| {
                self.files.push(
                    row.file(header)
                        .and_then(|file| {
                            let name = string(file.path_name(), strings)?;
                            // Directory 0 is where the compiler ran, which says little to a reader.
                            let folder = file
                                .directory(header)
                                .filter(|_| file.directory_index() != 0 && !name.starts_with('/'));
                            Some(match folder.and_then(|folder| string(folder, strings)) {
                                Some(folder) => format!("{folder}/{name}"),
                                None => name,
                            })
                        })
                        .unwrap_or_default(),
                );
                self.files.len() as u32 - 1
            });
            let file = if row.end_sequence() { u32::MAX } else { file };
            self.rows.push(Row {
                origin,
                file,
                line: row.line().map_or(0, |line| line.get() as u32),
            });
        }
        Some(len)
    }
}

fn string(
    value: AttributeValue<Slice<'_>>,
    [line_strings, strings]: &[Cow<'_, [u8]>; 2],
) -> Option<String> {
    let text = match value {
        AttributeValue::String(text) => text.slice(),
        AttributeValue::DebugLineStrRef(offset) => line_strings.get(offset.0..)?,
        AttributeValue::DebugStrRef(offset) => strings.get(offset.0..)?,
        _ => return None,
    };
    Some(String::from_utf8_lossy(text.split(|&byte| byte == 0).next()?).into_owned())
}

/// A debug section, decompressed, and relocated so that its addresses are origins if it is unlinked.
fn section<'a>(image: &Image<'a>, name: &str) -> Option<Cow<'a, [u8]>> {
    let section = image.file.section_by_name(name)?;
    let stored = section.compressed_data().ok()?;
    let expand =
        |method| decompress(method, stored.data, stored.uncompressed_size).ok().map(Cow::from);
    let mut data = match stored.format {
        CompressionFormat::None => Cow::from(stored.data),
        CompressionFormat::Zlib => expand(Method::Zlib)?,
        _ => expand(Method::Zstd)?,
    };
    for fixup in image.fixups(&section) {
        let symbol = image.file.symbol_by_index(fixup.symbol).ok()?;
        let in_section = fixup.addend.wrapping_add(symbol.address() as i64);
        fixup.fill(data.to_mut(), image.code_target(&fixup).unwrap_or(in_section));
    }
    Some(data)
}
