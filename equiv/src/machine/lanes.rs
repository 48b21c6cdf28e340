//! Runs instructions that move data between lanes, or between registers that M0 picks.

use waveproof_isa::{Opcode, Reg, op};

use super::Machine;
use super::registers::lanes_of;
use crate::decode::alu::Dpp;
use crate::decode::kernels::Wide;
use crate::decode::operand::{Arg, At};
use crate::hash::mix;
use crate::start::LANES;

/// The bits of M0 that hold one register index.
const INDEX_MASK: u32 = 0x3ff;

impl Machine<'_> {
    pub(super) fn exchange(&mut self, opcode: Opcode, args: &[Arg], control: i64) {
        use op::*;
        let arg = |index: usize| args.get(index).copied().unwrap_or(Arg::OFF);
        let (result, exec) = (arg(0), self.registers.exec());
        let [old, a, b, c] = [0, 1, 2, 3].map(|index| self.registers.read(&arg(index)));
        let addressed = |lane: usize| (a[lane].wrapping_add(control as u64) / 4) as usize % LANES;
        let (mut values, from, reads_inactive, reads_zero): (Wide, [usize; LANES], _, _) =
            match opcode {
                V_READLANE_B32 => {
                    return self.registers.set_uniform(&result, a[b[0] as usize % LANES]);
                }
                V_READFIRSTLANE_B32 => {
                    return self
                        .registers
                        .set_uniform(&result, a[lanes_of(exec).next().unwrap_or(0)]);
                }
                V_WRITELANE_B32 => return self.put(&result, 1 << (b[0] % 32), &a),
                V_SWAP_B16 | V_SWAP_B32 => {
                    self.put(&result, exec, &a);
                    return self.put(&arg(1), exec, &old);
                }
                V_PERMLANE16_SWAP_B32 => {
                    let other_row = |values: Wide| std::array::from_fn(|lane| values[lane ^ 16]);
                    self.put(&result, exec & 0xffff_0000, &other_row(a));
                    return self.put(&arg(1), exec & 0xffff, &other_row(old));
                }
                DS_PERMUTE_B32 => {
                    let mut sent = [0; LANES];
                    lanes_of(exec).for_each(|lane| sent[addressed(lane)] = b[lane]);
                    return self.put(&result, exec, &sent);
                }
                DS_BPERMUTE_B32 | DS_BPERMUTE_FI_B32 => {
                    (b, std::array::from_fn(addressed), opcode == DS_BPERMUTE_FI_B32, true)
                }
                DS_SWIZZLE_B32 => {
                    (a, std::array::from_fn(|lane| swizzled(lane, control as usize)), false, true)
                }
                V_PERMLANE16_B32
                | V_PERMLANEX16_B32
                | V_PERMLANE16_VAR_B32
                | V_PERMLANEX16_VAR_B32 => {
                    let row = if matches!(opcode, V_PERMLANEX16_B32 | V_PERMLANEX16_VAR_B32) {
                        16
                    } else {
                        0
                    };
                    let column = |lane: usize| match opcode {
                        V_PERMLANE16_B32 | V_PERMLANEX16_B32 => {
                            (c[0] << 32 | b[0]) >> (4 * (lane % 16))
                        }
                        _ => b[lane],
                    };
                    let from =
                        std::array::from_fn(|lane| (lane & 16 ^ row) | column(lane) as usize & 15);
                    (a, from, control & 1 != 0, control & 2 != 0)
                }
                _ => return self.move_indexed(opcode, result, arg(1)),
            };
        let dpp = Dpp {
            from: from.map(|lane| Some(lane as u8)),
            enabled: u32::MAX,
            reads_zero,
            reads_inactive,
        };
        let lanes = dpp.apply(&mut values, exec);
        self.put(&result, lanes, &values);
    }

    fn put(&mut self, arg: &Arg, lanes: u32, values: &Wide) {
        self.registers.write(arg, lanes, |_, lane| values[lane] as u32);
    }

    fn move_indexed(&mut self, opcode: Opcode, result: Arg, source: Arg) {
        use op::*;
        let m0 = self.registers.scalar(Reg::M0);
        let (low, high) = (m0 & INDEX_MASK, m0 >> 16 & INDEX_MASK);
        let (to, from) = match opcode {
            S_MOVRELS_B32 | S_MOVRELS_B64 | V_MOVRELS_B32 => (0, low),
            S_MOVRELD_B32 | S_MOVRELD_B64 | V_MOVRELD_B32 => (low, 0),
            V_MOVRELSD_B32 => (low, low),
            _ => (high, low),
        };
        // An index past the end of the file wraps, so that random states still move something.
        let moved = |arg: Arg, by: u32| match arg.at {
            At::Register(reg) if by != 0 => {
                let (first, count) = if reg.is_vgpr() {
                    (0, Reg::VGPRS)
                } else {
                    (Reg::VGPRS, Reg::VCC_LO.0 - Reg::VGPRS)
                };
                Arg { at: At::Register(Reg(first + (reg.0 - first + by as u16) % count)), ..arg }
            }
            _ => arg,
        };
        let (result, source, exec) =
            (moved(result, to), moved(source, from), self.registers.exec());
        let [old, new] = [result, source].map(|arg| self.registers.read(&arg));
        if result.is_vector() {
            self.put(&result, exec, &new);
        } else {
            self.registers.set_uniform(&result, new[0]);
        }
        if opcode == V_SWAPREL_B32 {
            self.put(&source, exec, &old);
        }
    }

    /// Every word of the result, in every lane, depends on every source in every lane.
    pub(super) fn cross_lane(&mut self, key: u64, result: &Arg, sources: &[Arg], lanes: u32) {
        let mut hashes = [0u32; LANES];
        for arg in sources {
            for word in 0..arg.len {
                let values = match arg.register() {
                    Some(first) => self.registers.lanes(Reg(first.0 + u16::from(word))),
                    None => [self.registers.uniform(arg) as u32; LANES],
                };
                // Each step is one-to-one, so one changed word always shows.
                for lane in 0..LANES {
                    hashes[lane] =
                        (hashes[lane] ^ values[lane]).wrapping_mul(0x9e37_79b1).rotate_left(13);
                }
            }
        }
        let key = mix(self.uninterpreted(key), lanes.into());
        self.scatter(hashes.into_iter().map(u64::from).fold(key, mix), result, lanes);
    }

    /// Fills `result` with values that all follow from `hash`.
    pub(super) fn scatter(&mut self, hash: u64, result: &Arg, lanes: u32) {
        self.registers.write(result, lanes, |word, lane| {
            mix(hash, u64::from(word) << 8 | lane as u64) as u32
        });
    }
}

/// The lane that `ds_swizzle_b32` reads, in its quad and bit-mask modes.
fn swizzled(lane: usize, pattern: usize) -> usize {
    if pattern & 0x8000 != 0 {
        lane & !3 | pattern >> (2 * (lane % 4)) & 3
    } else {
        ((lane & pattern | pattern >> 5) ^ pattern >> 10) % LANES
    }
}
