//! Memory as one wave sees it: random contents, with its own writes on top.

use rustc_hash::FxHashMap;

use crate::hash::mix;
use crate::start::Start;

const LINE: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Global,
    Lds,
    /// The private memory of one lane.
    Scratch(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub space: Space,
    pub address: u64,
}

impl Location {
    pub fn offset(self, bytes: u64) -> Location {
        Location { address: self.address.wrapping_add(bytes), ..self }
    }
}

/// The low `size` bytes.
pub fn byte_mask(size: u8) -> u128 {
    u128::MAX >> (128 - 8 * u32::from(size))
}

/// The written bytes of a line, and a mask of them.
type Lines = FxHashMap<Location, (u128, u128)>;

#[derive(Default)]
pub struct Memory {
    shared: Lines,
    private: Lines,
    /// How often others have had the chance to rewrite shared memory.
    version: u64,
    /// How often each location has been read afresh in this version.
    polls: FxHashMap<Location, u64>,
}

impl Memory {
    /// Lets other waves rewrite global memory and LDS, as they may across a barrier.
    pub fn yield_to_others(&mut self) {
        self.shared.clear();
        self.polls.clear();
        self.version += 1;
    }

    pub fn read(&self, start: &Start, at: Location, size: u8) -> u128 {
        gather(at, size, |line| {
            let (lines, version) = match at.space {
                Space::Global => (&self.shared, self.version),
                Space::Lds => (&self.shared, !self.version),
                Space::Scratch(lane) => (&self.private, mix(0, lane.into())),
            };
            match lines.get(&line).copied().unwrap_or_default() {
                (bytes, u128::MAX) => bytes,
                (bytes, mask) => {
                    bytes | start.line(version, line.address, at.space == Space::Global) & !mask
                }
            }
        })
    }

    /// A read that bypasses the caches. Each after the first may see a write from elsewhere.
    pub fn poll(&mut self, start: &Start, at: Location, size: u8) -> u128 {
        let earlier = self.polls.entry(at).or_default();
        *earlier += 1;
        match *earlier {
            1 => self.read(start, at, size),
            count => {
                gather(at, size, |line| start.line(mix(self.version, count), line.address, false))
            }
        }
    }

    /// A read through the scalar cache, which sees no writes until it is invalidated.
    pub fn read_constant(start: &Start, invalidations: u64, at: Location, size: u8) -> u128 {
        gather(at, size, |line| start.line(invalidations, line.address, true))
    }

    pub fn write(&mut self, at: Location, size: u8, data: u128) {
        let lines = if matches!(at.space, Space::Scratch(_)) {
            &mut self.private
        } else {
            &mut self.shared
        };
        let (line, shift) = split(at);
        let mut merge = |line, data: u128, mask: u128| {
            let (bytes, written) = lines.entry(line).or_default();
            (*bytes, *written) = (*bytes & !mask | data & mask, *written | mask);
        };
        merge(line, data << shift, byte_mask(size) << shift);
        if shift + 8 * u32::from(size) > 128 {
            merge(line.offset(LINE), data >> (128 - shift), byte_mask(size) >> (128 - shift));
        }
    }
}

/// The line that holds a location, and the location's position there in bits.
fn split(at: Location) -> (Location, u32) {
    (Location { address: at.address & !(LINE - 1), ..at }, 8 * (at.address % LINE) as u32)
}

#[inline]
fn gather(at: Location, size: u8, contents: impl Fn(Location) -> u128) -> u128 {
    let (line, shift) = split(at);
    let mut data = contents(line) >> shift;
    if shift + 8 * u32::from(size) > 128 {
        data |= contents(line.offset(LINE)) << (128 - shift);
    }
    data & byte_mask(size)
}
