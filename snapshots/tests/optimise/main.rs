//! The optimising passes, locked by snapshots. Each input lies in the folder named for its pass.
//!
//! Every output must also compute what its input does and, after `fix`, be proved and simulate clean.

use std::path::Path;

use waveproof_equiv::{Options, compare};
use waveproof_ir::{Edit, Program, no_includes, read};
use waveproof_isa::Assumptions;
use waveproof_passes::{FixOptions, fix, optimise};
use waveproof_snapshots::Judges;

/// Reads `text`, and writes it back with the edits of `pass`.
fn rewrite(text: &str, name: &str, pass: impl Fn(&Program) -> Vec<Edit>) -> (Program, String) {
    let unit = read(text.as_bytes(), name, &mut no_includes).unwrap();
    let program = Program::new(unit.listing.clone());
    let bytes = unit.source.rewrite(&unit.listing, &pass(&program)).unwrap();
    (program, String::from_utf8(bytes).unwrap())
}

fn show(path: &Path) -> String {
    let pass =
        optimise::by_name(&path.parent().unwrap().file_name().unwrap().to_string_lossy()).unwrap();
    let (name, input) = (path.to_string_lossy(), std::fs::read_to_string(path).unwrap());
    let mut judges = Judges::new(Assumptions::DEFAULT);
    let (old, output) = rewrite(&input, &name, pass);
    let (_, fixed) =
        rewrite(&output, &name, |program| fix(program, &judges.model, FixOptions::default()).edits);
    let (new, _) = rewrite(&fixed, &name, |_| Vec::new());
    judges.require_safe(&new).unwrap();
    for outcome in compare(&old, &new, Options::default()) {
        assert!(outcome.verdict.agrees(), "{name}: {outcome:?}");
    }
    let diff = similar::TextDiff::from_lines(&input, &output);
    diff.iter_all_changes().map(|change| format!("{}{change}", change.tag())).collect()
}

#[test]
fn passes() {
    insta::glob!("inputs/*/*", |path| insta::assert_snapshot!(show(path)));
}
