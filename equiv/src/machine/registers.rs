//! A wave's registers, read and written through operands.

use waveproof_isa::{Part, Reg};

use crate::decode::kernels::Wide;
use crate::decode::operand::{Arg, At};
use crate::start::{LANES, Start};

/// One 32-bit value for each lane.
pub type Lanes = [u32; LANES];

/// The lanes whose bits are set, in rising order.
pub fn lanes_of(mask: u32) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// A register past the end of its file reads as zero and ignores writes.
#[derive(Clone)]
pub struct Registers {
    vector: Vec<Lanes>,
    /// By encoding, and then SCC.
    scalar: [u32; Reg::SGPRS as usize + 1],
    /// What `s_get_pc_i64` gives in text, which has no addresses.
    pub program_counter: u64,
}

impl Registers {
    pub fn new(start: &Start, vgprs: usize, program_counter: u64) -> Registers {
        let vector = (0..vgprs).map(|number| {
            std::array::from_fn(|lane| start.register(Reg::vgpr(number as u16), lane))
        });
        let mut scalar =
            std::array::from_fn(|encoding| start.register(Reg::sgpr(encoding as u16), 0));
        scalar[Reg::SGPRS as usize] &= 1;
        Registers { vector: vector.collect(), scalar, program_counter }
    }

    /// The VGPRs that the code may touch, and the scalar registers.
    pub fn all(&self) -> impl Iterator<Item = Reg> + use<> {
        (0..self.vector.len() as u16).chain(Reg::VGPRS..=Reg::SCC.0).map(Reg)
    }

    pub fn exec(&self) -> u32 {
        self.scalar(Reg::EXEC_LO)
    }

    pub fn scalar(&self, reg: Reg) -> u32 {
        self.scalar.get(reg.index().wrapping_sub(Reg::VGPRS.into())).copied().unwrap_or(0)
    }

    pub fn set_scalar(&mut self, reg: Reg, value: u32) {
        if let Some(slot) = self.scalar.get_mut(reg.index().wrapping_sub(Reg::VGPRS.into())) {
            *slot = value;
        }
    }

    /// Any register, a scalar one being the same in every lane.
    #[inline]
    pub fn lanes(&self, reg: Reg) -> Lanes {
        self.vector.get(reg.index()).copied().unwrap_or_else(|| [self.scalar(reg); LANES])
    }

    /// Writes a VGPR, or one half of it, in the lanes of `mask`.
    #[inline]
    pub fn set_lanes(&mut self, reg: Reg, part: Part, mask: u32, value: impl Fn(usize) -> u32) {
        let Some(lanes) = self.vector.get_mut(reg.index()) else { return };
        match part {
            Part::Whole if mask == u32::MAX => *lanes = std::array::from_fn(value),
            Part::Whole => lanes_of(mask).for_each(|lane| lanes[lane] = value(lane)),
            Part::Low => lanes_of(mask)
                .for_each(|lane| lanes[lane] = lanes[lane] & !0xffff | value(lane) & 0xffff),
            Part::High => lanes_of(mask)
                .for_each(|lane| lanes[lane] = lanes[lane] & 0xffff | value(lane) << 16),
        }
    }

    /// An operand that is not a VGPR, or its first two words.
    #[inline]
    pub fn uniform(&self, arg: &Arg) -> u64 {
        let value = match arg.at {
            At::Register(reg) => {
                u64::from(self.scalar(Reg(reg.0 + 1))) << 32 | u64::from(self.scalar(reg))
            }
            At::Constant(value) => value,
            At::Distance(address, shift) => {
                (address.wrapping_sub(self.program_counter) as i64 >> shift) as u64
            }
            At::Off => 0,
        };
        if arg.len < 2 { value & u64::from(u32::MAX) } else { value }
    }

    /// Writes a scalar operand of one or two words.
    pub fn set_uniform(&mut self, arg: &Arg, value: u64) {
        let Some(reg) = arg.register() else { return };
        for word in 0..u16::from(arg.len.min(2)) {
            self.set_scalar(Reg(reg.0 + word), (value >> (32 * word)) as u32);
        }
    }

    /// An operand of up to two words in every lane, with its half picked and its sign applied.
    #[inline]
    pub fn read(&self, arg: &Arg) -> Wide {
        let mut values = match arg.at {
            At::Register(reg) if reg.is_vgpr() => {
                let low = self.lanes(reg);
                let high = if arg.len < 2 { [0; LANES] } else { self.lanes(Reg(reg.0 + 1)) };
                std::array::from_fn(|lane| u64::from(high[lane]) << 32 | u64::from(low[lane]))
            }
            _ if arg.is_mask => {
                let mask = self.uniform(arg);
                std::array::from_fn(|lane| mask >> lane & 1)
            }
            _ => [self.uniform(arg); LANES],
        };
        if arg.part != Part::Whole {
            let shift = if arg.part == Part::High { 16 } else { 0 };
            values.iter_mut().for_each(|value| *value = *value >> shift & 0xffff);
        }
        if arg.cleared | arg.flipped != 0 {
            values.iter_mut().for_each(|value| *value = *value & !arg.cleared ^ arg.flipped);
        }
        values
    }

    /// An operand of any length, two words at a time.
    pub fn read_pairs(&self, arg: &Arg) -> impl Iterator<Item = Wide> {
        (0..arg.len).step_by(2).map(|word| self.read(&arg.slice(word, (arg.len - word).min(2))))
    }

    /// An operand of up to four words in every lane.
    pub fn read_data(&self, arg: &Arg) -> [u128; LANES] {
        let mut data = [0; LANES];
        for (pair, values) in self.read_pairs(arg).take(2).enumerate() {
            data.iter_mut()
                .zip(values)
                .for_each(|(data, value)| *data |= u128::from(value) << (64 * pair));
        }
        data
    }

    /// Writes a vector operand in the lanes of `mask`. `value` takes a word's index and a lane.
    #[inline]
    pub fn write(&mut self, arg: &Arg, mask: u32, value: impl Fn(u32, usize) -> u32) {
        let Some(first) = arg.register() else { return };
        for word in 0..u16::from(arg.len) {
            self.set_lanes(Reg(first.0 + word), arg.part, mask, |lane| value(word.into(), lane));
        }
    }
}
