//! Decompression, within a limit.

use std::io::Read;

use super::invalid;
use crate::ReadError;

/// The most that one bundle or debug section may expand to.
pub const MAX_DECOMPRESSED: u64 = 2 << 30;

#[derive(Clone, Copy)]
pub enum Method {
    Zlib,
    Zstd,
}

/// Expands `data`, which must give exactly `size` bytes. Memory grows with the real output, so a
/// false size costs nothing.
pub fn decompress(method: Method, data: &[u8], size: u64) -> Result<Vec<u8>, ReadError> {
    if size > MAX_DECOMPRESSED {
        return Err(invalid(format!("it expands to {size} bytes, and the limit is 2 GiB")));
    }
    let expanded = match method {
        Method::Zlib => {
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(data, size as usize).ok()
        }
        Method::Zstd => ruzstd::decoding::StreamingDecoder::new(data).ok().and_then(|decoder| {
            let mut expanded = Vec::new();
            decoder.take(size + 1).read_to_end(&mut expanded).ok().map(|_| expanded)
        }),
    };
    let expanded = expanded.filter(|expanded| expanded.len() as u64 == size);
    expanded.ok_or_else(|| invalid("its compressed data is damaged"))
}
