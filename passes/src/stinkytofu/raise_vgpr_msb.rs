//! Gives each VGPR its true number, and drops the `s_set_vgpr_msb` that are then unnecessary.

use waveproof_ir::{Change, Edit, Inst, Program};
use waveproof_isa::{Class, Instruction, Operand, Reg, RegOperand, Traits};

use super::{Outcome, Pass, Pipeline, Run};

pub(super) const PASS: Pass = Pass { name: "RaiseVgprMsbPass", options: &[], run: Run::Steps(run) };

pub(super) const BANK_SIZE: u16 = 256;

fn run(pipeline: &mut Pipeline, _: &[&str]) -> Outcome {
    let (program, region) = (&pipeline.program, pipeline.region());
    let mut edits = Vec::new();
    for inst in one_copy_each(program).filter(|inst| region.contains(&inst.statement)) {
        if inst.kind.class == Class::SetBanks {
            edits.push(Edit { at: inst.statement, change: Change::Delete });
        } else if inst.banks != 0 && inst.traits.contains(Traits::USES_VGPR) {
            edits.push(Edit { at: inst.statement, change: Change::Replace(raised(program, inst)) });
        }
    }
    pipeline.is_raised |= edits.iter().any(|edit| edit.change != Change::Delete);
    keeping_registers(pipeline, edits)
}

/// One instruction for each statement that can run, in layout order.
pub(super) fn one_copy_each(program: &Program) -> impl Iterator<Item = &Inst> {
    let mut by_statement = vec![None; program.listing.statements.len()];
    for inst in program.functions.iter().flat_map(|function| &function.insts) {
        by_statement[inst.statement as usize] = Some(inst);
    }
    by_statement.into_iter().flatten()
}

/// `inst` with the true numbers of its VGPRs.
pub(super) fn raised(program: &Program, inst: &Inst) -> Instruction {
    renumbered(program.listing.instruction(inst.statement), |vgpr| vgpr.physical(inst.banks))
}

/// `instruction` with the numbers of its VGPRs as they are encoded.
pub(super) fn encoded(instruction: Instruction) -> Instruction {
    renumbered(instruction, |vgpr| Reg(vgpr.first.0 % BANK_SIZE))
}

fn renumbered(mut instruction: Instruction, number: impl Fn(RegOperand) -> Reg) -> Instruction {
    for operand in &mut instruction.operands {
        if let Operand::Reg(reg) = operand
            && reg.first.is_vgpr()
        {
            reg.first = number(*reg);
        }
    }
    instruction
}

/// Applies `edits`, and fails if any instruction then touches other registers than it did.
pub(super) fn keeping_registers(pipeline: &mut Pipeline, edits: Vec<Edit>) -> Outcome {
    let uses = |program: &Program| -> Vec<_> {
        let of_functions = program.functions.iter().flat_map(|function| {
            let insts =
                function.insts.iter().filter(|inst| inst.traits.contains(Traits::USES_VGPR));
            insts.map(|inst| {
                (
                    inst.statement,
                    inst.traits & Traits::BANK_DIFFERS,
                    function.accesses_of(inst).to_vec(),
                )
            })
        });
        of_functions.collect()
    };
    let before = uses(&pipeline.program);
    pipeline.apply_around_clauses(edits);
    for (old, new) in before.iter().zip(uses(&pipeline.program)) {
        if old.1 | new.1 != Traits::empty() || old.2 != new.2 {
            let problem =
                "the banks of these registers depend on the path, or on code outside the region";
            return pipeline.refuse(new.0, problem);
        }
    }
    Ok(())
}
