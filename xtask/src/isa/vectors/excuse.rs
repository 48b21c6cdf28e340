//! Why a text that LLVM accepts may read otherwise than its bytes decode.

use waveproof_isa::{Instruction, Modifier, Operand, Part, RegOperand, Traits, op};

/// The reason for a difference, if it is a known one. None of them hides a register from a check.
pub fn for_reader(text: &str, read: &Instruction, decoded: &Instruction) -> Option<&'static str> {
    let name = decoded.opcode.name();
    let agrees_but_for = |blur: fn(Operand) -> Option<Operand>| {
        let blurred =
            |each: &Instruction| Vec::from_iter(each.operands.iter().copied().filter_map(blur));
        read.opcode == decoded.opcode && blurred(read) == blurred(decoded)
    };
    if read.opcode == op::UNKNOWN
        && decoded.opcode.info().traits.contains(Traits::ATOMIC | Traits::FLAT)
    {
        let has_no_result = text.matches(',').count() < decoded.to_string().matches(',').count();
        has_no_result.then_some(
            "refused: an atomic that returns with no result named, for which LLVM encodes v0",
        )
    } else if name.contains("_i64") && agrees_but_for(lower_half) {
        Some("the text does not show that a 32-bit literal is sign-extended")
    } else if name.contains("_f64") && agrees_but_for(either_half) {
        Some("a small integer written for an f64 may mean either half of it")
    } else if text.contains("swizzle(") && agrees_but_for(offset) {
        Some("LLVM prints a swizzle without its unused bits")
    } else if !text.contains(".l") && !text.contains(".h") && agrees_but_for(halves) {
        Some("the syntax without halves cannot show which half is meant")
    } else if name.contains("_fmac_f16") && agrees_but_for(op_sel) {
        Some("`op_sel` has an element for the accumulator, which has no bit")
    } else if name.contains("16")
        && decoded.operands.iter().any(is_inline_float)
        && agrees_but_for(|operand| halves(without_constants(operand)?))
    {
        Some("LLVM prints an inline float in a 16-bit operand as f16 bits")
    } else {
        None
    }
}

fn is_inline_float(operand: &Operand) -> bool {
    matches!(*operand, Operand::Constant(value) if value != 0 && value.trailing_zeros() >= 10)
}

fn without_constants(operand: Operand) -> Option<Operand> {
    (!matches!(operand, Operand::Constant(_))).then_some(operand)
}

fn op_sel(operand: Operand) -> Option<Operand> {
    (!matches!(operand, Operand::Modifier(Modifier::OpSel, _))).then_some(operand)
}

fn lower_half(operand: Operand) -> Option<Operand> {
    Some(match operand {
        Operand::Constant(value) => Operand::Constant((value as u32).into()),
        _ => operand,
    })
}

fn either_half(operand: Operand) -> Option<Operand> {
    Some(match operand {
        Operand::Constant(value) if value as u32 == 0 => Operand::Constant(value >> 32),
        _ => operand,
    })
}

fn offset(operand: Operand) -> Option<Operand> {
    (!matches!(operand, Operand::Modifier(Modifier::Offset, _))).then_some(operand)
}

fn halves(operand: Operand) -> Option<Operand> {
    match operand {
        Operand::Reg(register) => Some(Operand::Reg(RegOperand { part: Part::Whole, ..register })),
        _ => op_sel(operand),
    }
}
