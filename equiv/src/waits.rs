//! Which waits differ between two versions of a function.

use std::fmt;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use similar::{Algorithm, capture_diff_slices};
use waveproof_ir::{Function, InstId, Program};
use waveproof_isa::{AluField, Class, Counter, Wait, op};

use crate::Place;
use crate::skeleton::{Skeleton, Term, is_filler};

/// What is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A counter.
    Counter(Counter),
    /// Another field of `s_wait_alu`.
    Field(AluField),
    /// A number of `v_nop`, `s_nop` and other fillers.
    Padding,
}

/// What one version has at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    /// The strictest threshold, or the number of fillers.
    pub value: u32,
    /// The instructions that wait or fill. There is at least one.
    pub insts: Vec<InstId>,
}

/// A place where the two versions wait differently for one thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WaitChange {
    /// What they wait for.
    pub subject: Subject,
    /// What OLD and NEW have there.
    pub held: [Option<Held>; 2],
    /// The instruction that follows in OLD and in NEW, where that version has one to match.
    pub before: [Option<Place>; 2],
}

impl WaitChange {
    /// Whether NEW holds the wave longer than OLD does.
    pub fn is_stricter(&self) -> bool {
        match &self.held {
            [Some(old), Some(new)] => (new.value > old.value) == (self.subject == Subject::Padding),
            [old, _] => old.is_none(),
        }
    }

    /// `added`, `dropped`, `tightened` or `loosened`.
    pub fn kind(&self) -> &'static str {
        match self.held {
            [None, _] => "added",
            [_, None] => "dropped",
            _ if self.is_stricter() => "tightened",
            _ => "loosened",
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Counter(counter) => counter.fmt(f),
            Subject::Field(field) => field.fmt(f),
            Subject::Padding => f.write_str("padding"),
        }
    }
}

/// The waits and padding that differ, in layout order. Waits are matched by the instruction that
/// follows them, and by whether a branch target lies in between. Adjacent waits count as one.
pub fn wait_changes(old: (&Program, &Function), new: (&Program, &Function)) -> Vec<WaitChange> {
    let sides = [old, new].map(|(program, function)| Side {
        program,
        function,
        skeleton: Skeleton::new(&program.listing, function),
    });
    let mut changes = Vec::new();
    for steps in align(&sides) {
        let before = [0, 1].map(|side| steps[side].map(|step| sides[side].place(step)));
        for is_ahead_of_label in [true, false] {
            let gaps = [0, 1].map(|side| {
                steps[side].map_or_else(Vec::new, |step| sides[side].gap(step, is_ahead_of_label))
            });
            for subject in subjects().filter(|_| gaps.iter().any(|gap| !gap.is_empty())) {
                let held = [0, 1].map(|side| sides[side].held(&gaps[side], subject));
                let [old, new] = held.each_ref().map(|held| held.as_ref().map(|held| held.value));
                if old != new {
                    changes.push(WaitChange { subject, held, before });
                }
            }
        }
    }
    changes
}

/// Pairs the steps that are the same, then those between them that have the same opcode, and then
/// the rest in order.
fn align(sides: &[Side; 2]) -> Vec<[Option<usize>; 2]> {
    let [old_keys, new_keys] = sides.each_ref().map(Side::keys);
    let mut pairs = Vec::new();
    for hunk in capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        let outer = [hunk.old_range(), hunk.new_range()];
        let [old, new] = [0, 1].map(|side| {
            let steps = &sides[side].skeleton.steps[outer[side].clone()];
            steps.iter().map(|step| step.opcode).collect::<Vec<_>>()
        });
        for hunk in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let inner = [hunk.old_range(), hunk.new_range()];
            pairs.extend((0..inner[0].len().max(inner[1].len())).map(|offset| {
                [0, 1].map(|side| Some(outer[side].start + inner[side].clone().nth(offset)?))
            }));
        }
    }
    pairs
}

fn subjects() -> impl Iterator<Item = Subject> {
    use AluField::*;
    let fields = [HoldCnt, SaSdst, VaSdst, VaSsrc, VaVcc].map(Subject::Field);
    Counter::WAITABLE.map(Subject::Counter).into_iter().chain(fields).chain([Subject::Padding])
}

struct Side<'a> {
    program: &'a Program,
    function: &'a Function,
    skeleton: Skeleton<'a>,
}

impl Side<'_> {
    /// What steps are aligned by. Branch targets are left out: any insertion renumbers them.
    fn keys(&self) -> Vec<u64> {
        let keys = self.skeleton.steps.iter().map(|step| {
            let terms = step.terms.iter().filter(|term| !matches!(term, Term::Local(..)));
            terms.fold(step.opcode.index() as u64, |key, term| FxBuildHasher.hash_one((key, term)))
        });
        keys.collect()
    }

    fn place(&self, step: usize) -> Place {
        Place::from(&self.function.insts[self.skeleton.steps[step].inst as usize])
    }

    fn gap(&self, step: usize, is_ahead_of_label: bool) -> Vec<InstId> {
        let step = &self.skeleton.steps[step];
        let padding = self.skeleton.padding[step.padding.clone()].iter().copied();
        let block = |inst| self.function.block_of(inst);
        padding.filter(|&inst| (block(inst) != block(step.inst)) == is_ahead_of_label).collect()
    }

    fn held(&self, gap: &[InstId], subject: Subject) -> Option<Held> {
        let (insts, values): (Vec<InstId>, Vec<u8>) = (gap.iter())
            .filter_map(|&id| {
                let inst = &self.function.insts[id as usize];
                let value = match subject {
                    Subject::Counter(counter) if inst.kind.class == Class::Wait => {
                        Wait::of(inst.opcode, inst.immediate).get(counter)
                    }
                    Subject::Field(field) if inst.opcode == op::S_WAIT_ALU => {
                        Some(field.get(inst.immediate)).filter(|&value| value != field.no_wait())
                    }
                    Subject::Padding => {
                        let operands = self.program.listing.operands_of(inst.statement);
                        is_filler(inst.opcode, operands).then_some(0)
                    }
                    _ => None,
                };
                Some((id, value?))
            })
            .unzip();
        let strictest = values.into_iter().min()?;
        let value = if subject == Subject::Padding { insts.len() as u32 } else { strictest.into() };
        Some(Held { value, insts })
    }
}
