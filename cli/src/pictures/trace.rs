//! Chrome's trace event format. A function is a process, and a pipe or FIFO is some threads.

use serde::Serialize;

use super::Picture;

/// The thread that shows the issues and the stalls between them.
const WAVE: usize = 1;
/// Slices on one thread must not overlap, so a unit gets a thread for each piece of work in
/// flight. Work past this many is left to the unit's level, since no viewer could show it.
const MOST_LANES: usize = 64;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Trace<'a> {
    trace_events: Vec<Event<'a>>,
}

#[derive(Serialize)]
struct Event<'a> {
    name: &'a str,
    pid: usize,
    tid: usize,
    ts: u64,
    #[serde(flatten)]
    phase: Phase<'a>,
}

#[derive(Serialize)]
#[serde(tag = "ph")]
enum Phase<'a> {
    #[serde(rename = "X")]
    Slice { cat: &'a str, dur: u64, args: Place<'a> },
    #[serde(rename = "C")]
    Counter { args: Level },
    #[serde(rename = "M")]
    Metadata { args: Name },
    #[serde(rename = "i")]
    Instant { cat: &'a str, s: &'a str },
    #[serde(rename = "s")]
    ArrowStart { cat: &'a str, id: usize },
    #[serde(rename = "f")]
    ArrowEnd { cat: &'a str, id: usize, bp: &'a str },
}

#[derive(Serialize)]
struct Place<'a> {
    at: &'a str,
}

#[derive(Serialize)]
struct Level {
    level: u32,
}

#[derive(Serialize)]
struct Name {
    name: String,
}

pub fn json(pictures: &[Picture]) -> serde_json::Result<Vec<u8>> {
    let mut trace = Trace { trace_events: Vec::new() };
    for (pid, picture) in (1..).zip(pictures) {
        let mut process = Process { picture, pid, events: &mut trace.trace_events };
        process.push(
            "process_name",
            WAVE,
            0,
            Phase::Metadata { args: Name { name: picture.name.clone() } },
        );
        process.wave();
        process.work();
        process.levels();
    }
    serde_json::to_vec(&trace)
}

struct Process<'a, 'e> {
    picture: &'a Picture,
    pid: usize,
    events: &'e mut Vec<Event<'a>>,
}

impl<'a> Process<'a, '_> {
    fn push(&mut self, name: &'a str, tid: usize, ts: u64, phase: Phase<'a>) {
        self.events.push(Event { name, pid: self.pid, tid, ts, phase });
    }

    fn name_thread(&mut self, tid: usize, name: String) {
        self.push("thread_name", tid, 0, Phase::Metadata { args: Name { name } });
    }

    fn arrow(&mut self, cat: &'a str, from: u64, to: u64) {
        let id = self.events.len();
        self.push(cat, WAVE, from, Phase::ArrowStart { cat, id });
        self.push(cat, WAVE, to, Phase::ArrowEnd { cat, id, bp: "e" });
    }

    fn wave(&mut self) {
        let Picture { rows, crossing, .. } = self.picture;
        self.name_thread(WAVE, "wave".into());
        for (index, row) in rows.iter().enumerate() {
            let slice = |cat, dur| Phase::Slice { cat, dur, args: Place { at: &row.place } };
            for stall in &row.stalls {
                self.push(&stall.cause, WAVE, stall.start, slice("stall", stall.end - stall.start));
                if let Some(awaited) = stall.awaited {
                    self.arrow("awaits", rows[awaited].issue, stall.start);
                }
            }
            // Some instructions share their cycle with the next.
            let next = rows
                .get(index + 1)
                .map(|next| next.stalls.first().map_or(next.issue, |stall| stall.start));
            self.push(
                &row.text,
                WAVE,
                row.issue,
                slice("issue", u64::from(next != Some(row.issue))),
            );
        }
        if let Some(crossing) = crossing {
            self.arrow(
                "hazard",
                rows[crossing.producer.row].issue,
                rows[crossing.victim.row].issue,
            );
            for access in [&crossing.producer, &crossing.victim] {
                self.push(
                    &access.access,
                    WAVE,
                    access.cycle,
                    Phase::Instant { cat: "hazard", s: "p" },
                );
            }
        }
    }

    fn work(&mut self) {
        let Picture { rows, units, .. } = self.picture;
        let mut busy_until = vec![Vec::<u64>::new(); units.len()];
        for (row, work) in rows.iter().flat_map(|row| row.work.iter().map(move |work| (row, work)))
        {
            let lanes = &mut busy_until[work.unit];
            let lane = lanes.iter().position(|&end| end <= work.start).unwrap_or(lanes.len());
            if lane == MOST_LANES {
                continue;
            }
            let (tid, cat) = ((work.unit + 1) * MOST_LANES + lane, units[work.unit].name);
            if lane == lanes.len() {
                lanes.push(0);
                self.name_thread(tid, cat.into());
            }
            lanes[lane] = work.end;
            let args = Place { at: &row.place };
            self.push(
                &row.text,
                tid,
                work.start,
                Phase::Slice { cat, dur: work.end - work.start, args },
            );
        }
    }

    fn levels(&mut self) {
        for track in self.picture.counters.iter().chain(&self.picture.units) {
            for &(cycle, level) in &track.levels {
                self.push(track.name, WAVE, cycle, Phase::Counter { args: Level { level } });
            }
        }
    }
}
