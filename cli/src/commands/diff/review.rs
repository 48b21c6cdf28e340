//! What `diff` concludes about one pair of files. These types are the JSON of `docs/diff.md`.

use serde::Serialize;
use waveproof_equiv::{self as equiv, Place, Verdict};
use waveproof_ir::{Function, InputFormat};
use waveproof_isa::Model;
use waveproof_sim::Simulator;

use super::directives::Directives;
use super::waits::{self, Changed, WaitReview};
use crate::input::Code;
use crate::options::Jobs;
use crate::report::{Examination, FileReport, Site};
use crate::status::Status;

/// What OLD and NEW each have.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Both<T> {
    pub old: T,
    pub new: T,
}

impl<T> From<[T; 2]> for Both<T> {
    fn from([old, new]: [T; 2]) -> Both<T> {
        Both { old, new }
    }
}

#[derive(Default, Serialize)]
pub struct FileReview {
    pub path: Both<Option<String>>,
    /// The worst of its functions'.
    pub equivalence: Equivalence,
    /// What `check` says of NEW, or why a file is unreadable.
    pub check: Option<FileReport>,
    pub directives: Directives,
    pub functions: Vec<FunctionReview>,
}

/// Best first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Equivalence {
    /// Apart from waits and padding.
    Identical,
    NoDifference,
    /// No difference, but some blocks were not reached.
    Incomplete,
    /// One version is missing or unreadable.
    #[default]
    NotCompared,
    Different,
}

#[derive(Default, Serialize)]
pub struct FunctionReview {
    pub name: String,
    pub equivalence: Equivalence,
    /// With every block run once. It is missing for a version that lacks the function.
    pub cycles: Both<Option<u64>>,
    pub loops: Vec<LoopReview>,
    pub expert_mode: Both<bool>,
    /// The first instructions that differ in more than waits and padding.
    pub first_change: Option<Both<Option<Site>>>,
    pub runs: u32,
    pub coverage: Option<Both<Coverage>>,
    pub difference: Option<Difference>,
    pub waits: Vec<WaitReview>,
}

#[derive(Serialize)]
pub struct LoopReview {
    pub header: String,
    pub cycles_per_iteration: Both<u64>,
}

#[derive(Serialize)]
pub struct Coverage {
    pub blocks: usize,
    pub unreached: Vec<Site>,
}

#[derive(Serialize)]
pub struct Difference {
    #[serde(flatten)]
    pub effects: Both<Effect>,
    pub run: u32,
    /// EXEC at the start of that run.
    pub exec: u32,
    pub approximate: bool,
}

#[derive(Serialize)]
pub struct Effect {
    pub site: Option<Site>,
    pub description: String,
}

impl FileReview {
    pub fn unreadable(names: [Option<String>; 2], error: String) -> FileReview {
        let name = names.iter().flatten().next_back().map_or("", String::as_str);
        FileReview {
            check: Some(FileReport::unreadable(name, error)),
            path: names.into(),
            ..Default::default()
        }
    }

    pub fn status(&self) -> Status {
        let compared = match self.equivalence {
            Equivalence::Different => Status::Hazard,
            Equivalence::Incomplete | Equivalence::NotCompared => Status::Unproved,
            _ if self.directives.data_differs => Status::Unproved,
            _ => Status::Clean,
        };
        compared.max(self.check.as_ref().map(FileReport::status).unwrap_or_default())
    }
}

pub struct Reviewer<'m> {
    pub model: &'m Model,
    pub examination: Examination<'m>,
    pub options: equiv::Options,
    pub jobs: Jobs,
}

fn site(code: &Code, place: Place) -> Site {
    Site::of_statement(code, place.statement, place.banks)
}

impl Reviewer<'_> {
    pub fn review(
        &self,
        names: [Option<String>; 2],
        codes: [Option<&Code>; 2],
        bytes: [&[u8]; 2],
    ) -> FileReview {
        let check = codes[1]
            .zip(names[1].as_deref())
            .map(|(code, name)| self.examination.report(code, name));
        let mut review = FileReview { path: names.into(), check, ..Default::default() };
        let [Some(old), Some(new)] = codes else { return review };
        let codes = [old, new];
        if codes.iter().all(|code| code.source.format() == InputFormat::Assembly) {
            review.directives = Directives::compare(bytes, codes.map(|code| &code.program.listing));
        }
        let mut simulator = Simulator::new(self.model);
        let mut changed = Vec::new();
        for outcome in equiv::compare(&old.program, &new.program, self.options) {
            let mut function = self.timed(&mut simulator, codes, outcome.functions);
            if let [Some(a), Some(b)] = outcome.functions {
                let [old_side, new_side] = [(old, a), (new, b)]
                    .map(|(code, index)| (&code.program, &code.program.functions[index]));
                let changes = equiv::wait_changes(old_side, new_side).into_iter();
                changed.extend(changes.map(|change| Changed {
                    review: review.functions.len(),
                    functions: [a, b],
                    change,
                }));
                let first = (outcome.verdict != Verdict::Identical)
                    .then(|| equiv::first_change(old_side, new_side))
                    .flatten();
                function.first_change = first
                    .map(|places| [0, 1].map(|side| Some(site(codes[side], places[side]?))).into());
            }
            function.take_verdict(codes, outcome.verdict);
            review.functions.push(function);
        }
        for (changed, wait) in
            changed.iter().zip(waits::explain(codes, &changed, self.model, self.jobs))
        {
            review.functions[changed.review].waits.push(wait);
        }
        review.equivalence =
            review.functions.iter().map(|function| function.equivalence).max().unwrap_or_default();
        review
    }

    fn timed(
        &self,
        simulator: &mut Simulator,
        codes: [&Code; 2],
        indices: [Option<usize>; 2],
    ) -> FunctionReview {
        let functions = [0, 1].map(|side| Some(&codes[side].program.functions[indices[side]?]));
        let figures = [0, 1].map(|side| {
            Some(simulator.time(&codes[side].program, indices[side]?, &self.examination.timing))
        });
        let mut loops = Vec::new();
        if let ([Some(old), Some(new)], Some(index)) = (&figures, indices[1]) {
            // Labels may have been renamed or be absent, so equally many loops are paired in order.
            for (position, after) in new.loops.iter().enumerate() {
                let before = match old.loops.len() == new.loops.len() {
                    true => old.loops.get(position),
                    false => old
                        .loops
                        .iter()
                        .find(|before| before.label.is_some() && before.label == after.label),
                };
                loops.extend(before.map(|before| {
                    LoopReview {
                        header: after
                            .label
                            .clone()
                            .unwrap_or_else(|| Site::of(codes[1], index, after.header).to_string()),
                        cycles_per_iteration: [before, after]
                            .map(|one| one.cycles_per_iteration)
                            .into(),
                    }
                }));
            }
        }
        FunctionReview {
            name: functions
                .iter()
                .flatten()
                .next_back()
                .map(|function| function.name.clone())
                .unwrap_or_default(),
            cycles: figures.map(|figures| Some(figures?.once_through_cycles)).into(),
            loops,
            expert_mode: functions
                .map(|function| function.is_some_and(Function::enters_expert_mode))
                .into(),
            ..Default::default()
        }
    }
}

impl FunctionReview {
    fn take_verdict(&mut self, codes: [&Code; 2], verdict: Verdict) {
        let agrees = verdict.agrees();
        self.equivalence = match verdict {
            Verdict::Identical => Equivalence::Identical,
            Verdict::Unpaired => Equivalence::NotCompared,
            Verdict::NoDifference { runs, coverage } => {
                let described = [0, 1].map(|side| Coverage {
                    blocks: coverage[side].blocks,
                    unreached: coverage[side]
                        .unreached
                        .iter()
                        .map(|&place| site(codes[side], place))
                        .collect(),
                });
                (self.runs, self.coverage) = (runs, Some(described.into()));
                if agrees { Equivalence::NoDifference } else { Equivalence::Incomplete }
            }
            Verdict::Differs(difference) => {
                let effects = [0, 1].map(|side| Effect {
                    site: difference.effects[side].place.map(|place| site(codes[side], place)),
                    description: difference.effects[side].description.clone(),
                });
                self.runs = difference.run;
                self.difference = Some(Difference {
                    effects: effects.into(),
                    run: difference.run,
                    exec: difference.exec,
                    approximate: difference.is_approximate,
                });
                Equivalence::Different
            }
        };
    }
}
