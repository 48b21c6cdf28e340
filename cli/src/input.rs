//! Reading the files that users name, and the files that those include.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use waveproof_ir::{Part, Program, ReadError, Source, Unit};

use crate::options::Kernels;

/// The largest file read. Host libraries that hold code for every target reach gigabytes.
const MOST_FILE_BYTES: u64 = 4 << 30;
/// The most read from a pipe or a device, whose length is not known beforehand.
const MOST_STREAM_BYTES: u64 = 1 << 30;

/// The bytes of the file at `path`. `-` is standard input.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_bytes(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_stream(io::stdin());
    }
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return read_stream(file);
    }
    within(metadata.len(), MOST_FILE_BYTES)?;
    crate::heap::expect(metadata.len());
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

impl<'a> Code<'a> {
    /// Input without a function is refused, since proving nothing would pass for a proof.
    fn new(unit: Unit<'a>) -> Result<Code<'a>, ReadError> {
        let program = Program::new(unit.listing);
        if program.functions.is_empty() {
            return Err(ReadError::NotGpuCode);
        }
        Ok(Code { program, source: unit.source })
    }
}

/// `error`, with the name of the input in it.
pub fn describe(error: &ReadError, name: &str) -> String {
    match error {
        ReadError::Text { .. } => error.to_string(),
        _ => format!("{name}: {error}"),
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
        let unit = waveproof_ir::read(bytes, &path, &mut |name, from| self.fetch(name, from));
        unit.and_then(Code::new).map_err(|error| anyhow!(describe(&error, &path)))
    }

    /// Reads and resolves one part of a file.
    pub fn load_part<'a>(&self, part: Part<'a>) -> Result<Code<'a>, ReadError> {
        Code::new(part.read(&mut |name, from| self.fetch(name, from))?)
    }

    /// Every piece of gfx1250 code in `bytes` that has one of `kernels`, with only those functions.
    pub fn load_all<'a>(
        &self,
        bytes: &'a [u8],
        path: &Path,
        kernels: &Kernels,
    ) -> anyhow::Result<Vec<Code<'a>>> {
        let path = path.to_string_lossy();
        let refuse = |error: ReadError| anyhow!(describe(&error, &path));
        let (mut found, mut reason) = (Vec::new(), ReadError::NotGpuCode);
        for part in waveproof_ir::parts(bytes, &path).map_err(refuse)? {
            match self.load_part(part) {
                Ok(code) => found.push(code),
                Err(error @ ReadError::OtherTarget(_)) => reason = error,
                Err(ReadError::NotGpuCode) => {}
                Err(error) => return Err(refuse(error)),
            }
        }
        ensure!(!found.is_empty(), refuse(reason));
        found.retain_mut(|code| {
            kernels.select(&mut code.program.functions);
            !code.program.functions.is_empty()
        });
        ensure!(
            !found.is_empty(),
            "{path} has no function named `{}`",
            kernels.names.join("` or `")
        );
        Ok(found)
    }

    /// Serves as a [`waveproof_ir::Include`].
    fn fetch(&self, name: &str, from: &str) -> Result<(String, Vec<u8>), String> {
        let near = [Path::new(from).parent().unwrap_or(Path::new("")), Path::new(".")];
        let path = (near.into_iter().chain(self.folders.iter().map(PathBuf::as_path)))
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
            .ok_or("there is no such file; name its folder with --include-dir")?;
        let bytes = read(&path).map_err(|error| format!("{error:#}"))?;
        Ok((path.to_string_lossy().into_owned(), bytes))
    }
}
