use waveproof_fuzz::{Generator, Orders, explore};
use waveproof_ir::{Program, text};
use waveproof_isa::{Assumptions, Counter, Model};
use waveproof_verifier::Verifier;

/// The victims of `body` in expert mode, by their position in it.
fn victims(body: &str) -> Vec<(u32, Counter)> {
    let program =
        text::program(&format!("s_setreg_imm32_b32 hwreg(26, 0, 2), 2\n{body}\ns_endpgm"));
    let [all, latest] = [Orders::All, Orders::Latest]
        .map(|orders| explore(&program.functions[0], &Model::default(), orders).unwrap());
    assert_eq!(all, latest);
    all.into_iter().map(|(inst, counter)| (inst - 1, counter)).collect()
}

#[test]
fn only_work_in_the_same_pipe_retires_a_result() {
    let after = |follower| {
        victims(&format!(
            "v_mov_b32 v0, 0\n{follower}\ns_wait_alu depctr_va_vdst(1)\nds_store_b32 v8, v0"
        ))
    };
    assert_eq!(after("v_mov_b32 v1, 0"), []);
    assert_eq!(after("v_rcp_f32 v1, 1.0"), [(3, Counter::VaVdst)]);
    assert_eq!(after("s_mov_b32 exec_lo, s0\nv_mov_b32 v1, 0"), [(4, Counter::VaVdst)]);
}

#[test]
fn a_flat_load_takes_either_route() {
    let after = |wait| victims(&format!("flat_load_b32 v0, v[2:3]\n{wait}\nv_mov_b32 v1, v0"));
    assert_eq!(after("s_wait_loadcnt 0"), [(2, Counter::Dscnt)]);
    assert_eq!(after("s_wait_dscnt 0"), [(2, Counter::Loadcnt)]);
    assert_eq!(after("s_wait_loadcnt_dscnt 0"), []);
}

#[test]
fn work_is_followed_round_a_loop() {
    let body = "top:\nds_store_b32 v8, v0\ns_wait_dscnt 0\nv_mov_b32 v0, 0\ns_cbranch_scc1 top";
    assert_eq!(victims(body), [(0, Counter::VaVdst)]);
}

#[test]
fn a_large_function_is_given_up() {
    let program = text::program(&("global_load_b32 v0, v1, s[0:1]\n".repeat(50) + "s_endpgm"));
    assert_eq!(explore(&program.functions[0], &Model::default(), Orders::Latest), None);
}

#[test]
fn both_sets_of_orders_give_exactly_the_verifiers_victims() {
    let generator = Generator::new(&[]);
    let small =
        || (0..).map(|seed| generator.program(seed)).filter(|each| each.statements.len() < 9);
    for (_, assumptions) in Assumptions::PRESETS {
        let (model, mut verifier) = (Model::new(assumptions), Verifier::new(assumptions));
        let mut explored = 0;
        for program in small().take(200).map(Program::new) {
            let function = &program.functions[0];
            let expected = verifier.victims(function).iter().map(|each| (each.inst, each.counter));
            let expected = expected.collect();
            for orders in [Orders::All, Orders::Latest] {
                if let Some(found) = explore(function, &model, orders) {
                    assert_eq!(found, expected, "{}", text::to_assembly(&program.listing));
                    explored += 1;
                }
            }
        }
        assert!(explored > 380, "{explored}");
    }
}
