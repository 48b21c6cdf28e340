//! Finds the code objects in a file.
//!
//! Compilers and build scripts embed GPU code in many ways: bundles in `.hip_fatbin`, offload
//! binaries, archives, plain byte arrays. All of them store a code object or a bundle whole, so a
//! search for their magic numbers serves every host format.

use std::borrow::Cow;

use memchr::memmem;

use super::compression::{MAX_DECOMPRESSED, Method, decompress};
use super::{CodeObject, invalid, target};
use crate::ReadError;

const ELF: &[u8] = b"\x7fELF";
const BUNDLE: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_BUNDLE: &[u8] = b"CCOB";
const ARCHIVE: &[u8] = b"!<arch>\n";
const OFFLOAD_BINARY: &[u8] = b"\x10\xff\x10\xad";
const WINDOWS_BINARY: &[u8] = b"MZ\x90\0";

/// A file's bundles may together expand to this many times its size, beyond one at the limit.
const MAX_EXPANSION: u64 = 200;
/// Longer than the id of any bundle entry.
const MAX_ID: u64 = 1024;

/// Whether this is a kind of file that [`find`] searches.
pub fn is_binary(bytes: &[u8]) -> bool {
    let magics = [ELF, BUNDLE, ARCHIVE, OFFLOAD_BINARY, WINDOWS_BINARY];
    magics.iter().any(|magic| bytes.starts_with(magic))
        || bytes.strip_prefix(COMPRESSED_BUNDLE).is_some_and(|rest| rest.get(1) == Some(&0))
}

/// The code objects in a file, whatever their targets. A damaged one fails when it is read, so that
/// it hides none of the others.
pub fn find(bytes: &[u8]) -> Result<Vec<CodeObject<'_>>, ReadError> {
    if target::is_gpu_elf(bytes) {
        return Ok(vec![CodeObject { name: String::new(), contents: elf(bytes).map(Cow::from) }]);
    }
    let mut search = Search {
        found: Vec::new(),
        may_expand: MAX_DECOMPRESSED + MAX_EXPANSION * bytes.len() as u64,
        may_keep: MAX_DECOMPRESSED,
    };
    let magics = [ELF, BUNDLE, COMPRESSED_BUNDLE];
    let mut starts: Vec<_> =
        magics.iter().flat_map(|each| memmem::find_iter(bytes, each)).collect();
    starts.sort_unstable();
    let mut searched = 0;
    for start in starts {
        if start < searched {
            continue;
        }
        match search.take(&bytes[start..], start) {
            Some(len) => searched = start.saturating_add(len),
            None if start == 0 && !bytes.starts_with(ELF) => {
                return Err(invalid("this offload bundle is damaged, or of an unknown version"));
            }
            None => {}
        }
    }
    if search.found.is_empty() { Err(ReadError::NotGpuCode) } else { Ok(search.found) }
}

struct Search<'a> {
    found: Vec<CodeObject<'a>>,
    /// How many more bytes may be decompressed.
    may_expand: u64,
    /// How many more of those may stay in memory.
    may_keep: u64,
}

impl<'a> Search<'a> {
    /// Takes what starts `bytes`, and gives its length. `None` if the magic number was chance.
    fn take(&mut self, bytes: &'a [u8], offset: usize) -> Option<usize> {
        let name = |id: &str| match (offset, id) {
            (0, id) => id.to_owned(),
            (_, "") => format!("{offset:#x}"),
            (_, id) => format!("{offset:#x}:{id}"),
        };
        if target::is_gpu_elf(bytes) {
            let contents = elf(bytes).map(Cow::from);
            self.found.push(CodeObject { name: name(""), contents });
            return Some(elf_len(bytes).unwrap_or(ELF.len()));
        }
        if let Some((entries, len)) = bundle(bytes) {
            let objects = entries.into_iter().map(|(id, contents)| CodeObject {
                name: name(id),
                contents: contents.map(Cow::from),
            });
            self.found.extend(objects);
            return Some(len);
        }
        let (method, data, size, len) = compressed_bundle(bytes)?;
        if let Err(error) = self.expand(method, data, size, name) {
            let contents = Err(invalid(format!("cannot read a compressed bundle: {error}")));
            self.found.push(CodeObject { name: name(""), contents });
        }
        Some(len)
    }

    fn expand(
        &mut self,
        method: Method,
        data: &[u8],
        size: u64,
        name: impl Fn(&str) -> String,
    ) -> Result<(), ReadError> {
        let spend = |budget: &mut u64, bytes: u64| {
            let left = budget.checked_sub(bytes);
            left.map(|left| *budget = left)
                .ok_or_else(|| invalid("the file expands beyond the limit"))
        };
        spend(&mut self.may_expand, size.min(MAX_DECOMPRESSED))?;
        let expanded = decompress(method, data, size)?;
        for (id, contents) in bundle(&expanded).ok_or_else(|| invalid("it holds no bundle"))?.0 {
            let contents = contents.and_then(|contents| {
                spend(&mut self.may_keep, contents.len() as u64)?;
                Ok(Cow::Owned(contents.to_vec()))
            });
            self.found.push(CodeObject { name: name(id), contents });
        }
        Ok(())
    }
}

/// A GPU ELF file, if it is for gfx1250.
fn elf(bytes: &[u8]) -> Result<&[u8], ReadError> {
    let processor = target::of_elf(&bytes[..elf_len(bytes).unwrap_or(64)]);
    if target::is_supported(&processor) {
        Ok(bytes)
    } else {
        Err(ReadError::OtherTarget(processor))
    }
}

/// The end of an ELF file's section headers, which linkers put last or nearly so.
fn elf_len(bytes: &[u8]) -> Option<usize> {
    let (start, count) = (take::<8>(&mut &bytes[40..])?, take::<2>(&mut &bytes[60..])?);
    usize::try_from(start.checked_add(count * 64)?)
        .ok()
        .filter(|len| (64..=bytes.len()).contains(len))
}

/// Takes a little-endian number of `N` bytes from the front.
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<u64> {
    let number = bytes.split_off(..N)?;
    Some(number.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
}

/// The id of a bundle's entry, and its gfx1250 code.
type Entry<'a> = (&'a str, Result<&'a [u8], ReadError>);

/// The entries for AMD GPUs in the bundle that starts `bytes`, and its length.
fn bundle(bytes: &[u8]) -> Option<(Vec<Entry<'_>>, usize)> {
    let mut header = bytes.strip_prefix(BUNDLE)?;
    let (mut entries, mut end) = (Vec::new(), 0);
    for _ in 0..take::<8>(&mut header).filter(|&count| count > 0)? {
        let (start, len) = (take::<8>(&mut header)? as usize, take::<8>(&mut header)? as usize);
        let id_len = take::<8>(&mut header).filter(|len| (1..MAX_ID).contains(len))?;
        let id = header.split_off(..id_len as usize)?;
        let id =
            str::from_utf8(id).ok().filter(|id| id.bytes().all(|byte| byte.is_ascii_graphic()))?;
        let contents = bytes.get(start..).and_then(|rest| rest.get(..len));
        end = end.max(contents.map_or(0, |_| start + len));
        entries.extend(entry(id, contents).map(|contents| (id, contents)));
    }
    Some((entries, end.max(bytes.len() - header.len())))
}

/// What an entry holds, unless it is for the host or another maker's GPU.
fn entry<'a>(id: &str, contents: Option<&'a [u8]>) -> Option<Result<&'a [u8], ReadError>> {
    if let Some(contents) = contents.filter(|contents| target::is_gpu_elf(contents)) {
        return Some(elf(contents));
    }
    let processor = target::in_triple(id.as_bytes())?;
    Some(Err(match contents {
        _ if !target::is_supported(&processor) => ReadError::OtherTarget(processor),
        None => invalid("the bundle ends before this entry does"),
        Some(_) => {
            invalid("this entry is not machine code: it may be bitcode that is yet to be linked")
        }
    }))
}

/// The method, data and expanded size of the compressed bundle that starts `bytes`, and its length.
fn compressed_bundle(bytes: &[u8]) -> Option<(Method, &[u8], u64, usize)> {
    let mut rest = bytes.strip_prefix(COMPRESSED_BUNDLE)?;
    let version = take::<2>(&mut rest)?;
    let method = *[Method::Zlib, Method::Zstd].get(take::<2>(&mut rest)? as usize)?;
    let (len, size) = match version {
        1 => (None, take::<4>(&mut rest)?),
        2 => (Some(take::<4>(&mut rest)?), take::<4>(&mut rest)?),
        3 => (Some(take::<8>(&mut rest)?), take::<8>(&mut rest)?),
        _ => return None,
    };
    let _hash = take::<8>(&mut rest)?;
    let header_len = bytes.len() - rest.len();
    // Version 1 does not say where it ends, and a cut file ends early.
    let len = len.map(|len| len as usize).filter(|len| (header_len..=bytes.len()).contains(len));
    Some((method, &bytes[header_len..len.unwrap_or(bytes.len())], size, len.unwrap_or(header_len)))
}
