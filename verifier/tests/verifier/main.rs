//! The verifier through its public interface. The rules themselves are tested from the examples in
//! the rule reference, and the fuzzer compares its answers with an exhaustive search.

mod findings;
mod flow;
mod properties;

use waveproof_ir::{Program, StatementId, text};
use waveproof_isa::Assumptions;
use waveproof_verifier::{Report, Verifier};

const EXPERT: &str = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2";
const MULTI_GROUP: &str = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1";

fn verify(code: &str) -> (Program, Report) {
    let program = text::program(code);
    let report = Verifier::new(Assumptions::DEFAULT).verify(&program);
    (program, report)
}

/// Each finding's cure, with the statements of its victims.
fn cures(code: &str) -> Vec<(String, Vec<StatementId>)> {
    let findings = verify(code).1.findings.into_iter();
    findings
        .map(|finding| {
            let mut victims: Vec<_> =
                finding.pairs.iter().map(|pair| pair.victim.statement).collect();
            victims.dedup();
            (finding.cure.to_string(), victims)
        })
        .collect()
}

#[track_caller]
fn assert_cures(code: &str, expected: &[(&str, &[StatementId])]) {
    let expected: Vec<_> =
        expected.iter().map(|&(cure, victims)| (cure.to_owned(), victims.to_vec())).collect();
    assert_eq!(cures(code), expected);
}

/// `count` lines of `line`.
fn times(count: usize, line: &str) -> String {
    format!("{line}\n").repeat(count)
}
