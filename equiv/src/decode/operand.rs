//! Operands, with their banks, halves, signs and symbols resolved.

use smallvec::SmallVec;
use waveproof_ir::Listing;
use waveproof_isa::{Kinds, Modifier, Opcode, Operand, Part, Reg, Relocation, Usage, Value};

use crate::code::address_of;
use crate::hash::mix;

/// The upper half of the flat addresses that lie in LDS.
pub const SHARED_APERTURE: u64 = 0x7000_0000 << 32;
/// The flat address of lane 0's scratch. A lane's number goes in bits 52 and up.
pub const SCRATCH_APERTURE: u64 = 0x7400_0000 << 32;

/// Where a value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum At {
    Register(Reg),
    Constant(u64),
    /// The distance from the program counter to an address, shifted right by this much.
    Distance(u64, u32),
    Off,
}

#[derive(Clone, Copy, Debug)]
pub struct Arg {
    pub at: At,
    /// In 32-bit words.
    pub len: u8,
    pub part: Part,
    pub is_read: bool,
    pub is_written: bool,
    /// It holds one bit for each lane, as a carry does.
    pub is_mask: bool,
    /// The bits that `|x|` clears, and then those that `-x` flips.
    pub cleared: u64,
    pub flipped: u64,
}

impl Arg {
    pub const OFF: Arg = Arg::new(At::Off, 1);

    pub const fn new(at: At, len: u8) -> Arg {
        Arg {
            at,
            len,
            part: Part::Whole,
            is_read: true,
            is_written: false,
            is_mask: false,
            cleared: 0,
            flipped: 0,
        }
    }

    pub fn register(&self) -> Option<Reg> {
        match self.at {
            At::Register(reg) => Some(reg),
            _ => None,
        }
    }

    pub fn is_vector(&self) -> bool {
        self.register().is_some_and(Reg::is_vgpr)
    }

    /// `len` words of a tuple, from word `first` on.
    pub fn slice(self, first: u8, len: u8) -> Arg {
        let at = self.register().map_or(self.at, |reg| At::Register(Reg(reg.0 + u16::from(first))));
        Arg { at, len, ..self }
    }
}

/// One instruction, or one half of a VOPD pair.
pub struct Operands<'a> {
    pub opcode: Opcode,
    pub args: SmallVec<[Arg; 6]>,
    modifiers: &'a [Operand],
}

impl<'a> Operands<'a> {
    pub fn new(
        listing: &Listing,
        opcode: Opcode,
        operands: &'a [Operand],
        banks: u8,
    ) -> Operands<'a> {
        let count =
            operands.iter().take_while(|operand| !matches!(operand, Operand::Modifier(..))).count();
        let (positional, modifiers) = operands.split_at(count);
        let mut this = Operands { opcode, args: SmallVec::new(), modifiers };
        let signature =
            opcode.info().signatures.iter().find(|signature| signature.params.len() == count);
        let [neg, abs, op_sel] =
            [Modifier::Neg, Modifier::Abs, Modifier::OpSel].map(|each| this.get(each));
        for (index, &operand) in positional.iter().enumerate() {
            let param = signature.map(|signature| signature.params[index]);
            let len = param.map_or(1, |param| param.len.max(1));
            let mut arg = match operand {
                Operand::Reg(reg) => Arg {
                    part: reg.part,
                    is_read: reg.usage != Usage::Write,
                    is_written: matches!(reg.usage, Usage::Write | Usage::ReadWrite),
                    ..Arg::new(
                        if reg.first == Reg::NULL {
                            At::Off
                        } else {
                            At::Register(reg.physical(banks))
                        },
                        reg.len,
                    )
                },
                Operand::Constant(value) => Arg::new(At::Constant(value as u64), len),
                Operand::Special(encoding) => Arg::new(At::Constant(special(encoding)), len),
                Operand::Symbol { id, relocation, addend } => {
                    let address = address_of(&listing.symbols[id as usize].name);
                    Arg::new(symbol(address, relocation, addend), len)
                }
                Operand::Off | Operand::Modifier(..) | Operand::Dual(_) => Arg::OFF,
            };
            // A scalar in a 16-bit operand gives its low half, unless `op_sel` may ask for the other.
            if param.is_some_and(|param| param.kinds.contains(Kinds::HALF))
                && !arg.is_vector()
                && op_sel == 0
            {
                arg.part = Part::Low;
            }
            let sign = match param.map(|param| param.value) {
                Some(Value::F16 | Value::Bf16 | Value::I16) => 1 << 15,
                Some(Value::F64) => 1 << 63,
                _ => 1 << 31,
            };
            arg.cleared = sign * (abs as u64 >> index & 1);
            arg.flipped = sign * (neg as u64 >> index & 1);
            this.args.push(arg);
        }
        this
    }

    /// The positional operand at `index`, or `off` if a `.stir` file left it out.
    pub fn arg(&self, index: usize) -> Arg {
        self.args.get(index).copied().unwrap_or(Arg::OFF)
    }

    pub fn sources(&self) -> impl Iterator<Item = Arg> {
        self.args.iter().copied().filter(|arg| arg.is_read)
    }

    pub fn results(&self) -> impl Iterator<Item = Arg> {
        self.args.iter().copied().filter(|arg| arg.is_written)
    }

    fn modifiers(&self) -> impl Iterator<Item = (Modifier, i64)> {
        self.modifiers.iter().filter_map(|operand| match *operand {
            Operand::Modifier(modifier, value) => Some((modifier, value)),
            _ => None,
        })
    }

    pub fn find(&self, wanted: Modifier) -> Option<i64> {
        self.modifiers().find_map(|(modifier, value)| (modifier == wanted).then_some(value))
    }

    /// A modifier whose default is zero.
    pub fn get(&self, wanted: Modifier) -> i64 {
        self.find(wanted).unwrap_or(0)
    }

    /// A hash of the modifiers that change a result in a way that is not modelled, or zero if there
    /// are none.
    pub fn uninterpreted_modifiers(&self) -> u64 {
        use Modifier::*;
        self.modifiers()
            .filter(|(modifier, _)| {
                let is_hint = matches!(modifier, Th | Nv | MatrixAReuse | MatrixBReuse);
                let is_dpp =
                    matches!(modifier, DppCtrl | Dpp8 | RowMask | BankMask | BoundCtrl | Fi);
                !is_hint && !is_dpp && !matches!(modifier, Neg | Abs | Bitop3)
            })
            .fold(0, |hash, (modifier, value)| mix(mix(hash, modifier as u64), value as u64))
    }
}

fn special(encoding: u8) -> u64 {
    match encoding {
        230 => SCRATCH_APERTURE,
        231 => SCRATCH_APERTURE >> 32,
        235 => SHARED_APERTURE,
        236 => SHARED_APERTURE | u64::from(u32::MAX),
        _ => mix(0, encoding.into()),
    }
}

fn symbol(address: u64, relocation: Relocation, addend: i64) -> At {
    let target = address.wrapping_add(addend as u64);
    match relocation {
        Relocation::Relative => At::Distance(target, 0),
        Relocation::RelativeHigh => At::Distance(target, 32),
        Relocation::Absolute => At::Constant(target),
        Relocation::AbsoluteHigh => At::Constant(target >> 32),
        Relocation::Indirect => At::Constant(mix(address, addend as u64)),
    }
}
