//! Writing edits back into text.

use waveproof_ir::{Change, Edit, Listing, RewriteError};
use waveproof_isa::{op, with_immediate};

use crate::{printed, try_unit};

const FILES: [(&str, &str); 1] = [("pair.inc", "\u{feff}s_nop 8\ns_nop 9")];

pub const MACROS: &str = "\
.macro INNER n
  s_nop \\n ; inner
skip\\@: s_cbranch_scc1 skip\\@
.endm
.macro OUTER n
  .rept \\n
    v_nop
    INNER \\n
  .endr
  .if \\n == 2
    .exitm
  .endif
  s_nop 3
.endm
k: OUTER 2 // first
  .irp n, 1, 3
    OUTER \\n
    s_nop \\n
  .endr
  .include \"pair.inc\"
  s_endpgm";

fn before(at: u32) -> Edit {
    Edit { at, change: Change::InsertBefore(with_immediate(op::S_WAIT_DSCNT, 0)) }
}

fn edit(at: u32, change: fn(waveproof_isa::Instruction) -> Change) -> Edit {
    Edit { at, change: change(with_immediate(op::S_WAIT_KMCNT, 1)) }
}

/// The instructions, and where each branch goes.
fn meaning(listing: &Listing) -> Vec<String> {
    let mut listing = listing.clone();
    listing.symbols.iter_mut().for_each(|symbol| symbol.name = format!("{:?}", symbol.at));
    printed(&listing)
}

/// Rewrites `input`, and checks that the result reads as the edited listing.
#[track_caller]
fn rewritten_bytes(input: &[u8], edits: &[Edit]) -> Vec<u8> {
    let unit = try_unit(input, &FILES).unwrap();
    let output = unit.source.rewrite(&unit.listing, edits).unwrap();
    let found = try_unit(&output, &FILES).unwrap().listing;
    assert_eq!(
        meaning(&found),
        meaning(&unit.listing.edited(edits)),
        "{}",
        String::from_utf8_lossy(&output)
    );
    output
}

#[track_caller]
fn rewritten(input: &str, edits: &[Edit]) -> String {
    String::from_utf8(rewritten_bytes(input.as_bytes(), edits)).unwrap()
}

#[test]
fn other_lines_stay_byte_for_byte() {
    let input = b"\xef\xbb\xbf  v_nop ; caf\xe9\r\n\tV_NOP\n\n   s_endpgm";
    assert_eq!(rewritten_bytes(input, &[]), input);
    assert_eq!(
        rewritten_bytes(input, &[before(0), before(1), edit(2, Change::InsertAfter)]),
        b"\xef\xbb\xbf  s_wait_dscnt 0x0\r\n  v_nop ; caf\xe9\r\n\ts_wait_dscnt 0x0\n\tV_NOP\n\n   s_endpgm\n   s_wait_kmcnt 0x1"
    );
}

#[test]
fn labels_keep_their_side_of_an_insertion() {
    let input = ".type k,@function\nk:\n.Lunused:\ntop: v_nop ; one\nnext:\n\ts_branch top\n";
    assert_eq!(
        rewritten(
            input,
            &[before(0), edit(0, Change::InsertAtEntry), edit(0, Change::InsertAfter), before(1)]
        ),
        ".type k,@function\nk:\n.Lunused:\n\ts_wait_kmcnt 0x1\ntop: s_wait_dscnt 0x0\n\tv_nop ; one\n\ts_wait_kmcnt 0x1\n\
         next:\n\ts_wait_dscnt 0x0\n\ts_branch top\n"
    );
}

#[test]
fn a_replacement_keeps_its_comment_and_a_deletion_its_label() {
    let input = "  s_wait_kmcnt 5   ; why\n  s_nop 1 ; goes too\nhere: s_nop 2\n  s_nop 3 /* two\nlines */\n  s_branch here\n";
    let delete = |at| Edit { at, change: Change::Delete };
    assert_eq!(
        rewritten(input, &[edit(0, Change::Replace), delete(1), delete(2), delete(3)]),
        "  s_wait_kmcnt 0x1   ; why\nhere: \n   /* two\nlines */\n  s_branch here\n"
    );
}

#[test]
fn nothing_is_inserted_into_a_comment() {
    rewritten(
        "/* one\n two */ v_nop /* three\n*/\ns_endpgm",
        &[before(0), edit(0, Change::InsertAfter)],
    );
}

const TWO_CALLS: &str =
    ".macro M r\n  v_nop\n  v_mov_b32 v[\\r], 0 ; clear\n.endm\n  M a\n  M a+1 ; last\n";

#[test]
fn what_every_expansion_needs_goes_into_the_macro() {
    let input = format!("a = 4\n{TWO_CALLS}");
    assert_eq!(
        rewritten(&input, &[before(1), before(3)]),
        input.replace("  v_mov", "  s_wait_dscnt 0x0\n  v_mov")
    );
}

#[test]
fn a_wait_at_the_start_of_one_expansion_goes_before_its_call() {
    let input = format!("a = 4\n{TWO_CALLS}");
    assert_eq!(
        rewritten(&input, &[before(2)]),
        input.replace("  M a+1", "  s_wait_dscnt 0x0\n  M a+1")
    );
}

#[test]
fn one_expansion_is_written_out_with_its_symbols_and_comments() {
    let input = format!("a = 4\n{TWO_CALLS}");
    let written_out = "  // written out: M a+1\n  v_nop\n  s_wait_dscnt 0x0\n  v_mov_b32 v[a+1], 0 ; clear\n  // end ; last\n";
    assert_eq!(rewritten(&input, &[before(3)]), input.replace("  M a+1 ; last\n", written_out));
}

#[test]
fn repetitions_that_need_the_same_stay_together() {
    assert_eq!(
        rewritten(".rept 4\n v_nop\n.endr\n", &[before(1), before(2), before(3)]),
        "// written out: .rept 4\n v_nop\n.rept 3\n s_wait_dscnt 0x0\n v_nop\n.endr\n// end\n"
    );
}

#[test]
fn any_edits_in_nested_expansions_read_back() {
    let mut state = 1u32;
    let mut random = |below: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) % below
    };
    let listing = try_unit(MACROS.as_bytes(), &FILES).unwrap().listing;
    for round in 0..600 {
        let rarity = 1 + random(12);
        // Edits at every statement of one kind can be shared between expansions.
        let always = [op::V_NOP, op::S_CBRANCH_SCC1, op::END][round % 3];
        let mut edits = Vec::new();
        for (at, statement) in
            (0..).zip(&listing.statements).filter(|(_, each)| each.opcode != op::END)
        {
            if statement.opcode == always {
                edits.push(before(at));
            } else if random(rarity) == 0 {
                let changes = [Change::InsertBefore, Change::InsertAfter, Change::Replace, |_| {
                    Change::Delete
                }];
                edits.push(edit(at, changes[random(4) as usize]));
            }
        }
        rewritten(&MACROS.replace('\n', ["\n", "\r\n"][round % 2]), &edits);
    }
}

#[test]
fn an_edit_inside_a_distance_counted_in_bytes_is_refused() {
    let refused = |body: &str| -> Vec<u32> {
        let input = format!("s_nop 0\ns_nop 0\ns_get_pc_i64 s[4:5]\n{body}\ns_nop 0\ns_endpgm");
        let unit = try_unit(input.as_bytes(), &FILES).unwrap();
        let error = Some(RewriteError::CountedDistance(3));
        (0..7)
            .filter(|&at| unit.source.rewrite(&unit.listing, &[before(at)]).err() == error)
            .collect()
    };
    assert_eq!(refused("s_nop 0\ns_add_u32 s4, s4, table@rel32@lo+8"), [3, 4]);
    assert_eq!(refused("s_add_u32 s4, s4, 12\ns_addc_u32 s5, s5, 0"), [3, 4, 5]);
    assert_eq!(refused("s_sub_u32 s4, s4, 8\ns_subb_u32 s5, s5, 0"), [2]);
    assert_eq!(refused(".Lpc: s_nop 0\ns_add_u32 s4, s4, .Lend-.Lpc\n.Lend:"), [0; 0]);
}
