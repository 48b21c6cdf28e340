//! Where reports and files go: standard streams that tolerate closed pipes, and atomic writes.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// The version of every JSON report, in its `schema` field.
pub const SCHEMA: u32 = 1;

/// Styles for text reports. [`stdout`] and [`stderr`] strip them where colour is not wanted.
pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::BrightGreen.on_default().bold();

/// Drops output once the reader has gone, so that `| head` leaves the exit code true.
struct IgnoreClosedPipe<W>(W);

fn unless_closed<T>(result: io::Result<T>, dropped: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(dropped),
        other => other,
    }
}

impl<W: Write> Write for IgnoreClosedPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn buffered(stream: impl Write) -> impl Write {
    BufWriter::with_capacity(1 << 16, IgnoreClosedPipe(stream))
}

/// Standard output for a text report. It is buffered, so flush it to learn of a full disk.
pub fn stdout() -> impl Write {
    buffered(anstream::stdout().lock())
}

/// Standard error for a text report.
pub fn stderr() -> impl Write {
    buffered(anstream::stderr())
}

/// Writes `report` to `out` as JSON, on one line.
pub fn write_json(mut out: impl Write, report: &impl Serialize) -> anyhow::Result<()> {
    serde_json::to_writer(&mut out, report)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// Prints `report` as JSON.
pub fn print_json(report: &impl Serialize) -> anyhow::Result<()> {
    write_json(buffered(io::stdout().lock()), report)
}

/// Prints `error` with its causes to standard error.
pub fn print_error(error: &anyhow::Error) {
    // With standard error gone too, the exit code is all that is left.
    let _ = writeln!(stderr(), "{RED}error{RED:#}: {error:#}");
}

/// Replaces the file at `path` in one step, keeping its permissions. `-` is standard output.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = if path == Path::new("-") {
        let mut out = IgnoreClosedPipe(io::stdout().lock());
        out.write_all(bytes).and_then(|()| out.flush())
    } else {
        replace(path, bytes)
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // Renaming would replace a device or a pipe, such as /dev/null.
        return fs::write(path, bytes);
    }
    let target =
        if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let mut file = tempfile::Builder::new()
        .prefix(".waveproof")
        .make_in(target.parent().unwrap_or(&target), |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(&target)?;
    Ok(())
}

/// A progress bar on standard error, shown only on a terminal. Without a `total` it only counts.
pub fn progress(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {human_pos}/{human_len}"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos}"),
    };
    if !bar.is_hidden() {
        let template = format!("{template} {unit} in {{elapsed}} {{msg}}");
        bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// `count` and `noun`, with an `s` unless there is one: "1 wait", "2 waits".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Two counts and how far the second is from the first: "200 -> 210 (+5.0%)".
pub fn before_and_after(before: u64, after: u64) -> String {
    let percent = (after as f64 / before.max(1) as f64 - 1.0) * 100.0;
    format!("{before} -> {after} ({percent:+.1}%)")
}
