//! Prints instructions as assembly.

use std::fmt::{self, Write};

use strum::VariantArray;

use super::bind::{Side, find, select, split};
use super::constant::{INLINE_FLOATS, INLINE_INTEGERS};
use super::modifier::{Access, write_hint};
use super::names::{DELAY_FIELDS, HWREGS, MESSAGES, SPECIAL_SOURCES, hwreg_fields};
use super::{Format, Kinds, Modifier, Opcode, Signature, Value, op};
use crate::{AluField, Class, Instruction, Operand, Part, Reg, RegOperand, Relocation, Traits};

/// An instruction that displays as assembly which LLVM 22 accepts.
///
/// Halves of registers are named only where the plain spelling cannot express the instruction.
/// The assembler then needs `-mattr=+real-true16`.
#[derive(Clone, Copy)]
pub struct Assembly<'a> {
    opcode: Opcode,
    operands: &'a [Operand],
    symbols: Option<&'a dyn Fn(u32) -> &'a str>,
    banks: u8,
}

impl<'a> Assembly<'a> {
    /// Prints registers as they are encoded, and symbols by number.
    pub fn new(opcode: Opcode, operands: &'a [Operand]) -> Self {
        Assembly { opcode, operands, symbols: None, banks: 0 }
    }

    /// Names symbols by their ids.
    pub fn symbols(self, name: &'a dyn Fn(u32) -> &'a str) -> Self {
        Assembly { symbols: Some(name), ..self }
    }

    /// Prints the physical numbers that VGPRs have while `banks` is in force.
    pub fn physical(self, banks: u8) -> Self {
        Assembly { banks, ..self }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Assembly::new(self.opcode, &self.operands).fmt(f)
    }
}

impl fmt::Display for Assembly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = self.operands.iter().enumerate().find_map(|(at, operand)| match *operand {
            Operand::Dual(opcode) => Some((at, opcode)),
            _ => None,
        });
        let Some((at, opcode)) = pair else {
            return self.write(f, select(self.opcode, Side::Alone, split(self.operands)).ok());
        };
        let first = Assembly { operands: &self.operands[..at], ..*self };
        let second = Assembly { opcode, operands: &self.operands[at + 1..], ..*self };
        // `v_dual_cndmask_b32` leaves its `vcc_lo` out in the short encoding, and only there.
        let is_short = first.result_parity() != second.result_parity()
            && first.signature(Format::DualX).is_some()
            && second.signature(Format::DualY).is_some();
        let formats = if is_short {
            [Format::DualX, Format::DualY]
        } else {
            [Format::Dual3X, Format::Dual3Y]
        };
        first.write(f, first.signature(formats[0]))?;
        f.write_str(" :: ")?;
        second.write(f, second.signature(formats[1]))
    }
}

impl Assembly<'_> {
    fn signature(&self, format: Format) -> Option<&'static Signature> {
        let (positional, modifiers) = split(self.operands);
        let mut signatures = self.opcode.info().signatures.iter().copied();
        signatures.find(|each| each.format == format && each.check(positional, modifiers).is_ok())
    }

    fn result_parity(&self) -> Option<u16> {
        match self.operands.first() {
            Some(Operand::Reg(result)) => Some(result.first.0 % 2),
            _ => None,
        }
    }

    /// Writes one instruction or VOPD half. Operands that fit no signature print all the same.
    fn write(&self, f: &mut fmt::Formatter<'_>, signature: Option<&Signature>) -> fmt::Result {
        let (positional, modifiers) = split(self.operands);
        let params = signature.map_or(&[][..], |signature| signature.params);
        let is_short_pair =
            signature.is_some_and(|s| matches!(s.format, Format::DualX | Format::DualY));
        let [neg, abs] =
            [Modifier::Neg, Modifier::Abs].map(|each| find(modifiers, each).unwrap_or(0));
        let halves = self.needs_halves();
        f.write_str(self.opcode.name())?;
        let is_modified = |position: usize| position < 64 && (neg | abs) >> position & 1 != 0;
        let mut constants =
            (0..).zip(positional).filter(|each| matches!(each.1, Operand::Constant(_)));
        if constants.any(|(position, _)| is_modified(position))
            && signature.is_some_and(|signature| signature.format == Format::Vop64)
            && self.opcode.info().signatures[0].format == Format::Vop32
        {
            // Otherwise the assembler folds the sign into the constant, to use the short encoding.
            f.write_str("_e64")?;
        }
        for (position, operand) in positional.iter().enumerate() {
            let param = params.get(position);
            if is_short_pair && param.is_some_and(|param| param.kinds.contains(Kinds::VCC)) {
                continue;
            }
            let is_set = |mask: i64| position < 64 && mask >> position & 1 != 0;
            let (open, close) = match (is_set(neg), is_set(abs), operand) {
                (true, false, Operand::Constant(_)) => ("neg(", ")"),
                (true, false, _) => ("-", ""),
                (true, true, _) => ("-|", "|"),
                (false, true, _) => ("|", "|"),
                (false, false, _) => ("", ""),
            };
            f.write_str(if position == 0 { " " } else { ", " })?;
            f.write_str(open)?;
            self.write_operand(f, operand, param.map_or(Value::B32, |param| param.value), halves)?;
            f.write_str(close)?;
        }
        match signature {
            Some(signature) => (signature.modifiers.iter())
                .try_for_each(|param| self.write_modifier(f, param.modifier, param.bits)),
            None => Modifier::VARIANTS.iter().try_for_each(|&each| self.write_modifier(f, each, 3)),
        }
    }

    fn needs_halves(&self) -> bool {
        let has_part = |part| {
            self.operands.iter().any(|each| matches!(each, Operand::Reg(reg) if reg.part == part))
        };
        matches!(self.opcode, op::V_MOV_B16 | op::V_SWAP_B16)
            || has_part(Part::High)
            || has_part(Part::Low) && find(self.operands, Modifier::OpSel).is_some()
    }

    fn write_operand(
        &self,
        f: &mut fmt::Formatter<'_>,
        operand: &Operand,
        value: Value,
        halves: bool,
    ) -> fmt::Result {
        match *operand {
            Operand::Reg(register) => {
                write_tuple(f, RegOperand { first: register.physical(self.banks), ..register })?;
                match register.part {
                    Part::Low if halves => f.write_str(".l"),
                    Part::High => f.write_str(".h"),
                    _ => Ok(()),
                }
            }
            Operand::Constant(constant) => write_constant(f, constant, value),
            Operand::Special(code) => match SPECIAL_SOURCES.name(code.into()) {
                Some(name) => f.write_str(name),
                None => write!(f, "src_{code}"),
            },
            Operand::Off => f.write_str("off"),
            Operand::Symbol { id, relocation, addend } => {
                match self.symbols {
                    Some(name) => f.write_str(name(id))?,
                    None => write!(f, ".L{id}")?,
                }
                f.write_str(match (relocation, matches!(value, Value::I64 | Value::F64)) {
                    _ if value == Value::Target => "",
                    (Relocation::Relative, true) => "@rel64",
                    (Relocation::Relative, false) => "@rel32@lo",
                    (Relocation::RelativeHigh, _) => "@rel32@hi",
                    (Relocation::Absolute, true) => "@abs64",
                    (Relocation::Absolute, false) => "@abs32@lo",
                    (Relocation::AbsoluteHigh, _) => "@abs32@hi",
                    (Relocation::Indirect, _) => "@gotpcrel",
                })?;
                if addend == 0 { Ok(()) } else { write!(f, "{addend:+}") }
            }
            Operand::Modifier(..) | Operand::Dual(_) => Ok(()),
        }
    }

    fn write_modifier(
        &self,
        f: &mut fmt::Formatter<'_>,
        modifier: Modifier,
        bits: u8,
    ) -> fmt::Result {
        let Some(mut value) = find(self.operands, modifier) else { return Ok(()) };
        if matches!(modifier, Modifier::Neg | Modifier::Abs) {
            return Ok(());
        }
        f.write_char(' ')?;
        let info = self.opcode.info();
        if modifier == Modifier::Th {
            let access = match info.class {
                _ if info.traits.contains(Traits::ATOMIC) => Access::Atomic,
                Class::Store | Class::FlatStore | Class::AsyncStore => Access::Store,
                _ if matches!(
                    self.opcode,
                    op::TENSOR_STORE_FROM_LDS | op::TENSOR_SAVE | op::TENSOR_STOP
                ) =>
                {
                    Access::Store
                }
                _ => Access::Load,
            };
            return write_hint(f, value, access, find(self.operands, Modifier::Scope).unwrap_or(0));
        }
        if modifier == Modifier::OpSel {
            // The assembler wants `op_sel` to agree with the halves that the registers name.
            let params = select(self.opcode, Side::Alone, split(self.operands))
                .map_or(&[][..], |s| s.params);
            for (param, operand) in params.iter().zip(self.operands) {
                if matches!(operand, Operand::Reg(RegOperand { part: Part::High, .. })) {
                    value |= i64::from(param.half_mask);
                }
            }
        }
        modifier.write(f, value, bits)
    }
}

fn write_tuple(f: &mut fmt::Formatter<'_>, register: RegOperand) -> fmt::Result {
    let (prefix, base) = match (register.first, register.len) {
        (Reg::SCC, _) => return f.write_str("src_scc"),
        (first, ..=1) => return write!(f, "{first}"),
        (Reg::VCC_LO, _) => return f.write_str("vcc"),
        (Reg::EXEC_LO, _) => return f.write_str("exec"),
        (first, _) if first.is_vgpr() => ("v", Reg::vgpr(0)),
        (first, _) if first >= Reg::TTMP0 => ("ttmp", Reg::TTMP0),
        _ => ("s", Reg::sgpr(0)),
    };
    let first = register.first.0 - base.0;
    write!(f, "{prefix}[{first}:{}]", first + u16::from(register.len) - 1)
}

fn write_constant(f: &mut fmt::Formatter<'_>, constant: i64, value: Value) -> fmt::Result {
    let inline_float =
        || INLINE_FLOATS.iter().find(|&&each| value.float_bits(each) == Some(constant));
    match value {
        Value::WaitAlu => write_wait_alu(f, constant as u16),
        Value::DelayAlu => write_delay(f, constant),
        Value::Hwreg => write_hwreg(f, constant),
        Value::Message => match MESSAGES.name(constant) {
            Some(name) => write!(f, "sendmsg({name})"),
            None => write!(f, "{constant}"),
        },
        Value::Offset24 if constant < 0 => write!(f, "-{:#x}", constant.unsigned_abs()),
        Value::Offset24 | Value::Unsigned16 => write!(f, "{constant:#x}"),
        Value::Target => write!(f, "{constant}"),
        _ if INLINE_INTEGERS.contains(&constant) => write!(f, "{constant}"),
        Value::Signed16 => write!(f, "{:#x}", constant as u16),
        _ if let Some(float) = inline_float() => write!(f, "{float:?}"),
        Value::I16 | Value::F16 | Value::Bf16 if i16::try_from(constant).is_ok() => {
            write!(f, "{:#x}", constant as u16)
        }
        Value::F64 if value.canonical(constant >> 32) == Some(constant) => {
            write!(f, "{:#x}", (constant >> 32) as u32)
        }
        Value::F64 if value.canonical(constant) != Some(constant) => {
            write!(f, "lit64({constant:#x})")
        }
        Value::I64 | Value::F64 => write!(f, "{constant:#x}"),
        _ => write!(f, "{:#x}", constant as u32),
    }
}

/// Names the fields that wait, or all of them if none does. Stray bits print as a number (ALU-3).
fn write_wait_alu(f: &mut fmt::Formatter<'_>, immediate: u16) -> fmt::Result {
    if immediate & !AluField::NO_WAIT != 0 {
        return write!(f, "{immediate:#x}");
    }
    let shown = AluField::VARIANTS
        .iter()
        .filter(|field| immediate == AluField::NO_WAIT || field.get(immediate) != field.no_wait());
    for (index, field) in shown.enumerate() {
        let separator = if index == 0 { "" } else { " " };
        write!(f, "{separator}depctr_{field}({})", field.get(immediate))?;
    }
    Ok(())
}

fn write_delay(f: &mut fmt::Formatter<'_>, immediate: i64) -> fmt::Result {
    let values =
        DELAY_FIELDS.map(|field| (field, immediate >> field.shift & ((1 << field.bits) - 1)));
    let shown = values.iter().filter(|(_, value)| *value != 0);
    let terms: Option<Vec<String>> = shown
        .map(|(field, value)| Some(format!("{}({})", field.name, field.values.name(*value)?)))
        .collect();
    match terms {
        Some(terms) if (1..1 << 11).contains(&immediate) => f.write_str(&terms.join(" | ")),
        _ => write!(f, "{immediate}"),
    }
}

fn write_hwreg(f: &mut fmt::Formatter<'_>, immediate: i64) -> fmt::Result {
    let (id, offset, size) = hwreg_fields(immediate);
    match HWREGS.name(id) {
        Some(name) => write!(f, "hwreg({name}")?,
        None => write!(f, "hwreg({id}")?,
    }
    if (offset, size) == (0, 32) { f.write_str(")") } else { write!(f, ", {offset}, {size})") }
}
