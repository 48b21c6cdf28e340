//! The key under which the model files an instruction's behaviour.

use strum::{EnumCount, FromRepr};

use crate::{Class, Traits};

/// Instructions of one kind behave alike, but for their registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    /// The class, refined.
    pub class: Class,
    /// The one trait that matters within the class.
    pub variant: Variant,
    /// The modes in force when it issues.
    pub context: Context,
}

impl Kind {
    /// The number of values of [`Kind::index_in_context`].
    pub const PER_CONTEXT: usize = Class::COUNT * Variant::COUNT;

    /// The kind of an instruction with this class and these traits.
    #[inline]
    pub fn new(class: Class, traits: Traits, context: Context) -> Kind {
        let variant = if traits.contains(Traits::WIDE_RESULT) {
            Variant::WideResult
        } else if traits.contains(Traits::BUFFER) {
            Variant::Buffer
        } else if traits.contains(Traits::SCRATCH) {
            Variant::Scratch
        } else if traits.contains(Traits::ATOMIC) {
            Variant::Atomic
        } else if traits.contains(Traits::DRAINS_XCNT) {
            Variant::DrainsXcnt
        } else {
            Variant::Plain
        };
        Kind { class, variant, context }
    }

    /// A small number that tells kinds of one context apart.
    #[inline]
    pub fn index_in_context(self) -> usize {
        self.class as usize * Variant::COUNT + self.variant as usize
    }
}

/// A trait that changes the behaviour of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount)]
pub enum Variant {
    /// None of the others.
    Plain,
    /// [`Traits::WIDE_RESULT`].
    WideResult,
    /// [`Traits::BUFFER`].
    Buffer,
    /// [`Traits::SCRATCH`].
    Scratch,
    /// [`Traits::ATOMIC`].
    Atomic,
    /// [`Traits::DRAINS_XCNT`].
    DrainsXcnt,
}

/// The replay mode, bit 25 of MODE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr)]
#[repr(u8)]
pub enum Replay {
    /// The hardware drains XCNT after each run of memory instructions.
    SingleGroup,
    /// It does not.
    MultiGroup,
    /// It depends on the path or is unknown, so the stricter rules of both apply.
    Either,
}

/// The one form of WMMA that a function uses, by cycles and result VGPRs (HIDE-3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr)]
#[repr(u8)]
pub enum MatrixForm {
    /// None, several, or one with no row in the table.
    Other,
    /// 4 cycles, 8 VGPRs.
    Cycles4,
    /// 4 cycles, 8 VGPRs, with scales.
    Cycles4Scaled,
    /// 8 cycles, 8 VGPRs.
    Cycles8,
    /// 8 cycles, 8 VGPRs, with scales.
    Cycles8Scaled,
    /// 8 cycles, 16 VGPRs.
    Cycles8Wide,
    /// 8 cycles, 16 VGPRs, with scales.
    Cycles8WideScaled,
    /// 16 cycles, 8 VGPRs.
    Cycles16,
}

impl MatrixForm {
    /// The form of an XDL instruction of `class` that writes `result_vgprs`.
    pub fn of(class: Class, result_vgprs: u16) -> MatrixForm {
        match (class, result_vgprs) {
            (Class::WmmaShort, 8) => MatrixForm::Cycles4,
            (Class::WmmaScaledShort, 8) => MatrixForm::Cycles4Scaled,
            (Class::WmmaHalf | Class::WmmaLong | Class::Swmmac, 8) => MatrixForm::Cycles8,
            (Class::WmmaScaledLong, 8) => MatrixForm::Cycles8Scaled,
            (Class::WmmaLong, 16) => MatrixForm::Cycles8Wide,
            (Class::WmmaScaledLong, 16) => MatrixForm::Cycles8WideScaled,
            (Class::WmmaInt | Class::SwmmacInt, 8) => MatrixForm::Cycles16,
            _ => MatrixForm::Other,
        }
    }
}

/// The modes in force at an instruction, over every path to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context(u8);

impl Context {
    /// The number of indices.
    pub const COUNT: usize = 128;

    /// `expert` if DEP_MODE may be 2; `arbiter_off` if SCHED_MODE bit 2 is certainly set (SM-10).
    pub const fn new(expert: bool, replay: Replay, arbiter_off: bool) -> Context {
        Context(expert as u8 | (replay as u8) << 1 | (arbiter_off as u8) << 3)
    }

    /// The same modes in a function that uses `form`.
    pub const fn with_matrix_form(self, form: MatrixForm) -> Context {
        Context(self.0 & 0xf | (form as u8) << 4)
    }

    /// The same modes, but in expert mode.
    pub const fn in_expert_mode(self) -> Context {
        Context(self.0 | 1)
    }

    /// Whether the wave may be in expert scheduling mode.
    pub const fn is_expert(self) -> bool {
        self.0 & 1 != 0
    }

    /// The replay mode.
    pub fn replay(self) -> Replay {
        Replay::from_repr(self.0 >> 1 & 3).unwrap_or(Replay::Either)
    }

    /// Whether the arbiter lets the wave go on while its WMMA runs.
    pub const fn is_arbiter_off(self) -> bool {
        self.0 & 8 != 0
    }

    /// The function's form of WMMA.
    pub fn matrix_form(self) -> MatrixForm {
        MatrixForm::from_repr(self.0 >> 4).unwrap_or(MatrixForm::Other)
    }

    /// A number below [`Context::COUNT`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Context::COUNT
    }
}
