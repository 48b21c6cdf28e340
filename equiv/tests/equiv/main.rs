//! Pairs of programs that do and do not compute the same.

mod effects;
mod instructions;
mod waits;
mod whole_wave;

use waveproof_equiv::{Options, Verdict, compare};
use waveproof_ir::text::program;

/// The verdict on the first function. `|` separates lines.
fn verdict(old: &str, new: &str) -> Verdict {
    let [old, new] = [old, new].map(|text| program(&text.replace(" | ", "\n")));
    compare(&old, &new, Options::default()).remove(0).verdict
}

#[track_caller]
fn assert_same(old: &str, new: &str) {
    let verdict = verdict(old, new);
    assert!(
        matches!(verdict, Verdict::NoDifference { .. }) && verdict.agrees(),
        "{old}\n{new}\n{verdict:?}"
    );
}

/// What OLD and NEW do at the first difference.
#[track_caller]
fn assert_differs(old: &str, new: &str) -> [String; 2] {
    match verdict(old, new) {
        Verdict::Differs(difference) => difference.effects.map(|effect| effect.description),
        other => panic!("{old}\n{new}\n{other:?}"),
    }
}
