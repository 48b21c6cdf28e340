//! Fits written operands to a signature.

use super::names::SRC_SCC;
use super::{Format, Kinds, Modifier, Opcode, Param, Signature, Value, matrix_len};
use crate::{Operand, Part, Reg, RegOperand, Traits, Usage};

/// Why operands do not fit a mnemonic. A later variant is a nearer miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum BindError {
    /// There are too few or too many operands.
    #[error("wrong number of operands")]
    Count,
    /// The operand at this position, counted from 0 within its VOPD half, cannot stand there.
    #[error("operand {} is of the wrong kind, width or range", .0 + 1)]
    Operand(usize),
    /// A modifier that these operands need is absent.
    #[error("these operands need `{}`", .0.name())]
    MissingModifier(Modifier),
    /// A modifier does not belong here, is repeated, or is out of range.
    #[error("`{}` is out of range or does not apply here", .0.name())]
    Modifier(Modifier),
    /// An atomic has a result without `TH_ATOMIC_RETURN`, or the reverse.
    #[error("an atomic has a result exactly when it has `th:TH_ATOMIC_RETURN`")]
    AtomicReturn,
    /// A `v_dual_*` half stands alone or on the wrong side, or another instruction has a `::`.
    #[error("`::` must join two `v_dual_*` instructions")]
    Pairing,
}

/// Checks one instruction's operands against the table, and brings them to the form in which the
/// decoder gives them.
///
/// `operands` holds the positional operands and then the modifiers; for VOPD, [`Operand::Dual`] and
/// the same for the second half follow. Registers get their usage and slot, an omitted `vcc_lo` is
/// inserted, constants take their canonical value, and modifiers are sorted, less those that have
/// their default. Limits that do not bear on hazards, such as the number of scalar sources, are
/// the assembler's to check.
pub fn bind(opcode: Opcode, operands: &mut Vec<Operand>) -> Result<(), BindError> {
    match operands.iter().position(|operand| matches!(operand, Operand::Dual(_))) {
        None => bind_half(opcode, Side::Alone, operands, 0, operands.len()),
        Some(split) => {
            let Operand::Dual(second) = operands[split] else { unreachable!() };
            bind_half(second, Side::Second, operands, split + 1, operands.len())?;
            bind_half(opcode, Side::First, operands, 0, split)
        }
    }
}

/// Where an instruction stands in a VOPD pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Alone,
    First,
    Second,
}

impl Format {
    pub(super) fn side(self) -> Side {
        match self {
            Format::DualX | Format::Dual3X => Side::First,
            Format::DualY | Format::Dual3Y => Side::Second,
            _ => Side::Alone,
        }
    }
}

/// An instruction's positional operands, and its modifiers.
pub(super) fn split(operands: &[Operand]) -> (&[Operand], &[Operand]) {
    let count = operands.iter().take_while(|each| !matches!(each, Operand::Modifier(..))).count();
    operands.split_at(count)
}

/// The value of a modifier, if it is among `operands`.
pub(super) fn find(operands: &[Operand], wanted: Modifier) -> Option<i64> {
    operands.iter().find_map(|operand| match *operand {
        Operand::Modifier(modifier, value) if modifier == wanted => Some(value),
        _ => None,
    })
}

/// The first signature that takes these operands, or the nearest miss.
#[inline]
pub(super) fn select(
    opcode: Opcode,
    side: Side,
    (positional, modifiers): (&[Operand], &[Operand]),
) -> Result<&'static Signature, BindError> {
    let given = modifiers.iter().fold(0, |set, operand| match *operand {
        Operand::Modifier(modifier, _) => set | 1 << modifier as u64,
        _ => set,
    });
    let signatures = opcode.info().signatures.iter().filter(|each| each.format.side() == side);
    for signature in signatures.clone().filter(|each| given & !each.modifier_set == 0) {
        if signature.check(positional, modifiers).is_ok() {
            return Ok(signature);
        }
    }
    std::hint::cold_path();
    let errors = signatures.filter_map(|each| each.check(positional, modifiers).err());
    Err(errors.max().unwrap_or(BindError::Pairing))
}

fn bind_half(
    opcode: Opcode,
    side: Side,
    operands: &mut Vec<Operand>,
    start: usize,
    mut end: usize,
) -> Result<(), BindError> {
    if opcode.info().traits.contains(Traits::SMEM) && side == Side::Alone {
        fold_null_offset(operands);
        end = operands.len();
    }
    let written = split(&operands[start..end]);
    let (signature, mut count) = (select(opcode, side, written)?, written.0.len());
    if count < signature.params.len() {
        let omitted = signature.params.len() - count;
        insert_omitted(signature, operands, start, end);
        (count, end) = (count + omitted, end + omitted);
    }
    let (positional, modifiers) = operands[start..end].split_at_mut(count);
    for (param, operand) in signature.params.iter().zip(&mut *positional) {
        param.apply(operand);
    }
    if !modifiers.is_empty() {
        let kept = signature.settle_modifiers(positional, modifiers);
        if kept < modifiers.len() {
            operands.drain(start + count + kept..end);
        }
    }
    if signature.params.first().is_some_and(|param| param.is_dropped(&operands[start])) {
        operands.remove(start);
    }
    Ok(())
}

/// Turns a scalar load's `null offset:N` into `N`, which has the same encoding.
fn fold_null_offset(operands: &mut Vec<Operand>) {
    if let ([_, _, Operand::Reg(RegOperand { first: Reg::NULL, .. })], modifiers) = split(operands)
    {
        operands[2] = Operand::Constant(find(modifiers, Modifier::Offset).unwrap_or(0));
        operands.retain(|operand| !matches!(operand, Operand::Modifier(Modifier::Offset, _)));
    }
}

#[cold]
fn insert_omitted(signature: &Signature, operands: &mut Vec<Operand>, start: usize, end: usize) {
    if signature.params[0].kinds.contains(Kinds::OPTIONAL) {
        for operand in &mut operands[start..end] {
            if let Operand::Modifier(Modifier::Neg | Modifier::Abs, mask) = operand {
                *mask <<= 1;
            }
        }
    }
    for (position, param) in signature.params.iter().enumerate() {
        if param.kinds.contains(Kinds::VCC) {
            let vcc = RegOperand::new(Reg::VCC_LO, 1, Part::Whole);
            operands.insert(start + position, Operand::Reg(vcc));
        } else if param.kinds.contains(Kinds::OPTIONAL) {
            operands.insert(start + position, Operand::Constant(0));
        }
    }
}

#[inline(always)]
fn check_positional<'a>(
    params: impl Iterator<Item = &'a Param>,
    positional: &[Operand],
    modifiers: &[Operand],
) -> Result<(), BindError> {
    for (position, (param, operand)) in params.zip(positional).enumerate() {
        if !param.accepts(operand, param.len_with(position, modifiers)) {
            return Err(BindError::Operand(position));
        }
    }
    Ok(())
}

impl Signature {
    #[inline(always)]
    pub(super) fn check(
        &self,
        positional: &[Operand],
        modifiers: &[Operand],
    ) -> Result<(), BindError> {
        if positional.len() == self.params.len() {
            check_positional(self.params.iter(), positional, modifiers)?;
        } else {
            let written = self.params.iter().filter(|param| !param.kinds.contains(Kinds::OPTIONAL));
            if written.clone().count() != positional.len() {
                return Err(BindError::Count);
            }
            check_positional(written, positional, modifiers)?;
        }
        let may_need_modifiers =
            !matches!(self.format, Format::Vop32 | Format::Vop64) && self.modifier_set != 0;
        if may_need_modifiers || !modifiers.is_empty() {
            self.check_modifiers(modifiers)
        } else {
            Ok(())
        }
    }

    fn check_modifiers(&self, modifiers: &[Operand]) -> Result<(), BindError> {
        for (index, operand) in modifiers.iter().enumerate() {
            let Operand::Modifier(modifier, value) = *operand else { return Err(BindError::Count) };
            let param = self.modifiers.iter().find(|param| param.modifier == modifier);
            let fits = param.is_some_and(|param| match (modifier, param.bits) {
                (Modifier::Offset, 24) => Value::Offset24.canonical(value).is_some(),
                _ => modifier.is_list() || (0..1 << param.bits).contains(&value),
            });
            if !fits || find(&modifiers[..index], modifier).is_some() {
                return Err(BindError::Modifier(modifier));
            }
        }
        let mut required = self.modifiers.iter().filter(|param| param.default.is_none());
        if let Some(absent) = required.find(|param| find(modifiers, param.modifier).is_none()) {
            return Err(BindError::MissingModifier(absent.modifier));
        }
        match (self.format, find(modifiers, Modifier::Th).unwrap_or(0) & 1) {
            (Format::Atomic, 1) | (Format::AtomicReturn, 0) => Err(BindError::AtomicReturn),
            _ => Ok(()),
        }
    }

    /// Moves `op_sel` into the halves of VGPRs and widths from formats into matrices. Then sorts the
    /// modifiers that differ from their defaults to the front, and returns their number.
    pub(super) fn settle_modifiers(
        &self,
        positional: &mut [Operand],
        modifiers: &mut [Operand],
    ) -> usize {
        let mut in_registers = 0;
        let halves = find(modifiers, Modifier::OpSel).unwrap_or(0);
        for (position, (param, operand)) in self.params.iter().zip(positional).enumerate() {
            if let Operand::Reg(register) = operand
                && register.first.is_vgpr()
            {
                register.len = param.len_with(position, modifiers);
                in_registers |= i64::from(param.half_mask);
                if halves & i64::from(param.half_mask) != 0 {
                    register.part = Part::High;
                }
            }
        }
        let mut kept = 0;
        for index in 0..modifiers.len() {
            let Operand::Modifier(modifier, mut value) = modifiers[index] else { continue };
            let Some(param) = self.modifiers.iter().find(|param| param.modifier == modifier) else {
                continue;
            };
            if modifier.is_list() {
                value &= (1 << param.bits) - 1;
            }
            if modifier == Modifier::OpSel {
                value &= !in_registers;
            }
            if param.default.map(i64::from) != Some(value) {
                modifiers[kept] = Operand::Modifier(modifier, value);
                kept += 1;
            }
        }
        modifiers[..kept].sort_unstable_by_key(|operand| match *operand {
            Operand::Modifier(modifier, _) => Some(modifier),
            _ => None,
        });
        kept
    }
}

impl Param {
    /// Its number of registers at `position`, among these modifiers.
    #[inline]
    fn len_with(&self, position: usize, modifiers: &[Operand]) -> u8 {
        if !self.kinds.contains(Kinds::FORMATTED) {
            return self.len;
        }
        let format = if position == 1 { Modifier::MatrixAFmt } else { Modifier::MatrixBFmt };
        matrix_len(find(modifiers, format).unwrap_or(0))
    }

    #[inline(always)]
    fn accepts(&self, operand: &Operand, len: u8) -> bool {
        let has = |kinds| self.kinds.intersects(kinds);
        let is_scalar_source = || has(Kinds::SGPR) && self.usage == Usage::Read;
        match *operand {
            Operand::Reg(register) if register.first.is_vgpr() => {
                has(Kinds::VGPR)
                    && register.len == len
                    && (len == 1 || register.part == Part::Whole)
            }
            Operand::Reg(register) => match register.first {
                _ if register.part != Part::Whole => false,
                Reg::NULL => has(Kinds::SGPR),
                Reg::SCC => is_scalar_source(),
                _ if register.len != len => false,
                Reg::VCC_LO => has(Kinds::SGPR | Kinds::VCC),
                Reg::M0 => has(Kinds::SGPR | Kinds::M0),
                _ => has(Kinds::SGPR),
            },
            Operand::Constant(value) => {
                has(Kinds::INLINE | Kinds::LITERAL | Kinds::IMMEDIATE)
                    && self.value.canonical(value).is_some()
            }
            Operand::Special(_) => is_scalar_source(),
            Operand::Off => has(Kinds::OFF),
            Operand::Symbol { .. } => has(Kinds::LITERAL) || self.value == Value::Target,
            Operand::Modifier(..) | Operand::Dual(_) => false,
        }
    }

    /// This operand as a register, with its usage and slot.
    #[inline]
    pub(super) fn register(&self, first: Reg, len: u8, part: Part) -> Operand {
        let (len, part, slot) = match first {
            Reg::NULL | Reg::SCC => (1, part, None),
            _ if !first.is_vgpr() => (len, part, None),
            _ if part == Part::Whole && self.kinds.contains(Kinds::HALF) => {
                (len, Part::Low, self.slot)
            }
            _ => (len, part, self.slot),
        };
        Operand::Reg(RegOperand { first, len, part, usage: self.usage, slot })
    }

    #[inline]
    fn apply(&self, operand: &mut Operand) {
        match *operand {
            Operand::Reg(RegOperand { first, len, part, .. }) => {
                *operand = self.register(first, len, part);
            }
            Operand::Special(SRC_SCC) => *operand = self.register(Reg::SCC, 1, Part::Whole),
            Operand::Constant(value) => {
                *operand = Operand::Constant(self.value.canonical(value).unwrap_or(value));
            }
            _ => {}
        }
    }

    /// Whether this is the optional zero of `s_endpgm`, which is left out.
    #[inline]
    pub(super) fn is_dropped(&self, operand: &Operand) -> bool {
        self.value == Value::Unsigned16
            && self.kinds.contains(Kinds::OPTIONAL)
            && *operand == Operand::Constant(0)
    }
}
