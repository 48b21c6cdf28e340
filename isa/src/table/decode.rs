//! Decodes machine code by the table.

use super::bind::Side;
use super::constant::INLINE_FLOATS;
use super::generated::{
    BUCKETS, CANDIDATES, ENCODING_BITS, ENCODINGS, FORMS, KEYS, SECOND_HALF_BUCKETS,
};
use super::names::{SPECIAL_SOURCES, SRC_SCC};
use super::{Format, Kinds, Modifier, Opcode, Param, Signature, Value};
use crate::{Operand, Part, Reg};

/// A run of an instruction's bits: its position, its length, and its position within a value.
#[derive(Clone, Copy)]
pub struct Piece(pub u8, pub u8, pub u8);

impl Piece {
    #[inline]
    fn read(self, bits: u128) -> u32 {
        ((bits >> self.0) as u32 & ((1 << self.1) - 1)) << self.2
    }
}

/// The layout that some encodings share.
pub struct Form {
    /// The bits that tell the encodings apart.
    pub mask: u128,
    /// Bytes, without any literal.
    pub size: u8,
    pub signature: &'static Signature,
    /// The bits of each of the signature's operands.
    pub params: &'static [Piece],
    /// The bits of each of the signature's modifiers.
    pub modifiers: &'static [[Piece; 4]],
    /// The bits of all modifiers, if none is present while these are clear.
    pub modifier_mask: Option<u128>,
}

/// What [`decode`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The mnemonic, or the first half of a VOPD pair.
    pub opcode: Opcode,
    /// The length in bytes, with any literal.
    pub size: usize,
    /// The offset of the literal, if there is one, and the index in `operands` of its first use.
    pub literal: Option<(usize, usize)>,
}

const LITERAL_64: u32 = 254;
const LITERAL_32: u32 = 255;
const FIRST_VGPR: u32 = 256;

/// Decodes the instruction at the start of `code`, and appends its operands as [`crate::bind`]
/// would leave them. If it is not a whole instruction, `operands` stays as it was.
pub fn decode(code: &[u8], operands: &mut Vec<Operand>) -> Option<Decoded> {
    let bits = u128::from_le_bytes(
        code.first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|index| code.get(index).copied().unwrap_or(0))),
    );
    let (opcode, form) = identify(&BUCKETS, bits, code.len())?;
    let (start, size) = (operands.len(), usize::from(form.size));
    let mut reader = Reader { bits, tail: &code[size..], literal: None, operands };
    if reader.instruction(form).is_none() {
        operands.truncate(start);
        return None;
    }
    let literal = reader.literal;
    Some(Decoded {
        opcode,
        size: size + literal.map_or(0, |literal| literal.size),
        literal: literal.map(|literal| (size, literal.operand)),
    })
}

#[inline]
fn identify(
    buckets: &[(u8, u16, u16); 512],
    bits: u128,
    available: usize,
) -> Option<(Opcode, &'static Form)> {
    let word = bits as u32;
    let (shift, mask, first) = buckets[(word >> 23) as usize];
    let list = KEYS[usize::from(first + ((word >> shift) as u16 & mask))];
    let candidates = CANDIDATES[usize::from(list)..].iter().take_while(|&&each| each != u16::MAX);
    let (opcode, form) = candidates.map(|&each| usize::from(each)).find_map(|encoding| {
        let (opcode, form) = ENCODINGS[encoding];
        let form = &FORMS[usize::from(form)];
        (bits & form.mask == ENCODING_BITS[encoding]).then_some((Opcode(opcode), form))
    })?;
    (usize::from(form.size) <= available).then_some((opcode, form))
}

/// The literal that an instruction's operands share.
#[derive(Clone, Copy)]
struct Literal {
    size: usize,
    operand: usize,
}

struct Reader<'a> {
    bits: u128,
    /// The code after the instruction's fixed part.
    tail: &'a [u8],
    literal: Option<Literal>,
    operands: &'a mut Vec<Operand>,
}

impl Reader<'_> {
    #[inline]
    fn instruction(&mut self, form: &Form) -> Option<()> {
        self.half(form, 0)?;
        if form.signature.format.side() == Side::First {
            let (opcode, second) = identify(&SECOND_HALF_BUCKETS, self.bits, form.size.into())?;
            self.operands.push(Operand::Dual(opcode));
            // VOPD has no room for the second result's lowest bit: it is the opposite of the first's.
            let is_short = second.signature.format == Format::DualY;
            self.half(second, !form.params[0].read(self.bits) & u32::from(is_short))?;
        }
        Some(())
    }

    #[inline(always)]
    fn half(&mut self, form: &Form, mut implied_bit: u32) -> Option<()> {
        let start = self.operands.len();
        for (param, &piece) in form.signature.params.iter().zip(form.params) {
            let code = piece.read(self.bits) | std::mem::take(&mut implied_bit);
            self.operand(param, piece, code)?;
        }
        if form.modifier_mask.is_none_or(|mask| self.bits & mask != 0) {
            self.modifiers(form, start);
        }
        Some(())
    }

    /// Appends the modifiers of the instruction whose operands begin at `start`.
    fn modifiers(&mut self, form: &Form, start: usize) {
        let (signature, end) = (form.signature, self.operands.len());
        for (param, pieces) in signature.modifiers.iter().zip(form.modifiers) {
            let used = pieces.iter().take_while(|piece| piece.1 > 0);
            let field = used.fold(0, |field, piece| field | piece.read(self.bits));
            let value = match (param.modifier, param.default) {
                (_, Some(default)) if field == u32::from(default) => continue,
                (Modifier::Offset, _) if param.bits == 24 => sign_extend_24(field),
                // A flag that the fixed bits imply.
                _ if pieces[0].1 == 0 => 1,
                _ => field.into(),
            };
            self.operands.push(Operand::Modifier(param.modifier, value));
        }
        let (positional, modifiers) = self.operands[start..].split_at_mut(end - start);
        let kept = signature.settle_modifiers(positional, modifiers);
        self.operands.truncate(end + kept);
    }

    /// Appends an operand. Each kind is pushed where it is made, as passing an `Operand` back
    /// through memory costs as much as all the rest.
    #[inline(always)]
    fn operand(&mut self, param: &Param, piece: Piece, code: u32) -> Option<()> {
        let has = |kinds| param.kinds.intersects(kinds);
        // A field of nine bits can hold any source. A narrower one holds a VGPR or a scalar.
        if has(Kinds::VGPR) && (piece.1 < 9 || code >= FIRST_VGPR) {
            let number = code as u16 & 0xff;
            let (number, part) = match number.checked_sub(0x80) {
                Some(low) if has(Kinds::HALF) && param.half_mask == 0 => (low, Part::High),
                _ => (number, Part::Whole),
            };
            self.register(param, Reg::vgpr(number), part);
        } else if has(Kinds::IMMEDIATE) {
            let is_offset = param.value == Value::Offset24;
            let value = if is_offset { sign_extend_24(code) } else { code.into() };
            if !param.is_dropped(&Operand::Constant(value)) {
                self.operands.push(Operand::Constant(param.value.canonical(value)?));
            }
        } else if piece.1 > 0 {
            self.scalar(param, code)?;
        } else if has(Kinds::OFF) {
            self.operands.push(Operand::Off);
        } else if has(Kinds::VCC | Kinds::M0) {
            self.register(param, if has(Kinds::VCC) { Reg::VCC_LO } else { Reg::M0 }, Part::Whole);
        } else {
            self.literal(param, if param.value == Value::F64 { 8 } else { 4 })?;
        }
        Some(())
    }

    #[inline(always)]
    fn register(&mut self, param: &Param, first: Reg, part: Part) {
        self.operands.push(param.register(first, param.len, part));
    }

    #[inline(always)]
    fn scalar(&mut self, param: &Param, code: u32) -> Option<()> {
        let has = |kinds| param.kinds.intersects(kinds);
        let first = Reg::sgpr(code as u16);
        match code {
            0..128 if has(Kinds::SGPR) && is_scalar_tuple(first, param.len) => {
                self.register(param, first, Part::Whole);
            }
            128..=208 if has(Kinds::INLINE) => {
                let code = i64::from(code);
                self.operands.push(Operand::Constant(if code <= 192 {
                    code - 128
                } else {
                    192 - code
                }));
            }
            240..=248 if has(Kinds::INLINE) => {
                let bits = param.value.float_bits(INLINE_FLOATS[code as usize - 240])?;
                self.operands.push(Operand::Constant(bits));
            }
            LITERAL_64 if has(Kinds::LITERAL) => self.literal(param, 8)?,
            LITERAL_32 if has(Kinds::LITERAL) => self.literal(param, 4)?,
            _ if !has(Kinds::SGPR) || SPECIAL_SOURCES.name(code.into()).is_none() => return None,
            _ if code == SRC_SCC.into() => self.register(param, Reg::SCC, Part::Whole),
            _ => self.operands.push(Operand::Special(code as u8)),
        }
        Some(())
    }

    fn literal(&mut self, param: &Param, size: usize) -> Option<()> {
        // `v_fmaak_f64` has a long literal whichever code its first source names it by.
        let literal = self.literal.get_or_insert(Literal { size, operand: self.operands.len() });
        literal.size = literal.size.max(size);
        let low = u32::from_le_bytes(*self.tail.first_chunk()?);
        self.operands.push(Operand::Constant(match param.value {
            Value::I64 | Value::F64 if size == 8 => i64::from_le_bytes(*self.tail.first_chunk()?),
            _ if size == 8 => return None,
            Value::F64 => i64::from(low) << 32,
            Value::I64 if !param.kinds.contains(Kinds::SIGNED) => low.into(),
            Value::I16 | Value::F16 | Value::Bf16 => (low as i16).into(),
            _ => (low as i32).into(),
        }));
        Some(())
    }
}

/// Whether `len` scalar registers from `first` are aligned and within one group of registers.
fn is_scalar_tuple(first: Reg, len: u8) -> bool {
    let end = match first {
        _ if len == 1 || first == Reg::NULL => return true,
        _ if first < Reg::VCC_LO => Reg::VCC_LO,
        _ if first < Reg::TTMP0 => Reg::TTMP0,
        _ if first < Reg::NULL => Reg::NULL,
        _ => Reg::SCC,
    };
    first.0.is_multiple_of(if len == 2 { 2 } else { 4 }) && first.0 + u16::from(len) <= end.0
}

fn sign_extend_24(field: u32) -> i64 {
    i64::from((field << 8) as i32 >> 8)
}
