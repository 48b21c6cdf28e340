//! Tokens and timelines.

use waveproof_ir::Program;
use waveproof_isa::{Assumptions, Counter, Model};
use waveproof_sim::{Options, ReplayError, Simulator, Timeline, Unit};

use crate::campaigns::mixed;
use crate::{kernel, run};

const SAMPLE: &str = "MULTI_GROUP\n.Lloop:\nglobal_load_b32 v1, v[2:3], off\ns_wait_alu depctr_vm_vsrc(0)\nv_mov_b32 v2, 0\ns_wait_loadcnt 0\ns_cbranch_scc1 .Lloop";
/// Tokens for [`SAMPLE`], with the cycles of the two accesses. If a change makes one of them give
/// another run, the format needs a new version.
const STORED: [(&str, u64, u64); 2] =
    [("wp1-rpfqe4juic0020o6002g01o6", 3, 108), ("wp1-rpfqe4juic0020o6041g200", 512, 568)];

fn replay(
    program: &Program,
    assumptions: Assumptions,
    token: &str,
) -> Result<Timeline, ReplayError> {
    Simulator::new(&Model::new(assumptions)).replay(program, &token.parse()?)
}

#[test]
fn stored_tokens_give_the_same_run() {
    for (token, early, late) in STORED {
        let timeline = replay(&kernel(SAMPLE), Assumptions::DEFAULT, token).unwrap();
        let crossing = timeline.crossings[0];
        let reread = timeline.work[crossing.late.unwrap()];
        assert_eq!((crossing.early, reread.end, reread.unit), (early, late, Unit::Translation));
    }
}

#[test]
fn a_token_fails_loudly_on_anything_else() {
    let token = run(&kernel(SAMPLE)).hazards[0].replay.to_string();
    let outcome =
        |body: &str, assumptions, token: &str| replay(&kernel(body), assumptions, token).err();
    let default = Assumptions::DEFAULT;
    assert_eq!(outcome(&format!("; a comment\n{SAMPLE}"), default, &token.to_uppercase()), None);
    for changed in
        [SAMPLE.replace("v1", "v9"), SAMPLE.replace("loadcnt 0", "loadcnt 1"), "s_nop 0".into()]
    {
        assert_eq!(outcome(&changed, default, &token), Some(ReplayError::OtherProgram));
    }
    assert_eq!(outcome(SAMPLE, Assumptions::LLVM, &token), Some(ReplayError::OtherAssumptions));
    assert_eq!(
        outcome(SAMPLE, default, &token.replace("wp1", "wp2")),
        Some(ReplayError::OtherVersion("wp2".into()))
    );
    for length in 0..token.len() {
        assert_eq!(outcome(SAMPLE, default, &token[..length]), Some(ReplayError::Malformed));
    }
}

#[test]
fn a_mistyped_token_never_panics() {
    let (program, model) = (kernel(SAMPLE), Model::default());
    let mut simulator = Simulator::new(&model);
    for (token, ..) in STORED {
        for (at, digit) in
            (0..token.len()).flat_map(|at| ["0", "g", "v", "é"].map(|digit| (at, digit)))
        {
            let mistyped = format!("{}{digit}{}", &token[..at], &token[at + 1..]);
            if let Ok(timeline) =
                mistyped.parse().and_then(|token| simulator.replay(&program, &token))
            {
                assert_eq!(timeline.crossings[0].clash.counter, Counter::Xcnt);
            }
        }
    }
}

#[test]
fn every_replay_shows_its_accesses_crossed_and_accounts_for_every_cycle() {
    let (program, model) = (mixed(), Model::default());
    let mut simulator = Simulator::new(&model);
    for hazard in simulator.run(&program, &Options { runs: 3000, ..Options::default() }).hazards {
        let timeline = simulator.replay(&program, &hazard.replay).unwrap();
        let crossing = timeline.crossings[0];
        assert_eq!(crossing.clash.suspect(), hazard.clash.suspect());
        assert_eq!(timeline.issues[crossing.victim].inst, hazard.clash.victim);
        if let Some(late) = crossing.late.map(|late| timeline.work[late]) {
            assert!(late.issue == crossing.producer && late.end > crossing.early);
        }
        let stalled: u64 = timeline.stalls.iter().map(|stall| stall.end - stall.start).sum();
        assert_eq!(timeline.cycles, stalled + timeline.issues.len() as u64);
    }
}
