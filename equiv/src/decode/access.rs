//! Memory instructions: how each forms its addresses, and what it moves.

use smallvec::{SmallVec, smallvec};
use waveproof_isa::{Class, Modifier, Part, Reg, Traits};

use super::operand::{Arg, At, Operands};
use crate::hash::of_name;

pub struct Access {
    pub address: Address,
    pub action: Action,
    /// The byte offset and the registers of each piece. There is one, but for `2addr` and `block`.
    pub pieces: SmallVec<[(i64, Arg); 1]>,
    /// The bytes that one lane moves in one piece.
    pub size: u8,
    pub scope: u8,
    /// M0 says which pieces move.
    pub is_block: bool,
    /// M0 says which other workgroups get the data too.
    pub is_multicast: bool,
}

/// The operands that an address is the sum of. Any may be `off`.
pub struct Address {
    pub route: Route,
    pub vector: Arg,
    pub scalar: Arg,
    /// What `vector` is multiplied by.
    pub scale: u8,
    /// Each lane takes the next word, as in `addtid`.
    pub adds_lane: bool,
}

pub enum Route {
    Global,
    Flat,
    Scratch,
    Lds,
    Buffer { descriptor: Arg, has_index: bool, has_offset: bool },
}

pub enum Action {
    Load {
        is_signed: bool,
    },
    /// A load whose lanes then exchange data, by an uninterpreted function.
    Transpose {
        key: u64,
    },
    Store,
    /// The piece holds the data. A compare-and-swap is exact, so that retry loops end; the others
    /// are uninterpreted.
    Atomic {
        key: u64,
        expected: Option<Arg>,
        result: Option<Arg>,
    },
    /// The piece holds the LDS address.
    CopyToLds,
    CopyFromLds,
}

/// `None` for an instruction whose access is not modelled. Widths and variants are read from the
/// words of the mnemonic, which are systematic.
pub fn access(operands: &Operands) -> Option<Access> {
    let (name, info) = (operands.opcode.name(), operands.opcode.info());
    let has = |word: &str| name.split('_').any(|own| own == word);
    let is_atomic = info.traits.contains(Traits::ATOMIC);
    let is_plain = !is_atomic && (has("load") || has("store")) && !has("monitor");
    let is_simple_atomic =
        is_atomic && !["2addr", "mskor", "barrier", "condxchg32"].into_iter().any(has);
    if !is_plain && !is_simple_atomic || operands.get(Modifier::Tfe) != 0 {
        return None;
    }
    let element =
        name.rsplit('_').find(|word| matches!(*word, "b8" | "u8" | "i8" | "b16" | "u16" | "i16"));
    let result = operands.results().next();
    let mut rest: SmallVec<[Arg; 4]> =
        operands.args.iter().copied().filter(|arg| arg.is_read).collect();
    let mut take = || if rest.is_empty() { Arg::OFF } else { rest.remove(0) };
    let (adds_lane, is_buffer) = (has("addtid"), info.traits.contains(Traits::BUFFER));
    let is_data_first =
        info.class == Class::AsyncLoad || is_buffer && result.is_none_or(|result| result.is_read);
    let first = is_data_first.then(&mut take);
    let vector = if adds_lane { Arg::OFF } else { take() };
    let mut data = first.or(result.filter(|_| !is_atomic)).unwrap_or_else(&mut take);
    let (route, scalar, second) = if is_buffer {
        let [has_index, has_offset] =
            [Modifier::Idxen, Modifier::Offen].map(|flag| operands.get(flag) != 0);
        (Route::Buffer { descriptor: take(), has_index, has_offset }, take(), Arg::OFF)
    } else if info.traits.contains(Traits::LDS) {
        (Route::Lds, if adds_lane { Arg::new(At::Register(Reg::M0), 1) } else { Arg::OFF }, take())
    } else if info.traits.contains(Traits::SCRATCH) {
        (Route::Scratch, take(), Arg::OFF)
    } else {
        (
            if info.traits.contains(Traits::FLAT) { Route::Flat } else { Route::Global },
            take(),
            Arg::OFF,
        )
    };
    if has("d16") {
        data.part = if has("hi") { Part::High } else { Part::Low };
    }
    let mut words = data.len;
    let action = match info.class {
        Class::AsyncLoad | Class::AsyncStore => {
            words = name.rsplit_once("_b")?.1.parse::<u8>().ok()? / 32;
            if info.class == Class::AsyncLoad { Action::CopyToLds } else { Action::CopyFromLds }
        }
        _ if is_atomic => {
            let mut expected = has("cmpstore").then_some(second);
            if has("cmpswap") {
                words /= 2;
                (data, expected) = (data.slice(0, words), Some(data.slice(words, words)));
            }
            let operation =
                name.split('_').skip(1).filter(|word| !matches!(*word, "atomic" | "rtn"));
            let key = of_name(&operation.collect::<String>());
            Action::Atomic { key, expected, result: result.map(|result| result.slice(0, words)) }
        }
        _ if has("store") => Action::Store,
        _ if ["tr4", "tr6", "tr8", "tr16"].into_iter().any(has) => {
            Action::Transpose { key: of_name(name.split_once('_')?.1) }
        }
        _ => Action::Load { is_signed: element.is_some_and(|element| element.starts_with('i')) },
    };
    let offset = operands.get(Modifier::Offset);
    let pieces = if has("block") {
        words = 1;
        (0..data.len).map(|word| (offset + 4 * i64::from(word), data.slice(word, 1))).collect()
    } else if has("2addr") {
        words /= if has("load") { 2 } else { 1 };
        let unit = 4 * i64::from(words) * if has("stride64") { 64 } else { 1 };
        smallvec![
            (unit * operands.get(Modifier::Offset0), data.slice(0, words)),
            (
                unit * operands.get(Modifier::Offset1),
                if has("load") { data.slice(words, words) } else { second }
            ),
        ]
    } else {
        smallvec![(offset, data)]
    };
    let size = match element.filter(|_| !is_atomic) {
        Some(element) if element.ends_with('8') => 1,
        Some(_) => 2,
        None => 4 * words,
    };
    let scale = if operands.get(Modifier::ScaleOffset) != 0 { size } else { 1 };
    (1..=16).contains(&size).then(|| Access {
        address: Address { route, vector, scalar, scale, adds_lane },
        action,
        pieces,
        size,
        scope: operands.get(Modifier::Scope) as u8,
        is_block: has("block"),
        is_multicast: has("cluster"),
    })
}

pub struct ScalarLoad {
    pub result: Arg,
    /// An address, or a buffer's descriptor.
    pub base: Arg,
    /// A register, or `off`.
    pub index: Arg,
    pub scale: u8,
    pub offset: i64,
    pub size: u8,
    pub is_signed: bool,
    pub scope: u8,
}

pub fn scalar_load(operands: &Operands) -> ScalarLoad {
    let (result, base) = (operands.arg(0), operands.arg(1));
    let element = operands.opcode.name().rsplit('_').next().unwrap_or_default();
    let size = match element {
        "i8" | "u8" => 1,
        "i16" | "u16" => 2,
        _ => 4 * result.len,
    };
    let (index, offset) = match operands.arg(2) {
        Arg { at: At::Constant(offset), .. } => (Arg::OFF, offset as i64),
        index => (index, 0),
    };
    ScalarLoad {
        result,
        base,
        index,
        scale: if operands.get(Modifier::ScaleOffset) != 0 { size } else { 1 },
        offset: offset + operands.get(Modifier::Offset),
        size,
        is_signed: element.starts_with('i'),
        scope: operands.get(Modifier::Scope) as u8,
    }
}
