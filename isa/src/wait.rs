//! Counters, and the instructions that wait for them.

use strum::{Display, EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::{Instruction, Opcode, Operand, op};

/// What a finding is filed under: a hardware counter, or a short name for rules that have none.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumCount,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Counter {
    /// VALU instructions not yet complete.
    VaVdst,
    /// Memory instructions that have not read their VGPRs.
    VmVsrc,
    /// VMEM loads.
    Loadcnt,
    /// VMEM stores.
    Storecnt,
    /// LDS instructions.
    Dscnt,
    /// Scalar loads and messages.
    Kmcnt,
    /// Address translations.
    Xcnt,
    /// Asynchronous copies to and from LDS.
    Asynccnt,
    /// Tensor copies.
    Tensorcnt,
    /// No counter: the distance after a matrix or transcendental instruction.
    Coexec,
    /// No counter: the HAZ and MSG rules.
    Spacing,
    /// No counter: register banks.
    Msb,
    /// No counter: the scheduling mode at a function's boundary.
    Mode,
}

impl Counter {
    /// The counters that a wait can name.
    pub const WAITABLE: [Counter; 9] = {
        use Counter::*;
        [VaVdst, VmVsrc, Loadcnt, Storecnt, Dscnt, Kmcnt, Xcnt, Asynccnt, Tensorcnt]
    };

    /// The largest threshold that still waits: the field's all-ones value, less one (GEN-3).
    pub const fn weakest_wait(self) -> u8 {
        match self {
            Counter::VaVdst => 14,
            Counter::VmVsrc => 6,
            Counter::Kmcnt => 30,
            _ => 62,
        }
    }

    /// Whether this is one of the two counters that expert mode leaves to software.
    pub const fn is_alu(self) -> bool {
        matches!(self, Counter::VaVdst | Counter::VmVsrc)
    }
}

/// A field of `s_wait_alu`'s immediate. It prints and parses without the `depctr_` prefix.
///
/// The variants are in the order in which LLVM prints them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum AluField {
    /// `depctr_hold_cnt`.
    HoldCnt,
    /// SALU writes of SGPRs.
    SaSdst,
    /// VALU writes of VGPRs.
    VaVdst,
    /// VALU writes of SGPRs.
    VaSdst,
    /// VALU reads of SGPRs.
    VaSsrc,
    /// VALU writes of VCC.
    VaVcc,
    /// Memory instructions' reads of VGPRs.
    VmVsrc,
}

impl AluField {
    /// The immediate that waits for nothing, as the symbolic spelling assembles it (ALU-3).
    pub const NO_WAIT: u16 = 0xff9f;

    const fn shift(self) -> u16 {
        match self {
            AluField::VaVdst => 12,
            AluField::VaSdst => 9,
            AluField::VaSsrc => 8,
            AluField::HoldCnt => 7,
            AluField::VmVsrc => 2,
            AluField::VaVcc => 1,
            AluField::SaSdst => 0,
        }
    }

    /// The all-ones value, which means "do not wait".
    pub const fn no_wait(self) -> u8 {
        match self {
            AluField::VaVdst => 15,
            AluField::VaSdst | AluField::VmVsrc => 7,
            _ => 1,
        }
    }

    /// This field of `immediate`.
    pub const fn get(self, immediate: u16) -> u8 {
        (immediate >> self.shift()) as u8 & self.no_wait()
    }

    /// `immediate` with this field set to `value`, which must fit.
    pub const fn set(self, immediate: u16, value: u8) -> u16 {
        immediate & !((self.no_wait() as u16) << self.shift()) | (value as u16) << self.shift()
    }
}

/// A threshold for each counter that an instruction waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wait([u8; Counter::WAITABLE.len()]);

/// The instructions that wait for one counter each.
const SINGLE_WAITS: [(Opcode, Counter); 7] = [
    (op::S_WAIT_LOADCNT, Counter::Loadcnt),
    (op::S_WAIT_STORECNT, Counter::Storecnt),
    (op::S_WAIT_DSCNT, Counter::Dscnt),
    (op::S_WAIT_KMCNT, Counter::Kmcnt),
    (op::S_WAIT_XCNT, Counter::Xcnt),
    (op::S_WAIT_ASYNCCNT, Counter::Asynccnt),
    (op::S_WAIT_TENSORCNT, Counter::Tensorcnt),
];

/// The place of `counter` in the immediate of `opcode`: a shift and a mask (CNT-11).
fn field(opcode: Opcode, counter: Counter) -> Option<(u16, u16)> {
    let alu = |field: AluField| Some((field.shift(), u16::from(field.no_wait())));
    match (opcode, counter) {
        (op::S_WAIT_ALU, Counter::VaVdst) => alu(AluField::VaVdst),
        (op::S_WAIT_ALU, Counter::VmVsrc) => alu(AluField::VmVsrc),
        (op::S_WAIT_LOADCNT_DSCNT, Counter::Loadcnt)
        | (op::S_WAIT_STORECNT_DSCNT, Counter::Storecnt) => Some((8, 63)),
        (op::S_WAIT_LOADCNT_DSCNT | op::S_WAIT_STORECNT_DSCNT, Counter::Dscnt) => Some((0, 63)),
        _ => SINGLE_WAITS
            .contains(&(opcode, counter))
            .then(|| (0, u16::from(counter.weakest_wait()) + 1)),
    }
}

impl Wait {
    /// What the instruction `opcode immediate` waits for; nothing, if it is not a wait.
    pub fn of(opcode: Opcode, immediate: u16) -> Wait {
        let read = |wait: Wait, counter| {
            field(opcode, counter)
                .map_or(wait, |(shift, mask)| wait.and(counter, (immediate >> shift & mask) as u8))
        };
        let both = |first, second| read(read(Wait::NONE, first), second);
        match opcode {
            op::S_WAIT_IDLE => Wait::IDLE,
            op::S_WAIT_ALU => both(Counter::VaVdst, Counter::VmVsrc),
            op::S_WAIT_LOADCNT_DSCNT => both(Counter::Loadcnt, Counter::Dscnt),
            op::S_WAIT_STORECNT_DSCNT => both(Counter::Storecnt, Counter::Dscnt),
            _ => (SINGLE_WAITS.iter().find(|(single, _)| *single == opcode))
                .map_or(Wait::NONE, |&(_, counter)| read(Wait::NONE, counter)),
        }
    }

    /// The immediate of `opcode` with `counter`'s field set to `threshold`, or to no wait. `None`
    /// if the instruction has no such field.
    pub fn with_field(
        opcode: Opcode,
        immediate: u16,
        counter: Counter,
        threshold: Option<u8>,
    ) -> Option<u16> {
        let (shift, mask) = field(opcode, counter)?;
        let value = threshold.map_or(mask, u16::from).min(mask);
        Some(immediate & !(mask << shift) | value << shift)
    }

    /// The fewest instructions that wait for all of this, in the order in which LLVM emits them.
    pub fn instructions(self) -> Vec<Instruction> {
        let mut left = self;
        let mut out = Vec::new();
        let mut emit = |opcode: Opcode, counters: &[Counter], needs_all: bool| {
            let wanted = counters.iter().filter(|&&counter| left.get(counter).is_some()).count();
            if wanted == counters.len() || (wanted > 0 && !needs_all) {
                let mut immediate = if opcode == op::S_WAIT_ALU { AluField::NO_WAIT } else { 0 };
                for &counter in counters {
                    immediate = Wait::with_field(opcode, immediate, counter, left.get(counter))
                        .unwrap_or(immediate);
                    left.0[counter as usize] = u8::MAX;
                }
                out.push(with_immediate(opcode, immediate));
            }
        };
        emit(op::S_WAIT_LOADCNT_DSCNT, &[Counter::Loadcnt, Counter::Dscnt], true);
        emit(op::S_WAIT_STORECNT_DSCNT, &[Counter::Storecnt, Counter::Dscnt], true);
        for (opcode, counter) in SINGLE_WAITS {
            emit(opcode, &[counter], true);
        }
        emit(op::S_WAIT_ALU, &[Counter::VaVdst, Counter::VmVsrc], false);
        out
    }

    /// Waits for nothing.
    pub const NONE: Wait = Wait([u8::MAX; Counter::WAITABLE.len()]);
    /// Waits for everything.
    pub const IDLE: Wait = Wait([0; Counter::WAITABLE.len()]);

    /// This wait, made to hold `counter` to `threshold` unless it is stricter already. A threshold
    /// above [`Counter::weakest_wait`] waits for nothing.
    pub fn and(mut self, counter: Counter, threshold: u8) -> Wait {
        if threshold <= counter.weakest_wait() {
            self.0[counter as usize] = self.0[counter as usize].min(threshold);
        }
        self
    }

    /// The threshold on `counter`, if there is one.
    pub fn get(self, counter: Counter) -> Option<u8> {
        self.0.get(counter as usize).copied().filter(|&threshold| threshold != u8::MAX)
    }

    /// Each counter waited for, with its threshold.
    pub fn iter(self) -> impl Iterator<Item = (Counter, u8)> {
        Counter::WAITABLE.into_iter().filter_map(move |counter| Some((counter, self.get(counter)?)))
    }
}

/// An instruction whose only operand is a 16-bit immediate, such as a wait.
pub fn with_immediate(opcode: Opcode, immediate: u16) -> Instruction {
    Instruction { opcode, operands: [Operand::Constant(immediate.into())].into_iter().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn immediates_decode_by_field() {
        let alu = |immediate| Wait::of(op::S_WAIT_ALU, immediate);
        assert_eq!(alu(0xff9f), Wait::NONE);
        assert_eq!(alu(0x0fff), alu(0x0f9f));
        assert_eq!(alu(0x0f83), Wait::NONE.and(Counter::VaVdst, 0).and(Counter::VmVsrc, 0));
        let both = Wait::NONE.and(Counter::Loadcnt, 1).and(Counter::Dscnt, 2);
        assert_eq!(Wait::of(op::S_WAIT_LOADCNT_DSCNT, 0x102), both);
        assert_eq!(Wait::of(op::S_WAIT_DSCNT, 0x3f), Wait::NONE);
        assert_eq!(Wait::of(op::S_WAIT_KMCNT, 0x20), Wait::NONE.and(Counter::Kmcnt, 0));
    }

    #[test]
    fn a_wait_becomes_the_fewest_instructions() {
        let wait =
            Wait::NONE.and(Counter::Loadcnt, 1).and(Counter::Dscnt, 2).and(Counter::VmVsrc, 0);
        let expected = [
            with_immediate(op::S_WAIT_LOADCNT_DSCNT, 0x102),
            with_immediate(op::S_WAIT_ALU, 0xff83),
        ];
        assert_eq!(wait.instructions(), expected);
    }
}
