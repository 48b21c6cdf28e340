//! Instructions, symbols and sections.

use waveproof_ir::{
    BankMismatch, DoubtKind, Program, SymbolKind, no_includes, read_with_physical_vgprs, text,
};
use waveproof_isa::{Operand, Reg, Relocation, op};

use crate::{KERNEL, instructions, printed, try_unit, unit, why_unknown};

fn doubts(input: &str) -> Vec<DoubtKind> {
    let functions = text::program(input).functions;
    functions.iter().flat_map(|function| &function.doubts).map(|doubt| doubt.kind).collect()
}

#[test]
fn compiler_output_is_read_whole() {
    let program = text::program(KERNEL);
    let lines = printed(&program.listing);
    assert_eq!(lines.len(), 31);
    assert_eq!(
        lines[7],
        "global_load_b128 v[4:7], v1, s[4:5] offset:-16 scale_offset th:TH_LOAD_LU scope:SCOPE_SE"
    );
    assert_eq!(lines[10], "v_fma_f32 v3, -v4, |v5|, -0.5");
    assert_eq!(lines[19], "v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[250:257], 0");
    let symbol = |name| {
        program.listing.symbols.iter().find(|each| each.name == name).map(|it| (it.kind, it.at))
    };
    assert_eq!(symbol("scale"), Some((SymbolKind::Kernel, Some(0))));
    assert_eq!(symbol(".LBB0_1"), Some((SymbolKind::Label, Some(6))));
    assert_eq!(symbol("helper"), Some((SymbolKind::Function, Some(28))));
    assert_eq!(symbol(".Linfo_string0"), Some((SymbolKind::Label, None)));
    assert_eq!(doubts(KERNEL), []);
}

#[test]
fn ordinary_variations_give_the_same_instructions() {
    let expected = text::listing(KERNEL).unwrap();
    let variants: [Vec<u8>; 9] = [
        KERNEL.replace('\n', "\r\n").into(),
        KERNEL.replace('\n', "\r").into(),
        format!("\u{feff}{KERNEL}").into(),
        KERNEL.replace(' ', "\t").into(),
        KERNEL.replace(", ", " ,").into(),
        KERNEL.replace('\n', "  \n\n").into(),
        KERNEL.trim_end().into(),
        KERNEL.to_uppercase().into(),
        [b"; caf\xe9 \xe2\x80\x94\n", KERNEL.as_bytes()].concat(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        let found = try_unit(variant, &[]).unwrap().listing;
        assert_eq!(found.operands, expected.operands, "variant {index}");
        let upper = |listing| printed(listing).join("\n").to_uppercase();
        assert_eq!(upper(&found), upper(&expected), "variant {index}");
        assert_eq!(found.symbols[0].kind, SymbolKind::Kernel, "variant {index}");
    }
}

#[test]
fn other_spellings_read_as_the_canonical_one() {
    for (written, canonical) in [
        ("s_add_u32 s0, s1, 010", "s_add_co_u32 s0, s1, 8"),
        ("s_mov_b32 s0, 1 + 2", "s_mov_b32 s0, 3"),
        ("s_mov_b32 s0, 0x10 << 1", "s_mov_b32 s0, 32"),
        ("s_mov_b32 s0, 0x123456789 >> 32", "s_mov_b32 s0, 1"),
        ("s_mov_b64 [s4, s5], ttmp[4:5]", "s_mov_b64 s[4:5], ttmp[4:5]"),
        ("v_mov_b32 v[010], v010", "v_mov_b32 v8, v10"),
        ("v_add_f32 v0 neg(v1) abs(v2) clamp", "v_add_f32 v0, -v1, |v2| clamp"),
        ("v_add_f32 v0, -|v1|, -src_scc", "v_add_f32 v0, -|v1|, -src_scc"),
        ("v_mul_f32 v0, 5e-1, v1", "v_mul_f32 v0, 0.5, v1"),
        ("ds_read_b32 v0, v1 offset:2 * 8", "ds_load_b32 v0, v1 offset:16"),
        (
            "buffer_load_dword v0, v1, s[4:7], null, offen offset:0",
            "buffer_load_b32 v0, v1, s[4:7], null offen",
        ),
        ("s_wait_alu depctr_va_vdst(0) & depctr_vm_vsrc(1)", "s_wait_alu 0xf87"),
        ("s_wait_alu depctr_va_vdst(0), depctr_vm_vsrc(1)", "s_wait_alu 0xf87"),
        ("s_waitcnt_depctr depctr_va_vdst(0) | depctr_vm_vsrc(1)", "s_wait_alu 0xf87"),
        ("s_setreg_imm32_b32 hwreg(26, 0, 2), lit(2)", "s_setreg_imm32_b32 0x81a, 2"),
    ] {
        // What follows a line decides whether the shortcuts for compiler output see it.
        for padding in ["", "\n; a comment long enough for a whole line to be read at once"] {
            assert_eq!(
                instructions(&format!("{written}{padding}")),
                instructions(canonical),
                "{written}"
            );
        }
        assert_eq!(why_unknown(canonical), "understood");
    }
}

#[test]
fn expressions_follow_the_assembler() {
    for (expression, value) in [
        ("1 + 2 | 4", 7),
        ("4 | 1 + 3", 8),
        ("2 + 3 * 4 % 5", 4),
        ("1 << 2 + 1", 5),
        ("(1 < 2) + 2", 1),
        ("!0 + !5 + (3 && 4) + (0 || 0)", 2),
        ("~-0b110", 5),
        ("-7 / 2 + 10", 7),
        ("-1 >> 60", 15),
        ("'A' - 1", 64),
    ] {
        assert_eq!(
            instructions(&format!("s_mov_b32 s0, {expression}")),
            [format!("s_mov_b32 s0, {value}")]
        );
    }
}

#[test]
fn symbols_are_evaluated_in_order_and_fail_only_on_use() {
    let input = "
        step = 2
        .set vgprA, vgprBase + step
        .set vgprBase, 8
        .set step, 100
        v_mov_b32 v[vgprA], v[vgprA+1]
        .set vgprA, UNDEF
        .set S1, 7
        s_mov_b32 s0, S1
        ds_load_b32 v0, v1 offset:step
        v_mov_b32 v[vgprA], 0";
    assert_eq!(
        instructions(input)[..3],
        ["v_mov_b32 v10, v11", "s_mov_b32 s0, 7", "ds_load_b32 v0, v1 offset:100"]
    );
    assert_eq!(why_unknown(input), "`vgprA` has no constant value here");
}

#[test]
fn a_repeated_line_follows_the_symbols_in_it() {
    let input =
        ".set n, 1\ns_wait_alu depctr_va_vdst(n)\n.set n, 2\ns_wait_alu depctr_va_vdst(n)\n";
    assert_eq!(
        instructions(input),
        ["s_wait_alu depctr_va_vdst(1)", "s_wait_alu depctr_va_vdst(2)"]
    );
    assert_ne!(
        why_unknown("s_wait_alu depctr_va_vdst(0)\ns_delay_alu depctr_va_vdst(0)\n"),
        "understood"
    );
}

#[test]
fn every_comment_style_is_skipped() {
    let input = "# s_nop 1\n; s_nop 2\n// s_nop 3 /*\ns_nop /* a\n ; b */ 4 /// c\n/* s_nop 5\n*/ here: s_nop 6";
    assert_eq!(instructions(input), instructions("s_nop 4\ns_nop 6"));
}

#[test]
fn what_is_not_understood_is_kept_with_its_reason() {
    for (line, reason) in [
        ("v_frobnicate v0", "unknown instruction `v_frobnicate`"),
        ("v_mov_b32 v0", "bad operands for `v_mov_b32`: wrong number of operands"),
        ("v_mov_b32 v300, 0", "`v300` is not a register: it gives 300 to 300, of 0 to 255"),
        ("s_mov_b64 s[5:4], 0", "`s[5:4]` is not a register: it gives 5 to 4, of 0 to 105"),
        ("s_wait_dscnt later", "`later` has no constant value here"),
        ("s_wait_alu depctr_va_vdst(16)", "bad or repeated field `depctr_va_vdst`"),
        (
            "s_wait_alu depctr_va_vdst(0) depctr_va_vdst(9)",
            "bad or repeated field `depctr_va_vdst`",
        ),
        ("ds_load_b32 v0, v1 ofset:4", "unknown modifier `ofset`"),
        ("s_branch here + 4", "`here + 4` is not a label"),
        (".long 0xbf800000", "this is data, which is not decoded"),
        (".p2align 7, 0", "this is data, which is not decoded"),
        (".mystery", "unknown directive `.mystery`"),
        ("\u{a0}s_nop 0", "this is not a label, a directive or an instruction"),
    ] {
        let input = format!("here: s_nop 0\n{line}\ns_endpgm");
        assert_eq!(why_unknown(&input), reason);
        assert_eq!(doubts(&input), [DoubtKind::UnknownInstruction], "{line}");
    }
    assert_eq!(doubts("s_nop 0\n.p2align 8\n.align 16\ns_endpgm\n.fill 96, 4, 0xbf9f0000"), []);
}

#[test]
fn a_numeric_branch_is_never_ignored() {
    assert_eq!(doubts("s_cbranch_scc1 1\ns_nop 0\ns_endpgm"), [DoubtKind::UnresolvedJump]);
}

#[test]
fn numeric_labels_mean_the_nearest_one() {
    let listing =
        text::listing("1: s_nop 0\n1: s_cbranch_scc0 1f\ns_branch 1b\n1: s_endpgm").unwrap();
    let target = |at| match listing.operands_of(at) {
        [Operand::Symbol { id, .. }] => listing.symbols[*id as usize].at,
        _ => None,
    };
    assert_eq!([target(1), target(2)], [Some(3), Some(1)]);
}

#[test]
fn sections_are_laid_out_one_after_another() {
    let input = ".text\ns_nop 1\nlater:\n.section .text.cold\ns_nop 3\n.pushsection .rodata\n.long 0\n\
                 .popsection\ns_nop 4\n.text\ns_nop 2";
    let listing = text::listing(input).unwrap();
    assert_eq!(printed(&listing), instructions("s_nop 1\ns_nop 2\ns_nop 3\ns_nop 4"));
    assert_eq!([listing.statements[2].opcode, listing.statements[5].opcode], [op::END; 2]);
    assert_eq!(listing.symbols[0].at, Some(1));
}

#[test]
fn a_global_label_is_an_entry() {
    let program = text::program(".globl a, b\na: s_endpgm\nb: s_endpgm");
    assert!(program.listing.symbols.iter().all(|symbol| symbol.kind == SymbolKind::Function));
}

#[test]
fn long_branches_are_followed() {
    for branch in [
        "s_getpc_b64 s[0:1]\ns_add_i32 s2, .Lfar, 4\ns_add_u32 s0, s0, s2\ns_addc_u32 s1, s1, 0\ns_setpc_b64 s[0:1]",
        "s_get_pc_i64 s[0:1]\n.Lpc: s_add_co_u32 s0, s0, (.Lfar-.Lpc)&4294967295\n\
         s_add_co_ci_u32 s1, s1, (.Lfar-.Lpc)>>32\ns_set_pc_i64 s[0:1]",
        "s_add_pc_i64 .Lfar-.Lpc\n.Lpc:",
    ] {
        let program = text::program(&format!("{branch}\ns_nop 0\n.Lfar: v_nop\ns_endpgm"));
        let opcodes: Vec<_> = program.functions[0].insts.iter().map(|inst| inst.opcode).collect();
        assert!(opcodes.contains(&op::V_NOP) && !opcodes.contains(&op::S_NOP), "{branch}");
    }
}

#[test]
fn a_distance_from_another_label_leads_nowhere_known() {
    let listing =
        text::listing(".Lstart: s_nop 0\ns_add_pc_i64 .Lfar-.Lstart\n.Lfar: s_endpgm").unwrap();
    assert!(matches!(
        listing.operands_of(1),
        [Operand::Symbol { relocation: Relocation::Indirect, .. }]
    ));
    assert_ne!(Program::new(listing).functions[0].doubts, []);
}

#[test]
fn an_operand_in_another_bank_than_it_names_is_reported() {
    let input = ".set x, 520\ns_set_vgpr_msb 0x80\nv_mov_b32 v[x-512], v[x+1-512]\ns_endpgm";
    let unit = unit(input);
    let expected = BankMismatch { statement: 1, meant: Reg::vgpr(521), used: Reg::vgpr(9) };
    assert_eq!(unit.source.bank_mismatches(&Program::new(unit.listing)), [expected]);
}

#[test]
fn high_vgprs_are_read_only_on_request() {
    let unit =
        read_with_physical_vgprs(b"v_mov_b32 v300, v[1023]", "k.s", &mut no_includes).unwrap();
    assert_eq!(printed(&unit.listing), ["v_mov_b32 v300, v1023"]);
}

#[test]
fn a_site_marks_the_instruction_in_its_line() {
    let unit =
        try_unit(b"\xef\xbb\xbf; one\r\n/*\xe9*/ top: s_nop  0 // st.token:3, 12\r\ns_endpgm", &[])
            .unwrap();
    let site = unit.source.site(&unit.listing, 0, 0);
    let written = site.written.unwrap();
    assert_eq!((site.text.as_str(), written.line, written.file), ("s_nop  0", 2, None));
    assert_eq!(&written.line_text[written.span], "s_nop  0");
    assert_eq!(unit.source.memory_tokens(&unit.listing, 0), [3, 12]);
    assert_eq!(unit.source.memory_tokens(&unit.listing, 1), []);
}
