//! The timing model's parameters, and their overrides from TOML.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use strum::EnumCount;
use waveproof_ir::Inst;
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Format, Opcode, Traits, op};

use crate::Unit;

/// The parameters of the timing model, in cycles. `docs/timing.md` lists them.
///
/// They decide cycle counts and the order of findings, and never a verdict (TIME-1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    pipes: [Pipe; Group::COUNT],
    pub(crate) memory: Memory,
    pub(crate) issue: Issue,
    pub(crate) jitter: Jitter,
}

/// A timing file that cannot be used. It prints with the line and the key.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct TimingError(#[from] toml::de::Error);

/// VALU instructions that take the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    Plain,
    Dual,
    Wide,
    Multiply,
    DoubleShort,
    Double,
    Trans,
    TransDouble,
    MatrixF32,
    MatrixShort,
    Matrix,
    MatrixLong,
}

/// How a group uses its pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pipe {
    /// Until the pipe takes the next instruction.
    pub busy: u16,
    /// Until another VALU can use the result.
    pub latency: u16,
    /// Until `va_vdst` falls.
    pub complete: u16,
    /// The cycles of a matrix instruction in which other VALU may issue, a bit each.
    pub slots: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    pub lds_source_read: u16,
    pub vmem_source_read: u16,
    pub translation: u16,
    pub scalar_translation: u16,
    pub load: u16,
    pub store: u16,
    pub cache_control: u16,
    pub lds_load: u16,
    pub lds_store: u16,
    pub lds_permute: u16,
    pub scalar: u16,
    pub async_copy: u16,
    pub tensor: u16,
    pub vmem_queue: NonZeroU8,
    pub lds_queue: NonZeroU8,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Issue {
    pub wait: u16,
    pub prefix: u16,
    pub salu_latency: u16,
    pub taken_branch: u16,
    pub barrier: u16,
    pub implicit_xcnt_drains: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Jitter {
    #[serde(deserialize_with = "percent")]
    pub spread_percent: u8,
    #[serde(deserialize_with = "percent")]
    pub slow_percent: u8,
    pub slow_extra: u8,
    #[serde(deserialize_with = "percent")]
    pub replay_percent: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    valu: BTreeMap<Group, PipeKeys>,
    memory: Memory,
    issue: Issue,
    jitter: Jitter,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PipeKeys {
    busy: Option<u16>,
    latency: Option<u16>,
    complete: Option<u16>,
    #[serde(deserialize_with = "slots")]
    slots: Option<u32>,
}

const fn pipe(busy: u16, latency: u16, complete: u16, slots: u32) -> Pipe {
    Pipe { busy, latency, complete, slots }
}

impl Timing {
    pub(crate) const DEFAULT: Timing = Timing {
        // In the order of `Group`.
        pipes: [
            pipe(1, 5, 20, 0),
            pipe(2, 5, 20, 0),
            pipe(2, 6, 24, 0),
            pipe(4, 8, 32, 0),
            pipe(1, 37, 148, 0),
            pipe(32, 37, 148, 0),
            pipe(2, 8, 32, 0),
            pipe(32, 38, 152, 0),
            pipe(1, 16, 64, 0),
            pipe(4, 4, 16, 0b1000),
            pipe(8, 8, 32, 0b1100_1100),
            pipe(16, 16, 64, 0b1100_1100_1100_1100),
        ],
        memory: Memory {
            lds_source_read: 4,
            vmem_source_read: 8,
            translation: 65,
            scalar_translation: 20,
            load: 500,
            store: 500,
            cache_control: 8,
            lds_load: 50,
            lds_store: 8,
            lds_permute: 8,
            scalar: 20,
            async_copy: 20,
            tensor: 320,
            vmem_queue: NonZeroU8::new(16).unwrap(),
            lds_queue: NonZeroU8::new(16).unwrap(),
        },
        issue: Issue {
            wait: 1,
            prefix: 0,
            salu_latency: 2,
            taken_branch: 1,
            barrier: 1,
            implicit_xcnt_drains: false,
        },
        jitter: Jitter { spread_percent: 25, slow_percent: 5, slow_extra: 4, replay_percent: 1 },
    };

    /// The defaults, with the keys of `text` overridden.
    pub fn from_toml(text: &str) -> Result<Timing, TimingError> {
        let File { valu, memory, issue, jitter } = toml::from_str(text)?;
        let mut timing = Timing { memory, issue, jitter, ..Timing::DEFAULT };
        for (group, keys) in valu {
            let pipe = &mut timing.pipes[group as usize];
            pipe.busy = keys.busy.unwrap_or(pipe.busy);
            pipe.latency = keys.latency.unwrap_or(pipe.latency);
            pipe.complete = keys.complete.unwrap_or(pipe.complete);
            pipe.slots = keys.slots.unwrap_or(pipe.slots);
        }
        Ok(timing)
    }

    pub(crate) fn pipe(&self, group: Group) -> &Pipe {
        &self.pipes[group as usize]
    }

    /// How long `inst`'s stage in `unit` takes.
    #[inline]
    pub(crate) fn latency_of(&self, inst: &Inst, unit: Unit) -> u16 {
        use op::{DS_BPERMUTE_B32, DS_BPERMUTE_FI_B32, DS_PERMUTE_B32, DS_SWIZZLE_B32};
        match (unit, inst.kind.class) {
            (Unit::Order, _) => 0,
            _ if inst.traits.contains(Traits::VALU) => self.pipe(Group::of(inst)).complete,
            (Unit::Load | Unit::Store, Class::Invalidate | Class::WriteBack) => {
                self.memory.cache_control
            }
            (Unit::Lds, Class::Lds) => match inst.opcode {
                DS_PERMUTE_B32 | DS_BPERMUTE_B32 | DS_BPERMUTE_FI_B32 | DS_SWIZZLE_B32 => {
                    self.memory.lds_permute
                }
                _ if inst.roles.contains(Roles::VGPR_WRITE)
                    || inst.traits.contains(Traits::ATOMIC) =>
                {
                    self.memory.lds_load
                }
                _ => self.memory.lds_store,
            },
            _ => self.latency(unit),
        }
    }

    /// How long a typical stage in `unit` takes.
    pub(crate) fn latency(&self, unit: Unit) -> u16 {
        match unit {
            Unit::Csmacc | Unit::UnknownPipe => self.pipe(Group::Plain).complete,
            Unit::Dpmacc => self.pipe(Group::Double).complete,
            Unit::Trans => self.pipe(Group::Trans).complete,
            Unit::Xdl => self.pipe(Group::Matrix).complete,
            Unit::LdsFifo => self.memory.lds_source_read,
            Unit::TexFifo | Unit::FlatFifo => self.memory.vmem_source_read,
            Unit::Translation => self.memory.translation,
            Unit::ScalarTranslation => self.memory.scalar_translation,
            Unit::Load | Unit::FlatResult => self.memory.load,
            Unit::Store => self.memory.store,
            Unit::Lds => self.memory.lds_load,
            Unit::Scalar => self.memory.scalar,
            Unit::Async => self.memory.async_copy,
            Unit::Tensor => self.memory.tensor,
            Unit::Order => 0,
        }
    }
}

/// The f64 arithmetic that has a 32-bit encoding.
const SHORT_DOUBLES: [Opcode; 7] = {
    use op::*;
    [V_ADD_F64, V_MUL_F64, V_FMAC_F64, V_FMAAK_F64, V_FMAMK_F64, V_MIN_NUM_F64, V_MAX_NUM_F64]
};

impl Group {
    /// The group of a VALU instruction.
    #[inline]
    pub fn of(inst: &Inst) -> Group {
        let info = inst.opcode.info();
        let is_dual = || matches!(info.signatures, [first, ..] if matches!(first.format, Format::DualX | Format::Dual3X));
        match inst.kind.class {
            Class::WmmaShort | Class::WmmaScaledShort => Group::MatrixShort,
            Class::WmmaInt | Class::SwmmacInt => Group::MatrixLong,
            Class::WmmaF32 => Group::MatrixF32,
            _ if inst.traits.contains(Traits::MATRIX) => Group::Matrix,
            Class::Trans => Group::Trans,
            Class::TransF64 => Group::TransDouble,
            _ => match info.issue_cycles {
                ..=1 if is_dual() => Group::Dual,
                ..=1 => Group::Plain,
                2 => Group::Wide,
                3..=8 => Group::Multiply,
                _ if is_dual() || SHORT_DOUBLES.contains(&inst.opcode) => Group::DoubleShort,
                _ => Group::Double,
            },
        }
    }
}

impl Default for Timing {
    fn default() -> Timing {
        Timing::DEFAULT
    }
}

impl Default for Memory {
    fn default() -> Memory {
        Timing::DEFAULT.memory
    }
}

impl Default for Issue {
    fn default() -> Issue {
        Timing::DEFAULT.issue
    }
}

impl Default for Jitter {
    fn default() -> Jitter {
        Timing::DEFAULT.jitter
    }
}

fn percent<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    let value = u8::deserialize(input)?;
    if value <= 100 { Ok(value) } else { Err(D::Error::custom("expected at most 100")) }
}

fn slots<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    let cycles = Vec::<u32>::deserialize(input)?;
    let bits = cycles.iter().try_fold(0, |bits, &cycle| Some(bits | 1u32.checked_shl(cycle)?));
    bits.map(Some).ok_or_else(|| D::Error::custom("expected cycles below 32"))
}
