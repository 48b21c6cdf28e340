//! Keeps counted waits true when loads are deleted.
//!
//! `s_wait_dscnt 2` means "all but the last two". If one of those two goes, the wait must become 1,
//! or it no longer covers the third. `fix` would notice where that guards a register, but not where
//! it orders memory, as before a barrier.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use waveproof_ir::{BlockId, InstId};
use waveproof_isa::{Class, Counter, Operand, Wait};

use super::editor::Editor;

const COUNTERS: [Counter; 2] = [Counter::Loadcnt, Counter::Dscnt];

/// For each counter, a bit for each of its latest increments, the last lowest. It is set if that
/// one is deleted on some path.
type Deleted = [u64; 2];

pub fn renumber_waits(editor: &mut Editor, deleted: &FxHashSet<InstId>) {
    let cfg = &editor.function.cfg;
    let mut at_start = vec![Deleted::default(); cfg.node_count()];
    let mut pending: BTreeSet<BlockId> =
        deleted.iter().map(|&id| editor.function.block_of(id)).collect();
    let mut reached = BTreeSet::new();
    while let Some(block) = pending.pop_first() {
        reached.insert(block);
        let mut state = at_start[block.index()];
        for id in cfg[block].insts.clone() {
            step(editor, id, deleted, &mut state);
        }
        for next in cfg.neighbors(block) {
            let old = at_start[next.index()];
            at_start[next.index()] = [old[0] | state[0], old[1] | state[1]];
            pending.extend((at_start[next.index()] != old).then_some(next));
        }
    }
    for block in reached {
        let mut state = at_start[block.index()];
        for id in cfg[block].insts.clone() {
            let immediate = step(editor, id, deleted, &mut state);
            if immediate != editor.inst(id).immediate {
                editor.replace(id, vec![Operand::Constant(immediate.into())]);
            }
        }
    }
}

/// Moves past an instruction, and gives the immediate that it should have.
fn step(editor: &Editor, id: InstId, deleted: &FxHashSet<InstId>, state: &mut Deleted) -> u16 {
    let inst = editor.inst(id);
    let mut immediate = inst.immediate;
    for (counter, recent) in COUNTERS.into_iter().zip(state) {
        match (inst.kind.class, counter) {
            (Class::FlatLoad, _)
            | (Class::Load | Class::Invalidate, Counter::Loadcnt)
            | (Class::Lds | Class::FlatStore, Counter::Dscnt) => {
                *recent = *recent << 1 | u64::from(deleted.contains(&id));
            }
            (Class::Wait, _) => {
                let Some(threshold) = Wait::of(inst.opcode, inst.immediate).get(counter) else {
                    continue;
                };
                *recent &= (1 << threshold) - 1;
                if *recent != 0 {
                    let lowered = threshold - recent.count_ones() as u8;
                    immediate = Wait::with_field(inst.opcode, immediate, counter, Some(lowered))
                        .unwrap_or(immediate);
                }
            }
            _ => {}
        }
    }
    immediate
}
