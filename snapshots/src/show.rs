//! A patch as a reviewer reads it.

use waveproof_ir::{Change, Listing, Source};
use waveproof_passes::{Patch, Reason};

/// The input with its lines numbered, and each edit in its place with the reasons for it.
pub fn show(text: &str, listing: &Listing, source: &Source, patch: &Patch) -> String {
    let line = |at| source.site(listing, at, 0).written.map_or(0, |written| written.line);
    let describe = |reason| match reason {
        Reason::Cures(hazard) => {
            format!("{hazard}, line {} to {}", line(hazard.producer), line(hazard.victim))
        }
        other => other.to_string(),
    };
    let mut out = String::new();
    let mut edits = patch.edits.iter().enumerate().peekable();
    for (written, number) in text.lines().zip(1..) {
        let mut kept = Some(format!("{number:>3}  {written}\n"));
        while let Some((index, edit)) = edits.next_if(|(_, edit)| line(edit.at) <= number) {
            let mut why: Vec<_> = patch.reasons_for(index).map(describe).collect();
            why.dedup();
            let why = why.join("; ");
            let added = |new| format!("  +      {:<52} <- {why}\n", format!("{new}"));
            out += &match &edit.change {
                Change::InsertAtEntry(new) => {
                    added(new).replacen("<-", "<- ahead of any label;", 1)
                }
                Change::InsertBefore(new) => added(new),
                Change::InsertAfter(new) => kept.take().unwrap_or_default() + &added(new),
                Change::Replace(new) => format!("  -  {written}\n") + &added(new),
                Change::Delete => format!("  -  {written:<56} <- {why}\n"),
            };
            if matches!(edit.change, Change::Replace(_) | Change::Delete) {
                kept = None;
            }
        }
        out.extend(kept);
    }
    for &hazard in &patch.incurable {
        out += &format!("incurable: {}\n", describe(Reason::Cures(hazard)));
    }
    out.lines().flat_map(|line| [line.trim_end().trim_end_matches("<-").trim_end(), "\n"]).collect()
}
