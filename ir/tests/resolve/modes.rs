use waveproof_ir::{DoubtKind, Inst};
use waveproof_isa::model::Replay;
use waveproof_isa::{Class, Reg, Traits, op};

use crate::{all, doubts, function, functions};

const PROBE: &str = "v_mov_b32 v1, v2\ns_endpgm";

fn set(register: &str, value: u32) -> String {
    format!("s_setreg_imm32_b32 hwreg({register}), {value}\n")
}

/// The `v_mov_b32` that follows `body`, and the registers that it writes and reads.
fn probe(body: &str) -> (Inst, Vec<Reg>) {
    let function = function(&format!("{body}\n{PROBE}"));
    let inst = all(&function, op::V_MOV_B32)[0];
    (inst, function.accesses_of(&inst).iter().map(|access| access.first).collect())
}

#[test]
fn a_scheduling_write_changes_only_the_bits_it_addresses() {
    let is_expert = |body: &str| probe(body).0.kind.context.is_expert();
    let enter = set("26, 0, 2", 2);
    assert!(is_expert(&enter));
    assert!(is_expert(&(enter.clone() + &set("26, 2, 1", 0))));
    assert!(is_expert(&format!("s_cbranch_scc0 .Lskip\n{enter}.Lskip:")));
    assert!(is_expert("s_mov_b32 s0, 2\ns_setreg_b32 hwreg(26), s0"));
    assert!(!is_expert(&(enter + &set("26, 1, 1", 0))));
    assert!(!is_expert(&set("26, 2, 1", 1)));
}

#[test]
fn only_a_write_of_zero_leaves_expert_mode() {
    let function =
        function(&(set("26, 0, 2", 2) + &set("26, 0, 2", 2) + &set("26, 0, 2", 0) + PROBE));
    let writes = all(&function, op::S_SETREG_IMM32_B32);
    let effects: Vec<_> = writes
        .iter()
        .map(|inst| {
            (
                inst.traits.contains(Traits::SWITCHES_SCHEDULING),
                inst.kind.class == Class::LeaveExpert,
            )
        })
        .collect();
    assert_eq!(effects, [(true, false), (false, false), (true, true)]);
}

#[test]
fn unexplained_scheduling_modes_are_not_understood() {
    for body in [set("26, 0, 2", 1), set("26, 0, 2", 3), "s_setreg_b32 hwreg(26), s0".to_owned()] {
        assert_eq!(doubts(&body), [DoubtKind::UnknownSchedulingMode], "{body}");
    }
}

#[test]
fn the_replay_mode_follows_every_path() {
    let replay = |body: &str| probe(body).0.kind.context.replay();
    let multi = set("HW_REG_WAVE_MODE, 25, 1", 1);
    assert_eq!(replay(""), Replay::SingleGroup);
    assert_eq!(replay(&multi), Replay::MultiGroup);
    assert_eq!(replay(&format!("s_cbranch_scc0 .Lskip\n{multi}.Lskip:")), Replay::Either);
}

#[test]
fn banks_come_from_the_setter_or_from_a_mode_write() {
    assert_eq!(probe("s_set_vgpr_msb 0x0181").1, [Reg::vgpr(513), Reg::vgpr(258)]);
    assert_eq!(probe(&set("HW_REG_WAVE_MODE, 25, 1", 0x6001)).1, [Reg::vgpr(513), Reg::vgpr(258)]);
}

#[test]
fn a_bank_matters_only_where_its_field_is_used() {
    let differs = |banks: u8| {
        probe(&format!("s_cbranch_scc0 .Lskip\ns_set_vgpr_msb {banks}\n.Lskip:"))
            .0
            .traits
            .contains(Traits::BANK_DIFFERS)
    };
    assert_eq!([differs(0x40), differs(0x01), differs(0x04)], [true, true, false]);
    assert_eq!(
        doubts(&format!("s_setreg_b32 hwreg(1, 0, 2), s0\n{PROBE}")),
        [DoubtKind::UnknownBank]
    );
    assert_eq!(
        doubts(&format!("s_setreg_b32 hwreg(1, 0, 2), s0\ns_nop 0\ns_set_vgpr_msb 0\n{PROBE}")),
        []
    );
}

#[test]
fn exec_is_known_not_to_be_zero_only_with_a_reason() {
    let may_be_zero = |body: &str| probe(body).0.traits.contains(Traits::EXEC_MAY_BE_ZERO);
    for body in [
        "",
        "s_mov_b32 exec_lo, -1",
        "v_cmpx_eq_u32 v0, v1\ns_cbranch_execz .Lout",
        "s_and_saveexec_b32 s0, vcc_lo\ns_or_b32 exec_lo, exec_lo, s0",
    ] {
        assert!(
            !probe(&body.replace(".Lout", ".Lout\ns_branch .Lin\n.Lout:\ns_endpgm\n.Lin:"))
                .0
                .traits
                .contains(Traits::EXEC_MAY_BE_ZERO),
            "{body}"
        );
    }
    for body in [
        "s_mov_b32 exec_lo, 0",
        "v_cmpx_eq_u32 v0, v1",
        "v_cmpx_eq_u32 v0, v1\ns_cbranch_execz .Ljoin\ns_nop 0\n.Ljoin:",
        "s_and_saveexec_b32 s0, vcc_lo\nv_cmp_eq_u32 s0, v0, v1\ns_or_b32 exec_lo, exec_lo, s0",
    ] {
        assert!(may_be_zero(body), "{body}");
    }
}

#[test]
fn a_callee_runs_in_the_modes_of_the_calls_that_may_reach_it() {
    let callee = |before_call: &str| {
        let body = format!(
            "{before_call}s_call_i64 s[30:31], f\ns_endpgm\n.type f,@function\nf:\ns_set_pc_i64 s[30:31]"
        );
        let context = functions(&body)[1].insts[1].kind.context;
        (context.is_expert(), context.replay())
    };
    assert_eq!(callee(&set("1, 25, 1", 1)), (false, Replay::MultiGroup));
    assert_eq!(callee(&set("26, 0, 2", 2)), (true, Replay::Either));
}

#[test]
fn a_function_must_leave_the_expert_mode_that_it_entered() {
    let is_faulty = |body: String| {
        function(&(body + "s_set_pc_i64 s[30:31]")).traits.contains(Traits::MODE_NOT_RESET)
    };
    assert!(is_faulty(set("26, 0, 2", 2)));
    assert!(!is_faulty(set("26, 0, 2", 2) + &set("26, 0, 2", 0)));
}
