//! Sets the verifier, the simulator and the explorer on one program, and compares their answers.

use std::collections::BTreeSet;

use waveproof_ir::{Function, InstId, Listing, Program, StatementId};
use waveproof_isa::{Assembly, Assumption, Counter, Model, Rule};
use waveproof_sim::{Hazard, Options, Simulator, Suspect};
use waveproof_verifier::{Cure, Finding, Pair, Severity, Verifier, Victim};

use crate::cause::{Cause, Complaint, Judge};
use crate::explore::{Orders, explore};

/// Which judges check the verifier on a program.
#[derive(Clone, Copy, Default)]
pub(crate) struct Panel {
    /// The number of random schedules.
    pub schedules: u64,
    /// Whether a victim needs a directed schedule even if a random one has shown it.
    pub directs_all: bool,
    /// Whether to try every order of events.
    pub explorer: bool,
}

impl Panel {
    pub(crate) const USUAL: Panel = Panel { schedules: 16, directs_all: false, explorer: false };
    /// For shrinking and replaying a disagreement, which must not hang on luck.
    pub(crate) const THOROUGH: Panel = Panel { schedules: 512, directs_all: true, ..Panel::USUAL };
}

type Victims = BTreeSet<(InstId, Counter)>;

/// A rule that a program breaks, where an inserted instruction would have helped.
pub(crate) struct Breach {
    pub rule: Rule,
    pub excuse: Option<Assumption>,
    pub detail: String,
}

/// The judges for one thread and model, and what they have seen.
pub(crate) struct Judges<'m> {
    model: &'m Model,
    verifier: Verifier,
    /// Also credits VM-8, which no preset does, to recognise the bug of that name.
    lenient_verifier: Option<Verifier>,
    simulator: Simulator<'m>,

    pub complaints: Vec<Complaint>,
    /// The number of functions in which every order of events was tried.
    pub explored: u64,
}

/// A statement as assembly.
pub(crate) fn quote(listing: &Listing, at: StatementId) -> String {
    let name = |id: u32| listing.symbols[id as usize].name.as_str();
    let opcode = listing.statements[at as usize].opcode;
    format!("`{}`", Assembly::new(opcode, listing.operands_of(at)).symbols(&name))
}

fn describe(listing: &Listing, pair: &Pair) -> String {
    let [producer, victim] =
        [pair.producer, pair.victim].map(|site| quote(listing, site.statement));
    format!("{} on {}: {producer}, then {victim}", pair.kind, pair.register)
}

impl<'m> Judges<'m> {
    pub(crate) fn new(model: &'m Model) -> Judges<'m> {
        Judges {
            model,
            verifier: Verifier::new(model.assumptions()),
            lenient_verifier: None,
            simulator: Simulator::new(model),

            complaints: Vec::new(),
            explored: 0,
        }
    }

    pub(crate) fn complain(&mut self, cause: Cause, program: &Program, detail: String) {
        let program = program.listing.clone();
        self.complaints.push(Complaint { cause, detail, program, output: None });
    }

    /// Complains wherever `panel` and the verifier disagree. Gives the verifier's findings.
    pub(crate) fn judge(&mut self, program: &Program, panel: Panel, seed: u64) -> Vec<Finding> {
        let options =
            Options { runs: panel.schedules, seed, ignore_values: true, ..Options::default() };
        let seen = (panel.schedules > 0).then(|| self.simulator.run(program, &options).hazards);
        let mut all_findings = Vec::new();
        for (index, function) in program.functions.iter().enumerate() {
            let victims = self.verifier.victims(function).iter();
            let victims: Victims = victims.map(|victim| (victim.inst, victim.counter)).collect();

            let quote =
                |inst: InstId| quote(&program.listing, function.insts[inst as usize].statement);

            let mut shown = Victims::new();
            for Hazard { clash, .. } in seen.iter().flatten().filter(|each| each.function == index)
            {
                let victim = (clash.victim, clash.counter);
                if shown.insert(victim) && !victims.contains(&victim) {
                    let (producer, victim) = (quote(clash.producer), quote(clash.victim));
                    let detail = format!("{}: {producer}, then {victim}", clash.rule);
                    self.complain(Cause::Missed(Judge::Simulator, clash.counter), program, detail);
                }
            }
            if panel.explorer
                && let Some(found) = explore(function, self.model, Orders::Latest)
            {
                self.explored += 1;
                for victim @ &(inst, counter) in found.symmetric_difference(&victims) {
                    let cause =
                        if victims.contains(victim) { Cause::Unconfirmed } else { Cause::Missed };
                    let detail = format!("the victim is {}", quote(inst));
                    self.complain(cause(Judge::Explorer, counter), program, detail);
                }
            }
            if !victims.is_empty() {
                let findings = self.verifier.findings(program, index);
                self.confirm(program, &findings, Some(shown).filter(|_| !panel.directs_all));
                self.compare_lists(program, &findings, function, &victims);
                all_findings.extend(findings);
            }
        }
        all_findings
    }

    /// Requires a schedule along the verifier's path for each pair. Given the victims that random
    /// schedules have `shown`, it tries only the first pair and one for each other victim.
    fn confirm(&mut self, program: &Program, findings: &[Finding], mut shown: Option<Victims>) {
        let pairs =
            findings.iter().flat_map(|each| each.pairs.iter().map(|pair| (pair, each.counter)));
        for (position, (pair, counter)) in pairs.enumerate() {
            let is_new =
                shown.as_mut().is_none_or(|shown| shown.insert((pair.victim.inst, counter)));
            if (is_new || position == 0) && !self.can_show(program, pair, counter) {
                let detail = format!("{}: {}", pair.rule, describe(&program.listing, pair));
                self.complain(Cause::Unconfirmed(Judge::Simulator, counter), program, detail);
            }
        }
    }

    /// Requires that what users are told names each victim, and nothing else.
    fn compare_lists(
        &mut self,
        program: &Program,
        findings: &[Finding],
        function: &Function,
        victims: &Victims,
    ) {
        let listed: BTreeSet<_> = (findings.iter())
            .flat_map(|each| each.pairs.iter().map(|pair| (pair.victim.statement, each.counter)))
            .collect();
        let victims = victims
            .iter()
            .map(|&(inst, counter)| (function.insts[inst as usize].statement, counter));
        for &(statement, counter) in listed.symmetric_difference(&victims.collect()) {
            let detail = format!("the victim is {}", quote(&program.listing, statement));
            self.complain(Cause::Unlisted(counter), program, detail);
        }
    }

    fn can_show(&mut self, program: &Program, pair: &Pair, counter: Counter) -> bool {
        let suspect = Suspect { producer: pair.producer.inst, victim: pair.victim.inst, counter };
        self.verifier.path(program, pair).is_some_and(|path| {
            self.simulator.direct(program, pair.victim.function, &path.blocks, suspect).is_some()
        })
    }

    /// Those of `program`'s `findings` that a pass could have cured.
    pub(crate) fn breaches(
        &mut self,
        program: &Program,
        mut findings: Vec<Finding>,
    ) -> Vec<Breach> {
        findings.retain(|finding| finding.cure != Cure::Impossible);
        let breach = |finding: &Finding| Breach {
            rule: finding.first().rule,
            excuse: self.excuse(program, finding),
            detail: format!(
                "{}, which needs `{}`",
                describe(&program.listing, finding.first()),
                finding.cure
            ),
        };
        findings.iter().map(breach).collect()
    }

    fn excuse(&mut self, program: &Program, finding: &Finding) -> Option<Assumption> {
        if let Severity::Disputed(assumptions) = &finding.severity {
            return assumptions.first().copied();
        }
        let lenient = self.model.assumptions().and(&[Assumption::Vm8]);
        let verifier = self.lenient_verifier.get_or_insert_with(|| Verifier::new(lenient));
        let site = finding.first().victim;
        let victim = Victim { inst: site.inst, counter: finding.counter };
        (!verifier.victims(&program.functions[site.function]).contains(&victim))
            .then_some(Assumption::Vm8)
    }
}
