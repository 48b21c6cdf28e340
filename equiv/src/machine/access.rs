//! Runs memory instructions, and logs what others could see of them.

use smallvec::SmallVec;
use waveproof_isa::Reg;

use super::memory::{Location, Memory, Space, byte_mask};
use super::registers::lanes_of;
use super::{Machine, STACK};
use crate::Place;
use crate::decode::access::{Access, Action, Address, Route, ScalarLoad};
use crate::decode::operand::{Arg, SCRATCH_APERTURE, SHARED_APERTURE};
use crate::hash::mix;
use crate::start::LANES;

/// What one lane did to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub kind: DeedKind,
    pub at: Location,
    pub size: u8,
    pub scope: u8,
    pub data: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeedKind {
    Store,
    /// With a hash of the operation, and of the value expected by a compare-and-swap.
    Atomic(u64),
    /// A load whose scope asks for a fresh value.
    FreshLoad,
    /// A load for the workgroups in this mask.
    Multicast(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Logged {
    pub deed: Deed,
    pub lane: u8,
    pub place: Place,
}

/// The fields of a buffer descriptor.
struct Buffer {
    base: u64,
    records: u64,
    stride: u64,
}

impl Buffer {
    /// `None` out of range, where loads give zero and stores are dropped.
    fn locate(&self, index: u64, offset: u64) -> Option<Location> {
        let is_inside = if self.stride == 0 { offset } else { index } < self.records;
        let address = self.base.wrapping_add(index * self.stride).wrapping_add(offset);
        is_inside.then_some(Location { space: Space::Global, address })
    }
}

fn extend(data: u128, size: u8, is_signed: bool) -> u128 {
    let spare = 128 - 8 * u32::from(size);
    if is_signed { ((data << spare) as i128 >> spare) as u128 } else { data }
}

fn private(space: Space, address: u64) -> Location {
    Location { space, address: address & u64::from(u32::MAX) }
}

impl Machine<'_> {
    fn buffer(&mut self, descriptor: &Arg) -> Buffer {
        let bits = self.registers.read_data(descriptor)[0];
        let field = |first: u32, width: u32| (bits >> first) as u64 & ((1 << width) - 1);
        let base = field(0, 57);
        self.buffers.entry((base, bits)).or_insert(self.place);
        Buffer { base, records: field(57, 45), stride: field(108, 14) }
    }

    fn locate(&mut self, address: &Address, offset: i64) -> [Option<Location>; LANES] {
        let (vector, scalar) =
            (self.registers.read(&address.vector), self.registers.uniform(&address.scalar));
        let base = scalar.wrapping_add_signed(offset);
        if let Route::Buffer { descriptor, has_index, has_offset } = address.route {
            let buffer = self.buffer(&descriptor);
            return vector.map(|pair| {
                let (index, rest) =
                    if has_index { (pair & u64::from(u32::MAX), pair >> 32) } else { (0, pair) };
                buffer.locate(index, base.wrapping_add(if has_offset { rest } else { 0 }))
            });
        }
        std::array::from_fn(|lane| {
            // On gfx1250, a 32-bit offset from a scalar base is signed.
            let own = match address.vector.len {
                _ if address.adds_lane => 4 * lane as i64,
                1 => i64::from(vector[lane] as i32) * i64::from(address.scale),
                _ => vector[lane] as i64,
            };
            let sum = base.wrapping_add_signed(own);
            Some(match address.route {
                Route::Lds => private(Space::Lds, sum),
                Route::Scratch => private(Space::Scratch(lane as u8), sum),
                Route::Flat if sum >> 32 == SHARED_APERTURE >> 32 => private(Space::Lds, sum),
                Route::Flat if sum >> 57 == SCRATCH_APERTURE >> 57 => {
                    private(Space::Scratch((sum >> 52) as u8 % 32), sum)
                }
                _ => Location { space: Space::Global, address: sum },
            })
        })
    }

    fn record(&mut self, deed: Deed, lane: usize) {
        let logged = Logged { deed, lane: lane as u8, place: self.place };
        match deed.at.space {
            Space::Scratch(_) if self.is_kernel || STACK.contains(&deed.at.address) => {
                if let Some(log) = &mut self.stack_log {
                    log.push(Logged { deed: Deed { scope: 0, ..deed }, ..logged });
                }
            }
            _ => self.log.push(logged),
        }
    }

    fn store(&mut self, at: Location, size: u8, scope: u8, data: u128, lane: usize) {
        self.memory.write(at, size, data);
        self.record(
            Deed { kind: DeedKind::Store, at, size, scope, data: data & byte_mask(size) },
            lane,
        );
    }

    fn load(&mut self, at: Location, size: u8, scope: u8, lane: usize) -> u128 {
        if scope == 0 || at.space != Space::Global {
            return self.memory.read(self.start, at, size);
        }
        self.record(Deed { kind: DeedKind::FreshLoad, at, size, scope, data: 0 }, lane);
        self.memory.poll(self.start, at, size)
    }

    /// Tells whether any lane reached memory.
    pub(super) fn access(&mut self, access: &Access) -> bool {
        let Access { size, scope, .. } = *access;
        let (exec, m0) = (self.registers.exec(), self.registers.scalar(Reg::M0));
        let mut results: SmallVec<[(Arg, [u128; LANES]); 2]> = SmallVec::new();
        let mut has_reached = false;
        for (piece, (offset, arg)) in access.pieces.iter().enumerate() {
            if access.is_block && m0 >> piece & 1 == 0 {
                continue;
            }
            let locations = self.locate(&access.address, *offset);
            let lanes = lanes_of(exec).filter_map(|lane| Some((lane, locations[lane]?)));
            let is_load = matches!(access.action, Action::Load { .. } | Action::Transpose { .. });
            let mut data = if is_load { [0; LANES] } else { self.registers.read_data(arg) };
            let expected = match access.action {
                Action::Atomic { expected: Some(arg), .. } => Some(self.registers.read(&arg)),
                _ => None,
            };
            for (lane, at) in lanes {
                has_reached = true;
                if access.is_multicast {
                    self.record(
                        Deed { kind: DeedKind::Multicast(m0), at, size, scope, data: 0 },
                        lane,
                    );
                }
                // The offset of an asynchronous copy moves both of its addresses.
                let in_lds = private(Space::Lds, (data[lane] as u64).wrapping_add_signed(*offset));
                match access.action {
                    Action::Load { is_signed } => {
                        data[lane] = extend(self.load(at, size, scope, lane), size, is_signed)
                    }
                    Action::Transpose { .. } => data[lane] = self.load(at, size, scope, lane),
                    Action::Store => self.store(at, size, scope, data[lane], lane),
                    Action::CopyToLds => {
                        let copied = self.load(at, size, scope, lane);
                        self.store(in_lds, size, 0, copied, lane);
                    }
                    Action::CopyFromLds => {
                        let copied = self.load(in_lds, size, 0, lane);
                        self.store(at, size, scope, copied, lane);
                    }
                    Action::Atomic { key, .. } => {
                        let expected = expected.as_ref().map(|values| values[lane]);
                        let kind = DeedKind::Atomic(mix(key, expected.unwrap_or(0)));
                        self.record(Deed { kind, at, size, scope, data: data[lane] }, lane);
                        data[lane] = self.update(at, size, key, data[lane], expected);
                    }
                }
            }
            match access.action {
                Action::Load { .. } => results.push((*arg, data)),
                Action::Atomic { result: Some(result), .. } => results.push((result, data)),
                Action::Transpose { key } => {
                    let key = self.uninterpreted(key);
                    let hash = data
                        .iter()
                        .fold(key, |hash, &data| mix(mix(hash, data as u64), (data >> 64) as u64));
                    self.scatter(hash, arg, exec);
                }
                _ => {}
            }
        }
        for (arg, data) in &results {
            self.registers.write(arg, exec, |word, lane| {
                data[lane].checked_shr(32 * word).unwrap_or(0) as u32
            });
        }
        has_reached
    }

    /// Performs an atomic, and gives the value that it found.
    fn update(
        &mut self,
        at: Location,
        size: u8,
        key: u64,
        data: u128,
        expected: Option<u64>,
    ) -> u128 {
        let old = self.memory.read(self.start, at, size);
        let new = match expected {
            Some(expected) if u128::from(expected) == old => data,
            Some(_) => old,
            None => {
                let hash = mix(mix(self.uninterpreted(key), old as u64), data as u64);
                u128::from(hash) << 32 | u128::from(self.start.input(hash))
            }
        };
        self.memory.write(at, size, new);
        old
    }

    pub(super) fn scalar_load(&mut self, load: &ScalarLoad) {
        let offset = (self.registers.uniform(&load.index) * u64::from(load.scale))
            .wrapping_add_signed(load.offset);
        let buffer = (load.base.len == 4).then(|| self.buffer(&load.base));
        let (base, size) = (self.registers.uniform(&load.base), load.size.min(4));
        for word in 0..load.result.len {
            let offset = offset.wrapping_add(4 * u64::from(word));
            let at = match &buffer {
                Some(buffer) => buffer.locate(0, offset),
                None => Some(Location { space: Space::Global, address: base.wrapping_add(offset) }),
            };
            let data = at.map_or(0, |at| match load.scope {
                0 => Memory::read_constant(self.start, self.invalidations, at, size),
                scope => self.load(at, size, scope, 0),
            });
            self.registers.set_uniform(
                &load.result.slice(word, 1),
                extend(data, size, load.is_signed) as u64,
            );
        }
    }
}
