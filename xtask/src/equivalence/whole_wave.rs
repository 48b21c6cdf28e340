//! The whole-wave check, on LLVM's test of such functions.

use anyhow::ensure;
use waveproof_equiv::check_whole_wave;
use waveproof_ir::{Change, Edit, Program, text};
use waveproof_isa::{Operand, Reg, Traits, op};

const STACK_POINTER: Reg = Reg::sgpr(32);

pub fn run() -> anyhow::Result<()> {
    let program = Program::new(text::listing(&crate::reference::whole_wave::assembly()?)?);
    let mut deletions = 0;
    for (index, function) in program.functions.iter().enumerate() {
        let (name, result) = (&function.name, check_whole_wave(&program, index));
        ensure!(
            result.violations.is_empty() && result.coverage.unreached.is_empty(),
            "{name}: {result:?}"
        );
        let spills = function.insts.iter().filter(|inst| {
            let operands = program.listing.operands_of(inst.statement);
            let is_on_stack = operands
                .iter()
                .any(|operand| matches!(operand, Operand::Reg(reg) if reg.first == STACK_POINTER));
            inst.traits.contains(Traits::SCRATCH) && is_on_stack
                || matches!(inst.opcode, op::V_WRITELANE_B32 | op::V_READLANE_B32)
        });
        for inst in spills.filter(|_| !function.traits.contains(Traits::CALL)) {
            let broken = program.edited(&[Edit { at: inst.statement, change: Change::Delete }]);
            let deleted = program.listing.instruction(inst.statement);
            ensure!(
                !check_whole_wave(&broken, index).violations.is_empty(),
                "{name} passes without `{deleted}`"
            );
            deletions += 1;
        }
    }
    ensure!(deletions > 0, "the reference has no spills");
    println!(
        "{} whole-wave functions pass, and deleting any of their {deletions} spills and reloads is caught",
        program.functions.len()
    );
    Ok(())
}
