//! Compares what two machines have done, and puts a difference into words.

use rustc_hash::FxHashMap;
use waveproof_isa::{Modifier, Reg};

use crate::Place;
use crate::convention::{STACK_POINTER, is_argument, is_callee_saved};
use crate::machine::{Deed, DeedKind, Event, Location, Logged, Machine, Space, lanes_of};

/// What one version does, at the first point where the two disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// The instruction that does it, or `None` if the point is that nothing does.
    pub place: Option<Place>,
    /// A clause whose subject is the program, such as "stores 0x2a to LDS 0x100 in lane 3".
    pub description: String,
}

/// A counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// What OLD and NEW do.
    pub effects: [Effect; 2],
    /// The run that showed it, counted from 1.
    pub run: u32,
    /// EXEC at the start of that run.
    pub exec: u32,
    /// Whether uninterpreted instructions ran first. If the two versions spell such work
    /// differently, they may yet agree on hardware.
    pub is_approximate: bool,
}

/// A byte of memory, and which access to it is meant. Only the last store counts, but every other
/// access does, in its turn.
type Slot = (Location, u32);
/// What was done to a byte.
type Mark = (DeedKind, u8, u8);

fn marks(log: &[Logged]) -> FxHashMap<Slot, (Mark, usize)> {
    let mut marks = FxHashMap::default();
    let mut turns: FxHashMap<Location, u32> = FxHashMap::default();
    for (index, Logged { deed, .. }) in log.iter().enumerate() {
        for (offset, &byte) in (0..).zip(&deed.data.to_le_bytes()[..deed.size.into()]) {
            let at = deed.at.offset(offset);
            let turn = if deed.kind == DeedKind::Store {
                2 * turns.get(&at).copied().unwrap_or(0)
            } else {
                let turn = turns.entry(at).or_default();
                *turn += 1;
                2 * *turn - 1
            };
            marks.insert((at, turn), ((deed.kind, deed.scope, byte), index));
        }
    }
    marks
}

/// The first accesses that tell two logs apart. Accesses to different bytes may come in any order
/// and be of any width.
pub fn in_memory(logs: [&[Logged]; 2]) -> Option<[Effect; 2]> {
    if logs[0].iter().map(|logged| &logged.deed).eq(logs[1].iter().map(|logged| &logged.deed)) {
        return None;
    }
    let marks = logs.map(marks);
    // On each side, the first access that the other does not match, and what the other has there.
    let [old, new] = [0, 1].map(|side| {
        let unmatched = marks[side].iter().filter_map(|(slot, (mark, index))| {
            match marks[1 - side].get(slot) {
                Some((other, _)) if other == mark => None,
                other => Some((*index, other.map(|&(_, index)| index))),
            }
        });
        unmatched.min()
    });
    let indices = match (old, new) {
        (None, None) => return None,
        // A store at another address is a better match than one that only overlaps.
        (Some((old, _)), Some((new, _))) if old == new => [Some(old), Some(new)],
        (Some((old, there)), new) => [Some(old), there.or(new.map(|(new, _)| new))],
        (None, Some((new, there))) => [there, Some(new)],
    };
    Some([0, 1].map(|side| match indices[side] {
        Some(index) => {
            let Logged { deed, lane, place } = logs[side][index];
            Effect { place: Some(place), description: format!("{deed} in lane {lane}") }
        }
        None => Effect { place: None, description: "makes no such access".into() },
    }))
}

/// A buffer that both versions use, but describe differently. Random offsets seldom fall between
/// two bounds, and the remaining fields are not modelled, so the descriptors themselves must agree.
pub fn in_buffers(machines: [&Machine; 2]) -> Option<[Effect; 2]> {
    let unmatched = |side: usize| {
        let all = machines[side].buffers.iter();
        all.filter(move |(key, _)| !machines[1 - side].buffers.contains_key(key))
    };
    let in_new: FxHashMap<u64, _> = unmatched(1).map(|new| (new.0.0, new)).collect();
    let pair = unmatched(0).find_map(|old| Some([old, *in_new.get(&old.0.0)?]))?;
    Some(pair.map(|((_, bits), &place)| Effect {
        place: Some(place),
        description: format!("uses the buffer descriptor {bits:#034x}"),
    }))
}

fn scope_name(scope: u8) -> &'static str {
    Modifier::Scope
        .value_names()
        .and_then(|names| names.name(scope.into()))
        .unwrap_or("an unknown scope")
}

impl std::fmt::Display for Deed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (data, size, width) = (self.data, self.size, 2 + 2 * usize::from(self.size));
        match self.kind {
            DeedKind::Store => write!(f, "stores {data:#0width$x} to"),
            DeedKind::Atomic(_) => write!(f, "applies this atomic with {data:#0width$x} to"),
            DeedKind::FreshLoad => write!(f, "loads {size} fresh bytes from"),
            DeedKind::Multicast(mask) => {
                write!(f, "loads {size} bytes for workgroups {mask:#x} from")
            }
        }?;
        let address = self.at.address;
        match self.at.space {
            Space::Global => {
                write!(f, " global address {address:#x} with {}", scope_name(self.scope))
            }
            Space::Lds => write!(f, " LDS address {address:#x}"),
            Space::Scratch(_) => write!(f, " scratch address {address:#x}"),
        }
    }
}

fn holding(reg: Reg, lane: usize, value: u32) -> String {
    let lane = if reg.is_vgpr() { format!(" in lane {lane}") } else { String::new() };
    format!(" with {reg} = {value:#x}{lane}")
}

/// An event in words, without the values that it passes.
pub fn describe(machine: &Machine, event: &Event) -> String {
    match event {
        Event::Signal { .. } => {
            let opcode = machine.code.program.listing.opcode_of(machine.place.statement);
            format!("issues `{}`", opcode.name())
        }
        Event::Call { address, .. } => format!("calls {}", machine.code.name_of(*address)),
        Event::Return => "returns".into(),
        Event::Exit => "ends the wave".into(),
        Event::RunOut | Event::NotUnderstood => "reaches the end of its code".into(),
    }
}

/// The lanes of `reg` that the code after `event` can see. A scalar register has only lane 0.
fn visible_lanes(event: &Event, reg: Reg, exec: u32) -> u32 {
    let all = if reg.is_vgpr() { u32::MAX } else { 1 };
    match event {
        _ if reg == Reg::NULL => 0,
        Event::RunOut => all,
        Event::Call { .. } | Event::Return if reg == Reg::EXEC_LO || reg == STACK_POINTER => all,
        Event::Call { .. } if is_argument(reg) => {
            if reg.is_vgpr() {
                exec
            } else {
                all
            }
        }
        Event::Return if is_callee_saved(reg) || reg.is_vgpr() && is_argument(reg) => all,
        Event::Return if reg.is_vgpr() => !exec,
        _ => 0,
    }
}

/// How two events, and what they pass on, differ.
pub fn at_event(machines: [&Machine; 2], events: [&Event; 2]) -> Option<[Effect; 2]> {
    let details = match events {
        [
            Event::Signal { key, scope, values },
            Event::Signal { key: new_key, scope: new_scope, values: new_values },
        ] => {
            let same = values
                .iter()
                .zip(new_values)
                .take_while(|(old, new)| (old.1, old.2) == (new.1, new.2))
                .count();
            if scope != new_scope {
                [scope, new_scope].map(|&scope| format!(" with {}", scope_name(scope)))
            } else if key != new_key {
                Default::default()
            } else if same < values.len().max(new_values.len()) {
                [values, new_values].map(|values| match values.get(same) {
                    Some(&(Some(reg), lane, value)) => holding(reg, lane.into(), value),
                    Some((None, _, value)) => format!(" with {value:#x}"),
                    None => " with fewer lanes or operands".into(),
                })
            } else {
                return None;
            }
        }
        // Whether it is a tail call shows in what follows.
        [Event::Call { address: old, .. }, Event::Call { address: new, .. }] if old == new => {
            in_registers(machines, events[0])?
        }
        [old, new] if old == new => in_registers(machines, old)?,
        _ => Default::default(),
    };
    Some([0, 1].map(|side| Effect {
        place: Some(machines[side].place),
        description: describe(machines[side], events[side]) + &details[side],
    }))
}

fn in_registers(machines: [&Machine; 2], event: &Event) -> Option<[String; 2]> {
    if *event == Event::Exit {
        return None;
    }
    let [old, new] = machines.map(|machine| &machine.registers);
    // EXEC comes first, as a difference there explains others.
    let in_register = [Reg::EXEC_LO].into_iter().chain(old.all()).find_map(|reg| {
        let values = [old.lanes(reg), new.lanes(reg)];
        let lane = lanes_of(visible_lanes(event, reg, old.exec()))
            .find(|&lane| values[0][lane] != values[1][lane])?;
        Some(values.map(|values| holding(reg, lane, values[lane])))
    });
    let modes = machines.map(Machine::float_mode);
    in_register.or_else(|| {
        (modes[0] != modes[1]).then(|| modes.map(|mode| format!(" with float mode {mode:#x}")))
    })
}
