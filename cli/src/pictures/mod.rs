//! One simulated run, drawn three ways: as a page, as a Chrome trace, and in a few lines of text.

mod picture;
mod text;
mod trace;

use std::fs::canonicalize;
use std::path::{Path, PathBuf};

use anyhow::ensure;

pub use self::picture::Picture;
use crate::output;

/// `--html` and `--trace`.
#[derive(clap::Args)]
pub struct Pictures {
    /// Write the timeline as one page that opens offline
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write the timeline as Chrome trace JSON, for Perfetto; a cycle shows as a microsecond
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
}

impl Pictures {
    /// Writes the files that were asked for, if any, of what `draw` gives for `input`.
    pub fn write(&self, input: &Path, draw: impl FnOnce() -> Vec<Picture>) -> anyhow::Result<()> {
        if self.html.is_none() && self.trace.is_none() {
            return Ok(());
        }
        for path in self.html.iter().chain(&self.trace) {
            let is_input =
                canonicalize(path).is_ok_and(|path| canonicalize(input).ok() == Some(path));
            ensure!(!is_input, "{} is the input, and would be overwritten", path.display());
        }
        let pictures = draw();
        if let Some(path) = &self.html {
            output::write_file(path, page(&pictures)?.as_bytes())?;
        }
        if let Some(path) = &self.trace {
            output::write_file(path, &trace::json(&pictures)?)?;
        }
        Ok(())
    }
}

fn page(pictures: &[Picture]) -> serde_json::Result<String> {
    // With no `<` in it, no name or comment can end the script element that holds it.
    let data = serde_json::to_string(pictures)?.replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a placeholder.
    Ok(include_str!("../../page/page.html")
        .replacen("/*STYLE*/", include_str!("../../page/page.css"), 1)
        .replacen("/*SCRIPT*/", include_str!("../../page/page.js"), 1)
        .replacen("/*DATA*/", &data, 1))
}
