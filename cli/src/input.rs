//! Reading the files that users name.

use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;

/// The bytes of the file at `path`. `-` is standard input.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes = if path == Path::new("-") {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    bytes.with_context(|| format!("cannot read {}", path.display()))
}
