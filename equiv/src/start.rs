//! Random starting states. Every value is a function of the seed and of where it is held, so two
//! programs see the same one whatever order they read in.
//!
//! Uniform bits would fail every bounds check and never end a loop. So each run draws its scalar
//! arguments, its vector registers and its memory from a [`Spread`] of their own.

use waveproof_isa::Reg;

use crate::hash::mix;

/// The lanes of a wave.
pub const LANES: usize = 32;
/// Kernel arguments are found through one of the first few SGPR pairs.
const ARGUMENT_POINTERS: usize = 4;
const ARGUMENT_BYTES: u64 = 4096;
const WORKGROUP_Y_AND_Z: Reg = Reg(Reg::TTMP0.0 + 7);

/// A distribution of 32-bit values.
#[derive(Clone, Copy, Debug)]
enum Spread {
    /// Any bits, which tell values apart.
    Wide,
    /// Less than this, like sizes and trip counts.
    Below(u32),
    /// Pairs that are nearby addresses, so that accesses alias.
    Near,
    /// Each byte below this, like text or byte code.
    Bytes(u32),
    /// Edge cases, and the numbers that the code compares with.
    Notable,
    /// One value everywhere, so that all lanes agree.
    Same(u32),
    /// Small, notable or wide, place by place.
    Mixed,
}

/// The state in which one run starts.
pub struct Start<'a> {
    run: u32,
    seed: u64,
    constants: &'a [u32],
    scalars: Spread,
    vectors: Spread,
    memory: Spread,
    /// The workgroup ids, which compilers take to be too small to overflow an index.
    ids: Spread,
    /// How many times in 256 an uninterpreted condition holds.
    bias: u64,
    arguments: [u64; ARGUMENT_POINTERS],
}

/// Keeps the hashes of different kinds of place apart.
#[derive(Clone, Copy)]
enum Stream {
    Choice,
    Register,
    Memory,
    Input,
    Coin,
}

impl<'a> Start<'a> {
    /// The state of run number `run`. `constants` are the numbers that the code compares with.
    pub fn new(seed: u64, run: u32, constants: &'a [u32]) -> Start<'a> {
        use Spread::*;
        let mut start = Start {
            run,
            seed: mix(seed, run.into()),
            constants,
            scalars: Wide,
            vectors: Wide,
            memory: Wide,
            ids: Wide,
            bias: 128,
            arguments: [0; ARGUMENT_POINTERS],
        };
        let same = Same(start.draw(Notable, start.choice(0), false));
        let sizes =
            [Below(4), Below(64), Below(300), Below(300), Below(1100), Notable, Mixed, Wide];
        let data = [Wide, Wide, Wide, Mixed, Mixed, Below(4), Below(64), Bytes(9), Notable, same];
        start.scalars = start.pick(1, &sizes);
        start.vectors = start.pick(2, &data);
        start.memory = start.pick(3, &data);
        start.ids = start.pick(4, &[Same(0), Same(0), Below(2), Below(4), Below(300)]);
        start.bias = start.pick(5, &[128, 128, 128, 128, 8, 248, 0, 256]);
        match run % 8 {
            // The first counterexample should be one in which nothing aliases by accident.
            0 if run == 0 => (start.scalars, start.vectors, start.memory) = (Wide, Wide, Wide),
            7 => {
                (start.scalars, start.vectors, start.memory) =
                    (Near, Near, start.pick(6, &[Near, Wide]))
            }
            _ => {}
        }
        start.arguments = std::array::from_fn(|pair| {
            let [low, high] =
                [0, 1].map(|half| start.register(Reg::sgpr(2 * pair as u16 + half), 0));
            u64::from(high) << 32 | u64::from(low)
        });
        start
    }

    fn hash(&self, stream: Stream, key: u64) -> u64 {
        mix(self.seed.wrapping_add(stream as u64), key)
    }

    /// Random bits that depend on the run and on `topic`.
    pub fn choice(&self, topic: u64) -> u64 {
        self.hash(Stream::Choice, topic)
    }

    fn pick<T: Copy>(&self, topic: u64, options: &[T]) -> T {
        options[self.choice(topic) as usize % options.len()]
    }

    #[inline]
    fn draw(&self, spread: Spread, hash: u64, is_upper_half: bool) -> u32 {
        let (bits, choice) = (hash as u32, (hash >> 32) as u32);
        let below = |limit: u32| ((u64::from(bits) * u64::from(limit)) >> 32) as u32;
        match spread {
            Spread::Wide => bits,
            Spread::Below(limit) => below(limit),
            Spread::Near if is_upper_half => 0,
            Spread::Near => 4 * below(48),
            Spread::Bytes(limit) => {
                u32::from_le_bytes(bits.to_le_bytes().map(|byte| (u32::from(byte) % limit) as u8))
            }
            Spread::Same(value) => value,
            Spread::Notable => {
                let base = match choice % 4 {
                    0 => 0,
                    1 => 1 << (below(40) % 32),
                    _ if self.constants.is_empty() => below(8),
                    _ => self.constants[below(self.constants.len() as u32) as usize],
                };
                base.wrapping_add([0, 0, 1, u32::MAX][choice as usize / 4 % 4])
            }
            Spread::Mixed => {
                let spreads = [Spread::Below(8), Spread::Below(300), Spread::Notable, Spread::Wide];
                self.draw(spreads[choice as usize >> 30], hash, is_upper_half)
            }
        }
    }

    /// A register's value, in `lane` if it is a VGPR.
    pub fn register(&self, reg: Reg, lane: usize) -> u32 {
        let spread = match reg {
            _ if reg.is_vgpr() => self.vectors,
            // Two ids share `ttmp7`.
            WORKGROUP_Y_AND_Z if self.choice(13).is_multiple_of(4) => Spread::Bytes(2),
            _ if (Reg::TTMP0..Reg::NULL).contains(&reg) => self.ids,
            _ => self.scalars,
        };
        let hash = self.hash(Stream::Register, (reg.index() * LANES + lane) as u64);
        self.draw(spread, hash, reg.0 % 2 == 1)
    }

    /// The packed work-item id of lane 0 of a kernel's wave. The other lanes count up from it.
    pub fn first_work_item(&self) -> u32 {
        let bits = self.choice(7) as u32;
        bits & self.pick(8, &[0, 0, 0, 0x20, 0x60, 0xe0, 0x3e0, 0x0030_0c60])
    }

    /// EXEC at entry, which is never zero. A kernel's active lanes are the first ones. Its partial
    /// waves come in later runs, so that a difference in a full wave is the one that gets reported.
    pub fn exec(&self, is_kernel: bool) -> u32 {
        let bits = self.choice(9) as u32;
        let prefix = u32::MAX >> (bits % 32);
        match self.run % 64 {
            48.. if is_kernel => prefix,
            _ if is_kernel => u32::MAX,
            _ => self.pick(10, &[u32::MAX, prefix, bits.max(1), bits.max(1)]),
        }
    }

    /// The 16 bytes at `address`, a multiple of 16, in the memory that `version` stands for.
    pub fn line(&self, version: u64, address: u64, may_be_arguments: bool) -> u128 {
        let is_argument = may_be_arguments
            && self
                .arguments
                .iter()
                .any(|&first| address.wrapping_sub(first & !15) < ARGUMENT_BYTES);
        let spread = if is_argument { self.scalars } else { self.memory };
        let line = mix(self.hash(Stream::Memory, version), address);
        (0..4).fold(0, |bytes, word| {
            bytes | u128::from(self.draw(spread, mix(line, word), word % 2 == 1)) << (32 * word)
        })
    }

    /// A value that comes from outside the wave or from an uninterpreted function, and may well be
    /// used as a count or an index.
    pub fn input(&self, key: u64) -> u32 {
        self.draw(self.memory, self.hash(Stream::Input, key), false)
    }

    /// An uninterpreted condition.
    #[inline]
    pub fn coin(&self, key: u64) -> bool {
        self.hash(Stream::Coin, key) & 0xff < self.bias
    }
}
