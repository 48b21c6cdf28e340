//! Gives each VGPR its true number, and drops the `s_set_vgpr_msb` that are then unnecessary.

use waveproof_ir::{Change, Edit, Inst, Program};
use waveproof_isa::{Class, Instruction, Operand, Reg, RegOperand, Traits};

use super::{Outcome, Pass, Pipeline, Run};

pub(super) const PASS: Pass = Pass { name: "RaiseVgprMsbPass", options: &[], run: Run::Steps(run) };

fn run(pipeline: &mut Pipeline, _: &[&str]) -> Outcome {
    let (program, region) = (&pipeline.program, pipeline.region());
    let mut edits = Vec::new();
    for inst in one_copy_each(program).filter(|inst| region.contains(&inst.statement)) {
        let change = match renumbered(program, inst, |vgpr| vgpr.physical(inst.banks)) {
            _ if inst.kind.class == Class::SetBanks => Change::Delete,
            Some(raised) => Change::Replace(raised),
            None => continue,
        };
        edits.push(Edit { at: inst.statement, change });
    }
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

/// `inst` with other numbers for its VGPRs, if any differs.
pub(super) fn renumbered(
    program: &Program,
    inst: &Inst,
    number: impl Fn(RegOperand) -> Reg,
) -> Option<Instruction> {
    let mut new = program.listing.instruction(inst.statement);
    for operand in &mut new.operands {
        if let Operand::Reg(reg) = operand
            && reg.first.is_vgpr()
        {
            reg.first = number(*reg);
        }
    }
    (*new.operands != *program.listing.operands_of(inst.statement)).then_some(new)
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
