//! Macros, conditionals, repetitions and includes.

use waveproof_ir::text;
use waveproof_isa::{immediate, op};

use crate::{printed, try_unit};

/// The immediates of the `s_nop`s that `input` expands to.
#[track_caller]
fn nops(input: &str) -> Vec<u16> {
    let listing = text::listing(input).unwrap();
    assert!(listing.statements.iter().all(|each| [op::S_NOP, op::END].contains(&each.opcode)));
    listing.operands.iter().filter_map(|&operand| immediate(&[operand])).collect()
}

#[test]
fn arguments_go_by_position_name_or_default() {
    let definition = ".macro M a:req, b=5 c\ns_nop \\a\ns_nop \\b\n.ifnb \\c\ns_nop 1\\c\\()0-100\n.endif\n.endm\n";
    for (call, expected) in [
        ("M 1", &[1, 5][..]),
        ("M 1, 2", &[1, 2]),
        ("M 1 2 3 // comment", &[1, 2, 30]),
        ("M 1 + 2, (3 + 4) * 2", &[3, 14]),
        ("M 4 -1", &[3, 5]),
        ("M (1)+ 2 * 3", &[7, 5]),
        ("M b=7, a=\"2 * 3\"", &[6, 7]),
        ("M 1,,2", &[1, 5, 20]),
    ] {
        assert_eq!(nops(&format!("{definition}{call}")), expected, "{call}");
    }
}

#[test]
fn macros_nest_recurse_and_count_their_calls() {
    let input = "
        .macro EACH first, rest:vararg
          again\\@: s_nop \\first
          .ifb \\rest
            .exitm
          .endif
          EACH \\rest
          s_nop \\@
        .endm
        .macro DEFINE name, value
          .macro \\name
            s_nop \\value
          .endm
        .endm
        EACH 7, 8, 9
        DEFINE v_nop, 20
        v_nop
        .purgem v_nop";
    assert_eq!(nops(input), [7, 8, 9, 1, 0, 20]);
}

#[test]
fn an_unused_macro_or_branch_may_hold_anything() {
    assert_eq!(
        nops(
            ".macro M\nv_bogus [[\n.error \"no\"\n.endm\n.if 0\n/*\n.endif\n*/ ???\n.endif\ns_nop 1"
        ),
        [1]
    );
}

#[test]
fn exactly_one_branch_is_taken() {
    let chain = ".if x == 0\ns_nop 0\n.elseif x < 3\n.if x == 1\ns_nop 1\n.else\ns_nop 2\n.endif\n\
                 .elseif x == 2\ns_nop 9\n.else\ns_nop 3\n.endif";
    for x in 0..4 {
        assert_eq!(nops(&format!("x = {x}\n{chain}")), [x]);
    }
    for (condition, holds) in [
        (".ifdef x", true),
        (".ifndef y", true),
        (".ifeq x", false),
        (".ifgt x", true),
        (".ifc a, a", true),
        (".ifnes \"a,b\", \"a,b\"", false),
        (".if .amdgcn.gfx_generation_number >= 12", true),
    ] {
        assert_eq!(
            nops(&format!("x = 1\n{condition}\ns_nop 1\n.else\ns_nop 0\n.endif")),
            [holds.into()]
        );
    }
}

#[test]
fn repetitions_unroll() {
    assert_eq!(
        nops("i = 0\n.rept 2\n.rept 2\ns_nop i\ni = i + 1\n.endr\n.endr\n.rept 0\ns_nop 9\n.endr"),
        [0, 1, 2, 3]
    );
    assert_eq!(
        nops(
            ".irp n, 4, 5\ns_nop \\n\n.endr\n.irpc n, 67\ns_nop \\n\n.endr\n.rept 2\ns_nop \\+\n.endr"
        ),
        [4, 5, 6, 7, 0, 1]
    );
}

#[test]
fn a_site_shows_the_way_through_its_expansions() {
    let files = [("copy.inc", "; helpers\n.macro COPY to\n  v_mov_b32 v[\\to], 0 ; zero\n.endm\n")];
    let input = ".include \"copy.inc\"\n.macro TWICE base\n.rept 2\n COPY \\base+1\n.endr\n.endm\nstart: TWICE 4 // go\n";
    let unit = try_unit(input.as_bytes(), &files).unwrap();
    assert_eq!(printed(&unit.listing), ["v_mov_b32 v5, 0"; 2]);
    let site = unit.source.site(&unit.listing, 1, 0);
    assert_eq!(site.text, "v_mov_b32 v[4+1], 0");
    let written = site.written.unwrap();
    assert_eq!((written.file, written.line), (Some("lib/copy.inc"), 3));
    assert_eq!(&written.line_text[written.span], "v_mov_b32 v[\\to], 0");
    let steps = site.expansions.iter().map(|step| {
        (step.description.as_str(), step.at.line, &step.at.line_text[step.at.span.clone()])
    });
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [
            ("in this expansion of `COPY`", 4, "COPY \\base+1"),
            ("in repetition 2 of this block", 3, ".rept 2"),
            ("in this expansion of `TWICE`", 7, "TWICE 4"),
        ]
    );
}
