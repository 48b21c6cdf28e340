//! Grouping, cures and severities.

use waveproof_isa::{Assumption, HazardKind, Reg, Rule};
use waveproof_verifier::{Cure, Severity, Verdict};

use crate::{EXPERT, assert_cures, times, verify};

const WMMA: &str = "v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[24:31]";

#[test]
fn victims_that_one_wait_cures_share_a_finding() {
    let loads = "ds_load_b32 v1, v0\n ds_load_b32 v2, v0";
    let (first, second) = ("v_mov_b32 v3, v1", "v_mov_b32 v4, v2");
    assert_cures(&format!("{loads}\n {second}\n {first}"), &[("s_wait_dscnt 0x0", &[2, 3])]);
    assert_cures(
        &format!("{loads}\n {first}\n {second}\n {first}"),
        &[("s_wait_dscnt 0x1", &[2, 4]), ("s_wait_dscnt 0x0", &[3])],
    );
}

#[test]
fn a_cure_on_one_arm_does_not_serve_after_the_join() {
    let uses = |arm| format!("ds_load_b32 v1, v0\n {arm}\n .Ljoin:\n v_mov_b32 v3, v1");
    let (branch, read) = ("s_cbranch_scc1 .Ljoin", "v_mov_b32 v2, v1");
    assert_cures(&uses(format!("{read}\n {branch}\n s_nop 0")), &[("s_wait_dscnt 0x0", &[1, 4])]);
    assert_cures(
        &uses(format!("{branch}\n {read}")),
        &[("s_wait_dscnt 0x0", &[2]), ("s_wait_dscnt 0x0", &[3])],
    );
}

#[test]
fn padding_counts_the_fillers_that_are_there() {
    let code = format!("{WMMA}\n v_nop\n s_nop 0\n v_mov_b32 v40, v0\n v_mov_b32 v41, v1");
    assert_cures(&code, &[("3 x v_nop", &[3, 4])]);
}

#[test]
fn the_cure_is_clamped_to_its_field() {
    let followers = times(20, "v_mov_b32 v2, 0");
    let code = format!("{EXPERT}\n v_mov_b32 v1, 0\n {followers} ds_store_b32 v0, v1");
    assert_cures(&code, &[("s_wait_alu depctr_va_vdst(14)", &[22])]);
}

#[test]
fn a_finding_names_its_register_and_the_wait_that_fell_short() {
    let (_, report) = verify(
        "s_wait_dscnt 0\n ds_load_b128 v[4:7], v0\n s_wait_dscnt 1\n s_wait_loadcnt 0
         s_cbranch_scc1 .Lnext\n s_nop 0\n .Lnext:\n v_mov_b32 v6, 0",
    );
    let [finding] = &report.findings[..] else { panic!("{report:?}") };
    let pair = finding.first();
    assert_eq!((pair.rule, pair.kind, pair.register), (Rule::Cnt2, HazardKind::Waw, Reg::vgpr(6)));
    assert_eq!(finding.fell_short.map(|wait| wait.statement), Some(2));

    let (_, report) = verify("s_wait_dscnt 0\n ds_load_b32 v1, v0\n v_mov_b32 v2, v1");
    assert_eq!(report.findings[0].fell_short, None);
}

#[test]
fn the_nearest_producer_comes_before_the_one_that_decides_the_cure() {
    let (_, report) = verify(&format!(
        "{EXPERT}\n v_exp_f32 v0, v9\n v_mov_b32 v1, 0\n v_mov_b32 v1, 1\n v_mov_b32 v2, 0
         ds_store_b32 v0, v1"
    ));
    let [finding] = &report.findings[..] else { panic!("{report:?}") };
    let producers: Vec<_> = finding.pairs.iter().map(|pair| pair.producer.statement).collect();
    assert_eq!(producers, [3, 1]);
    assert_eq!(finding.cure.to_string(), "s_wait_alu depctr_va_vdst(0)");
}

#[test]
fn a_disputed_finding_names_only_the_assumptions_that_it_needs() {
    use Assumption::*;
    let wait = "s_wait_alu depctr_va_vdst(1)\n ds_store_b32 v50, v40";
    let wait_longer = wait.replace("(1)", "(2)");
    for (code, needed) in [
        (format!("v_exp_f32 v40, v41\n {WMMA}\n {wait}"), vec![Va15]),
        (
            format!("v_exp_f32 v40, v41\n {WMMA}\n v_mov_b32 v42, 0\n {wait_longer}"),
            vec![Va15, Va22],
        ),
        // Either VA-11 or VA-15 would do, so neither is necessary, but one must be named.
        (format!("v_mov_b32 v40, 0\n v_nop\n {WMMA}\n {wait}"), vec![Va15]),
    ] {
        let (_, report) = verify(&format!("{EXPERT}\n {code}"));
        assert_eq!(report.verdict(), Verdict::Unproved);
        assert_eq!(report.findings[0].severity, Severity::Disputed(needed));
    }
}

#[test]
fn an_error_does_not_hide_behind_a_disputed_victim() {
    // Four fillers before the disputed write to C would also cure both reads of D.
    let code = format!("{WMMA}\n v_mov_b32 v24, 0\n v_mov_b32 v40, v0\n v_mov_b32 v41, v1");
    assert_cures(&code, &[("3 x v_nop", &[2, 3]), ("4 x v_nop", &[1])]);
    let severities: Vec<_> = verify(&code).1.findings.into_iter().map(|one| one.severity).collect();
    assert_eq!(severities, [Severity::Error, Severity::Disputed(vec![Assumption::Coex3])]);
}

#[test]
fn an_error_cites_the_producer_that_is_not_disputed() {
    let nearer = "v_wmma_f32_16x16x32_f16 v[32:39], v[40:47], v[48:55], v[0:7]";
    let (_, report) = verify(&format!("{WMMA}\n {nearer}\n v_mov_b32 v0, 0"));
    let rules: Vec<_> = report.findings[0].pairs.iter().map(|pair| pair.rule).collect();
    assert_eq!(rules, [Rule::Coex2, Rule::Coex3]);
}

#[test]
fn copies_of_a_subroutine_give_one_finding_with_the_stricter_cure() {
    let call = "ds_load_b32 v1, v0\n s_call_i64 s[30:31], .Luse\n s_wait_dscnt 0";
    let code = format!(
        "{}\n {call}\n s_endpgm\n .Luse:\n v_mov_b32 v3, v1\n s_set_pc_i64 s[30:31]",
        call.replace("s_call", "ds_load_b32 v2, v0\n s_call")
    );
    assert_cures(&code, &[("s_wait_dscnt 0x0", &[8])]);
}

#[test]
fn a_fault_is_its_own_producer_and_has_no_cure() {
    let (_, report) = verify("s_cbranch_scc1 .L\n s_set_vgpr_msb 0x40\n .L:\n v_mov_b32 v0, 0");
    let [finding] = &report.findings[..] else { panic!("{report:?}") };
    assert_eq!(
        (finding.cure, finding.first().producer),
        (Cure::Impossible, finding.first().victim)
    );
    assert_eq!(report.verdict(), Verdict::Hazards);
}

#[test]
fn a_doubt_stands_in_the_way_of_a_proof_and_hides_no_finding() {
    let (program, report) = verify("v_no_such_thing v0\n s_endpgm");
    assert_eq!(report.verdict(), Verdict::Unproved);
    assert!(!waveproof_verifier::Verifier::new(Default::default()).proves(&program));
    let (_, report) = verify("ds_load_b32 v1, v0\n v_no_such_thing v0\n v_mov_b32 v2, v1");
    assert_eq!((report.verdict(), report.doubts.len()), (Verdict::Hazards, 1));
}
