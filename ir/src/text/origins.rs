//! What a statement's origin means in text input.
//!
//! An origin is a byte offset. The input comes first, and after it the text of each expansion, in
//! the order in which they began. Lines are counted only when someone asks.

use std::ops::Range;
use std::sync::OnceLock;

use super::cursor::{BOM, Cursor, Fault};
use crate::{Excerpt, Expansion, ReadError};

/// The input and all that it expanded to.
#[derive(Clone, Debug)]
pub(super) struct Texts<'a> {
    pub path: String,
    pub input: &'a [u8],
    /// The frames' texts, each followed by a line end of its own.
    expanded: Vec<u8>,
    pub frames: Vec<Frame>,
    /// The names of macros and the paths of included files.
    pub names: Vec<String>,
    line_starts: OnceLock<Vec<u32>>,
}

/// One macro call, repetition or included file.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    /// Its text.
    pub text: Range<u32>,
    /// The statement that made it. For a repetition this reaches to the end of `.endr`.
    pub call: Range<u32>,
    pub kind: FrameKind,
}

/// `body` is the origin of the lines that were copied, and `name` indexes [`Texts::names`].
#[derive(Clone, Copy, Debug)]
pub(super) enum FrameKind {
    Macro { name: u32, body: u32 },
    Repeat { index: u32, body: u32 },
    Include { name: u32 },
}

impl<'a> Texts<'a> {
    pub fn new(input: &'a [u8], path: &str) -> Self {
        Texts {
            path: path.into(),
            input,
            expanded: Vec::new(),
            frames: Vec::new(),
            names: Vec::new(),
            line_starts: OnceLock::new(),
        }
    }

    fn expanded_base(&self) -> u32 {
        self.input.len() as u32 + 1
    }

    pub fn expanded_len(&self) -> usize {
        self.expanded.len()
    }

    pub fn add_name(&mut self, name: String) -> u32 {
        self.names.push(name);
        self.names.len() as u32 - 1
    }

    /// Records an expansion, and gives the origin of its first byte.
    pub fn add_frame(&mut self, text: &[u8], call: Range<u32>, kind: FrameKind) -> u32 {
        let start = self.expanded_base() + self.expanded.len() as u32;
        self.expanded.extend_from_slice(text);
        // The space keeps a final carriage return from pairing with this line end.
        self.expanded.extend_from_slice(b" \n");
        self.frames.push(Frame { text: start..start + text.len() as u32, call, kind });
        start
    }

    /// The frame that holds `origin`, unless the input does.
    pub fn frame_of(&self, origin: u32) -> Option<usize> {
        self.frames.partition_point(|frame| frame.text.start <= origin).checked_sub(1)
    }

    /// The text of a frame or of the input, and the origin of its first byte.
    pub fn text_of(&self, frame: Option<usize>) -> (&[u8], u32) {
        let Some(Frame { text, .. }) = frame.map(|frame| &self.frames[frame]) else {
            return (self.input, 0);
        };
        (&self.expanded[(text.start - self.expanded_base()) as usize..][..text.len()], text.start)
    }

    /// An assembly cursor at `origin`.
    pub fn cursor(&self, origin: u32) -> Cursor<'_> {
        let (text, base) = self.text_of(self.frame_of(origin));
        Cursor::assembly(text, base).moved_to((origin - base) as usize)
    }

    /// The path of the file that was being read at `origin`.
    pub fn file_of(&self, mut origin: u32) -> &str {
        while let Some(frame) = self.frame_of(origin).map(|frame| &self.frames[frame]) {
            if let FrameKind::Include { name } = frame.kind {
                return &self.names[name as usize];
            }
            origin = frame.call.start;
        }
        &self.path
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = Vec::new();
            for (text, base) in [(self.input, 0), (&self.expanded, self.expanded_base())] {
                starts.push(base);
                let ends = memchr::memchr2_iter(b'\n', b'\r', text);
                let ends = ends.filter(|&end| !text[end..].starts_with(b"\r\n"));
                starts.extend(ends.map(|end| base + end as u32 + 1));
            }
            starts
        })
    }

    fn line_index(&self, origin: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= origin) - 1
    }

    /// Where the statement at `origin` is written in a file, before any macro's arguments went in.
    pub fn written_at(&self, mut origin: u32) -> u32 {
        while let Some(frame) = self.frame_of(origin).map(|frame| &self.frames[frame]) {
            let (FrameKind::Macro { body, .. } | FrameKind::Repeat { body, .. }) = frame.kind
            else {
                break;
            };
            // Arguments hold no line ends, so an expansion has the lines of its body.
            let line = self.line_index(origin) - self.line_index(frame.text.start);
            let mut written = self.cursor(self.line_starts()[self.line_index(body) + line]);
            let prefix = line_prefix(self.cursor(origin));
            if written.rest().starts_with(prefix) {
                written.at += prefix.len();
            } else {
                written.blanks();
            }
            origin = written.origin();
        }
        origin
    }

    /// The line that holds `origin` in a file, with the `len` bytes from there marked.
    pub fn excerpt(&self, origin: u32, len: usize) -> Excerpt<'_> {
        let frame = self.frame_of(origin).map(|frame| &self.frames[frame]);
        let file = frame.and_then(|frame| match frame.kind {
            FrameKind::Include { name } => Some(self.names[name as usize].as_str()),
            _ => None,
        });
        let first_line = frame.map_or(0, |frame| self.line_index(frame.text.start));
        let mut cursor = self.cursor(origin);
        let mut line_text = String::from_utf8_lossy(line_prefix(cursor)).into_owned();
        let start = line_text.len();
        let rest = cursor.rest_of_line();
        let (marked, rest) = rest.split_at(len.min(rest.len()));
        line_text += &String::from_utf8_lossy(marked);
        let span = start..line_text.len();
        line_text += &String::from_utf8_lossy(rest);
        Excerpt { file, line: (self.line_index(origin) - first_line + 1) as u32, line_text, span }
    }

    /// The assembly statement at `origin`, as it is written.
    pub fn written(&self, origin: u32) -> Excerpt<'_> {
        let origin = self.written_at(origin);
        self.excerpt(origin, self.cursor(origin).rest_of_statement().map_or(0, <[u8]>::len))
    }

    /// The expansions that hold `origin`, innermost first.
    pub fn expansions(&self, origin: u32) -> impl Iterator<Item = Expansion<'_>> {
        let frame_of = |origin| self.frame_of(origin).map(|frame| &self.frames[frame]);
        std::iter::successors(frame_of(origin), move |frame| frame_of(frame.call.start)).map(
            |frame| {
                let description = match frame.kind {
                    FrameKind::Macro { name, .. } => {
                        format!("in this expansion of `{}`", self.names[name as usize])
                    }
                    FrameKind::Repeat { index, .. } => {
                        format!("in repetition {} of this block", index + 1)
                    }
                    FrameKind::Include { .. } => "included here".into(),
                };
                Expansion { description, at: self.written(frame.call.start) }
            },
        )
    }

    /// A fault, with its file and line.
    pub fn error(&self, fault: &Fault) -> ReadError {
        let Excerpt { file, line, .. } = self.written(fault.at);
        let mut message = fault.message.to_string();
        if let Some(Expansion { at, .. }) = self.expansions(fault.at).last() {
            message += &format!(" (reached from line {} of {})", at.line, self.path);
        }
        ReadError::Text { file: file.unwrap_or(&self.path).into(), line, message }
    }
}

/// What stands before the cursor on its line.
pub(super) fn line_prefix<'t>(cursor: Cursor<'t>) -> &'t [u8] {
    let before = &cursor.text[..cursor.at];
    match memchr::memrchr2(b'\n', b'\r', before) {
        Some(end) => &before[end + 1..],
        None => before.strip_prefix(BOM).unwrap_or(before),
    }
}
