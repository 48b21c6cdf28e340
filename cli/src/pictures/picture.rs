//! A timeline in the words of its input. The page's script reads these types as JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use waveproof_isa::{Counter, HazardKind, Reg};
use waveproof_sim::{Timeline, Unit};

use crate::input::Code;
use crate::output::counted;
use crate::report::Site;

#[derive(Clone, Serialize)]
pub struct Picture {
    pub name: String,
    pub summary: String,
    pub cycles: u64,
    /// The instructions, in the order of issue.
    pub rows: Vec<Row>,
    /// How much work each pipe and FIFO holds.
    pub units: Vec<Track>,
    pub counters: Vec<Track>,
    /// The hazard that a replay was made for.
    pub crossing: Option<Crossing>,
}

#[derive(Clone, Serialize)]
pub struct Row {
    pub place: String,
    pub text: String,
    pub issue: u64,
    pub stalls: Vec<Stall>,
    pub work: Vec<Work>,
}

#[derive(Clone, Serialize)]
pub struct Stall {
    pub start: u64,
    pub end: u64,
    pub cause: String,
    /// The row that it waited for.
    pub awaited: Option<usize>,
}

#[derive(Clone, Serialize)]
pub struct Work {
    /// An index into [`Picture::units`].
    pub unit: usize,
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Serialize)]
pub struct Track {
    pub name: &'static str,
    /// Each cycle at which the level changes, with the new level.
    pub levels: Vec<(u64, u32)>,
}

#[derive(Clone, Serialize)]
pub struct Crossing {
    pub summary: String,
    pub producer: Access,
    pub victim: Access,
}

#[derive(Clone, Serialize)]
pub struct Access {
    pub row: usize,
    pub cycle: u64,
    pub access: String,
}

impl Picture {
    /// `run` says what kind of run `timeline` is.
    pub fn new(code: &Code, timeline: &Timeline, run: &str) -> Picture {
        let rows = timeline.issues.iter().map(|issue| {
            let site = Site::of(code, timeline.function, issue.inst);
            let skipped = if issue.skipped { " (skipped: EXEC is zero)" } else { "" };
            let text = site.commented_text() + skipped;
            Row {
                place: site.place(),
                text,
                issue: issue.cycle,
                stalls: Vec::new(),
                work: Vec::new(),
            }
        });
        let mut rows: Vec<Row> = rows.collect();
        for &waveproof_sim::Stall { issue, start, end, cause, awaited } in &timeline.stalls {
            rows[issue].stalls.push(Stall { start, end, cause: cause.to_string(), awaited });
        }
        let timed = || timeline.work.iter().filter(|work| work.unit != Unit::Order);
        let units = Vec::from_iter(timed().map(|work| work.unit).collect::<BTreeSet<_>>());
        for work in timed() {
            let unit = units.partition_point(|&unit| unit < work.unit);
            rows[work.issue].work.push(Work { unit, start: work.start, end: work.end });
        }
        let counters = Counter::WAITABLE
            .map(|counter| Track { name: counter.into(), levels: timeline.levels(counter) });
        let name = &code.program.functions[timeline.function].name;
        Picture {
            name: if name.is_empty() { "(unnamed)".into() } else { name.clone() },
            summary: format!(
                "{} in {}: {run}",
                counted(rows.len(), "instruction"),
                counted(timeline.cycles, "cycle")
            ),
            cycles: timeline.cycles.max(1),
            rows,
            units: units.into_iter().map(|unit| occupancy(timeline, unit)).collect(),
            counters: counters.into_iter().filter(|track| !track.levels.is_empty()).collect(),
            crossing: timeline.crossings.first().map(|crossing| Crossing::new(timeline, crossing)),
        }
    }
}

fn occupancy(timeline: &Timeline, unit: Unit) -> Track {
    let mut changes = BTreeMap::<u64, i32>::new();
    for work in timeline.work.iter().filter(|work| work.unit == unit) {
        *changes.entry(work.start).or_default() += 1;
        *changes.entry(work.end).or_default() -= 1;
    }
    let levels = changes.into_iter().filter(|&(_, change)| change != 0).scan(
        0u32,
        |level, (cycle, change)| {
            *level = level.saturating_add_signed(change);
            Some((cycle, *level))
        },
    );
    Track { name: unit.into(), levels: levels.collect() }
}

impl Crossing {
    fn new(timeline: &Timeline, crossing: &waveproof_sim::Crossing) -> Crossing {
        let waveproof_sim::Clash { rule, kind, register, .. } = crossing.clash;
        let (first, second) = match kind {
            HazardKind::Raw => ("writes", "reads"),
            HazardKind::War => ("reads", "overwrites"),
            HazardKind::Waw => ("writes", "overwrites"),
        };
        let late = crossing.late.map(|work| timeline.work[work].end);
        let (producer, victim) = match late {
            Some(late) if register != Reg::WAVE => (
                format!("{first} {register} at {late}"),
                format!("{second} {register} at {}", crossing.early),
            ),
            Some(late) => (format!("finishes at {late}"), format!("issues at {}", crossing.early)),
            None => ("needs a distance after it".into(), "comes too soon".into()),
        };
        let cycle = late.unwrap_or(timeline.issues[crossing.producer].cycle);
        Crossing {
            summary: format!("{rule}: {kind} on {register}"),
            producer: Access { row: crossing.producer, cycle, access: producer },
            victim: Access { row: crossing.victim, cycle: crossing.early, access: victim },
        }
    }
}
