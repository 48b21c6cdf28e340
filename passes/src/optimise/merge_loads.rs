//! `MergeLoads`.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use waveproof_ir::{Access, Edit, InstId, Program};
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Modifier, Opcode, Operand, Reg, Traits, Usage, op, scalar};

use super::editor::{Editor, edit_functions, register};
use super::renumber::renumber_waits;
use super::values::{Value, Values};

/// Replaces a load by a copy of an earlier load of the same address, where nothing in between can
/// change that memory.
///
/// The earlier load keeps its temporal hint if both have the same, and loses it otherwise. A load
/// with a scope wider than the compute unit asks for a fresh value, and is never merged.
pub fn merge_loads(program: &Program) -> Vec<Edit> {
    edit_functions(program, |editor| {
        let mut deleted = FxHashSet::default();
        for region in editor.regions() {
            merge_in(editor, region, &mut deleted);
        }
        renumber_waits(editor, &deleted);
    })
}

/// All that decides what a load gives.
#[derive(Default, PartialEq, Eq, Hash)]
struct Address {
    values: Vec<Value>,
    offset: i64,
    others: Vec<Operand>,
}

struct Load {
    id: InstId,
    result: Access,
    hint: Option<Operand>,
}

fn merge_in(editor: &mut Editor, region: Range<InstId>, deleted: &mut FxHashSet<InstId>) {
    let mut values = Values::default();
    let mut earlier: FxHashMap<(Opcode, Address), Load> = FxHashMap::default();
    // Each copy is put off until it is needed, so that it does not make the wave wait any sooner.
    let mut copies: Vec<[Access; 2]> = Vec::new();
    for id in region.clone() {
        let accesses = editor.function.accesses_of(editor.inst(id));
        // These may free every register, or show it to a trap handler.
        let needs_all = matches!(
            editor.inst(id).opcode,
            op::S_SENDMSG | op::S_SENDMSGHALT | op::S_ALLOC_VGPR | op::S_TRAP
        );
        let is_due = |[to, from]: &mut [Access; 2]| {
            needs_all
                || accesses.iter().any(|own| {
                    own.overlap(*to).is_some()
                        || own.roles.intersects(Roles::WRITE) && own.overlap(*from).is_some()
                })
        };
        for copy in copies.extract_if(.., is_due) {
            insert_copy(editor, id, copy);
        }
        if may_change_memory(editor, id) {
            earlier = FxHashMap::default();
        }
        let load = mergeable(editor, id, &values);
        let first = load.as_ref().and_then(|(address, load)| {
            let first = earlier.get_mut(address)?;
            let is_intact = (0..first.result.len).all(|word| {
                values.get(Reg(first.result.first.0 + word)) == Value::Result(first.id, word)
            });
            let is_apart = first.result.first == load.result.first
                || first.result.overlap(load.result).is_none();
            (is_intact && is_apart).then_some(first)
        });
        match (load, first) {
            (Some((_, load)), Some(first)) => {
                if let Some(hint) = first.hint.take_if(|hint| Some(*hint) != load.hint) {
                    editor.replace(
                        first.id,
                        editor
                            .operands(first.id)
                            .into_iter()
                            .filter(|operand| *operand != hint)
                            .collect(),
                    );
                }
                editor.delete(id);
                deleted.insert(id);
                (0..load.result.len).for_each(|word| {
                    values.set(Reg(load.result.first.0 + word), Value::Result(first.id, word))
                });
                copies.extend(
                    (load.result.first != first.result.first)
                        .then_some([load.result, first.result]),
                );
            }
            (load, _) => {
                values.step(editor, id);
                earlier.extend(load);
            }
        }
    }
    copies.into_iter().for_each(|copy| insert_copy(editor, region.end, copy));
}

/// Inserts ahead of `next`, and of the hints that belong to it.
fn insert_copy(editor: &mut Editor, next: InstId, [to, from]: [Access; 2]) {
    let is_hint = |id: &InstId| matches!(editor.inst(*id).kind.class, Class::Clause | Class::Delay);
    let previous =
        (0..next).rev().find(|id| !is_hint(id)).expect("the deleted load comes before its copy");
    let opcodes = if to.first.is_vgpr() {
        [op::V_MOV_B32, op::V_MOV_B64]
    } else {
        [op::S_MOV_B32, op::S_MOV_B64]
    };
    for word in (0..to.len).step_by(2) {
        let len = (to.len - word).min(2) as u8;
        let operands = [to, from].map(|access| register(Reg(access.first.0 + word), len));
        editor.insert_after(previous, opcodes[usize::from(len) - 1], operands.into());
    }
}

/// Whether this only reads memory, and is content with a cached value.
fn is_plain_load(editor: &Editor, id: InstId) -> bool {
    use op::*;
    let inst = editor.inst(id);
    let is_special = |operand: &Operand| {
        matches!(operand, Operand::Modifier(Modifier::Scope | Modifier::Tfe, _))
    };
    matches!(inst.kind.class, Class::Load | Class::FlatLoad | Class::Lds | Class::ScalarLoad)
        && inst.roles.intersects(Roles::WRITE)
        && !inst.traits.contains(Traits::ATOMIC)
        && inst.opcode.info().implicit_reads.is_empty()
        && !editor.listing.operands_of(inst.statement).iter().any(is_special)
        && !matches!(
            inst.opcode,
            GLOBAL_LOAD_MONITOR_B32 | GLOBAL_LOAD_MONITOR_B64 | GLOBAL_LOAD_MONITOR_B128
        )
        && !matches!(
            inst.opcode,
            FLAT_LOAD_MONITOR_B32 | FLAT_LOAD_MONITOR_B64 | FLAT_LOAD_MONITOR_B128
        )
}

/// True of everything that is not known to be harmless.
fn may_change_memory(editor: &Editor, id: InstId) -> bool {
    let inst = editor.inst(id);
    match inst.kind.class {
        // These mark the arrival of copies.
        Class::Wait => {
            matches!(inst.opcode, op::S_WAIT_ASYNCCNT | op::S_WAIT_TENSORCNT | op::S_WAIT_IDLE)
        }
        Class::Delay | Class::Clause | Class::SetBanks | Class::Prefetch | Class::FlatPrefetch => {
            false
        }
        Class::Salu => {
            inst.opcode != op::S_NOP && scalar::evaluate(inst.opcode, Default::default()).is_none()
        }
        _ => !inst.traits.contains(Traits::VALU) && !is_plain_load(editor, id),
    }
}

fn mergeable(editor: &Editor, id: InstId, values: &Values) -> Option<((Opcode, Address), Load)> {
    let inst = editor.inst(id);
    if !is_plain_load(editor, id) || inst.opcode.info().merges {
        return None;
    }
    let result = *editor
        .function
        .accesses_of(inst)
        .iter()
        .find(|access| access.roles.intersects(Roles::WRITE))?;
    let (mut address, mut hint) = (Address::default(), None);
    for operand in editor.operands(id) {
        match operand {
            Operand::Reg(reg) if reg.usage == Usage::Write => {}
            Operand::Reg(reg)
                if reg.len == 2 && !inst.traits.intersects(Traits::BUFFER | Traits::FLAT) =>
            {
                let pointer = values.pointer(reg.first);
                address.values.extend(pointer.base);
                address.offset = address.offset.wrapping_add(pointer.offset);
            }
            Operand::Reg(reg) => address
                .values
                .extend((0..reg.len.into()).map(|word: u16| values.get(Reg(reg.first.0 + word)))),
            Operand::Constant(offset) | Operand::Modifier(Modifier::Offset, offset) => {
                address.offset = address.offset.wrapping_add(offset)
            }
            Operand::Modifier(Modifier::Th, _) => hint = Some(operand),
            // The position tells `v0, off` from `off, s0`.
            _ => address.others.extend([Operand::Constant(address.values.len() as i64), operand]),
        }
    }
    Some(((inst.opcode, address), Load { id, result, hint }))
}
