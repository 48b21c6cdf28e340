//! One instruction for each signature in the table, since LLVM's tests leave some out.

use anyhow::{Context, Result};
use waveproof_isa::{
    Format, Instruction, Kinds, Modifier, Opcode, Operand, Param, Part, Reg, RegOperand, Signature,
    bind,
};

/// Samples of everything but VOPD, of which LLVM's tests have every pair.
pub fn all() -> Result<Vec<Instruction>> {
    let signatures = Opcode::all()
        .flat_map(|opcode| opcode.info().signatures.iter().map(move |each| (opcode, each)));
    let is_half =
        |format| matches!(format, Format::DualX | Format::DualY | Format::Dual3X | Format::Dual3Y);
    let whole = signatures.filter(|(_, signature)| !is_half(signature.format));
    whole.map(|(opcode, signature)| sample(opcode, signature)).collect()
}

fn sample(opcode: Opcode, signature: &Signature) -> Result<Instruction> {
    let mut operands = Vec::from_iter((0..).zip(signature.params).map(operand));
    let required = signature.modifiers.iter().filter(|param| param.default.is_none());
    operands.extend(required.map(|param| match param.modifier {
        Modifier::DppCtrl => Operand::Modifier(Modifier::DppCtrl, 0x151),
        modifier => Operand::Modifier(modifier, 1),
    }));
    operands.extend(
        (signature.format == Format::AtomicReturn).then_some(Operand::Modifier(Modifier::Th, 1)),
    );
    bind(opcode, &mut operands).with_context(|| format!("{} {signature:?}", opcode.name()))?;
    Ok(Instruction { opcode, operands: operands.into() })
}

/// A different register for each position, so that two fields cannot be confused unnoticed.
fn operand((position, param): (u16, &Param)) -> Operand {
    let first = match param.kinds {
        kinds if kinds.contains(Kinds::VGPR) => Reg::vgpr(2 + 34 * position),
        kinds if kinds.contains(Kinds::SGPR) => Reg::sgpr(4 + 16 * position),
        kinds if kinds.contains(Kinds::VCC) => Reg::VCC_LO,
        kinds if kinds.contains(Kinds::M0) => Reg::M0,
        kinds if kinds.contains(Kinds::OFF) => return Operand::Off,
        _ => return Operand::Constant(1),
    };
    Operand::Reg(RegOperand::new(first, param.len, Part::Whole))
}
