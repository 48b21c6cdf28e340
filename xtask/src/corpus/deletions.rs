//! Deletes one wait at a time, and replays each new finding in the simulator along its path.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};
use waveproof_ir::{Change, Edit, Program, StatementId};
use waveproof_isa::{Assumptions, Counter, Model, Wait};
use waveproof_sim::{Simulator, Suspect};
use waveproof_verifier::{Pair, Verifier};

use crate::project;

#[derive(Default)]
struct Tally {
    waits: usize,
    /// The waits whose deletion gives a finding.
    needed: usize,
    /// The pairs that the simulator showed.
    shown: usize,
}

pub fn run(filter: &str) -> anyhow::Result<()> {
    let model = Model::new(Assumptions::LLVM);
    let mut judges =
        Judges { verifier: Verifier::new(model.assumptions()), simulator: Simulator::new(&model) };
    let mut total = Tally::default();
    for path in project::corpus("")? {
        if path.to_string_lossy().contains(filter) {
            judges.delete_each(&path, &mut total).with_context(|| path.display().to_string())?;
        }
    }
    let Tally { waits, needed, shown } = total;
    ensure!(needed > 0, "no deletion gave a finding");
    println!("{needed} of {waits} waits are needed; the simulator showed all {shown} hazards");
    Ok(())
}

struct Judges<'m> {
    verifier: Verifier,
    simulator: Simulator<'m>,
}

impl Judges<'_> {
    fn delete_each(&mut self, path: &Path, tally: &mut Tally) -> anyhow::Result<()> {
        let program = project::program(path)?;
        let before: HashSet<(StatementId, Counter)> =
            self.pairs(&program).map(|(counter, pair)| (pair.victim.statement, counter)).collect();
        let insts = program.functions.iter().flat_map(|function| &function.insts);
        for wait in insts.filter(|inst| Wait::of(inst.opcode, inst.immediate) != Wait::NONE) {
            let at = wait.statement;
            let edited = program.edited(&[Edit { at, change: Change::Delete }]);
            let shown = tally.shown;
            for (counter, pair) in self.pairs(&edited) {
                let victim = pair.victim.statement + u32::from(pair.victim.statement >= at);
                if !before.contains(&(victim, counter)) {
                    self.show(&edited, counter, &pair)
                        .with_context(|| format!("without statement {at}: {pair:?}"))?;
                    tally.shown += 1;
                }
            }
            tally.waits += 1;
            tally.needed += usize::from(tally.shown > shown);
        }
        Ok(())
    }

    /// The first pair of each finding.
    fn pairs(&mut self, program: &Program) -> impl Iterator<Item = (Counter, Pair)> + use<> {
        let findings = self.verifier.verify(program).findings;
        findings.into_iter().map(|finding| (finding.counter, *finding.first()))
    }

    fn show(&mut self, program: &Program, counter: Counter, pair: &Pair) -> anyhow::Result<()> {
        let path = self.verifier.path(program, pair).context("the verifier has no path")?;
        let suspect = Suspect { producer: pair.producer.inst, victim: pair.victim.inst, counter };
        let hazard = self.simulator.direct(program, pair.victim.function, &path.blocks, suspect);
        hazard.map(drop).context("no schedule on the verifier's path shows the hazard")
    }
}
