//! Text and Markdown, in which users' words stay words.

use annotate_snippets::normalize_untrusted_str;

use crate::output::BOLD;
use crate::report::Site;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Text,
    Markdown,
}

impl Markup {
    /// Words that may quote the user's, with nothing in them taken for markup.
    pub fn plain(self, words: &str) -> String {
        let words = normalize_untrusted_str(words).replace(['\n', '\r'], " ");
        let escaped = words.chars().flat_map(|c| {
            let is_markup = self == Markup::Markdown && r"\`*_[]<>&|~#!$@".contains(c);
            is_markup.then_some('\\').into_iter().chain([c])
        });
        escaped.collect()
    }

    /// A name, a path or an instruction.
    pub fn code(self, text: &str) -> String {
        let text = Markup::Text.plain(text);
        let ticks = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        match self {
            Markup::Markdown if ticks > 0 => format!("{0} {text} {0}", "`".repeat(ticks + 1)),
            _ => format!("`{text}`"),
        }
    }

    pub fn strong(self, words: &str) -> String {
        match self {
            Markup::Text => format!("{BOLD}{words}{BOLD:#}"),
            Markup::Markdown => format!("**{words}**"),
        }
    }

    pub fn site(self, site: &Site) -> String {
        let words: Vec<_> = site.text.split_whitespace().collect();
        format!("{} {}", self.plain(&site.to_string()), self.code(&words.join(" ")))
    }
}
