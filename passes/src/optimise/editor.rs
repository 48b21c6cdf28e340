//! Edits in terms of physical registers. It minds banks and clauses, and knows what must not be touched.

use std::ops::Range;

use petgraph::visit::EdgeRef;
use waveproof_ir::{Change, Edit, Function, Inst, InstId, Listing, Program};
use waveproof_isa::{
    Class, Flow, Instruction, Opcode, Operand, Part, Reg, RegOperand, Relocation, Traits, bind,
    immediate, op, with_immediate,
};

/// The bits of `s_clause`'s immediate that hold its length, less one.
const CLAUSE_LENGTH: u16 = 0x3f;

/// Collects the edits to one function.
pub struct Editor<'a> {
    pub listing: &'a Listing,
    pub function: &'a Function,
    is_editable: &'a [bool],
    edits: Vec<Edit>,
    is_refused: bool,
}

/// Runs `pass` on each function that is wholly understood.
pub fn edit_functions(program: &Program, pass: impl Fn(&mut Editor)) -> Vec<Edit> {
    let is_editable = editable_statements(program);
    let understood = program.functions.iter().filter(|function| function.doubts.is_empty());
    let edits = understood.flat_map(|function| {
        let mut editor = Editor {
            listing: &program.listing,
            function,
            is_editable: &is_editable,
            edits: Vec::new(),
            is_refused: false,
        };
        pass(&mut editor);
        editor.mend_clauses();
        if editor.is_refused { Vec::new() } else { editor.edits }
    });
    edits.collect()
}

/// Leaves out statements that run in several contexts, and those between an `s_get_pc_i64` and the
/// relocations that assume their distance from it.
fn editable_statements(program: &Program) -> Vec<bool> {
    let listing = &program.listing;
    let mut uses = vec![0u8; listing.statements.len()];
    for function in &program.functions {
        let mut get_pc = None;
        for inst in function.insts.iter().filter(|inst| inst.opcode != op::ENTRY) {
            let at = inst.statement as usize;
            uses[at] = uses[at].saturating_add(1);
            let is_relative = |operand: &Operand| matches!(operand, Operand::Symbol { relocation, .. } if !matches!(relocation, Relocation::Absolute | Relocation::AbsoluteHigh));
            if inst.opcode == op::S_GET_PC_I64 {
                get_pc = Some(at);
            } else if inst.opcode.info().flow != Flow::Next {
                get_pc = None;
            } else if let Some(first) = get_pc.filter(|&first| first < at)
                && listing.operands_of(inst.statement).iter().any(is_relative)
            {
                uses[first..=at].fill(u8::MAX);
                get_pc = Some(at);
            }
        }
    }
    uses.into_iter().map(|uses| uses == 1).collect()
}

/// A whole register or tuple.
pub fn register(first: Reg, len: u8) -> Operand {
    Operand::Reg(RegOperand::new(first, len, Part::Whole))
}

impl<'a> Editor<'a> {
    pub fn inst(&self, id: InstId) -> &'a Inst {
        &self.function.insts[id as usize]
    }

    pub fn can_edit(&self, id: InstId) -> bool {
        self.is_editable[self.inst(id).statement as usize]
    }

    /// An instruction's operands, with physical register numbers.
    pub fn operands(&self, id: InstId) -> Vec<Operand> {
        let inst = self.inst(id);
        let physical =
            self.listing.operands_of(inst.statement).iter().map(|&operand| match operand {
                Operand::Reg(reg) => {
                    Operand::Reg(RegOperand { first: reg.physical(inst.banks), ..reg })
                }
                other => other,
            });
        physical.collect()
    }

    fn banks_after(&self, inst: &Inst) -> u8 {
        match inst.kind.class {
            Class::SetBanks if !self.listing.has_physical_vgprs => {
                immediate(self.listing.operands_of(inst.statement)).unwrap_or(0) as u8
            }
            _ => inst.banks,
        }
    }

    /// The longest runs of editable instructions that run straight through under one EXEC, with
    /// banks that do not depend on the path.
    pub fn regions(&self) -> Vec<Range<InstId>> {
        let cfg = &self.function.cfg;
        let banks_agree = cfg.edge_references().all(|edge| {
            let (last, first) = (
                self.inst(cfg[edge.source()].insts.end - 1),
                self.inst(cfg[edge.target()].insts.start),
            );
            first.kind.class == Class::SetBanks || self.banks_after(last) == first.banks
        });
        let mut regions = Vec::new();
        for block in cfg.node_weights() {
            let (mut start, mut knows_banks) = (block.insts.start, banks_agree);
            for id in block.insts.clone() {
                let inst = self.inst(id);
                knows_banks |= inst.kind.class == Class::SetBanks;
                let is_inside = knows_banks
                    && self.can_edit(id)
                    && inst.traits.contains(Traits::INSTRUCTION)
                    && !inst.traits.intersects(Traits::WRITES_EXEC | Traits::WRITES_MODE)
                    && inst.opcode.info().flow == Flow::Next;
                if !is_inside {
                    regions.push(start..id);
                    start = id + 1;
                }
            }
            regions.push(start..block.insts.end);
        }
        regions.retain(|region| !region.is_empty());
        regions
    }

    fn push(&mut self, id: InstId, change: Change) {
        self.is_refused |= !self.can_edit(id);
        self.edits.push(Edit { at: self.inst(id).statement, change });
    }

    pub fn delete(&mut self, id: InstId) {
        self.push(id, Change::Delete);
    }

    pub fn replace(&mut self, id: InstId, operands: Vec<Operand>) {
        let inst = self.inst(id);
        self.emit(
            id,
            inst.opcode,
            operands,
            inst.banks,
            [Change::InsertBefore, Change::Replace, Change::InsertAfter],
        );
    }

    pub fn insert_before(&mut self, id: InstId, opcode: Opcode, operands: Vec<Operand>) {
        self.emit(id, opcode, operands, self.inst(id).banks, [Change::InsertBefore; 3]);
    }

    pub fn insert_after(&mut self, id: InstId, opcode: Opcode, operands: Vec<Operand>) {
        self.emit(id, opcode, operands, self.banks_after(self.inst(id)), [Change::InsertAfter; 3]);
    }

    /// Encodes an instruction, and switches banks around it if `banks` does not suit it.
    fn emit(
        &mut self,
        id: InstId,
        opcode: Opcode,
        mut operands: Vec<Operand>,
        banks: u8,
        [before, own, after]: [fn(Instruction) -> Change; 3],
    ) {
        // An instruction that `.stir` wrote loosely may not fit the table.
        self.is_refused |= bind(opcode, &mut operands).is_err();
        let mut needed = banks;
        for operand in operands.iter_mut().filter(|_| !self.listing.has_physical_vgprs) {
            if let Operand::Reg(RegOperand { first, slot: Some(slot), .. }) = operand
                && first.is_vgpr()
            {
                let shift = 2 * *slot as u8;
                needed = needed & !(3 << shift) | ((first.0 / 256) as u8) << shift;
                first.0 %= 256;
            }
        }
        let switch = |from, to| with_immediate(op::S_SET_VGPR_MSB, u16::from_be_bytes([from, to]));
        if needed != banks {
            self.push(id, before(switch(banks, needed)));
        }
        self.push(id, own(Instruction { opcode, operands: operands.into() }));
        if needed != banks {
            self.push(id, after(switch(needed, banks)));
        }
    }

    /// Shortens each clause that lost members, and drops one that gained any (CLS-1).
    fn mend_clauses(&mut self) {
        self.edits.sort_by_key(|edit| edit.at);
        let sorted = self.edits.len();
        for (id, clause) in
            (0..).zip(&self.function.insts).filter(|(_, inst)| inst.kind.class == Class::Clause)
        {
            let length = clause.immediate & CLAUSE_LENGTH;
            let (first, last) = (clause.statement + 1, clause.statement + 1 + u32::from(length));
            let [start, end] = [first, last + 1]
                .map(|at| self.edits[..sorted].partition_point(|edit| edit.at < at));
            let inside = &self.edits[start..end];
            let lost = inside.iter().filter(|edit| edit.change == Change::Delete).count() as u16;
            let has_gained = inside.iter().any(|edit| match edit.change {
                Change::InsertAfter(_) => edit.at < last,
                Change::Delete | Change::Replace(_) => false,
                _ => true,
            });
            if has_gained || lost >= length.max(1) {
                self.delete(id);
            } else if lost > 0 {
                self.push(
                    id,
                    Change::Replace(with_immediate(op::S_CLAUSE, clause.immediate - lost)),
                );
            }
        }
    }
}
