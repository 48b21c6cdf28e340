//! Reading the files that users name, and the files that those include.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use waveproof_ir::{Program, ReadError, Source};

/// The largest file read. Host libraries that hold code for every target reach gigabytes.
const MOST_FILE_BYTES: u64 = 4 << 30;
/// The most read from a pipe or a device, whose length is not known beforehand.
const MOST_STREAM_BYTES: u64 = 1 << 30;

/// The bytes of the file at `path`. `-` is standard input.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_bytes(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Like [`read`], but the error does not name the file.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_stream(io::stdin());
    }
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return read_stream(file);
    }
    within(metadata.len(), MOST_FILE_BYTES)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MOST_STREAM_BYTES + 1).read_to_end(&mut bytes)?;
    within(bytes.len() as u64, MOST_STREAM_BYTES)?;
    Ok(bytes)
}

fn within(length: u64, limit: u64) -> io::Result<()> {
    if length > limit {
        return Err(io::Error::other(format!("it is over the limit of {} GiB", limit >> 30)));
    }
    Ok(())
}

/// One piece of gfx1250 code, resolved, and the way back to its input.
pub struct Code<'a> {
    pub program: Program,
    pub source: Source<'a>,
}

impl<'a> From<waveproof_ir::Unit<'a>> for Code<'a> {
    fn from(unit: waveproof_ir::Unit<'a>) -> Code<'a> {
        Code { program: Program::new(unit.listing), source: unit.source }
    }
}

/// `--include-dir`.
#[derive(clap::Args, Clone, Default)]
pub struct Includes {
    /// A folder to search for `.include` files, after the including file's and the current one
    #[arg(long = "include-dir", short = 'I', value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Includes {
    /// Reads and resolves the one piece of gfx1250 code in `bytes`, which came from `path`.
    pub fn load<'a>(&self, bytes: &'a [u8], path: &Path) -> anyhow::Result<Code<'a>> {
        let path = path.to_string_lossy();
        match waveproof_ir::read(bytes, &path, &mut |name, from| self.fetch(name, from)) {
            Ok(unit) => Ok(unit.into()),
            Err(error @ ReadError::Text { .. }) => Err(error.into()),
            Err(error) => Err(anyhow!("{path}: {error}")),
        }
    }

    /// Serves as a [`waveproof_ir::Include`].
    pub fn fetch(&self, name: &str, from: &str) -> Result<(String, Vec<u8>), String> {
        let near = [Path::new(from).parent().unwrap_or(Path::new("")), Path::new(".")];
        let path = (near.into_iter().chain(self.folders.iter().map(PathBuf::as_path)))
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
            .ok_or("there is no such file; name its folder with --include-dir")?;
        let bytes = read(&path).map_err(|error| format!("{error:#}"))?;
        Ok((path.to_string_lossy().into_owned(), bytes))
    }
}
