//! Runs the pass on programs, and has the judges look at what goes in and what comes out.

use std::collections::BTreeSet;

use rand::SeedableRng;
use waveproof_ir::{Change, Edit, Listing, Program, StatementId, text};
use waveproof_isa::{Model, Rule, op};
use waveproof_passes::{FixOptions, Fixer};

use crate::campaign::{Campaign, Programs};
use crate::cause::{Cause, Complaint};
use crate::compare::{differences, first_change, without_blocks};
use crate::generate::{Random, end_of_kernel};
use crate::judges::{Breach, Judges, Panel, quote};
use crate::mutate::mutate;
use crate::pass::{Breakdown, Language, Outcome, Worker, unless_it_panics};

/// A cross-check tries every order of events in programs of up to this many statements.
const EXPLORABLE: usize = 20;

/// A program to try.
pub(crate) struct Trial {
    pub listing: Listing,
    /// Decides the schedules and the mutation.
    pub seed: u64,
    pub depth: Depth,
}

/// How closely to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Prove and simulate the pass's output.
    Output,
    /// Also set the judges against each other, on the input and on a mutation of the output.
    CrossCheck,
}

/// What came of one trial.
#[derive(Default)]
pub(crate) struct Verdict {
    pub complaints: Vec<Complaint>,
    /// The rules that the input broke, if it was cross-checked.
    pub rules: BTreeSet<Rule>,
    pub explored: u64,
}

/// All that one thread needs for trials under one model.
pub(crate) struct Bench<'a> {
    pub model: &'a Model,
    campaign: &'a Campaign<'a>,
    pass: Worker<'a>,
    baseline: Option<Worker<'a>>,
    /// Inserts the waits that the pass is not responsible for.
    supplier: Fixer<'a>,
    judges: Judges<'a>,
}

fn is_understood(program: &Program) -> bool {
    program.functions.iter().all(|function| function.doubts.is_empty())
}

impl<'a> Bench<'a> {
    pub(crate) fn new(campaign: &'a Campaign<'a>, model: &'a Model) -> Bench<'a> {
        Bench {
            model,
            campaign,
            pass: campaign.pass.worker(model),
            baseline: campaign.baseline.map(|baseline| baseline.worker(model)),
            supplier: Fixer::new(model),
            judges: Judges::new(model),
        }
    }

    /// A verdict for each trial, or for as many as the pass and the baseline got through.
    pub(crate) fn run(&mut self, trials: Vec<Trial>) -> Vec<Verdict> {
        let (settings, inputs): (Vec<_>, Vec<_>) = (trials.into_iter())
            .map(|trial| ((trial.seed, trial.depth), self.input(trial.listing)))
            .unzip();
        let mut outcomes = (self.pass)(&inputs);
        let old = self.baseline.as_mut().map(|baseline| baseline(&inputs[..outcomes.len()]));
        outcomes.truncate(old.as_ref().map_or(usize::MAX, Vec::len));
        let mut old = old.into_iter().flatten();
        let trials = inputs.iter().zip(settings).zip(outcomes);
        trials
            .map(|((input, (seed, depth)), outcome)| {
                self.verdict(input, |bench| bench.examine(input, outcome, old.next(), seed, depth))
            })
            .collect()
    }

    /// What the judges make of `listing` as it is, with no pass run on it.
    pub(crate) fn cross_check_only(&mut self, listing: Listing, seed: u64) -> Verdict {
        let program = Program::new(listing);
        self.verdict(&program, |bench| bench.cross_check(&program, seed, Panel::THOROUGH))
    }

    /// Takes a panic in `work` for a complaint about `program`.
    fn guarded(
        &mut self,
        program: &Program,
        work: impl FnOnce(&mut Self) -> BTreeSet<Rule>,
    ) -> BTreeSet<Rule> {
        unless_it_panics(|| work(self)).unwrap_or_else(|message| {
            self.judges = Judges::new(self.model);
            self.judges.complain(Cause::Panic, program, message);
            BTreeSet::new()
        })
    }

    fn verdict(
        &mut self,
        input: &Program,
        work: impl FnOnce(&mut Self) -> BTreeSet<Rule>,
    ) -> Verdict {
        let rules = self.guarded(input, work);
        let complaints = std::mem::take(&mut self.judges.complaints);
        Verdict { complaints, rules, explored: std::mem::take(&mut self.judges.explored) }
    }

    /// The program as the pass sees it: with the other waits in place.
    fn input(&mut self, listing: Listing) -> Program {
        let mut program = Program::new(listing);
        if self.campaign.runs_a_tool() {
            program = self.curable(program);
        }
        if let Some(except) = self.campaign.counters {
            let patch = self.supplier.fix(&program, FixOptions { except, ..FixOptions::default() });
            program = Program::new(program.listing.edited(&patch.edits));
        }
        program
    }

    /// `program` without the instructions that no wait can make safe, which a tool may refuse.
    fn curable(&mut self, mut program: Program) -> Program {
        loop {
            let mut incurable = self.supplier.fix(&program, FixOptions::default()).incurable;
            incurable.sort_unstable();
            incurable.dedup_by_key(|hazard| hazard.victim);
            let remove = |at: StatementId| match program.listing.statements[at as usize].opcode {
                op::S_SET_PC_I64 => Change::Replace(end_of_kernel()),
                _ => Change::Delete,
            };
            let edits: Vec<_> = (incurable.iter())
                .map(|hazard| Edit { at: hazard.victim, change: remove(hazard.victim) })
                .collect();
            if edits.is_empty() {
                return program;
            }
            program = Program::new(program.listing.edited(&edits));
        }
    }

    fn is_exhaustive(&self) -> bool {
        matches!(self.campaign.programs, Programs::Exhaustive(_))
    }

    /// Gives the rules that the input breaks, if the depth asks for them.
    fn examine(
        &mut self,
        input: &Program,
        outcome: Outcome,
        old: Option<Outcome>,
        seed: u64,
        depth: Depth,
    ) -> BTreeSet<Rule> {
        if !is_understood(input) {
            return BTreeSet::new();
        }
        let mut rules = BTreeSet::new();
        if depth == Depth::CrossCheck {
            let is_replay = matches!(self.campaign.programs, Programs::Given(_));
            rules = self.cross_check(
                input,
                seed,
                if is_replay { Panel::THOROUGH } else { Panel::USUAL },
            );
        }
        let output = match outcome {
            Ok(listing) => Program::new(listing),
            Err(breakdown) => {
                let (cause, detail) = match breakdown {
                    Breakdown::Crash(message) => (Cause::Crash, message),
                    Breakdown::Timeout => (Cause::Timeout, String::new()),
                    Breakdown::Garbled(reason) => (Cause::Garbled, reason),
                };
                self.judges.complain(cause, input, detail);
                return rules;
            }
        };
        for (cause, detail) in self.faults(input, &output, old, seed) {
            let (program, output) = (input.listing.clone(), Some(output.listing.clone()));
            self.judges.complaints.push(Complaint { cause, detail, program, output });
        }
        if depth == Depth::CrossCheck
            && let Some(mutant) = mutate(&output.listing, &mut Random::seed_from_u64(seed))
        {
            self.cross_check(&Program::new(mutant), seed, Panel::USUAL);
        }
        rules
    }

    /// Gives the rules that `program` breaks.
    fn cross_check(&mut self, program: &Program, seed: u64, panel: Panel) -> BTreeSet<Rule> {
        let explorer = self.is_exhaustive() || program.listing.statements.len() <= EXPLORABLE;
        let panel = Panel { explorer, ..panel };
        if !is_understood(program) {
            return BTreeSet::new();
        }
        self.guarded(program, |bench| {
            let findings = bench.judges.judge(program, panel, seed);
            findings.iter().flat_map(|finding| &finding.pairs).map(|pair| pair.rule).collect()
        })
    }

    /// What is wrong with the pass's output, and how it differs from the baseline's.
    fn faults(
        &mut self,
        input: &Program,
        output: &Program,
        old: Option<Outcome>,
        seed: u64,
    ) -> Vec<(Cause, String)> {
        if let Some(doubt) = output.functions.iter().flat_map(|function| &function.doubts).next() {
            let detail = format!("{}: {}", quote(&output.listing, doubt.statement), doubt.kind);
            return vec![(Cause::Garbled, detail)];
        }
        let change = match self.campaign.pass.language() {
            Some(Language::Mir) => None,
            Some(Language::Stir) => {
                let as_given = text::program(&text::to_stir(&input.listing));
                first_change(&without_blocks(&as_given), &without_blocks(output))
            }
            _ => first_change(input, output),
        };
        if let Some(detail) = change {
            return vec![(Cause::Changed, detail)];
        }
        let panel = match self.is_exhaustive() {
            true => Panel { explorer: true, ..Panel::default() },
            false => Panel::USUAL,
        };
        let findings = self.judges.judge(output, panel, seed);
        let breaches = self.judges.breaches(output, findings);
        let old = old.map(|old| old.map(Program::new).ok().filter(is_understood));
        let old_breaches = old.as_ref().map(|old| {
            old.as_ref().map(|old| {
                let findings = self.judges.judge(old, Panel::default(), seed);
                self.judges.breaches(old, findings)
            })
        });
        let hazard = |Breach { rule, excuse, detail }| {
            let breaks_it = |old: &Vec<Breach>| old.iter().any(|breach| breach.rule == rule);
            let is_old = old_breaches.as_ref().map(|old| old.as_ref().is_some_and(breaks_it));
            (Cause::Hazard { rule, excuse, is_old }, detail)
        };
        match (old, old_breaches.as_ref().map(Option::as_deref)) {
            _ if !breaches.is_empty() => breaches.into_iter().map(hazard).collect(),
            (_, Some(Some([first, ..]))) => vec![(Cause::Cured, first.detail.clone())],
            (Some(Some(old)), _) => differences(&old, output),
            (Some(None), _) => vec![(Cause::Cured, "the baseline gives no usable output".into())],
            (None, _) => Vec::new(),
        }
    }
}
