//! Margins, their words and their order.

use waveproof_isa::{Counter, Model};
use waveproof_sim::{Risk, Simulator, Timing};

use crate::{kernel, suspect};

fn risk(body: &str, producer: u32, victim: u32, counter: Counter) -> Risk {
    let program = kernel(body);
    let suspects = [suspect(&program, producer, victim, counter)];
    Simulator::new(&Model::default()).risks(&program, 0, &Timing::default(), &suspects)[0]
}

/// The risk where `victim` issues `distance` cycles after `producer`.
fn at_distance(producer: &str, distance: u32, victim: &str, counter: Counter) -> Risk {
    let between = "s_nop 0\n".repeat(distance as usize - 1);
    risk(&format!("MULTI_GROUP\nEXPERT\n{producer}\n{between}{victim}"), 2, 2 + distance, counter)
}

fn lds_load(distance: u32) -> Risk {
    at_distance("ds_load_b32 v1, v0", distance, "v_mov_b32 v2, v1", Counter::Dscnt)
}

#[test]
fn the_margin_is_put_in_words() {
    assert_eq!(lds_load(10).to_string(), "fails at nominal timing, by 40 cycles");
    assert_eq!(
        lds_load(400).to_string(),
        "needs an LDS access 8 times slower than nominal (350 cycles to spare)"
    );
    let fault = risk(
        "s_cbranch_scc1 .Ljoin\ns_set_vgpr_msb 0x40\n.Ljoin:\nv_mov_b32 v1, 0",
        2,
        2,
        Counter::Msb,
    );
    assert_eq!((fault.to_string().as_str(), fault.hit_rate), ("fails whatever the timing", 1.0));
}

#[test]
fn the_hit_rate_falls_with_the_distance() {
    let rates = [10, 50, 100, 400].map(|distance| lds_load(distance).hit_rate);
    assert!(rates.is_sorted_by(|near, far| near > far), "{rates:?}");
    assert_eq!((rates[0], rates[3]), (1.0, 0.0));
}

#[test]
fn any_near_victim_ranks_above_any_far_one() {
    let pairs = [
        ("ds_load_b32 v1, v0", "v_mov_b32 v2, v1", Counter::Dscnt),
        ("global_load_b32 v1, v[2:3], off", "v_mov_b32 v4, v1", Counter::Loadcnt),
        ("ds_store_b32 v0, v1", "v_mov_b32 v1, 0", Counter::VmVsrc),
        ("v_mov_b32 v1, 0", "ds_store_b32 v0, v1", Counter::VaVdst),
        ("global_store_b32 v[2:3], v1, off", "v_mov_b32 v1, 0", Counter::Xcnt),
        ("v_exp_f32 v1, v0", "v_mov_b32 v2, v1", Counter::Coexec),
    ];
    let ranks = |distance| {
        pairs.map(|(producer, victim, counter)| {
            at_distance(producer, distance, victim, counter).rank()
        })
    };
    assert!(ranks(6).iter().max() < ranks(600).iter().min());
}

#[test]
fn what_fails_at_nominal_timing_ranks_above_what_does_not() {
    let load =
        at_distance("global_load_b32 v1, v[2:3], off", 100, "v_mov_b32 v4, v1", Counter::Loadcnt);
    assert!(lds_load(10).rank() < load.rank() && load.rank() < lds_load(60).rank());
}

#[test]
fn a_replay_hazard_says_that_it_needs_one() {
    let risk = at_distance("global_store_b32 v[2:3], v1, off", 2, "v_mov_b32 v1, 0", Counter::Xcnt);
    assert_eq!(
        risk.to_string(),
        "fails if the access is replayed: the victim is 2 cycles behind it"
    );
    assert_eq!(risk.hit_rate, 0.01);
}

#[test]
fn the_quickest_way_between_two_blocks_counts() {
    let slow = "s_nop 0\n".repeat(200);
    let skipping =
        format!("ds_load_b32 v1, v0\ns_cbranch_scc1 .Luse\n{slow}.Luse:\nv_mov_b32 v2, v1");
    assert_eq!(risk(&skipping, 0, 202, Counter::Dscnt).distance, 2);
    let looping =
        format!(".Lloop:\nv_mov_b32 v2, v1\n{slow}ds_load_b32 v1, v0\ns_cbranch_scc1 .Lloop");
    assert_eq!(risk(&looping, 201, 0, Counter::Dscnt).distance, 2);
}
