//! What must hold of the findings of any program, tried on seeded random ones.

use std::collections::BTreeSet;

use waveproof_ir::{Change, Edit, Program, StatementId, text};
use waveproof_isa::{Assumptions, Counter};
use waveproof_verifier::{Cure, Finding, Severity, Verifier};

use crate::{EXPERT, MULTI_GROUP};

/// `%` stands for a VGPR's number, and `#` for a threshold or a label's.
const LINES: &[&str] = &[
    "v_add_f32 v%, v%, v%",
    "v_add_f32 v%, v%, v%",
    "v_exp_f32 v%, v%",
    "v_nop",
    "v_wmma_f32_16x16x32_f16 v[8:15], v[16:23], v[24:31], v[0:7]",
    "global_load_b32 v%, v%, s[0:1]",
    "global_store_b32 v%, v%, s[0:1]",
    "flat_load_b32 v%, v[2:3]",
    "ds_load_b32 v%, v%",
    "ds_store_b32 v%, v%",
    "s_load_b32 s2, s[0:1], 0",
    "s_mov_b32 exec_lo, s2",
    "s_wait_alu depctr_va_vdst(#)",
    "s_wait_alu depctr_va_vdst(#) depctr_vm_vsrc(#)",
    "s_wait_loadcnt #",
    "s_wait_dscnt #",
    "s_cbranch_scc1 .L#",
];
const LABELS: usize = 3;

fn programs() -> impl Iterator<Item = (String, Program)> {
    (0..400).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut lines: Vec<String> = (0..LABELS).map(|label| format!(".L{label}:")).collect();
        for _ in 0..24 {
            let template = LINES[random.usize(..LINES.len())];
            let fill = |letter| match letter {
                '%' => random.usize(..10).to_string(),
                '#' => random.usize(..LABELS).to_string(),
                other => other.to_string(),
            };
            lines.push(template.chars().map(fill).collect());
        }
        random.shuffle(&mut lines);
        let code = format!("{MULTI_GROUP}\n{EXPERT}\n{}\ns_endpgm", lines.join("\n"));
        let program = text::program(&code);
        (code, program)
    })
}

type Victims = BTreeSet<(StatementId, Counter)>;

fn victims(assumptions: Assumptions, program: &Program) -> Victims {
    let function = &program.functions[0];
    let statement = |inst| function.insts[inst as usize].statement;
    let mut verifier = Verifier::new(assumptions);
    verifier.victims(function).iter().map(|one| (statement(one.inst), one.counter)).collect()
}

fn listed(finding: &Finding) -> Victims {
    finding.pairs.iter().map(|pair| (pair.victim.statement, finding.counter)).collect()
}

fn inserting(cure: Cure, finding: &Finding) -> impl Iterator<Item = Edit> + use<> {
    let at = finding.first().victim.statement;
    cure.instructions().into_iter().map(move |new| Edit { at, change: Change::InsertBefore(new) })
}

#[test]
fn findings_list_every_victim_and_each_has_a_path() {
    let mut verifier = Verifier::new(Assumptions::DEFAULT);
    for (code, program) in programs() {
        let findings = verifier.verify(&program).findings;
        let all: Vec<_> = findings.iter().flat_map(listed).collect();
        let expected = victims(Assumptions::DEFAULT, &program);
        assert_eq!((all.len(), Victims::from_iter(all)), (expected.len(), expected), "{code}");
        for pair in findings.iter().flat_map(|finding| &finding.pairs) {
            assert!(verifier.path(&program, pair).is_some(), "{pair:?} in\n{code}");
        }
    }
}

#[test]
fn the_cures_together_give_a_proof() {
    let mut verifier = Verifier::new(Assumptions::DEFAULT);
    for (code, program) in programs() {
        let findings = verifier.verify(&program).findings;
        let edits: Vec<Edit> = findings.iter().flat_map(|one| inserting(one.cure, one)).collect();
        assert!(verifier.proves(&Program::new(program.listing.edited(&edits))), "{code}");
    }
}

#[test]
fn each_cure_is_enough_for_its_first_victim_and_a_weaker_one_is_not() {
    let mut verifier = Verifier::new(Assumptions::DEFAULT);
    for (code, program) in programs().take(100) {
        for finding in verifier.verify(&program).findings {
            let is_cured_by = |cure| {
                let edits: Vec<Edit> = inserting(cure, &finding).collect();
                let victim = finding.first().victim.statement + edits.len() as StatementId;
                let edited = Program::new(program.listing.edited(&edits));
                !victims(Assumptions::DEFAULT, &edited).contains(&(victim, finding.counter))
            };
            let weaker = match finding.cure {
                Cure::Wait(counter, threshold) => Cure::Wait(counter, threshold + 1),
                Cure::Fill(filler, count) => Cure::Fill(filler, count - 1),
                Cure::Impossible => panic!("{code}"),
            };
            assert!(is_cured_by(finding.cure) && !is_cured_by(weaker), "{finding:?} in\n{code}");
        }
    }
}

#[test]
fn severities_say_what_crediting_assumptions_does() {
    for assumptions in [Assumptions::NONE, Assumptions::DEFAULT, Assumptions::STINKYTOFU] {
        let (mut verifier, mut disputed) = (Verifier::new(assumptions), 0);
        for (code, program) in programs() {
            let errors = victims(assumptions.union(Assumptions::LLVM), &program);
            for finding in verifier.verify(&program).findings {
                if let Severity::Disputed(grounds) = &finding.severity {
                    let left = victims(assumptions.and(grounds), &program);
                    assert!(listed(&finding).is_disjoint(&errors), "{finding:?} in\n{code}");
                    assert!(listed(&finding).is_disjoint(&left), "{finding:?} in\n{code}");
                    disputed += 1;
                } else {
                    let first = (finding.first().victim.statement, finding.counter);
                    assert!(errors.contains(&first), "{finding:?} in\n{code}");
                }
            }
        }
        assert!(disputed > 0);
    }
}
