//! Switches functions from normal scheduling to expert mode (SM-5, SM-7).

use waveproof_ir::{Change, Edit, Function, Program};
use waveproof_isa::{Class, HWREG_SCHED_MODE, Instruction, Operand, Traits, op};

use crate::{Patch, Reason};

/// `hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2)`.
pub(crate) const DEP_MODE: i64 = HWREG_SCHED_MODE | 1 << 11;
pub(crate) const EXPERT: i64 = 2;
const NORMAL: i64 = 0;

pub(crate) fn set_mode(mode: i64) -> Instruction {
    let operands = [DEP_MODE, mode].map(Operand::Constant).into_iter().collect();
    Instruction { opcode: op::S_SETREG_IMM32_B32, operands }
}

/// The mode writes for every function that never enters expert mode. They bring no waits.
pub(crate) fn enter_expert_mode(program: &Program) -> Patch {
    let normal = program.functions.iter().filter(|function| !function.enters_expert_mode());
    let mut edits: Vec<Edit> = normal.flat_map(mode_writes).collect();
    // Copies of a subroutine ask for the same edits.
    edits.sort_by_key(|edit| (edit.at, crate::patch::position(&edit.change)));
    edits.dedup();
    let mut patch = Patch::default();
    edits.into_iter().for_each(|edit| patch.push(edit, [Reason::Mode]));
    patch
}

fn mode_writes(function: &Function) -> Vec<Edit> {
    let insts = &function.insts;
    if !function.traits.intersects(Traits::VALU | Traits::MEMORY) {
        return Vec::new();
    }
    // LLVM's prologue runs in normal mode (VM-14).
    let first_block = function.cfg.node_weights().next().map_or(0..0, |block| block.range());
    let prologue =
        insts[first_block].iter().find(|inst| inst.kind.class == Class::ProloguePrefetch);
    let mut edits = vec![match prologue {
        Some(last) => Edit { at: last.statement, change: Change::InsertAfter(set_mode(EXPERT)) },
        None => Edit { at: insts[0].statement, change: Change::InsertAtEntry(set_mode(EXPERT)) },
    }];
    for block in function.cfg.node_indices() {
        let range = function.cfg[block].range();
        let goes_on = function.cfg.neighbors(block).next().is_some();
        for (at, inst) in range.clone().zip(&insts[range.clone()]) {
            let mut write = |change| edits.push(Edit { at: inst.statement, change });
            if inst.traits.intersects(Traits::CALL | Traits::RETURN) {
                write(Change::InsertBefore(set_mode(NORMAL)));
            }
            if inst.traits.contains(Traits::CALL) && (goes_on || at + 1 < range.end) {
                write(Change::InsertAfter(set_mode(EXPERT)));
            }
        }
    }
    edits
}
