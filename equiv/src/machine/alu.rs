//! Runs scalar and lane-by-lane arithmetic.

use waveproof_isa::scalar::{self, Inputs};
use waveproof_isa::{Opcode, Reg};

use super::Machine;
use super::registers::lanes_of;
use crate::decode::alu::{Dpp, Formula, Lanewise};
use crate::decode::kernels::{EQUAL, GREATER, LESS, UNORDERED, Wide};
use crate::decode::operand::{Arg, At};
use crate::hash::mix;
use crate::start::LANES;

const EXEC: Arg = Arg::new(At::Register(Reg::EXEC_LO), 2);

/// What an instruction has computed and not yet written, since both halves of a pair read first.
pub struct Computed {
    values: Wide,
    flags: u32,
    lanes: u32,
}

fn mask_of(holds: impl Fn(usize) -> bool) -> u32 {
    (0..LANES).fold(0, |mask, lane| mask | u32::from(holds(lane)) << lane)
}

impl Dpp {
    /// Moves `values` between lanes, and gives the lanes that go on to write.
    pub fn apply(&self, values: &mut Wide, exec: u32) -> u32 {
        let is_readable = |lane: &u8| self.reads_inactive || exec >> lane & 1 != 0;
        let from = self.from.map(|lane| lane.filter(is_readable));
        *values = from.map(|lane| lane.map_or(0, |lane| values[usize::from(lane)]));
        exec & self.enabled & mask_of(|lane| self.reads_zero || from[lane].is_some())
    }
}

impl Machine<'_> {
    pub(super) fn scalar(&mut self, opcode: Opcode, result: Option<&Arg>, sources: &[Arg]) {
        let registers = &mut self.registers;
        let inputs = Inputs {
            sources: std::array::from_fn(|index| {
                sources.get(index).map_or(0, |arg| registers.uniform(arg))
            }),
            destination: result.map_or(0, |arg| registers.uniform(arg)),
            scc: registers.scalar(Reg::SCC) != 0,
            exec: registers.uniform(&EXEC),
        };
        let outputs = scalar::evaluate(opcode, inputs).unwrap_or_default();
        if let Some(exec) = outputs.exec {
            registers.set_uniform(&EXEC, exec);
        }
        if let (Some(arg), Some(value)) = (result, outputs.result) {
            registers.set_uniform(arg, value);
        }
        if let Some(scc) = outputs.scc {
            registers.set_scalar(Reg::SCC, scc.into());
        }
    }

    pub(super) fn opaque_scalar(&mut self, key: u64, result: Option<&Arg>, sources: &[Arg]) {
        let key = self.uninterpreted(key);
        let hash = sources.iter().fold(key, |hash, arg| mix(hash, self.registers.uniform(arg)));
        match result {
            Some(arg) => self.registers.set_uniform(arg, hash),
            None => self.registers.set_scalar(Reg::SCC, self.start.coin(hash).into()),
        }
    }

    pub(super) fn compute(&mut self, alu: &Lanewise) -> Computed {
        let mut lanes = self.registers.exec();
        let mut sources = [[0; LANES]; 3];
        for (values, arg) in sources.iter_mut().zip(&alu.sources) {
            *values = self.registers.read(arg);
        }
        if let Some(dpp) = &alu.dpp {
            lanes = dpp.apply(&mut sources[0], lanes);
        }
        let (values, flags) = match alu.formula {
            Formula::Exact { value, flag, table } => {
                let flags = flag.map_or(0, |flag| {
                    let flags = flag(&sources, table);
                    mask_of(|lane| flags[lane] != 0)
                });
                (value.map_or([0; LANES], |value| value(&sources, table)), flags)
            }
            Formula::FloatCompare { key, predicate } => {
                let key = self.uninterpreted(key);
                let holds = |lane: usize| {
                    predicate & self.relation(key, sources[0][lane], sources[1][lane]) != 0
                };
                ([0; LANES], mask_of(holds))
            }
            Formula::Uninterpreted { key, commutes, gives_integer } => {
                let mut values = self.hash_sources(key, commutes, &sources, &alu.sources);
                let flags = alu.flag.map_or(0, |_| mask_of(|lane| self.start.coin(values[lane])));
                if gives_integer {
                    lanes_of(lanes)
                        .for_each(|lane| values[lane] = self.start.input(values[lane]).into());
                }
                (values, flags)
            }
        };
        Computed { values, flags: flags & lanes, lanes }
    }

    /// How two floats compare, in an order that has nothing to do with their values.
    fn relation(&self, key: u64, a: u64, b: u64) -> u64 {
        let hash = mix(mix(key, a.min(b)), a.max(b));
        match hash >> 60 {
            0 => UNORDERED,
            _ if a == b => EQUAL,
            1 | 2 => EQUAL,
            _ if self.start.coin(hash) == (a < b) => LESS,
            _ => GREATER,
        }
    }

    /// `first` holds the first two words of the first three sources.
    fn hash_sources(&mut self, key: u64, commutes: bool, first: &[Wide; 3], args: &[Arg]) -> Wide {
        let key = self.uninterpreted(key);
        let mut hashes: Wide = std::array::from_fn(|lane| {
            let (a, b, c) = (first[0][lane], first[1][lane], first[2][lane]);
            let (a, b) = if commutes { (a.min(b), a.max(b)) } else { (a, b) };
            mix(mix(key ^ a, b), c)
        });
        for (index, arg) in
            args.iter().enumerate().filter(|(index, arg)| *index >= 3 || arg.len > 2)
        {
            for values in self.registers.read_pairs(arg).skip(usize::from(index < 3)) {
                hashes.iter_mut().zip(values).for_each(|(hash, value)| *hash = mix(*hash, value));
            }
        }
        hashes
    }

    pub(super) fn commit(&mut self, alu: &Lanewise, Computed { values, flags, lanes }: &Computed) {
        match &alu.value {
            Some(arg) if arg.is_vector() => {
                self.registers.write(arg, *lanes, |word, lane| match word {
                    0 | 1 => (values[lane] >> (32 * word)) as u32,
                    _ => mix(values[lane], word.into()) as u32,
                })
            }
            Some(arg) => self.registers.set_uniform(arg, values[0]),
            None => {}
        }
        if let Some(arg) = &alu.flag {
            self.registers.set_uniform(arg, (*flags).into());
        }
    }
}
