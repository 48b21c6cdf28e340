//! Inputs on which a careless pass needs far more than linear time and memory.

use waveproof_ir::text;
use waveproof_isa::Model;
use waveproof_passes::{FixOptions, fix};

/// The wait that the back edge puts atop the loop makes each arm's wait unnecessary. Dropping one
/// hands the hold on `s12` to every later arm, which doubles its copies unless they are merged.
#[test]
fn waits_dropped_one_after_another_do_not_multiply_their_holds() {
    let arms: String = (0..64)
        .map(|arm| format!("s_cbranch_scc1 .L{arm}\ns_mov_b32 s21, s10\n.L{arm}:\n"))
        .collect();
    let program = text::program(&format!(
        "s_load_b32 s10, s[0:1], 0\n.Ltop:\ns_mov_b32 s20, s11\ns_load_b32 s12, s[0:1], 4\n{arms}\
         s_wait_kmcnt 0\ns_mov_b32 s22, s12\ns_load_b32 s11, s[0:1], 8\ns_cbranch_scc1 .Ltop\ns_endpgm"
    ));
    let edits = fix(&program, &Model::default(), FixOptions::default()).edits;
    assert_eq!(edits.iter().map(|edit| edit.at).collect::<Vec<_>>(), [1]);
}
