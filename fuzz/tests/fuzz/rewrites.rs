//! The optimising passes survive fuzzing, and wrong variants of them do not.

use waveproof_fuzz::rewrites::{
    GENERATORS, Generate, async_copies, campaign, messages, repeated_loads,
};
use waveproof_ir::{Change, Edit, Program, text};
use waveproof_isa::{Class, Instruction, Model, Modifier, Operand, op, with_immediate};
use waveproof_passes::optimise::{by_name, drop_dead_m0, merge_loads, promote_async_offset};
use waveproof_passes::{FixOptions, fix};

#[test]
fn each_pass_keeps_what_its_programs_compute() {
    for (name, generate) in GENERATORS {
        let rewritten = campaign(generate, by_name(name).unwrap(), 0..200)
            .unwrap_or_else(|wrong| panic!("{name}: {wrong}"));
        assert!(rewritten >= 40, "{name} changed only {rewritten} programs");
    }
}

#[test]
fn only_merging_touches_a_hint() {
    let hints = |program: &Program, edits: &[Edit]| {
        let mut operands = program.listing.edited(edits).operands;
        operands.retain(|operand| {
            matches!(operand, Operand::Modifier(Modifier::Th | Modifier::Scope, _))
        });
        operands
    };
    for seed in 0..100 {
        let program = text::program(&[async_copies, repeated_loads][seed % 2](seed as u64));
        let fixed =
            fix(&program, &Model::default(), FixOptions { rebuild: true, ..Default::default() })
                .edits;
        for edits in [drop_dead_m0(&program), promote_async_offset(&program), fixed] {
            assert_eq!(hints(&program, &edits), hints(&program, &[]));
        }
    }
}

/// Requires a short counterexample whose complaint has all of `words`.
#[track_caller]
fn assert_caught(generate: Generate, wrong: impl Fn(&Program) -> Vec<Edit>, words: &[&str]) {
    let found = campaign(generate, wrong, 0..300).expect_err("the wrong pass went unnoticed");
    println!("{found}");
    assert!(words.iter().all(|word| found.complaint.contains(word)), "{found}");
    assert!(text::listing(&found.input).unwrap().statements.len() <= 10, "{found}");
}

/// What `pass` does to a program in which `disguise` has replaced some instructions.
fn misled(
    pass: fn(&Program) -> Vec<Edit>,
    program: &Program,
    disguise: impl Fn(Instruction) -> Instruction,
) -> Vec<Edit> {
    let statements = 0..program.listing.statements.len() as u32;
    let edits: Vec<_> = statements
        .map(|at| Edit { at, change: Change::Replace(disguise(program.listing.instruction(at))) })
        .collect();
    pass(&Program::new(program.listing.edited(&edits)))
}

#[test]
fn no_lds_compensation_is_caught() {
    let wrong = |program: &Program| {
        let mut edits = promote_async_offset(program);
        for edit in &mut edits {
            if let Change::InsertBefore(Instruction { opcode: op::V_ADD_NC_U32, operands }) =
                &mut edit.change
            {
                operands[1] = Operand::Constant(0);
            }
        }
        edits
    };
    assert_caught(async_copies, wrong, &["OLD stores", "NEW stores", "async"]);
}

#[test]
fn compensation_in_the_wrong_operand_is_caught() {
    // It corrects a store's first operand, as is right for a load.
    let wrong = |program: &Program| {
        let mut edits = promote_async_offset(program);
        for index in 1..edits.len() {
            let (at, [before, after]) =
                (edits[index].at, edits.get_disjoint_mut([index - 1, index]).unwrap());
            if let (Change::InsertBefore(add), Change::Replace(copy)) =
                (&mut before.change, &mut after.change)
                && (add.opcode, copy.opcode.info().class) == (op::V_ADD_NC_U32, Class::AsyncStore)
                && let [Operand::Reg(result), _, Operand::Reg(source)] = &mut add.operands[..]
                && let Operand::Reg(global) = copy.operands[0]
            {
                (result.first, source.first) = (global.first, global.first);
                copy.operands[1] = program.listing.operands_of(at)[1];
            }
        }
        edits
    };
    assert_caught(
        async_copies,
        wrong,
        &["OLD stores", "global address", "global_store_async_from_lds"],
    );
}

#[test]
fn m0_dropped_before_an_interrupt_is_caught() {
    let as_dealloc = |old| {
        if old == with_immediate(op::S_SENDMSG, 1) { with_immediate(op::S_SENDMSG, 3) } else { old }
    };
    assert_caught(
        messages,
        |program| misled(drop_dead_m0, program, as_dealloc),
        &["with m0 =", "MSG_INTERRUPT"],
    );
}

#[test]
fn a_merge_across_a_store_is_caught() {
    let hidden = |old: Instruction| {
        if old.opcode == op::GLOBAL_STORE_B32 { with_immediate(op::S_NOP, 0) } else { old }
    };
    let wrong = |program: &Program| misled(merge_loads, program, hidden);
    let found = campaign(repeated_loads, wrong, 0..300).expect_err("the wrong pass went unnoticed");
    assert!(
        found.input.contains("global_store_b32") && found.complaint.starts_with("OLD "),
        "{found}"
    );
    assert!(text::listing(&found.input).unwrap().statements.len() <= 10, "{found}");
}

#[test]
fn a_weakened_scope_is_caught() {
    let unscoped = |mut old: Instruction| {
        old.operands.retain(|operand| !matches!(operand, Operand::Modifier(Modifier::Scope, _)));
        old
    };
    assert_caught(
        repeated_loads,
        |program| misled(merge_loads, program, unscoped),
        &["OLD loads 4 fresh bytes", "SCOPE_"],
    );
}
