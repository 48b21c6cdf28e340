//! The modes and bank fields that may be in force, over every path to a point.

use waveproof_isa::model::{Context, Replay};
use waveproof_isa::names::hwreg_fields;
use waveproof_isa::{HWREG_MODE, HWREG_SCHED_MODE, Slot};

use crate::FunctionKind;

const SLOTS: [Slot; 4] = [Slot::Src0, Slot::Src1, Slot::Src2, Slot::Dst];
const MODE_BANKS_SHIFT: u32 = 12;
const MODE_REPLAY_BIT: u32 = 25;

/// The values that a bit may have: bit 0 if it may be clear, bit 1 if it may be set.
type Maybe = u8;
const CLEAR: Maybe = 1;
const SET: Maybe = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Modes {
    expert: Maybe,
    arbiter_off: Maybe,
    multi_group: Maybe,
    /// For each slot, one bit for each bank that it may select, and [`Modes::UNKNOWN_BANK`].
    banks: [u8; 4],
}

/// An `s_setreg*`.
#[derive(Clone, Copy)]
pub(super) struct RegisterWrite {
    pub hwreg: u16,
    pub value: Option<u32>,
    pub is_immediate: bool,
}

/// What such a write means for the instruction that makes it.
#[derive(Clone, Copy, Default)]
pub(super) struct WriteEffect {
    pub switches_scheduling: bool,
    pub leaves_expert: bool,
    pub unknown_scheduling: bool,
    pub bank_readings_differ: bool,
}

impl RegisterWrite {
    /// What bit `index` of the register becomes, if it is addressed.
    fn bit(self, index: u32) -> Option<Maybe> {
        let (_, offset, size) = hwreg_fields(self.hwreg.into());
        let shift = index.checked_sub(offset as u32).filter(|&shift| shift < size as u32)?;
        Some(
            self.value
                .map_or(CLEAR | SET, |value| if value >> shift & 1 == 0 { CLEAR } else { SET }),
        )
    }
}

impl Modes {
    const UNKNOWN_BANK: u8 = 1 << 4;

    /// ABI-1 and ABI-2.
    pub fn at_entry(kind: FunctionKind) -> Modes {
        let multi_group = if kind == FunctionKind::Callable { SET } else { CLEAR };
        Modes { expert: CLEAR, arbiter_off: CLEAR, multi_group, banks: [1; 4] }
    }

    pub fn join(self, other: Modes) -> Modes {
        Modes {
            expert: self.expert | other.expert,
            arbiter_off: self.arbiter_off | other.arbiter_off,
            multi_group: self.multi_group | other.multi_group,
            banks: std::array::from_fn(|slot| self.banks[slot] | other.banks[slot]),
        }
    }

    pub fn context(self) -> Context {
        let replay = match self.multi_group {
            CLEAR => Replay::SingleGroup,
            SET => Replay::MultiGroup,
            _ => Replay::Either,
        };
        Context::new(self.expert & SET != 0, replay, self.arbiter_off == SET)
    }

    /// The fields as `s_set_vgpr_msb` encodes them; the lowest bank where several are possible.
    pub fn banks(self) -> u8 {
        (0..4).fold(0, |banks, slot| {
            banks | (self.banks[slot].trailing_zeros() as u8 & 3) << (2 * slot)
        })
    }

    pub fn banks_are_certain(self) -> bool {
        self.banks.iter().all(|&banks| banks.is_power_of_two() && banks != Modes::UNKNOWN_BANK)
    }

    pub fn bank_is_unknown(self, slot: Slot) -> bool {
        self.banks[slot as usize] & Modes::UNKNOWN_BANK != 0
    }

    pub fn bank_differs(self, slot: Slot) -> bool {
        (self.banks[slot as usize] & !Modes::UNKNOWN_BANK).count_ones() > 1
    }

    pub fn any_bank_is_unknown(self) -> bool {
        SLOTS.into_iter().any(|slot| self.bank_is_unknown(slot))
    }

    pub fn any_bank_may_be_high(self) -> bool {
        self.banks.iter().any(|banks| banks & 0b1110 != 0)
    }

    pub fn set_banks(&mut self, banks: u8) {
        self.banks = SLOTS.map(|slot| 1 << slot.bank(banks));
    }

    /// A callee returns with the banks at zero, and may have left expert mode (SM-7, MSB-8).
    pub fn return_from_call(&mut self) {
        self.set_banks(0);
        self.expert |= CLEAR;
    }

    pub fn write(&mut self, write: RegisterWrite) -> WriteEffect {
        match hwreg_fields(write.hwreg.into()).0 {
            HWREG_SCHED_MODE => self.write_scheduling(write),
            HWREG_MODE => self.write_mode(write),
            _ => WriteEffect::default(),
        }
    }

    fn write_scheduling(&mut self, write: RegisterWrite) -> WriteEffect {
        self.arbiter_off = write.bit(2).unwrap_or(self.arbiter_off);
        let before = self.expert;
        self.expert = write.bit(1).unwrap_or(before);
        WriteEffect {
            switches_scheduling: write.bit(1).is_some() && before | self.expert == CLEAR | SET,
            leaves_expert: write.bit(1) == Some(CLEAR) && before & SET != 0,
            unknown_scheduling: write.bit(0).is_some_and(|bit| bit != CLEAR)
                || write.bit(1) == Some(CLEAR | SET),
            bank_readings_differ: false,
        }
    }

    /// MSB-5 and MSB-6.
    fn write_mode(&mut self, write: RegisterWrite) -> WriteEffect {
        self.multi_group = write.bit(MODE_REPLAY_BIT).unwrap_or(self.multi_group);
        let Some(value) = write.value.filter(|_| write.is_immediate) else {
            self.banks = [Modes::UNKNOWN_BANK; 4];
            return WriteEffect::default();
        };
        let was_certain = self.banks_are_certain();
        // MODE holds dst lowest, where `s_set_vgpr_msb` holds it highest.
        let before = self.banks().rotate_left(2);
        let by_address = (0..8).fold(0, |bits, bit| {
            let is_set = write
                .bit(MODE_BANKS_SHIFT + bit)
                .map_or(before >> bit & 1 != 0, |written| written == SET);
            bits | u8::from(is_set) << bit
        });
        let by_position = (value >> MODE_BANKS_SHIFT) as u8;
        self.set_banks(by_position.rotate_right(2));
        let addresses_all = (0..8).all(|bit| write.bit(MODE_BANKS_SHIFT + bit).is_some());
        WriteEffect {
            bank_readings_differ: by_address != by_position || !(was_certain || addresses_all),
            ..WriteEffect::default()
        }
    }
}
