//! Reading and printing `.stir`.

use waveproof_ir::{Change, Edit, InputFormat, SymbolKind, text};
use waveproof_isa::{Operand, Reg, Slot, Usage, op, with_immediate};

use crate::{error, instructions, unit, why_unknown};

pub const MODULE: &str = r#"# RUN: opt %s
st.module @gemm-k=1 {
st.func @sum() {
^entry:
  v[4:7] = "st.ds_load_b128"(v[2]) { mod.ds = { na = 1, offset = 64, gds = false },
                                     mod.memtoken = { tokens = [3, 5] }, }
  Successors: ^again
^again: {label, alignment = 16}
  v8 = "st.v_add_f32"(v 8, v4) { issueCycles = 1, latencyCycles = 9 } // sum
  SCC0 = "st.s_cmp_lt_u32"(s3, 0x40)
  "st.s_cbranch_scc1"("again", SCC0)
  Successors: ^again, ^done, ^missing
^done:
  s[30:31] = "st.s_swappc_b64"(s[0:1]) { mod.call_targets = { callees = ["relu"] } }
  "st.s_endpgm"()
}
st.func @relu() {
^entry:
  "st.s_setpc_b64"(s[30:31])
}
}
"#;

fn usages(line: &str) -> Vec<(Reg, Usage, Option<Slot>)> {
    let listing = text::listing(line).unwrap();
    let registers = listing.operands_of(0).iter().filter_map(|operand| match operand {
        Operand::Reg(register) => Some((register.first, register.usage, register.slot)),
        _ => None,
    });
    registers.collect()
}

#[test]
fn a_module_has_functions_blocks_and_callees() {
    let unit = unit(MODULE);
    assert_eq!(unit.source.format(), InputFormat::Stir);
    assert_eq!(unit.source.memory_tokens(&unit.listing, 0), [3, 5]);
    let kind = |name| {
        unit.listing.symbols.iter().find(|it| it.name == name && it.at.is_some()).map(|it| it.kind)
    };
    assert_eq!([kind("sum"), kind("relu")], [Some(SymbolKind::Function), Some(SymbolKind::Label)]);
    let site = unit.source.site(&unit.listing, 3, 0);
    assert_eq!(
        (site.text.as_str(), site.written.unwrap().line),
        (r#"SCC0 = "st.s_cmp_lt_u32"(s3, 0x40)"#, 10)
    );
    let program = text::program(MODULE);
    assert_eq!((program.functions.len(), program.functions[0].doubts.len()), (1, 0));
    assert!(program.functions[0].insts.iter().any(|inst| inst.opcode == op::S_SET_PC_I64));
}

#[test]
fn ordinary_variations_give_the_same_instructions() {
    let expected = text::listing(MODULE).unwrap().operands;
    for variant in [
        MODULE.replace('\n', "\r\n"),
        MODULE.replace('\n', "\r"),
        format!("\u{feff}{MODULE}"),
        MODULE.replace(' ', "\t"),
        MODULE.to_uppercase(),
    ] {
        assert_eq!(text::listing(&variant).unwrap().operands, expected);
    }
}

#[test]
fn instructions_read_as_their_assembly_does() {
    for (stir, assembly) in [
        (
            r#""st.s_wait_alu"() { mod.waitalu = { va_vdst = 2, vm_vsrc = 0 } }"#,
            "s_wait_alu depctr_va_vdst(2) depctr_vm_vsrc(0)",
        ),
        (r#""st.s_wait_dscnt"(3) { mod.swaitcnt = { vlcnt = -1, dlcnt = 3 } }"#, "s_wait_dscnt 3"),
        (
            r#""st.s_wait_loadcnt_dscnt"() { mod.swaitcnt = { vlcnt = 1, dlcnt = 2 } }"#,
            "s_wait_loadcnt_dscnt 0x102",
        ),
        (
            r#""Stinkytofu.s_wait_tensorcnt"() { mod.swaittensorcnt = { tlcnt = 1 } }"#,
            "s_wait_tensorcnt 1",
        ),
        (r#"hwreg(26,0,2) = "st.s_setreg_IMM32_b32"(2)"#, "s_setreg_imm32_b32 hwreg(26, 0, 2), 2"),
        (
            r#""s_delay_alu"() { mod.delayalu = { instid0Type = "TRANS", instid0Distance = 1 } }"#,
            "s_delay_alu instid0(TRANS32_DEP_1)",
        ),
        (r#"LDS0 = "st.s_barrier_wait"(-1, LDS0)"#, "s_barrier_wait -1"),
        (r#"v0 = "st.v_cndmask_b32"(-v1, 1.000000, vcc_lo)"#, "v_cndmask_b32 v0, -v1, 1.0, vcc_lo"),
        (r#"v0 = "st.v_mov_b32"("v[3]")"#, "v_mov_b32 v0, v3"),
        (r#""st.ds_load_b32"(v0, v1)"#, "ds_load_b32 v0, v1"),
        (r#"s0, SCC0 = "st.s_add_u32"(m0, exec_lo0)"#, "s_add_u32 s0, m0, exec_lo"),
        (
            r#"v[0:7] = "st.v_wmma_f32_16x16x128_f8f6f4"(v[8:15], v[16:31], v[0:7]) { mod.matrix_fmt = { fmtA = MATRIX_FMT_FP4 } }"#,
            "v_wmma_f32_16x16x128_f8f6f4 v[0:7], v[8:15], v[16:31], v[0:7] matrix_a_fmt:MATRIX_FMT_FP4",
        ),
    ] {
        assert_eq!(why_unknown(assembly), "understood");
        assert_eq!(
            text::listing(stir).unwrap().instruction(0),
            text::listing(assembly).unwrap().instruction(0),
            "{stir}"
        );
    }
}

#[test]
fn loose_operands_get_their_usage_from_position_and_mnemonic() {
    use {Slot::*, Usage::*};
    let v = Reg::vgpr;
    assert_eq!(
        usages(r#"v300 = "st.buffer_load_b32"(v0)"#),
        [(v(300), Write, Some(Dst)), (v(0), Read, Some(Src0))]
    );
    assert_eq!(
        usages(r#""st.buffer_store_b32"(v1, v0)"#),
        [(v(1), Read, Some(Dst)), (v(0), Read, Some(Src0))]
    );
    assert_eq!(usages(r#"v0 = "st.v_fmac_f32"(v1, v2, v0)"#)[0], (v(0), ReadWrite, Some(Dst)));
    let matrix = usages(r#"a[0:3] = "st.v_wmma_f32_16x16x32_bf16"(v[0:3], v[4:7], a[0:3])"#);
    assert_eq!(
        matrix.iter().map(|each| each.1).collect::<Vec<_>>(),
        [Write, MatrixInput, MatrixInput, Accumulator]
    );
    assert_eq!(matrix[0].0, v(768));
}

#[test]
fn what_is_not_understood_is_kept_with_its_reason() {
    for (line, reason) in [
        (r#""st.v_frobnicate"()"#, "unknown instruction `v_frobnicate`"),
        (r#""st.s_wait_dscnt"()"#, "bad operands for `s_wait_dscnt`: wrong number of operands"),
        (r#""st.s_wait_alu"() { mod.waitalu = { vm_vsrc = 8 } }"#, "`vm_vsrc` is out of range"),
        (r#"v1024 = "st.v_mov_b32"(0)"#, "`v1024` is not an operand here"),
        (r#"v0 = "st.v_mov_b32"(v[vgprA])"#, "`v[vgprA]` is not an operand here"),
        (
            r#""st.asm_directive"("TEXTBLOCK", "v_nop\n")"#,
            "verbatim text is not read: pass the emitted assembly instead",
        ),
        (r#""st.asm_directive"("TEXTBLOCK", "/* note */\n")"#, "understood"),
    ] {
        assert_eq!(why_unknown(&format!("^entry:\n{line}")), reason);
    }
}

#[test]
fn faults_name_their_line() {
    assert_eq!(error("st.func @f() {\n^a:\n^b:"), "main.s:1: this has no closing `}`");
    assert_eq!(
        error("^a:\nv0 = v_mov_b32(v1)"),
        "main.s:2: expected a mnemonic in quotes, found `v_mov_b32(v1)`"
    );
    assert_eq!(error("^a:\n\"st.v_nop\"()\n^a:"), "main.s:3: `a` is already defined");
}

#[test]
fn successors_stand_in_for_a_missing_label() {
    let program =
        text::program("^a:\n\"st.s_branch\"(label_gone)\nSuccessors: ^b\n^b:\n\"st.s_endpgm\"()");
    assert_eq!(program.functions[0].doubts, []);
    assert_eq!(program.functions[0].insts.last().unwrap().opcode, op::S_ENDPGM);
}

#[test]
fn printing_keeps_what_was_written() {
    let unit = unit(MODULE);
    let wait = Edit { at: 2, change: Change::InsertBefore(with_immediate(op::S_WAIT_DSCNT, 3)) };
    let output = unit.source.to_stir(&unit.listing.edited(&[wait]));
    let lines: Vec<&str> = output.lines().collect();
    assert!(lines[2].starts_with(r#"  v[4:7] = "st.ds_load_b128"(v2) { issueCycles = "#));
    assert!(lines[2].ends_with(
        "mod.ds = { na = 1, offset = 64, gds = false }, mod.memtoken = { tokens = [3,5] } }"
    ));
    assert!(lines[5].starts_with(r#"  "st.s_wait_dscnt"(3) {"#));
    assert!(lines[5].ends_with(
        "mod.swaitcnt = { vlcnt = -1, vscnt = -1, dlcnt = 3, dscnt = -1, kmcnt = -1 } }"
    ));
    assert_eq!(lines[6], r#"  v8 = "st.v_add_f32"(v8, v4) { issueCycles = 1, latencyCycles = 9 }"#);
    assert_eq!(instructions(&unit.source.to_stir(&unit.listing)), instructions(MODULE));
}

#[test]
fn a_replaced_wait_keeps_an_explicit_hold_cnt() {
    let unit = unit(r#""st.s_wait_alu"() { mod.waitalu = { hold_cnt = 1 } } # keep"#);
    let edits = [Edit { at: 0, change: Change::Replace(with_immediate(op::S_WAIT_ALU, 0x0f9f)) }];
    let fields = "mod.waitalu = { va_vdst = 0, hold_cnt = 1 } }";
    assert!(unit.source.to_stir(&unit.listing.edited(&edits)).contains(fields));
    let rewritten = unit.source.rewrite(&unit.listing, &edits).unwrap();
    assert!(rewritten.ends_with(format!("{fields} # keep").as_bytes()));
}

#[test]
fn an_insertion_at_the_entry_of_a_loop_gets_a_block() {
    let unit = unit("st.func @f() {\n^top:\n  \"st.v_nop\"()\n  Successors: ^top\n}\n");
    let edits = [Edit { at: 0, change: Change::InsertAtEntry(with_immediate(op::S_NOP, 0)) }];
    let rewritten = String::from_utf8(unit.source.rewrite(&unit.listing, &edits).unwrap()).unwrap();
    for output in [rewritten, unit.source.to_stir(&unit.listing.edited(&edits))] {
        let listing = text::listing(&output).unwrap();
        assert_eq!(listing.statements[0].opcode, op::S_NOP, "{output}");
        assert_eq!(
            listing.symbols.iter().find(|it| it.name == "top").unwrap().at,
            Some(2),
            "{output}"
        );
    }
}
