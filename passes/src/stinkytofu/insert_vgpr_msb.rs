//! Inserts the `s_set_vgpr_msb` that VGPRs above 255 need.
//!
//! Every block is left with the banks that it had before, which in raised code are zero (MSB-8).

use waveproof_ir::{Change, Edit, Inst, Program, StatementId};
use waveproof_isa::model::Filler;
use waveproof_isa::{Class, Flow, Instruction, Operand, immediate, op, with_immediate};

use super::raise_vgpr_msb::{BANK_SIZE, keeping_registers, one_copy_each, raised};
use super::{MsbMode, Outcome, Pass, Pipeline, Run};

pub(super) const PASS: Pass =
    Pass { name: "InsertVgprMsbPass", options: &[], run: Run::Steps(run) };

fn run(pipeline: &mut Pipeline, _: &[&str]) -> Outcome {
    let (program, region) = (&pipeline.program, pipeline.region());
    if pipeline.settings.msb_mode == MsbMode::None {
        return Ok(());
    }
    let mut starts_block = vec![false; program.listing.statements.len()];
    for function in &program.functions {
        for block in function.cfg.node_weights() {
            starts_block[function.insts[block.range().start].statement as usize] = true;
        }
    }
    let insts: Vec<_> =
        one_copy_each(program).filter(|inst| region.contains(&inst.statement)).collect();
    let mut lowering =
        Lowering { program, mode: pipeline.settings.msb_mode, edits: Vec::new(), banks: 0 };
    // A MODE write loads the banks too (MSB-5), so it ends a run as a block's end does.
    let goes_on = |last: &&Inst, next: &&Inst| {
        !starts_block[next.statement as usize]
            && last.kind.class != Class::SetMode
            && last.opcode.info().flow == Flow::Next
    };
    for run in insts.chunk_by(goes_on) {
        if let Err(at) = lowering.lower(run) {
            return pipeline
                .refuse(at, "no setting of `s_set_vgpr_msb` reaches all of these registers");
        }
    }
    let edits = lowering.edits;
    pipeline.is_raised = false;
    keeping_registers(pipeline, edits)
}

struct Lowering<'a> {
    program: &'a Program,
    mode: MsbMode,
    edits: Vec<Edit>,
    banks: u8,
}

impl Lowering<'_> {
    /// Lowers straight-line code, or tells which statement cannot be encoded.
    fn lower(&mut self, run: &[&Inst]) -> Result<(), StatementId> {
        let listing = &self.program.listing;
        let mut expected = run[0].banks;
        self.banks = expected;
        for (index, inst) in run.iter().enumerate() {
            let at = inst.statement;
            if inst.kind.class == Class::SetBanks {
                expected = immediate(listing.operands_of(at)).unwrap_or(0) as u8;
                self.banks = expected;
            }
            let (used, wanted) = self.fields(inst).ok_or(at)?;
            if self.banks & used != wanted {
                self.set_before(&run[..=index], wanted);
            }
            // Written out again, `v300` becomes `v[300-256]`.
            if wanted != 0 && !listing.has_physical_vgprs {
                self.edits.push(Edit { at, change: Change::Replace(raised(self.program, inst)) });
            }
        }
        let last = run[run.len() - 1];
        if self.banks == expected || last.opcode.info().flow == Flow::End {
        } else if last.opcode.info().flow == Flow::Next
            && !matches!(last.kind.class, Class::SetMode | Class::Marker)
        {
            let change = Change::InsertAfter(self.setter(expected));
            self.edits.push(Edit { at: last.statement, change });
        } else {
            self.set_before(run, expected);
        }
        Ok(())
    }

    /// The fields that `inst` uses, as a mask, and what they must hold.
    fn fields(&self, inst: &Inst) -> Option<(u8, u8)> {
        let (mut used, mut wanted) = (0, 0);
        for operand in self.program.listing.operands_of(inst.statement) {
            let Operand::Reg(reg) = operand else { continue };
            let bank = (reg.physical(inst.banks).0 / BANK_SIZE) as u8;
            match reg.slot.map(|slot| 2 * slot as u8) {
                _ if !reg.first.is_vgpr() => {}
                Some(shift) if used >> shift & 3 == 0 || wanted >> shift & 3 == bank => {
                    (used, wanted) = (used | 3 << shift, wanted | bank << shift);
                }
                None if bank == 0 => {}
                _ => return None,
            }
        }
        Some((used, wanted))
    }

    /// Sets the banks for the last of `run`, ahead of any hints that lead up to it.
    fn set_before(&mut self, run: &[&Inst], banks: u8) {
        let is_hint = |inst: &&&Inst| matches!(inst.kind.class, Class::Clause | Class::Delay);
        let index = run.len() - 1 - run.iter().rev().skip(1).take_while(is_hint).count();
        // What ran last is unknown at the start of a run, and might swallow the switch (MSB-7).
        let separator = (index == 0).then(|| Filler::ScalarNop.instruction());
        for new in separator.into_iter().chain([self.setter(banks)]) {
            self.edits.push(Edit { at: run[index].statement, change: Change::InsertBefore(new) });
        }
    }

    fn setter(&mut self, banks: u8) -> Instruction {
        let previous = if self.mode == MsbMode::Msb16 { self.banks } else { 0 };
        self.banks = banks;
        with_immediate(op::S_SET_VGPR_MSB, u16::from_le_bytes([banks, previous]))
    }
}
