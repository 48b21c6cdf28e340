//! Every example in the rule reference and every file in `cases/`, before all three judges.
//!
//! The cases are modelled on public bug reports, and their victims are model-labelled.

use std::collections::BTreeSet;
use std::path::Path;

use waveproof_ir::{Program, StatementId, no_includes};
use waveproof_isa::explain::{self, VICTIM_MARK};
use waveproof_isa::{Assumptions, Counter, Model};
use waveproof_passes::{FixOptions, fix};
use waveproof_sim::{Options, Simulator, Suspect};
use waveproof_verifier::{Cure, Report, Verifier};

/// Lines and counters.
type Victims = BTreeSet<(usize, Counter)>;

fn marked(code: &str, mark: &str) -> Victims {
    let marks = (1..).zip(code.lines()).filter_map(|(n, line)| Some((n, line.split_once(mark)?.1)));
    let counters = |(n, list): (usize, &str)| -> Vec<_> {
        list.split_whitespace().map(|counter| (n, counter.parse().unwrap())).collect()
    };
    marks.flat_map(counters).collect()
}

/// Requires exactly the `expected` victims of the verifier and of the simulator, a schedule for
/// each pair, and a proof after `fix` unless nothing can help.
fn judge(name: &str, code: &str, assumptions: Assumptions, expected: &Victims) -> Report {
    let unit = waveproof_ir::read(code.as_bytes(), name, &mut no_includes).unwrap();
    let program = Program::new(unit.listing);
    let line = |statement: StatementId| {
        let site = unit.source.site(&program.listing, statement, 0);
        site.written.expect("the input is text").line as usize
    };
    let model = Model::new(assumptions);
    let (mut verifier, mut simulator) = (Verifier::new(assumptions), Simulator::new(&model));

    let report = verifier.verify(&program);
    assert_eq!(report.doubts, [], "{name}");
    let mut reported = Victims::new();
    for finding in &report.findings {
        for pair in &finding.pairs {
            let (counter, function) = (finding.counter, pair.victim.function);
            reported.insert((line(pair.victim.statement), counter));
            let path = verifier.path(&program, pair).expect(name);
            let suspect =
                Suspect { producer: pair.producer.inst, victim: pair.victim.inst, counter };
            let shown = simulator.direct(&program, function, &path.blocks, suspect);
            assert!(shown.is_some(), "{name}: no schedule shows {pair:?}");
        }
    }
    assert_eq!(&reported, expected, "{name}: verifier");

    let hazards = simulator.run(&program, &Options::default()).hazards;
    let seen = hazards.iter().map(|hazard| {
        let victim = program.functions[hazard.function].insts[hazard.clash.victim as usize];
        (line(victim.statement), hazard.clash.counter)
    });
    assert_eq!(&seen.collect::<Victims>(), expected, "{name}: simulator");

    let patch = fix(&program, &model, FixOptions::default());
    let is_curable = report.findings.iter().all(|finding| finding.cure != Cure::Impossible);
    assert_eq!(patch.incurable.is_empty(), is_curable, "{name}: fix");
    assert!(!expected.is_empty() || patch.edits.is_empty(), "{name}: fix changed clean code");
    let fixed = Program::new(program.listing.edited(&patch.edits));
    assert_eq!(verifier.proves(&fixed), is_curable, "{name}: after fix");
    report
}

#[test]
fn each_rule_has_a_failing_example_and_a_clean_twin() {
    for breach in explain::entries().filter_map(|entry| entry.breach.as_ref()) {
        let (name, failing) = (breach.rule.into(), &breach.failing);
        let expected = marked(&failing.code, VICTIM_MARK);
        let report = judge(name, &failing.code, failing.assumptions, &expected);
        let rules: Vec<_> = report.findings.iter().map(|finding| finding.first().rule).collect();
        assert!(rules.contains(&breach.rule), "{name}: the findings cite {rules:?}");
        judge(name, &breach.clean, failing.assumptions, &Victims::new());
    }
}

#[test]
fn each_assumption_has_an_example_that_passes_only_with_it() {
    for leniency in explain::entries().filter_map(|entry| entry.leniency.as_ref()) {
        let (name, example) = (leniency.assumption.into(), &leniency.example);
        let expected = marked(&example.code, VICTIM_MARK);
        assert!(!expected.is_empty(), "{name}");
        judge(name, &example.code, example.assumptions, &expected);
        let credited = example.assumptions.and(&[leniency.assumption]);
        judge(name, &example.code, credited, &Victims::new());
    }
}

#[test]
fn each_case_has_exactly_its_marked_victims() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/examples/cases");
    let mut victims = 0;
    for file in std::fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let code = std::fs::read_to_string(&path).unwrap();
        let expected = marked(&code, "; EXPECT ");
        judge(&path.to_string_lossy(), &code, Assumptions::DEFAULT, &expected);
        victims += expected.len();
    }
    assert!(victims > 0);
}
