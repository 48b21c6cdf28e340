//! Where an instruction stands, as reports give it.

use std::fmt;

use serde::{Deserialize, Serialize};
use waveproof_ir::{Excerpt, InstId, StatementId};

use super::{Word, word};
use crate::input::Code;

/// A line can be cited many times over, so what follows its statement is cut short.
const MOST_COMMENT_BYTES: usize = 200;

/// An instruction, by its line in text or its address in a code object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<u64>,
    pub text: String,
    /// The table's name for it, whatever its spelling. A macro call or directive has none.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub mnemonic: Word,
    /// Where it starts on its line, in characters from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The included file that it is written in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its line, where that holds more than `text` and space.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written: Option<Box<Written>>,
    /// The macro calls, repetitions and includes that led to it, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expansions: Vec<Expansion>,
    /// `file:line` of the source that it was compiled from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compiled_from: Option<String>,
}

/// A line, split around a statement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Written {
    pub before: String,
    pub statement: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expansion {
    pub description: String,
    pub site: Site,
}

impl Site {
    /// The site of an instruction of the function with this index.
    pub fn of(code: &Code, function: usize, inst: InstId) -> Site {
        let inst = &code.program.functions[function].insts[inst as usize];
        Site::of_statement(code, inst.statement, inst.banks)
    }

    pub fn of_statement(code: &Code, statement: StatementId, banks: u8) -> Site {
        let site = code.source.site(&code.program.listing, statement, banks);
        let expansions = site.expansions.into_iter().map(|expansion| {
            let text = expansion.at.line_text[expansion.at.span.clone()].to_owned();
            Expansion {
                description: expansion.description,
                site: Site::written_at(&expansion.at, text),
            }
        });
        Site {
            address: site.address,
            mnemonic: word(code.program.listing.statements[statement as usize].opcode.name()),
            expansions: expansions.collect(),
            compiled_from: site.compiled_from.map(|(file, line)| format!("{file}:{line}")),
            ..match &site.written {
                Some(excerpt) => Site::written_at(excerpt, site.text),
                None => Site { text: site.text, ..Site::default() },
            }
        }
    }

    fn written_at(excerpt: &Excerpt, text: String) -> Site {
        let Excerpt { line_text: line, span, .. } = excerpt;
        let (before, after) = (&line[..span.start], &line[span.end..]);
        let after = after[..after.floor_char_boundary(MOST_COMMENT_BYTES)].trim_end();
        let written = (line.trim() != text).then(|| {
            Box::new(Written {
                before: before.into(),
                statement: line[span.clone()].into(),
                after: after.into(),
            })
        });
        Site {
            line: Some(excerpt.line),
            column: Some(before.chars().count() as u32 + 1),
            file: excerpt.file.map(String::from),
            written,
            text,
            ..Site::default()
        }
    }

    /// The line's number or the address, without a word before it.
    pub fn place(&self) -> String {
        match self.line {
            Some(line) => line.to_string(),
            None => format!("{:#x}", self.address.unwrap_or_default()),
        }
    }

    /// The instruction, with the comment on its line.
    pub fn commented_text(&self) -> String {
        let comment = self.written.as_ref().map_or("", |written| written.after.trim());
        format!("{} {comment}", self.text).trim_end().replace('\t', " ")
    }
}

/// Prints "line 12", "macros.inc:12" or "0x1a40".
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), _) => write!(f, "{file}:{}", self.place()),
            (None, Some(line)) => write!(f, "line {line}"),
            (None, None) => f.write_str(&self.place()),
        }
    }
}
