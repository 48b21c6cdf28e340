//! Run counts, determinism and long runs.

use strum::VariantArray;
use waveproof_ir::Program;
use waveproof_isa::Model;
use waveproof_sim::{Options, Simulator, Vectors, simulate};

use crate::{kernel, run};

/// Hazards on several counters, in a loop with a branch, an EXEC write and a flat load.
pub fn mixed() -> Program {
    kernel(
        "EXPERT
        .Lloop:
        .rept 20
        v_exp_f32 v1, v2
        v_add_f32 v3, v4, v5
        s_wait_alu depctr_va_vdst(3)
        ds_store_b32 v0, v1
        .endr
        s_and_saveexec_b32 s2, vcc_lo
        s_cbranch_scc1 .Lskip
        flat_load_b32 v4, v[6:7]
        s_load_b32 s4, s[0:1], 0
        s_wait_loadcnt 0
        .Lskip:
        s_cmp_eq_u32 s4, 0
        s_cbranch_scc1 .Lloop",
    )
}

#[test]
fn threads_and_vectors_do_not_change_the_report() {
    let (program, model) = (mixed(), Model::default());
    // Enough for a second thread to start.
    let options = Options { runs: 48_003, seed: 7, ..Options::default() };
    let alone = simulate(&program, &model, &options);
    assert!(alone.hazards.len() > 20);
    assert_eq!(simulate(&program, &model, &Options { jobs: 3, ..options }), alone);
    let reports = Vectors::VARIANTS
        .iter()
        .map(|&vectors| simulate(&program, &model, &Options { runs: 999, vectors, ..options }));
    assert!(reports.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn the_seed_changes_the_runs_and_earlier_programs_do_not() {
    let (program, model) = (mixed(), Model::default());
    let mut simulator = Simulator::new(&model);
    let other = simulator.run(&program, &Options { seed: 1, ..Options::default() });
    simulator.run(&kernel("EXPERT\nv_mov_b32 v0, 0\nds_load_b32 v2, v9"), &Options::default());
    let again = simulator.run(&program, &Options::default());
    assert_eq!(again, run(&program));
    assert_ne!(again.instructions, other.instructions);
}

#[test]
fn the_number_of_runs_is_exact() {
    let program = kernel("v_exp_f32 v1, v2\nv_mov_b32 v3, v1");
    for runs in [0, 1, 15, 17, 1025, 70_001] {
        let report = simulate(&program, &Model::default(), &Options { runs, ..Options::default() });
        assert_eq!((report.runs, report.instructions), (runs, 3 * runs));
        assert_eq!(report.hazards.iter().map(|hazard| hazard.hits).sum::<u64>(), runs);
    }
}

#[test]
fn a_hazard_counts_once_in_a_run_that_meets_it_often() {
    let report = run(&kernel(".Lloop:\nv_exp_f32 v1, v2\nv_mov_b32 v3, v1\ns_cbranch_scc1 .Lloop"));
    assert_eq!(report.hazards.iter().map(|hazard| hazard.hits).collect::<Vec<_>>(), [1000]);
}

#[test]
fn one_weak_wait_is_found_among_thousands_of_starved_loads() {
    let loads = |threshold| {
        format!(
            "global_load_b32 v1, v[4:5], off\nglobal_load_b32 v2, v[4:5], off\ns_wait_loadcnt {threshold}\nv_mov_b32 v3, v1\ns_wait_loadcnt 0\n"
        )
    };
    let sound = loads(1).repeat(3000);
    let options = Options { runs: 16, ..Options::default() };
    let hazards = |tail: &str| {
        simulate(&kernel(&format!("{sound}{tail}")), &Model::default(), &options).hazards
    };
    assert_eq!(hazards(&loads(1)), []);
    assert_eq!(
        hazards(&loads(2)).iter().map(|hazard| hazard.clash.victim).collect::<Vec<_>>(),
        [15_003]
    );
}

#[test]
fn a_stage_can_outlast_any_amount_of_other_work() {
    let others = "global_load_b32 v2, v[4:5], off\ns_wait_loadcnt 0\n".repeat(3000);
    let program = kernel(&format!("ds_load_b32 v1, v0\n{others}v_mov_b32 v3, v1"));
    let report = simulate(&program, &Model::default(), &Options { runs: 64, ..Options::default() });
    assert_eq!(report.hazards.len(), 1);
}
