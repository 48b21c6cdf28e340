//! Finding the files that may hold GPU code under the paths that users name.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The endings of the text files that a sweep reads. Binaries are known by their first bytes.
const TEXT_ENDINGS: [&str; 6] = ["s", "asm", "amdgcn", "stir", "dis", "objdump"];
/// The endings of code objects, which are read even when their first bytes are damaged.
const OBJECT_ENDINGS: [&str; 2] = ["co", "hsaco"];
/// ELF, a static library, and clang's offload bundles, plain and compressed.
const MAGICS: [[u8; 4]; 4] = [*b"\x7fELF", *b"!<ar", *b"__CL", *b"CCOB"];

/// A file to look at.
pub struct Candidate {
    pub path: PathBuf,
    /// Whether the user named the file itself. If so, it must hold gfx1250 code.
    pub is_named: bool,
    /// Why the walk could not look here.
    pub error: Option<String>,
}

/// The files named in `paths` and those in its folders, in a fixed order and without repeats.
pub fn candidates(paths: &[PathBuf]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for path in paths {
        if path == Path::new("-") || !path.is_dir() {
            found.push(Candidate { path: path.clone(), is_named: true, error: None });
            continue;
        }
        let is_history =
            |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name() == ".git";
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        found.extend(walk.filter_entry(|entry| !is_history(entry)).filter_map(candidate));
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        found.retain(|candidate| seen.insert(candidate.path.clone()));
    }
    found
}

fn candidate(entry: Result<walkdir::DirEntry, walkdir::Error>) -> Option<Candidate> {
    match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Candidate {
            path: entry.into_path(),
            is_named: false,
            error: None,
        }),
        Err(error) => {
            // A link that loops or dangles hides no code, unless its name promises some.
            let (path, cause) = (error.path()?, error.io_error()?);
            let hides_code = cause.kind() != std::io::ErrorKind::NotFound || has_known_ending(path);
            let error = Some(format!("cannot read {}: {cause}", path.display()));
            hides_code.then(|| Candidate { path: path.into(), is_named: false, error })
        }
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| endings.iter().any(|ending| found.eq_ignore_ascii_case(ending)))
}

fn has_known_ending(path: &Path) -> bool {
    has_ending(path, &TEXT_ENDINGS) || has_ending(path, &OBJECT_ENDINGS)
}

impl Candidate {
    /// Whether its name promises a code object. If it is none, it is damaged or was never fetched.
    pub fn is_named_like_an_object(&self) -> bool {
        has_ending(&self.path, &OBJECT_ENDINGS)
    }

    /// Whether it is worth reading whole. One that cannot be opened is, so that it is reported.
    pub fn may_hold_code(&self) -> bool {
        let has_magic = |mut file: File| {
            let mut start = [0; 4];
            file.read_exact(&mut start).is_ok() && MAGICS.contains(&start)
        };
        self.is_named
            || self.error.is_some()
            || has_known_ending(&self.path)
            || File::open(&self.path).map_or(true, has_magic)
    }
}
