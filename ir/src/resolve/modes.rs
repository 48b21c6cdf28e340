//! The modes and bank fields that may be in force, over every path to a point.

use waveproof_isa::model::{Context, Replay};
use waveproof_isa::names::hwreg_fields;
use waveproof_isa::{HWREG_MODE, HWREG_SCHED_MODE, Slot, Traits};

use crate::{Function, FunctionKind};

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

/// How a listing's own calls depart from LLVM's convention. Any of its functions may be the callee.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Calls {
    pub in_expert_mode: bool,
    pub in_single_group_mode: bool,
    /// A callee may change the replay mode of a single-group caller.
    pub may_write_mode: bool,
}

impl Calls {
    pub fn of(functions: &[Function]) -> Calls {
        let callers = functions.iter().filter(|function| function.traits.contains(Traits::CALL));
        let mut contexts = callers
            .flat_map(|function| &function.insts)
            .filter(|inst| inst.traits.contains(Traits::CALL))
            .map(|inst| inst.kind.context);
        let in_single_group_mode =
            contexts.clone().any(|context| context.replay() != Replay::MultiGroup);
        let writes_mode = |function: &Function| {
            function.kind == FunctionKind::Callable && function.traits.contains(Traits::WRITES_MODE)
        };
        Calls {
            in_expert_mode: contexts.any(Context::is_expert),
            in_single_group_mode,
            may_write_mode: in_single_group_mode && functions.iter().any(writes_mode),
        }
    }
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
    pub fn at_entry(kind: FunctionKind, calls: Calls) -> Modes {
        let launch = Modes { expert: CLEAR, arbiter_off: CLEAR, multi_group: CLEAR, banks: [1; 4] };
        match kind {
            FunctionKind::Kernel => launch,
            FunctionKind::Callable => Modes {
                expert: if calls.in_expert_mode { CLEAR | SET } else { CLEAR },
                multi_group: if calls.in_single_group_mode { CLEAR | SET } else { SET },
                ..launch
            },
        }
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
    pub fn return_from_call(&mut self, calls: Calls) {
        self.set_banks(0);
        self.expert |= if calls.in_expert_mode { CLEAR | SET } else { CLEAR };
        if calls.may_write_mode {
            self.multi_group = CLEAR | SET;
        }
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
