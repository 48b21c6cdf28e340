//! Counts what trials show, and keeps the first program to fail in each way.

use std::collections::BTreeMap;
use std::sync::Mutex;

use waveproof_ir::{Listing, text};
use waveproof_isa::{Class, Rule};

use crate::bench::{Bench, Depth, Trial};
use crate::campaign::{Campaign, Models, Programs, Progress};
use crate::cause::{Cause, Complaint};
use crate::pass::Language;
use crate::report::{Failure, Report, Totals};
use crate::shrink::shrink_in_batches;

/// Shrinking sits through at most this many time-outs.
const MOST_TIMEOUTS: usize = 8;

/// What some programs showed. Its size does not grow with their number.
#[derive(Default)]
pub(crate) struct Tally {
    totals: Totals,
    rules: BTreeMap<Rule, u64>,
    groups: BTreeMap<Cause, Group>,
}

/// The programs that failed in one way.
struct Group {
    programs: u64,
    /// The first one's chunk, and its place in it.
    position: (u64, u64),
    seed: u64,
    complaint: Complaint,
}

fn instruction_count(listing: &Listing) -> u64 {
    let classes = listing.statements.iter().map(|statement| statement.opcode.info().class);
    classes.filter(|&class| class != Class::Marker).count() as u64
}

impl Tally {
    /// Runs the next `trials` of `chunk`, which is the only chunk that this tally holds.
    pub(crate) fn try_out(&mut self, bench: &mut Bench, chunk: u64, trials: Vec<Trial>) {
        let facts: Vec<_> = (trials.iter())
            .map(|trial| (trial.seed, trial.depth, instruction_count(&trial.listing)))
            .collect();
        for (mut verdict, (seed, depth, instructions)) in bench.run(trials).into_iter().zip(facts) {
            let position = (chunk, self.totals.programs);
            self.totals += Totals {
                programs: 1,
                instructions,
                cross_checked: u64::from(depth == Depth::CrossCheck),
                explored: verdict.explored,
            };
            verdict.rules.iter().for_each(|&rule| *self.rules.entry(rule).or_default() += 1);
            verdict.complaints.sort_by_key(|complaint| complaint.cause);
            verdict.complaints.dedup_by_key(|complaint| complaint.cause);
            for complaint in verdict.complaints {
                self.add_group(Group { programs: 1, position, seed, complaint });
            }
        }
    }

    fn add_group(&mut self, later: Group) {
        let programs = later.programs;
        let entry = self.groups.entry(later.complaint.cause);
        entry.and_modify(|group| group.programs += programs).or_insert(later);
    }

    /// Takes in the tally of later programs.
    pub(crate) fn add(&mut self, later: Tally) {
        self.totals += later.totals;
        later
            .rules
            .into_iter()
            .for_each(|(rule, count)| *self.rules.entry(rule).or_default() += count);
        later.groups.into_values().for_each(|group| self.add_group(group));
    }

    pub(crate) fn has(&self, cause: Cause) -> bool {
        self.groups.contains_key(&cause)
    }

    pub(crate) fn has_failures(&self) -> bool {
        self.progress().causes > 0
    }

    pub(crate) fn progress(&self) -> Progress {
        let causes = self.groups.keys().filter(|cause| !cause.is_difference()).count();
        Progress { programs: self.totals.programs, causes }
    }

    /// Shrinks the first program of each group.
    pub(crate) fn report(self, campaign: &Campaign, models: &Models) -> Report {
        let rules = self.rules.into_iter().map(|(rule, count)| (rule.to_string(), count)).collect();
        let report = Mutex::new(Report { totals: self.totals, rules, ..Report::default() });
        let threads = campaign.jobs.max(1).min(self.groups.len());
        let groups = Mutex::new(self.groups.into_values());
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    while let Some(group) = groups.lock().ok().and_then(|mut all| all.next()) {
                        let is_difference = group.complaint.cause.is_difference();
                        let failure = group.into_failure(campaign, models);
                        report.lock().expect("no thread panics").add(failure, is_difference);
                    }
                });
            }
        });
        report.into_inner().expect("no thread panics")
    }
}

impl Group {
    fn into_failure(mut self, campaign: &Campaign, models: &Models) -> Failure {
        let model = campaign.model(models, self.position.0);
        if !matches!(campaign.programs, Programs::Given(_)) {
            self.shrink(campaign, &mut Bench::new(campaign, model));
        }
        let Complaint { cause, detail, program, output } = self.complaint;
        let language = campaign.pass.language().filter(|_| !cause.is_disagreement());
        let language = language.filter(|&language| language != Language::Assembly);
        let is_stir = language == Some(Language::Stir);
        Failure {
            kind: <&str>::from(cause).into(),
            name: cause.name(),
            cause: cause.to_string(),
            detail,
            programs: self.programs,
            first: self.position,
            seed: self.seed,
            assume: model.assumptions().to_string(),
            instructions: instruction_count(&program),
            program: text::to_assembly(&program),
            input: language.and_then(|language| language.write(&program).ok()),
            output: output.as_ref().map(if is_stir { text::to_stir } else { text::to_assembly }),
            reproducer: None,
            replay: None,
        }
    }

    fn shrink(&mut self, campaign: &Campaign, bench: &mut Bench) {
        let (cause, seed) = (self.complaint.cause, self.seed);
        // A tool that breaks down on one function of a file has to be run again to find which.
        let is_alone = cause.is_disagreement()
            || matches!(cause, Cause::Crash | Cause::Timeout | Cause::Garbled);
        let size = if is_alone { 1 } else { campaign.batch_size() };
        let is_mir = campaign.pass.language() == Some(Language::Mir) && !cause.is_disagreement();
        let mut timeouts = 0;
        let start = self.complaint.program.clone();
        let allows = |listing: &Listing| !is_mir || Language::Mir.write(listing).is_ok();
        shrink_in_batches(start, size, allows, |batch| {
            let verdicts = match cause {
                _ if timeouts == MOST_TIMEOUTS => Vec::new(),
                _ if cause.is_disagreement() => {
                    vec![bench.cross_check_only(batch[0].clone(), seed)]
                }
                _ => {
                    let trial = |listing: &Listing| Trial {
                        listing: listing.clone(),
                        seed,
                        depth: Depth::Output,
                    };
                    bench.run(batch.iter().map(trial).collect())
                }
            };
            let complaints = verdicts.into_iter().enumerate().flat_map(|(position, verdict)| {
                verdict.complaints.into_iter().map(move |complaint| (position, complaint))
            });
            let mut complaints = complaints.inspect(|(_, complaint)| {
                timeouts += usize::from(complaint.cause == Cause::Timeout)
            });
            let (position, complaint) =
                complaints.find(|(_, complaint)| complaint.cause == cause)?;
            self.complaint = complaint;
            Some(position)
        });
    }
}
