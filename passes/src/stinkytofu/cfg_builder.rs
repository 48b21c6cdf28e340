//! Shows the control-flow graph in printed IR. The other passes always have one.

use rustc_hash::FxHashSet;
use waveproof_ir::{Listing, StatementId, SymbolKind};
use waveproof_isa::{Flow, op};

use super::{Outcome, Pass, Pipeline, Run};

pub(super) const PASS: Pass = Pass { name: "CFGBuilderPass", options: &[], run: Run::Steps(run) };

fn run(pipeline: &mut Pipeline, _: &[&str]) -> Outcome {
    pipeline.shows_cfg = true;
    Ok(())
}

/// The listing with a block at every label and after every branch.
///
/// The printer works out the successors of a block whose symbol is not in the input, so each label
/// is given a new one.
pub(super) fn with_blocks(listing: &Listing) -> Listing {
    let mut out = listing.clone();
    let mut names: FxHashSet<String> = listing.symbols.iter().map(|one| one.name.clone()).collect();
    let mut placed: Vec<_> =
        (listing.symbols.iter().enumerate()).filter_map(|(id, one)| Some((one.at?, id))).collect();
    placed.sort_unstable();
    let mut placed = placed.into_iter().peekable();
    let (mut block, mut tails) = ("entry", 0);
    let mut before = None;
    for (at, statement) in (0..).zip(&listing.statements) {
        // After the end of a function, the first symbol names the next.
        let mut is_name = before == Some(op::END);
        let mut is_labelled = false;
        while let Some((_, id)) = placed.next_if(|&(place, _)| place == at) {
            let symbol = &listing.symbols[id];
            if !std::mem::take(&mut is_name) && symbol.kind == SymbolKind::Label {
                out.symbols[id].at = None;
                open_block(&mut out, symbol.name.clone(), at);
                (block, tails, is_labelled) = (&symbol.name, 0, true);
            }
        }
        let is_tail = before.is_some_and(|before| {
            matches!(before.info().flow, Flow::Jump | Flow::Branch | Flow::SetPc | Flow::End)
        });
        if is_tail && !is_labelled && ![op::END, op::SUCCESSORS].contains(&statement.opcode) {
            tails += 1;
            let mut name = format!("{block}_{tails}");
            while !names.insert(name.clone()) {
                name += "_1";
            }
            open_block(&mut out, name, at);
        }
        before = Some(statement.opcode);
    }
    out
}

fn open_block(listing: &mut Listing, name: String, at: StatementId) {
    listing.add_symbol(name, SymbolKind::Label, Some(at));
}
