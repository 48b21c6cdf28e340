//! Writes programs as LLVM machine IR, as it stands just before wait insertion.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::mem::discriminant;
use std::sync::LazyLock;

use waveproof_ir::{Listing, StatementId, SymbolKind};
use waveproof_isa::{Instruction, Operand, Reg, RegOperand, op};

use crate::generate::{catalog, replay_mode, scheduling_mode};

/// The arguments that make `llc` read such a file and go on from wait insertion, in expert mode.
pub const LLC_ARGUMENTS: [&str; 4] = [
    "-mtriple=amdgcn-amd-amdhsa",
    "-mcpu=gfx1250",
    "-amdgpu-expert-scheduling-mode",
    "-start-before=si-insert-waitcnts",
];

/// Each instruction that can be written, and its MIR with `{N}` for each operand.
static FORMS: LazyLock<Vec<(Instruction, &str)>> = LazyLock::new(|| {
    let lines = include_str!("mir.txt").lines().filter_map(|line| line.split_once(" | "));
    lines.map(|(assembly, mir)| (catalog::instructions(assembly).remove(0), mir)).collect()
});

/// The instructions that can be written, beside branches.
pub(crate) fn instructions() -> Vec<Instruction> {
    FORMS.iter().map(|(instruction, _)| instruction.clone()).collect()
}

/// The kernels of `listing`, or the first instruction that has no known form in MIR.
pub(crate) fn write(listing: &Listing) -> Result<String, Instruction> {
    let mut kernels: Vec<_> = (listing.symbols.iter())
        .filter(|symbol| symbol.kind != SymbolKind::Label)
        .filter_map(|symbol| Some((symbol.at?, &symbol.name)))
        .collect();
    kernels.sort();
    let labels: BTreeSet<_> = listing.symbols.iter().filter_map(|symbol| symbol.at).collect();
    let mut mir = String::from("--- |\n");
    for (_, name) in &kernels {
        let _ = writeln!(mir, "  define amdgpu_kernel void @{name}() #0 {{ ret void }}");
    }
    mir += "  attributes #0 = { nounwind }\n...\n";
    for (start, name) in kernels {
        let _ = writeln!(mir, "---\nname: {name}\nmachineFunctionInfo:\n  isEntryFunction: true");
        mir += "body: |\n";
        let statements = (start..listing.statements.len() as StatementId)
            .map(|at| (at, listing.instruction(at)))
            .take_while(|(_, instruction)| instruction.opcode != op::END);
        // Blocks are numbered by their first statement. The first is never a branch target.
        // LLVM's prologue, which an earlier pass adds, sets the multi-group replay mode.
        mir += "  bb.0:\n    S_SETREG_IMM32_B32 1, 1601, implicit-def $mode, implicit $mode\n";
        let mut follows_branch = false;
        for (at, instruction) in statements {
            let block = |at: StatementId| at - start + 1;
            if follows_branch || labels.contains(&at) {
                let _ = writeln!(mir, "  bb.{}:", block(at));
            }
            let target = match instruction.operands[..] {
                [Operand::Symbol { id, .. }] => listing.symbols[id as usize].at,
                _ => None,
            };
            follows_branch = target.is_some() || instruction.opcode == op::S_ENDPGM;
            let target = target.and_then(|target| (target >= start).then(|| block(target)));
            let _ = writeln!(mir, "    {}", line(&instruction, target).ok_or(instruction)?);
        }
        mir += "...\n";
    }
    Ok(mir)
}

fn line(instruction: &Instruction, target: Option<u32>) -> Option<String> {
    let branch = |name: &str, reads: &str| Some(format!("{name} %bb.{}{reads}", target?));
    match instruction.opcode {
        op::S_ENDPGM => Some("S_ENDPGM 0".into()),
        op::S_BRANCH => branch("S_BRANCH", ""),
        op::S_CBRANCH_SCC0 => branch("S_CBRANCH_SCC0", ", implicit $scc"),
        op::S_CBRANCH_SCC1 => branch("S_CBRANCH_SCC1", ", implicit $scc"),
        op::S_CBRANCH_VCCNZ => branch("S_CBRANCH_VCCNZ", ", implicit $vcc"),
        op::S_CBRANCH_EXECZ => branch("S_CBRANCH_EXECZ", ", implicit $exec"),
        op::S_CBRANCH_EXECNZ => branch("S_CBRANCH_EXECNZ", ", implicit $exec"),
        // Wait insertion sets the first of these, and the entry block the second.
        _ if [scheduling_mode(2), replay_mode(1)].contains(instruction) => Some(String::new()),
        _ => {
            let (_, mir) = FORMS.iter().find(|(form, _)| has_form(instruction, form))?;
            let mut line = mir.to_string();
            for (position, operand) in instruction.operands.iter().enumerate() {
                if let Operand::Reg(reg) = operand {
                    line = line.replace(&format!("{{{position}}}"), &register(reg));
                }
            }
            Some(line)
        }
    }
}

fn has_form(instruction: &Instruction, form: &Instruction) -> bool {
    let shape = |operand: &Operand| match operand {
        Operand::Reg(reg) => (discriminant(operand), reg.first.is_vgpr(), reg.len),
        _ => (discriminant(operand), false, 0),
    };
    instruction.opcode == form.opcode
        && instruction.operands.iter().map(shape).eq(form.operands.iter().map(shape))
}

fn register(reg: &RegOperand) -> String {
    let name = |each: Reg| match each {
        _ if each.is_vgpr() => format!("vgpr{}", each.0),
        _ if each < Reg::VCC_LO => format!("sgpr{}", each.0 - Reg::VGPRS),
        _ => each.to_string(),
    };
    let names: Vec<_> = (0..reg.len).map(|part| name(Reg(reg.first.0 + u16::from(part)))).collect();
    format!("${}", names.join("_"))
}
