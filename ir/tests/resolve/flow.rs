use waveproof_ir::{DoubtKind, Edge, FunctionKind, text};
use waveproof_isa::{Class, op};

use crate::{all, doubts, function, functions};

const CONVENTION: &str = "s_wait_loadcnt_dscnt 0\ns_wait_kmcnt 0\n";

#[test]
fn a_subroutine_is_copied_at_each_call() {
    let found = functions(
        "s_call_i64 s[4:5], .Lsub\ns_call_i64 s[4:5], .Lsub\ns_endpgm\n.Lsub:\nv_nop\ns_set_pc_i64 s[4:5]",
    );
    let [function] = &found[..] else { panic!("{found:?}") };
    let order: Vec<_> = function.insts.iter().map(|inst| inst.statement).collect();
    assert_eq!(order, [0, 3, 4, 1, 3, 4, 2]);
    let edges: Vec<_> = function.cfg.edge_weights().copied().collect();
    assert_eq!(edges, [Edge::Call, Edge::Return, Edge::Call, Edge::Return]);
    assert_eq!((function.kind, &function.doubts[..]), (FunctionKind::Kernel, &[][..]));
}

#[test]
fn a_recursive_subroutine_is_not_understood() {
    let body =
        "s_call_i64 s[4:5], .Lsub\ns_endpgm\n.Lsub:\ns_call_i64 s[6:7], .Lsub\ns_set_pc_i64 s[4:5]";
    assert_eq!(doubts(body), [DoubtKind::UnfollowedCall]);
}

#[test]
fn long_branches_are_followed() {
    let jumps = [
        "s_get_pc_i64 s[0:1]\ns_add_i32 s2, .Lfar, 4\ns_add_u32 s0, s0, s2\ns_addc_u32 s1, s1, 0\ns_setpc_b64 s[0:1]",
        "s_get_pc_i64 s[0:1]\ns_add_i32 s2, .Lfar, 4\ns_abs_i32 s2, s2\ns_sub_u32 s0, s0, s2\ns_subb_u32 s1, s1, 0\ns_setpc_b64 s[0:1]",
        "s_get_pc_i64 s[0:1]\n.Lpost:\ns_add_nc_u64 s[0:1], s[0:1], .Lfar-.Lpost\ns_set_pc_i64 s[0:1]",
        "s_add_pc_i64 .Lfar-.Lpost\n.Lpost:",
    ];
    for jump in jumps {
        let function = function(&format!("{jump}\ns_nop 0\n.Lfar:\nv_nop\ns_endpgm"));
        let reached = (all(&function, op::S_NOP).len(), all(&function, op::V_NOP).len());
        assert_eq!((reached, &function.doubts[..]), ((0, 1), &[][..]), "{jump}");
    }
}

#[test]
fn a_call_may_have_several_targets() {
    let point_at = |label| {
        format!(
            "s_getpc_b64 s[0:1]\ns_add_i32 s2, {label}, 4\ns_add_u32 s0, s0, s2\ns_addc_u32 s1, s1, 0"
        )
    };
    let function = function(&format!(
        "s_cbranch_scc1 .Lb\n{}\ns_branch .Lgo\n.Lb:\n{}\n.Lgo:\ns_swappc_b64 s[4:5], s[0:1]\ns_endpgm\n\
         .Lone:\nv_nop\ns_setpc_b64 s[4:5]\n.Ltwo:\nv_nop\ns_setpc_b64 s[4:5]",
        point_at(".Lone"),
        point_at(".Ltwo"),
    ));
    assert_eq!((all(&function, op::V_NOP).len(), &function.doubts[..]), (2, &[][..]));
}

#[test]
fn jumps_to_unknown_places_are_not_understood() {
    let table = "s_get_pc_i64 s[0:1]\ns_add_co_u32 s0, s0, s9\ns_set_pc_i64 s[0:1]";
    for body in [
        "s_set_pc_i64 s[4:5]",
        "s_load_b64 s[30:31], s[0:1], 0\ns_wait_kmcnt 0\ns_set_pc_i64 s[30:31]",
        "s_branch nowhere",
        "s_branch 3\ns_endpgm",
        table,
        &format!("{CONVENTION}{table}"),
        &format!("{CONVENTION}s_set_pc_i64 s[0:1]\n.Larm:\nv_mov_b32 v0, 0\ns_set_pc_i64 s[30:31]"),
    ] {
        assert_eq!(doubts(body), [DoubtKind::UnresolvedJump], "{body}");
    }
}

#[test]
fn returns_and_tail_calls_make_a_function_callable() {
    let direct =
        "s_get_pc_i64 s[0:1]\ns_add_nc_u64 s[0:1], s[0:1], other@rel64+4\ns_set_pc_i64 s[0:1]";
    let indirect = format!("{CONVENTION}s_set_pc_i64 s[0:1]");
    for (body, class) in
        [("s_set_pc_i64 s[30:31]", Class::Return), (direct, Class::Call), (&indirect, Class::Call)]
    {
        let function = function(body);
        let ends = (function.insts[0].kind.class, all(&function, op::S_SET_PC_I64)[0].kind.class);
        assert_eq!(
            (function.kind, ends, &function.doubts[..]),
            (FunctionKind::Callable, (Class::Entry, class), &[][..])
        );
    }
}

#[test]
fn code_with_only_labels_is_not_passed_over() {
    let program = text::program("v_nop\ns_endpgm\nsecond:\nv_nop\ns_endpgm\n.Ldead:\nv_nop\n");
    let names: Vec<_> = program.functions.iter().map(|function| function.name.as_str()).collect();
    assert_eq!(names, ["", "second"]);
}

#[test]
fn an_unknown_instruction_is_a_doubt_and_hides_nothing_after_it() {
    let function = function("v_frobnicate v0\nv_nop\ns_endpgm");
    assert_eq!(
        (function.doubts[0].kind, all(&function, op::V_NOP).len()),
        (DoubtKind::UnknownInstruction, 1)
    );
}

#[test]
fn a_declared_function_with_its_own_link_register_is_followed() {
    let found = functions(
        "s_call_i64 s[10:11], f\ns_endpgm\n.type f,@function\nf:\nv_nop\ns_set_pc_i64 s[10:11]",
    );
    let [function] = &found[..] else { panic!("{found:?}") };
    assert_eq!((all(function, op::V_NOP).len(), &function.doubts[..]), (1, &[][..]));
}

#[test]
fn a_function_that_never_returns_is_callable_if_it_is_called_or_opens_as_one() {
    let called = functions("s_call_i64 s[30:31], f\ns_endpgm\n.type f,@function\nf:\ns_endpgm");
    assert_eq!(called[1].kind, FunctionKind::Callable);
    assert_eq!(function(&format!("{CONVENTION}s_endpgm")).kind, FunctionKind::Callable);
}

#[test]
fn a_copy_of_the_return_address_still_returns() {
    let function =
        function(&format!("{CONVENTION}s_mov_b64 s[34:35], s[30:31]\ns_set_pc_i64 s[34:35]"));
    assert_eq!(all(&function, op::S_SET_PC_I64)[0].kind.class, Class::Return);
}

#[test]
fn a_call_through_a_pointer_may_lead_to_work_that_nothing_else_reaches() {
    let call = "s_swap_pc_i64 s[30:31], s[0:1]\ns_endpgm";
    assert_eq!(doubts(call), []);
    assert_eq!(doubts(&format!("{call}\n.Lhidden:\nv_mov_b32 v0, 0")), [DoubtKind::UnresolvedJump]);
}

#[test]
fn a_distance_measured_from_elsewhere_is_not_its_label() {
    let body = "s_get_pc_i64 s[0:1]\ns_nop 0\ns_add_nc_u64 s[0:1], s[0:1], .Lfar@rel64+4\ns_set_pc_i64 s[0:1]\n.Lfar:\ns_endpgm";
    assert_eq!(doubts(body), [DoubtKind::UnresolvedJump]);
}

#[test]
fn other_waits_do_not_make_a_kernel_callable() {
    for opening in [
        &format!(".Ltop:\n{CONVENTION}s_cbranch_scc1 .Ltop"),
        "s_wait_kmcnt 0\ns_wait_kmcnt 0",
        "s_wait_loadcnt_dscnt 0x101\ns_wait_kmcnt 0",
    ] {
        assert_eq!(
            function(&format!("{opening}\ns_endpgm")).kind,
            FunctionKind::Kernel,
            "{opening}"
        );
    }
}
