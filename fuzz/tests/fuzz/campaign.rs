use std::ops::ControlFlow;

use strum::VariantArray;
use waveproof_fuzz::{Alphabet, Campaign, Exhaustive, Failure, Fix, Programs, Report};
use waveproof_ir::{Change, Edit, Program, text};
use waveproof_isa::{Counter, Model, Rule, op};
use waveproof_passes::{FixOptions, fix};

/// Our pass, but blind to one counter.
pub fn blind_to(counter: Counter) -> impl Fn(&Program, &Model) -> Vec<Edit> + Sync {
    move |program, model| {
        fix(program, model, FixOptions { except: &[counter], ..FixOptions::default() }).edits
    }
}

pub fn names(failures: &[Failure]) -> Vec<&str> {
    failures.iter().map(|failure| failure.name.as_str()).collect()
}

fn exhaustive(alphabet: Alphabet, bound: usize) -> Programs {
    Programs::Exhaustive(Exhaustive::new(alphabet, bound).unwrap())
}

#[test]
fn the_judges_agree_on_our_pass_under_varied_assumptions() {
    let fix = Fix::default();
    let campaign = Campaign::new(&fix, 4096);
    let report = Campaign { assumptions: None, cross_check_every: 3, jobs: 2, ..campaign }.run();
    assert_eq!(report.failures, []);
    assert!(report.totals.cross_checked > 1000 && report.totals.explored > 500);
    assert!(report.rules.len() + 4 >= Rule::VARIANTS.len(), "{:?}", report.rules);
}

fn failures_on(assembly: &str, assume: &str) -> Vec<Failure> {
    let fix = Fix::default();
    let listing =
        text::listing(&format!("s_setreg_imm32_b32 hwreg(26, 0, 2), 2\n{assembly}\ns_endpgm"));
    let campaign = Campaign::over(&fix, Programs::Given(listing.unwrap()));
    Campaign { assumptions: Some(assume.parse().unwrap()), ..campaign }.run().failures
}

/// The verifier grades findings by adding assumptions, so that must never add a hazard.
#[test]
fn assuming_no_replay_takes_no_order_away() {
    let program = "s_swap_pc_i64 s[30:31], s[34:35]
        global_store_async_from_lds_b32 v6, v0, s[0:1]
        s_mov_b32 s2, s0
        ds_load_b32 v6, v10";
    assert_eq!(failures_on(program, "none,VM-9"), []);
}

/// So many routes reach the loop's end that the verifier has to merge states.
#[test]
fn a_wait_for_zero_still_ends_holds_that_the_verifier_has_merged() {
    let program = "top:
        buffer_atomic_and_b32 v0, off, s[8:11], s2 th:TH_ATOMIC_RETURN
        ds_load_b32 v0, v0
        flat_store_b32 v[0:1], v0
        flat_load_b32 v3, v[8:9]
        flat_store_b32 v[0:1], v0
        flat_load_b32 v0, v[0:1]
        s_cbranch_execz top
        s_wait_alu depctr_vm_vsrc(0)
        v_mov_b32 v0, 0";
    assert_eq!(failures_on(program, "none"), []);
}

#[test]
fn the_judges_agree_on_rebuilt_waits() {
    let rebuild = Fix(FixOptions { rebuild: true, ..FixOptions::default() });
    assert_eq!(Campaign::new(&rebuild, 1000).run().failures, []);
}

#[test]
fn failures_are_grouped_and_shrunk_to_programs_that_fail_again() {
    let pass = blind_to(Counter::VaVdst);
    let report = Campaign::new(&pass, 200).run();
    let failure = report.failures.iter().find(|each| each.name == "hazard-VA-3").unwrap();
    assert!(failure.programs > 10);
    assert_eq!(failure.instructions, 4, "{}", failure.program);
    for failure in &report.failures {
        let given = Programs::Given(text::listing(&failure.program).unwrap());
        let again = Campaign { seed: failure.seed, ..Campaign::over(&pass, given) }.run();
        assert!(names(&again.failures).contains(&failure.name.as_str()), "{}", failure.program);
    }
}

#[test]
fn a_report_is_the_same_for_any_threads_and_shards() {
    let pass = blind_to(Counter::Kmcnt);
    let run = |jobs, shard| Campaign { jobs, shard, ..Campaign::new(&pass, 1100) }.run();
    let whole = run(1, (0, 1));
    assert_eq!(whole.totals.programs, 1100);
    assert!(names(&whole.failures).contains(&"hazard-CNT-3"));
    assert_eq!(run(3, (0, 1)), whole);
    let mut merged = Report::default();
    [2, 0, 1].into_iter().for_each(|shard| merged.merge(run(2, (shard, 3))));
    assert_eq!(merged, whole);
}

#[test]
fn another_seed_gives_other_programs() {
    let fix = Fix::default();
    let run = |seed| Campaign { seed, ..Campaign::new(&fix, 20) }.run().totals.instructions;
    assert_ne!(run(0), run(1));
}

#[test]
fn a_campaign_that_is_stopped_keeps_its_failures() {
    let pass = blind_to(Counter::Kmcnt);
    let endless = Campaign { jobs: 2, ..Campaign::new(&pass, u64::MAX) };
    let stopped = endless.run_watched(|_| ControlFlow::Break(()));
    assert_eq!(stopped, Campaign::new(&pass, 256).run());
    assert_eq!(stopped, Campaign { fail_fast: true, ..endless }.run());
}

#[test]
fn a_panic_and_a_deleted_instruction_are_failures() {
    let pass = |program: &Program, model: &Model| {
        let mut edits = fix(program, model, FixOptions::default()).edits;
        for (at, statement) in (0..).zip(&program.listing.statements) {
            assert!(statement.opcode != op::GLOBAL_WB, "no write-backs");
            if statement.opcode == op::V_RCP_F32 {
                edits.push(Edit { at, change: Change::Delete });
            }
        }
        edits
    };
    let failures = Campaign::new(&pass, 100).run().failures;
    assert_eq!(names(&failures), ["changed", "crash"]);
    assert_eq!((failures[1].detail.as_str(), failures[1].instructions), ("no write-backs", 2));
}

#[test]
fn a_baseline_shows_what_is_wrong_stricter_and_looser() {
    let (fix, blind) = (Fix::default(), blind_to(Counter::Kmcnt));
    let rebuild = Fix(FixOptions { rebuild: true, ..FixOptions::default() });
    let run =
        |pass, baseline| Campaign { baseline: Some(baseline), ..Campaign::new(pass, 60) }.run();
    assert!(names(&run(&blind, &fix).failures).contains(&"hazard-CNT-3-new"));
    assert!(names(&run(&blind, &blind).failures).contains(&"hazard-CNT-3-old"));
    assert_eq!(names(&run(&fix, &blind).differences), ["cured"]);
    assert_eq!(run(&fix, &fix).differences, []);
    let looser = run(&rebuild, &fix);
    assert!(looser.failures.is_empty() && names(&looser.differences).contains(&"looser-va_vdst"));
    assert!(names(&run(&fix, &rebuild).differences).contains(&"stricter-va_vdst"));
}

#[test]
fn an_exhaustive_search_tries_each_program_once_up_to_renaming() {
    let fix = Fix::default();
    for (alphabet, bound) in [(Alphabet::Core, 2), (Alphabet::Full, 1)] {
        let campaign = Campaign::over(&fix, exhaustive(alphabet, bound));
        let report = Campaign { cross_check_every: 1, ..campaign }.run();
        assert_eq!(report.failures, []);
        assert_eq!(report.totals.programs, Exhaustive::new(alphabet, bound).unwrap().count());
        assert_eq!(report.exhaustive.unwrap().searched_to, bound);
    }
    // 14 of the 18 letters have a register, and two such letters share it or do not.
    assert_eq!(Exhaustive::new(Alphabet::Core, 2).unwrap().count(), 2 * (18 + 18 * 18 + 14 * 14));
    assert!(Exhaustive::new(Alphabet::Full, 6).is_err());
}

#[test]
fn an_exhaustive_search_finds_a_wrong_pass_and_says_how_far_it_got() {
    let pass = blind_to(Counter::VmVsrc);
    let campaign = Campaign::over(&pass, exhaustive(Alphabet::Core, 4));
    let report = Campaign { fail_fast: true, ..campaign }.run();
    assert!(report.failures.iter().all(|failure| failure.name.starts_with("hazard-VM-")));
    assert!(!report.failures.is_empty());
    assert_eq!(report.exhaustive.unwrap().searched_to, 1);
}
