//! Printing whole listings.

use waveproof_ir::{Program, text};
use waveproof_isa::op;

use crate::{KERNEL, instructions};

/// What each function does, by opcodes and physical registers.
fn behaviour(program: &Program) -> Vec<Vec<String>> {
    let functions = program.functions.iter().map(|function| {
        let insts = function.insts.iter().filter(|inst| inst.opcode != op::SUCCESSORS);
        let mut lines: Vec<_> = insts
            .map(|inst| {
                format!("{:?} {} {:?}", inst.opcode, inst.immediate, function.accesses_of(inst))
            })
            .collect();
        lines.sort();
        lines
    });
    functions.collect()
}

#[test]
fn assembly_reads_back() {
    let listing = text::listing(KERNEL).unwrap();
    let output = text::to_assembly(&listing);
    assert_eq!(instructions(&output), instructions(KERNEL));
    assert_eq!(text::listing(&output).unwrap().symbols[..4], listing.symbols[..4]);
}

#[test]
fn stir_reads_back_with_physical_registers() {
    let program = text::program(KERNEL);
    let output = text::to_stir(&program.listing);
    assert!(
        output.contains(r#"v[256:263] = "st.v_wmma_f32_16x16x32_f16"(v[264:271], v[250:257], 0)"#),
        "{output}"
    );
    assert_eq!(behaviour(&text::program(&output)), behaviour(&program));
}

#[test]
fn stir_becomes_assembly_with_banks_and_distinct_labels() {
    let function = |name| {
        format!(
            "st.func @{name}() {{\n^top:\n  v[300:301] = \"st.v_mov_b64\"(v[2:3])\n  Successors: ^top\n}}\n"
        )
    };
    let output = text::to_assembly(&text::listing(&(function("a") + &function("b"))).unwrap());
    let copy = "v_mov_b64 v[44:45], v[2:3]";
    assert!(output.contains("v_mov_b64 v[300-256:301-256], v[2:3]"), "{output}");
    assert_eq!(instructions(&output), [copy, "s_branch top", copy, "s_branch top.3"]);
}

#[test]
fn stir_is_stable_under_reading_and_printing() {
    for input in [KERNEL, "s_cbranch_execnz next\nnext: s_endpgm"] {
        let once = text::to_stir(&text::listing(input).unwrap());
        assert_eq!(text::to_stir(&text::listing(&once).unwrap()), once);
    }
}
