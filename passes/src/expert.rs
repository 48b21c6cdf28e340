//! Switches functions from normal scheduling to expert mode (SM-5, SM-7).

use waveproof_ir::{Change, Edit, Function, Program};
use waveproof_isa::{Class, HWREG_SCHED_MODE, Instruction, Operand, Traits, op};

use crate::patch::position;
use crate::{Patch, Reason};

/// `hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2)`.
pub(crate) const DEP_MODE: i64 = HWREG_SCHED_MODE | 1 << 11;
const EXPERT: i64 = 2;
const NORMAL: i64 = 0;
/// Where a wave enters a TensileLite kernel: from the start, or with its arguments preloaded.
const TENSILE_ENTRIES: [&str; 2] = ["label_ASM_Start", "label_Preload_Offset_Start"];

fn set_mode(mode: i64) -> Instruction {
    let operands = [DEP_MODE, mode].map(Operand::Constant).into_iter().collect();
    Instruction { opcode: op::S_SETREG_IMM32_B32, operands }
}

/// The mode writes for every function that passes `test` and never enters expert mode. They bring
/// no waits.
pub(crate) fn enter_expert_mode(program: &Program, test: impl Fn(&Function) -> bool) -> Patch {
    let entries =
        program.listing.symbols.iter().filter(|label| TENSILE_ENTRIES.contains(&&*label.name));
    let mut entries: Vec<_> = entries.filter_map(|label| label.at).collect();
    entries.sort_unstable();
    let mut edits = Vec::new();
    for function in program.functions.iter().filter(|one| !one.enters_expert_mode() && test(one)) {
        let before = edits.len();
        let labelled =
            function.insts.iter().filter(|inst| entries.binary_search(&inst.statement).is_ok());
        edits.extend(labelled.map(|inst| Edit {
            at: inst.statement,
            change: Change::InsertBefore(set_mode(EXPERT)),
        }));
        if edits.len() == before {
            edits.push(write_at_entry(function));
        }
        write_around_calls(function, &mut edits);
    }
    // Instructions that share a statement ask for the same edits.
    edits.sort_by_key(|edit| {
        (edit.at, position(&edit.change), edit.change == Change::InsertBefore(set_mode(NORMAL)))
    });
    edits.dedup();
    let mut patch = Patch::default();
    edits.into_iter().for_each(|edit| patch.push(edit, [Reason::Mode]));
    patch
}

fn write_at_entry(function: &Function) -> Edit {
    // LLVM's prologue runs in normal mode (VM-14).
    let first_block = function.cfg.node_weights().next().map_or(0..0, |block| block.range());
    match function.insts[first_block].iter().find(|inst| inst.kind.class == Class::ProloguePrefetch)
    {
        Some(last) => Edit { at: last.statement, change: Change::InsertAfter(set_mode(EXPERT)) },
        None => Edit {
            at: function.insts[0].statement,
            change: Change::InsertAtEntry(set_mode(EXPERT)),
        },
    }
}

/// LLVM's convention is normal mode at every call and return.
fn write_around_calls(function: &Function, edits: &mut Vec<Edit>) {
    for block in function.cfg.node_indices() {
        let range = function.cfg[block].range();
        let goes_on = function.cfg.neighbors(block).next().is_some();
        for (at, inst) in range.clone().zip(&function.insts[range.clone()]) {
            let mut write = |change| edits.push(Edit { at: inst.statement, change });
            if inst.traits.intersects(Traits::CALL | Traits::RETURN) {
                write(Change::InsertBefore(set_mode(NORMAL)));
            }
            if inst.traits.contains(Traits::CALL) && (goes_on || at + 1 < range.end) {
                write(Change::InsertAfter(set_mode(EXPERT)));
            }
        }
    }
}
