//! The few instructions around a hazard, with a bar for the life of each.

use std::collections::BTreeSet;
use std::io::{self, Write};

use annotate_snippets::normalize_untrusted_str as printable;

use super::Picture;
use crate::output::RED;

/// How many rows are shown on the inner side of the producer and of the victim.
const NEIGHBOURS: usize = 4;
const TEXT_WIDTH: usize = 44;

impl Picture {
    /// Writes the stretch from the producer to the victim, if this run has a hazard.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(crossing) = &self.crossing else { return Ok(()) };
        let accesses = [&crossing.producer, &crossing.victim];
        let [first, last] = accesses.map(|access| access.row);
        let shown: Vec<usize> = (first..=last)
            .filter(|row| row - first <= NEIGHBOURS || last - row <= NEIGHBOURS)
            .collect();

        // A hostile run idles for ages, so a column is a cycle in which something shown happens.
        let end_of =
            |row: usize| self.rows[row].work.iter().map(|work| work.end).max().unwrap_or(0);
        let events = shown
            .iter()
            .flat_map(|&row| [self.rows[row].issue, end_of(row).max(self.rows[row].issue)]);
        let columns: BTreeSet<u64> = events.chain(accesses.map(|access| access.cycle)).collect();

        writeln!(
            out,
            "{:>9} {:>8}  {:TEXT_WIDTH$}  order of events: > issue, = in flight, . stalled, X access",
            "cycle", "at", "instruction"
        )?;
        for (position, &index) in shown.iter().enumerate() {
            if position > 0 && shown[position - 1] + 1 < index {
                writeln!(out, "{:18}  ... {} more", "", index - shown[position - 1] - 1)?;
            }
            let row = &self.rows[index];
            let access = accesses.iter().rev().find(|access| access.row == index);
            let bar = columns.iter().map(|&cycle| match cycle {
                _ if access.is_some_and(|access| access.cycle == cycle) => "X ",
                _ if cycle == row.issue => "> ",
                _ if (row.issue..=end_of(index)).contains(&cycle) => "==",
                _ if row.stalls.iter().any(|stall| (stall.start..stall.end).contains(&cycle)) => {
                    ".."
                }
                _ => "  ",
            });
            let stalls = row
                .stalls
                .iter()
                .map(|stall| format!("stalls {} on {}", stall.end - stall.start, stall.cause));
            let notes: Vec<_> = stalls
                .chain(access.map(|access| format!("{RED}{}{RED:#}", access.access)))
                .collect();
            let (text, bar) = (printable(&row.text), String::from_iter(bar));
            let line = format!(
                "{:9} {:>8}  {text:TEXT_WIDTH$.TEXT_WIDTH$}  {bar} {}",
                row.issue,
                row.place,
                notes.join(", ")
            );
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out)
    }
}
