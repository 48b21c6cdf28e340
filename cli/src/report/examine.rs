//! From code to its report: the verifier's findings, ranked by the simulator.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;
use waveproof_ir::Program;
use waveproof_isa::{Class, Model};
use waveproof_sim::{Simulator, Suspect, Timing};
use waveproof_verifier::{self as verifier, Cure, Verifier};

use super::{FileReport, Finding, Pair, Remark, Risk, Severity, Site, rounded, word};
use crate::input::Code;
use crate::options::Jobs;

/// Makes reports under one model. Threads can share it.
pub struct Examination<'m> {
    model: &'m Model,
    jobs: Jobs,
    /// For ranking findings.
    pub timing: Timing,
    /// Whether each finding gets a replay token.
    pub with_tokens: bool,
    /// Whether a finding keeps only its first pair if it repeats the pattern of an earlier one.
    pub is_brief: bool,
    /// Judges not in use. They keep their tables and memory from one function to the next.
    idle: Mutex<Vec<Judges<'m>>>,
}

struct Judges<'m> {
    verifier: Verifier,
    simulator: Simulator<'m>,
}

impl<'m> Examination<'m> {
    pub fn new(model: &'m Model, jobs: Jobs) -> Examination<'m> {
        Examination {
            model,
            jobs,
            timing: Timing::default(),
            with_tokens: false,
            is_brief: false,
            idle: Mutex::default(),
        }
    }

    /// Proves `code`, or says what stands in the way.
    pub fn report(&self, code: &Code, path: &str) -> FileReport {
        let program = &code.program;
        let jobs = self.jobs.for_program(program);
        let by_function = jobs.map(0..program.functions.len(), |function| {
            self.with_judges(|judges| judges.verifier.findings(program, function))
        });
        let report = verifier::Report::new(program, by_function.into_iter().flatten());

        let mut by_function = BTreeMap::<usize, Vec<&verifier::Finding>>::new();
        for finding in &report.findings {
            by_function.entry(finding.first().victim.function).or_default().push(finding);
        }
        let described = jobs.map(by_function, |(function, findings)| {
            self.with_judges(|judges| self.describe(judges, code, function, &findings))
        });
        let mut findings: Vec<_> = described.into_iter().flatten().collect();
        findings.sort_by_cached_key(|(finding, _, risk)| (finding.severity, risk.rank()));
        let mut patterns = FxHashSet::default();
        for (finding, found, _) in &mut findings {
            if !self.is_brief || patterns.insert(finding.pattern()) {
                finding.pairs.extend(found.pairs[1..].iter().map(|pair| Pair::of(code, pair)));
            }
        }

        FileReport {
            path: path.into(),
            instructions: instruction_count(program),
            functions: program.functions.len(),
            expert_mode: program.functions.iter().any(|function| function.enters_expert_mode()),
            findings: findings.into_iter().map(|(finding, ..)| finding).collect(),
            not_understood: not_understood(code),
            warnings: bank_mismatches(code),
            ..FileReport::default()
        }
        .concluded()
    }

    fn with_judges<R>(&self, work: impl FnOnce(&mut Judges<'m>) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut judges = taken.unwrap_or_else(|| Judges {
            verifier: Verifier::new(self.model.assumptions()),
            simulator: Simulator::new(self.model),
        });
        let result = work(&mut judges);
        idle().push(judges);
        result
    }

    /// The findings of one function, each with its first pair and the risk of its most dangerous.
    fn describe<'f>(
        &self,
        judges: &mut Judges,
        code: &Code,
        function: usize,
        findings: &[&'f verifier::Finding],
    ) -> Vec<(Finding, &'f verifier::Finding, waveproof_sim::Risk)> {
        let program = &code.program;
        let suspects: Vec<Suspect> = findings
            .iter()
            .flat_map(|finding| finding.pairs.iter().map(|pair| suspect(finding, pair)))
            .collect();
        let mut risks =
            judges.simulator.risks(program, function, &self.timing, &suspects).into_iter();
        let described = findings.iter().map(|&finding| {
            let risk = risks.by_ref().take(finding.pairs.len()).min_by_key(|risk| risk.rank());
            let risk = risk.expect("every finding has a pair, and every pair a risk");
            let replay = self.with_tokens.then(|| judges.token(program, finding)).flatten();
            (Finding { replay, ..Finding::new(code, finding, &risk) }, finding, risk)
        });
        described.collect()
    }
}

impl Judges<'_> {
    /// Replays a schedule built to show the first pair along the verifier's path.
    fn token(&mut self, program: &Program, finding: &verifier::Finding) -> Option<String> {
        let pair = finding.first();
        let path = self.verifier.path(program, pair)?;
        let hazard = self.simulator.direct(
            program,
            pair.victim.function,
            &path.blocks,
            suspect(finding, pair),
        )?;
        Some(hazard.replay.to_string())
    }
}

fn suspect(finding: &verifier::Finding, pair: &verifier::Pair) -> Suspect {
    Suspect { producer: pair.producer.inst, victim: pair.victim.inst, counter: finding.counter }
}

fn site(code: &Code, site: verifier::Site) -> Site {
    Site::of(code, site.function, site.inst)
}

impl Pair {
    fn of(code: &Code, pair: &verifier::Pair) -> Pair {
        Pair::new(pair.kind, pair.register, site(code, pair.producer), site(code, pair.victim))
    }
}

impl Finding {
    fn new(code: &Code, finding: &verifier::Finding, risk: &waveproof_sim::Risk) -> Finding {
        let (severity, rests_on) = match &finding.severity {
            verifier::Severity::Error => (Severity::Error, Vec::new()),
            verifier::Severity::Disputed(rules) => {
                (Severity::Disputed, rules.iter().map(word).collect())
            }
        };
        Finding {
            severity,
            counter: word(finding.counter),
            rule: word(finding.first().rule),
            function: code.program.functions[finding.first().victim.function].name.clone(),
            wait: (finding.cure != Cure::Impossible).then(|| finding.cure.to_string()),
            rests_on,
            fell_short: finding.fell_short.map(|wait| site(code, wait)),
            risk: Risk {
                summary: risk.to_string(),
                distance: risk.distance,
                margin: risk.margin,
                stretch: risk.stretch.is_finite().then(|| rounded(risk.stretch)),
                hit_rate: rounded(risk.hit_rate),
            },
            replay: None,
            known: None,
            pairs: vec![Pair::of(code, finding.first())],
        }
    }
}

/// The instructions that some function reaches, each counted once however often it is copied.
fn instruction_count(program: &Program) -> usize {
    let mut is_reached = vec![false; program.listing.statements.len()];
    for inst in program.functions.iter().flat_map(|function| &function.insts) {
        if !matches!(inst.kind.class, Class::Marker | Class::Entry) {
            is_reached[inst.statement as usize] = true;
        }
    }
    is_reached.into_iter().filter(|&is_reached| is_reached).count()
}

/// Operands such as `v[521-512]` whose bank in force is not the one that they were written for.
fn bank_mismatches(code: &Code) -> Vec<Remark> {
    let remarks = code.source.bank_mismatches(&code.program).into_iter().map(|mismatch| Remark {
        function: String::new(),
        message: format!(
            "this names {}, but the bank in force makes it {}",
            mismatch.meant, mismatch.used
        ),
        site: Site::of_statement(code, mismatch.statement, 0),
        cause: None,
    });
    remarks.collect()
}

/// What keeps any command from vouching for `code`, in the order of the input.
pub fn not_understood(code: &Code) -> Vec<Remark> {
    let listing = &code.program.listing;
    let functions = code.program.functions.iter().rev();
    let doubts: BTreeMap<_, _> = functions
        .flat_map(|function| function.doubts.iter().map(|doubt| (doubt, &function.name)))
        .collect();
    let remarks = doubts.into_iter().map(|(doubt, function)| {
        let reason = code.source.why_unknown(listing, doubt.statement);
        Remark {
            function: function.clone(),
            message: reason.map_or_else(|| doubt.kind.to_string(), Into::into),
            site: Site::of_statement(code, doubt.statement, 0),
            cause: None,
        }
    });
    remarks.collect()
}
