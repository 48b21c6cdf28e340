//! Run-time choice of vector instructions.

use strum::{Display, EnumString, VariantArray};

use super::{Engine, LANES, Tape};
use crate::schedule::Schedules;

/// A family of vector instructions. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Vectors {
    /// What every CPU of the target has.
    Baseline,
    /// 256 bits.
    Avx2,
    /// 512 bits.
    Avx512,
}

impl Vectors {
    /// The widest that this CPU has.
    pub fn detect() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512f") {
            return Vectors::Avx512;
        } else if is_x86_feature_detected!("avx2") {
            return Vectors::Avx2;
        }
        Vectors::Baseline
    }
}

impl Engine<LANES> {
    /// Plays `tape` with instructions no wider than `widest`.
    pub fn play_with(&mut self, widest: Vectors, tape: &Tape, schedules: &Schedules<LANES>) {
        match widest.min(Vectors::detect()) {
            // SAFETY: `detect` found the feature.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { self.play_avx512(tape, schedules) },
            // SAFETY: `detect` found the feature, or AVX-512, which includes it.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { self.play_avx2(tape, schedules) },
            _ => self.play(tape, schedules, |_| {}),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f")]
    fn play_avx512(&mut self, tape: &Tape, schedules: &Schedules<LANES>) {
        self.play(tape, schedules, |_| {});
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn play_avx2(&mut self, tape: &Tape, schedules: &Schedules<LANES>) {
        self.play(tape, schedules, |_| {});
    }
}
