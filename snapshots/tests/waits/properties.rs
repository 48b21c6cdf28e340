//! What `fix` promises of any program, tried on generated ones under many sets of assumptions.

use waveproof_fuzz::Generator;
use waveproof_ir::{Change, Program, text};
use waveproof_isa::{Assumption, Assumptions, Counter, Wait, immediate};
use waveproof_passes::{FixOptions, Fixer, Patch};
use waveproof_snapshots::Judges;
use waveproof_verifier::Verifier;

/// How many programs each test tries under each set of assumptions. `WAVEPROOF_PROGRAMS` sets more.
fn programs() -> u64 {
    std::env::var("WAVEPROOF_PROGRAMS").map_or(150, |count| count.parse().unwrap())
}

/// The presets, and each with a scattering of switches turned the other way.
fn assumption_sets() -> Vec<Assumptions> {
    let all: Vec<Assumption> = <Assumption as strum::VariantArray>::VARIANTS.into();
    let mut sets = Vec::new();
    for (offset, (_, preset)) in Assumptions::PRESETS.into_iter().enumerate() {
        let flip =
            |set: Assumptions, &one| if set.has(one) { set.without(one) } else { set.and(&[one]) };
        sets.extend([preset, all.iter().skip(offset).step_by(4).fold(preset, flip)]);
    }
    sets
}

struct Case<'a, 'm> {
    program: Program,
    fixer: &'a mut Fixer<'m>,
    judges: &'a mut Judges,
}

impl Case<'_, '_> {
    fn fix(&mut self, options: FixOptions) -> (Patch, Program) {
        let patch = self.fixer.fix(&self.program, options);
        let fixed = self.program.edited(&patch.edits);
        (patch, fixed)
    }
}

/// Runs `test` on programs that are understood. It gives what is wrong, if anything is.
fn for_each_program(test: impl Fn(&mut Case) -> Option<String>) {
    let generator = Generator::new(&[]);
    for (assumptions, round) in assumption_sets().into_iter().zip(0..) {
        let model = waveproof_isa::Model::new(assumptions);
        let (mut fixer, mut judges) = (Fixer::new(&model), Judges::new(assumptions));
        let mut fault = |listing| {
            let program = Program::new(listing);
            let is_understood = program.functions.iter().all(|function| function.doubts.is_empty());
            is_understood
                .then(|| test(&mut Case { program, fixer: &mut fixer, judges: &mut judges }))?
        };
        for seed in (0..programs()).map(|index| index * 8 + round) {
            let listing = generator.program(seed);
            if fault(listing.clone()).is_some() {
                let small =
                    waveproof_fuzz::shrink(listing, |smaller| fault(smaller.clone()).is_some());
                let assembly = text::to_assembly(&small);
                panic!(
                    "seed {seed}, --assume {assumptions}\n{assembly}\n{}",
                    fault(small).unwrap()
                );
            }
        }
    }
}

fn complaint(is_wrong: bool, what: &str, fixed: &Program) -> Option<String> {
    is_wrong.then(|| format!("{what}:\n{}", text::to_assembly(&fixed.listing)))
}

#[test]
fn the_output_is_proved_unless_something_is_incurable_and_then_stays_as_it_is() {
    for (rebuild, expert) in [(false, false), (true, false), (false, true)] {
        for_each_program(|case| {
            let (patch, fixed) = case.fix(FixOptions { rebuild, expert, ..FixOptions::default() });
            let again = case.fixer.fix(&fixed, FixOptions::default());
            complaint(
                case.judges.proves(&fixed) != patch.incurable.is_empty(),
                "the verdict is wrong",
                &fixed,
            )
            .or_else(|| complaint(!again.edits.is_empty(), &format!("{again:?} follows"), &fixed))
        });
    }
}

#[test]
fn code_that_is_proved_is_left_alone() {
    // Thinning out the waits of a fixed program leaves ones that only just suffice.
    for_each_program(|case| {
        let (_, mut program) = case.fix(FixOptions::default());
        for at in (0..program.listing.statements.len() as u32).rev() {
            if program.listing.opcode_of(at).info().class == waveproof_isa::Class::Wait {
                let delete = waveproof_ir::Edit { at, change: Change::Delete };
                let thinned = program.edited(&[delete]);
                if case.judges.proves(&thinned) {
                    program = thinned;
                }
            }
        }
        let patch = case.fixer.fix(&program, FixOptions::default());
        complaint(!patch.edits.is_empty(), &format!("{patch:?} is made to"), &program)
    });
}

#[test]
fn a_rebuild_leaves_no_slack() {
    for_each_program(|case| {
        let (_, fixed) = case.fix(FixOptions { rebuild: true, ..FixOptions::default() });
        let slack = case.judges.slack(&fixed);
        complaint(!slack.is_empty(), &format!("there is slack in {slack:?}"), &fixed)
    });
}

#[test]
fn no_completion_wait_is_removed_or_weakened() {
    for_each_program(|case| {
        let (patch, fixed) = case.fix(FixOptions { rebuild: true, ..FixOptions::default() });
        let wait = |opcode, operands: &[_]| Wait::of(opcode, immediate(operands).unwrap_or(0));
        let weakens = patch.edits.iter().any(|edit| {
            let old = case.program.listing.instruction(edit.at);
            let new = match &edit.change {
                Change::Replace(new) => wait(new.opcode, &new.operands),
                Change::Delete => Wait::NONE,
                _ => return false,
            };
            let mut kept =
                wait(old.opcode, &old.operands).iter().filter(|(counter, _)| !counter.is_alu());
            kept.any(|(counter, old)| new.get(counter).is_none_or(|new| new > old))
        });
        complaint(weakens, "a wait is weakened", &fixed)
    });
}

#[test]
fn only_the_excepted_counters_are_left_with_hazards() {
    let except = [Counter::VaVdst, Counter::VmVsrc];
    for_each_program(|case| {
        let (patch, fixed) = case.fix(FixOptions { except: &except, ..FixOptions::default() });
        let report = Verifier::new(case.judges.model.assumptions()).verify(&fixed);
        let has_others = report.findings.iter().any(|finding| !except.contains(&finding.counter));
        complaint(has_others && patch.incurable.is_empty(), "other hazards are left", &fixed)
    });
}
