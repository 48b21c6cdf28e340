//! Why a wait was added or can go. The verifier says: weaken the wait, and see what it then finds.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use waveproof_equiv::{Held, Subject, WaitChange};
use waveproof_ir::{Change, Edit, InstId, Program};
use waveproof_isa::{Counter, Instruction, Model, Wait, op, with_immediate};
use waveproof_verifier::{Pair, Verifier};

use crate::options::Jobs;

/// About how many instructions are verified to answer one set of questions.
const BUDGET: usize = 200_000;
/// In a large program, waits this many places apart are weakened together.
const FEWEST_ROUNDS: usize = 6;

/// A hazard, and the counter that it is filed under.
pub type Hazard = (Counter, Pair);

/// What would follow if the wait that one version has were weakened.
pub struct Question<'a> {
    pub function: usize,
    pub subject: Subject,
    pub held: &'a Held,
    /// The weaker threshold or the smaller number of fillers, or `None` to drop it.
    pub to: Option<u32>,
}

impl<'a> Question<'a> {
    /// Gives the wait on one side of `change` the value that the other side has.
    pub fn undoing(change: &'a WaitChange, side: usize, function: usize) -> Option<Question<'a>> {
        let to = change.held[1 - side].as_ref().map(|held| held.value);
        Some(Question { function, subject: change.subject, held: change.held[side].as_ref()?, to })
    }

    /// The replacements. They keep every statement's number.
    fn weaken(&self, program: &Program, edits: &mut BTreeMap<u32, Instruction>) {
        let kept_fillers =
            if self.subject == Subject::Padding { self.to.unwrap_or(0) as usize } else { 0 };
        for &id in &self.held.insts[kept_fillers..] {
            let inst = &program.functions[self.function].insts[id as usize];
            let to = self.to.map(|to| to as u8);
            let immediate = match self.subject {
                Subject::Counter(counter) => {
                    Wait::with_field(inst.opcode, inst.immediate, counter, to)
                }
                Subject::Field(field) => {
                    Some(field.set(inst.immediate, to.unwrap_or(field.no_wait())))
                }
                Subject::Padding => None,
            };
            let nothing = Instruction { opcode: op::FENCE, operands: Default::default() };
            edits.insert(
                inst.statement,
                immediate.map_or(nothing, |immediate| with_immediate(inst.opcode, immediate)),
            );
        }
    }

    fn may_cure(&self, counter: Counter) -> bool {
        match self.subject {
            Subject::Counter(own) => own == counter,
            _ => !Counter::WAITABLE.contains(&counter),
        }
    }
}

/// Every hazard in one function.
pub fn hazards(verifier: &mut Verifier, program: &Program, function: usize) -> Vec<Hazard> {
    let findings = verifier.findings(program, function);
    findings
        .iter()
        .flat_map(|finding| finding.pairs.iter().map(|pair| (finding.counter, *pair)))
        .collect()
}

/// For each question, the first hazard that would open.
///
/// Each round weakens one wait in every function. Where that would take too long it weakens several
/// that lie apart, and a hazard goes to the nearest of them before its victim.
pub fn answer(
    program: &Program,
    questions: &[Question],
    model: &Model,
    jobs: Jobs,
) -> Vec<Option<Hazard>> {
    let mut by_function = BTreeMap::<usize, Vec<usize>>::new();
    for (index, question) in questions.iter().enumerate() {
        by_function.entry(question.function).or_default().push(index);
    }
    let most = by_function.values().map(Vec::len).max().unwrap_or(0);
    let rounds = most.min((BUDGET / program.listing.statements.len().max(1)).max(FEWEST_ROUNDS));
    let mut verifier = Verifier::new(model.assumptions());
    let known: FxHashSet<(usize, InstId, Counter)> = (by_function.keys())
        .flat_map(|&function| {
            let victims = verifier.victims(&program.functions[function]).to_vec();
            victims.into_iter().map(move |victim| (function, victim.inst, victim.counter))
        })
        .collect();
    let found = jobs.map(0..jobs.count().min(rounds), |first| {
        let (mut verifier, mut found) = (Verifier::new(model.assumptions()), Vec::new());
        for round in (first..rounds).step_by(jobs.count()) {
            let asked = |indices: &[usize]| {
                indices.iter().copied().skip(round).step_by(rounds).collect::<Vec<_>>()
            };
            let mut replaced = BTreeMap::new();
            for index in by_function.values().flat_map(|indices| asked(indices)) {
                questions[index].weaken(program, &mut replaced);
            }
            let edits: Vec<_> = replaced
                .into_iter()
                .map(|(at, new)| Edit { at, change: Change::Replace(new) })
                .collect();
            let weakened = program.edited(&edits);
            let entries: FxHashMap<_, _> = weakened
                .functions
                .iter()
                .map(|function| function.insts[0].statement)
                .zip(0..)
                .collect();
            for (&function, indices) in
                by_function.iter().filter(|(_, indices)| round < indices.len())
            {
                // `--kernel` may have left functions out of `program`.
                let entry = program.functions[function].insts[0].statement;
                let Some(&same) = entries.get(&entry) else { continue };
                let asked = asked(indices);
                for (counter, pair) in hazards(&mut verifier, &weakened, same) {
                    if !known.contains(&(function, pair.victim.inst, counter)) {
                        let distance = |&index: &usize| {
                            pair.victim.inst.wrapping_sub(questions[index].held.insts[0])
                        };
                        let nearest = asked.iter().copied().min_by_key(|index| {
                            (!questions[*index].may_cure(counter), distance(index))
                        });
                        found.extend(
                            nearest.map(|index| (index, distance(&index), (counter, pair))),
                        );
                    }
                }
            }
        }
        found
    });
    let mut found: Vec<_> = found.into_iter().flatten().collect();
    found.sort_by_key(|&(index, distance, _)| (index, distance));
    let mut answers = vec![None; questions.len()];
    for (index, _, hazard) in found {
        answers[index].get_or_insert(hazard);
    }
    answers
}
