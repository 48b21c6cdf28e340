//! `DropDeadM0`.

use waveproof_ir::{Edit, InstId, Program};
use waveproof_isa::model::Roles;
use waveproof_isa::{Reg, op, scalar};

use super::editor::{Editor, edit_functions};
use super::liveness::{self, registers};

/// Deletes each write to M0 that reaches only messages that do not read it (MSG-1).
///
/// A message with an unknown id, a call, and any other reader of M0 keep the write. So does a use of
/// anything else that the instruction writes, such as SCC.
pub fn drop_dead_m0(program: &Program) -> Vec<Edit> {
    edit_functions(program, |editor| {
        let mut dead = Vec::new();
        liveness::walk(
            editor,
            |id| only_computes_m0(editor, id),
            |id, live| {
                dead.extend(
                    (only_computes_m0(editor, id) && live.ignores(editor, id)).then_some(id),
                )
            },
        );
        dead.into_iter().for_each(|id| editor.delete(id));
    })
}

fn only_computes_m0(editor: &Editor, id: InstId) -> bool {
    let inst = editor.inst(id);
    registers(editor.function.accesses_of(inst), Roles::SGPR_WRITE).any(|reg| reg == Reg::M0)
        && editor.can_edit(id)
        && (scalar::evaluate(inst.opcode, Default::default()).is_some()
            || matches!(inst.opcode, op::V_READFIRSTLANE_B32 | op::V_READLANE_B32))
}
