//! Cycle counts, and the parameters behind them.

use waveproof_isa::{Counter, Model};
use waveproof_sim::{Cause, Figures, Simulator, Timing, WaitCost};

use crate::kernel;

const WMMA: &str = "v_wmma_f32_16x16x32_f16 v[8:15], v[16:23], v[24:31], v[8:15]\n";

fn time_with(body: &str, overrides: &str) -> Figures {
    let (program, model, timing) =
        (kernel(body), Model::default(), Timing::from_toml(overrides).unwrap());
    let mut simulator = Simulator::new(&model);
    let figures = simulator.time(&program, 0, &timing);
    assert_eq!(simulator.cycles(&program, 0, &timing), figures.once_through_cycles);
    figures
}

fn time(body: &str) -> Figures {
    time_with(body, "")
}

#[test]
fn each_cause_stalls_for_its_parameter() {
    let loads = "ds_load_b32 v1, v0\n".repeat(17);
    let cases = [
        ("ds_load_b32 v1, v0\ns_wait_dscnt 0", Cause::Counter(Counter::Dscnt), 49),
        ("ds_store_b32 v1, v0\ns_wait_dscnt 0", Cause::Counter(Counter::Dscnt), 7),
        (
            "EXPERT\nv_mov_b32 v1, 0\ns_wait_alu depctr_va_vdst(0)",
            Cause::Counter(Counter::VaVdst),
            19,
        ),
        ("v_mov_b32 v1, 0\nds_store_b32 v0, v1", Cause::Interlock, 19),
        (
            "v_mov_b32 v1, 0\ns_delay_alu instid0(VALU_DEP_1)\nv_mov_b32 v2, v1",
            Cause::Dependency,
            4,
        ),
        (
            "s_delay_alu instid0(NO_DEP) | instskip(NEXT) | instid1(TRANS32_DEP_1)\nv_exp_f32 v1, v0\nv_mov_b32 v2, v1",
            Cause::Dependency,
            7,
        ),
        ("v_mul_lo_u32 v1, v2, v3\nv_mov_b32 v4, 0", Cause::PipeBusy, 3),
        ("v_mov_b32 v1, s0\ns_mov_b32 s1, 0", Cause::ScalarPort, 4),
        (&WMMA.repeat(2), Cause::MatrixBusy, 7),
        (&format!("{WMMA}v_nop\nv_nop\nv_nop"), Cause::MatrixBusy, 3),
        (&loads, Cause::QueueFull, 34),
    ];
    for (body, cause, cycles) in cases {
        assert_eq!(time(body).stalls, [(cause, cycles)], "{body}");
    }
}

#[test]
fn overrides_change_only_their_keys() {
    let body = "global_load_b32 v1, v[2:3], off\ns_wait_loadcnt 0\ns_barrier_signal -1\ns_barrier_wait -1\ns_branch .Lfar\ns_nop 0\n.Lfar:";
    assert_eq!(time(body).once_through_cycles, 505);
    let figures = time_with(body, "memory.load = 100\nissue = { barrier = 11, taken_branch = 7 }");
    assert_eq!(
        figures.stalls,
        [(Cause::Counter(Counter::Loadcnt), 99), (Cause::Barrier, 10), (Cause::Branch, 6)]
    );
    assert_eq!(
        time_with(&format!("{WMMA}v_nop"), "valu.matrix.slots = [5]").stalls,
        [(Cause::MatrixBusy, 4)]
    );
    assert_eq!(
        Timing::from_toml("\u{feff}[valu.plain]\r\nbusy = 1\r\n").unwrap(),
        Timing::default()
    );
}

#[test]
fn a_bad_timing_file_names_the_line_and_the_fault() {
    let cases = [
        ("[memory]\nlaod = 1", "laod"),
        ("\n[valu.tran]", "tran"),
        ("[valu.plain]\nlatncy = 1", "latncy"),
        ("\nspeed = 1", "speed"),
        ("[memory]\nload = -1", "-1"),
        ("[memory]\nlds_queue = 0", "nonzero"),
        ("[jitter]\nspread_percent = 101", "at most 100"),
        ("[valu.matrix]\nslots = [32]", "below 32"),
    ];
    for (text, fault) in cases {
        let error = Timing::from_toml(text).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains(fault), "{error}");
    }
}

#[test]
fn a_wait_names_the_producer_that_it_stalled_for() {
    let figures = time(
        "global_load_b32 v1, v[2:3], off\nds_load_b32 v4, v0\nds_load_b32 v5, v0\ns_wait_dscnt 1\ns_wait_loadcnt 0",
    );
    let expected = [
        WaitCost { wait: 4, counter: Counter::Loadcnt, cycles: 448, producer: Some(0) },
        WaitCost { wait: 3, counter: Counter::Dscnt, cycles: 48, producer: Some(1) },
    ];
    assert_eq!(figures.waits, expected);
}

#[test]
fn a_loop_is_timed_warm() {
    let figures = time(&format!(".Lalias:\n.Lloop:\n{}s_cbranch_scc1 .Lloop", WMMA.repeat(4)));
    let [warm] = &figures.loops[..] else { panic!("{figures:?}") };
    assert_eq!(
        (warm.label.as_deref(), warm.cycles_per_iteration, warm.matrix_utilisation),
        (Some(".Lloop"), 32, 1.0)
    );
    assert_eq!(figures.once_through_cycles, 27);
}

#[test]
fn an_outer_loop_counts_its_inner_one_once() {
    let figures = time(
        ".Louter:\ns_nop 0\n.Linner:\ns_nop 0\ns_cbranch_scc1 .Linner\ns_cbranch_scc0 .Louter",
    );
    assert_eq!(
        figures.loops.iter().map(|each| each.cycles_per_iteration).collect::<Vec<_>>(),
        [4, 2]
    );
}

#[test]
fn a_block_is_timed_after_those_that_lead_to_it() {
    let figures = time(
        "s_branch .Lload\n.Luse:\ns_wait_dscnt 0\ns_endpgm\n.Lload:\nds_load_b32 v1, v0\ns_branch .Luse",
    );
    assert_eq!(figures.stalls, [(Cause::Counter(Counter::Dscnt), 48)]);
}

#[test]
fn a_counter_rises_at_issue_and_falls_at_completion() {
    let program = kernel("ds_load_b32 v1, v0\nds_load_b32 v2, v0\nflat_store_b32 v[4:5], v6");
    let timeline = Simulator::new(&Model::default()).timeline(&program, 0, &Timing::default());
    assert_eq!(timeline.levels(Counter::Dscnt), [(0, 1), (1, 2), (2, 3), (50, 2), (51, 0)]);
    assert_eq!(timeline.levels(Counter::VmVsrc), [(0, 1), (1, 2), (2, 3), (4, 2), (5, 1), (10, 0)]);
}
