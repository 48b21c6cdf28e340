use waveproof_ir::{Change, Edit, text};
use waveproof_isa::{immediate, op, with_immediate};

#[test]
fn edits_land_on_the_right_side_of_labels() {
    let listing =
        text::program(".type k,@function\nk:\n.Ltop:\ns_nop 0\n.Lnext:\ns_nop 1\ns_nop 2\n")
            .listing;
    let nop = |count| with_immediate(op::S_NOP, count);
    let edits = [
        Edit { at: 2, change: Change::Replace(nop(13)) },
        Edit { at: 1, change: Change::Delete },
        Edit { at: 0, change: Change::InsertAfter(nop(12)) },
        Edit { at: 0, change: Change::InsertBefore(nop(11)) },
        Edit { at: 0, change: Change::InsertAtEntry(nop(10)) },
    ];
    let edited = listing.edited(&edits);
    let counts: Vec<_> = (0..edited.statements.len() as u32)
        .filter_map(|at| immediate(edited.operands_of(at)))
        .collect();
    assert_eq!(counts, [10, 11, 0, 12, 13]);
    let place = |name| {
        edited.symbols.iter().find(|symbol| symbol.name == name).and_then(|symbol| symbol.at)
    };
    assert_eq!(["k", ".Ltop", ".Lnext"].map(place), [Some(0), Some(1), Some(4)]);
}
