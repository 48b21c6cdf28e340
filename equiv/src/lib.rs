//! Compares what two gfx1250 programs compute.
//!
//! Code that differs only in waits and padding is recognised as it stands. Any other is executed,
//! lane by lane, from the same random states, and its effects are compared. That is testing: it can
//! show a difference, but never proves that there is none. Waits mean nothing here, since every
//! instruction completes before the next starts; hazards are the verifier's concern.
//!
//! ```
//! use waveproof_equiv::{Options, Verdict, compare};
//! use waveproof_ir::text::program;
//!
//! let store = "global_store_b32 v[2:3], v1, off\n s_endpgm";
//! let old = program(&format!("v_mul_lo_u32 v1, v0, 8\n {store}"));
//! let new = program(&format!("v_lshlrev_b32 v1, 3, v0\n {store}"));
//! let outcomes = compare(&old, &new, Options::default());
//! assert!(matches!(outcomes[0].verdict, Verdict::NoDifference { .. }));
//! ```

mod code;
mod compare;
mod convention;
mod decode;
mod effect;
mod explore;
mod hash;
mod machine;
mod skeleton;
mod start;
mod waits;
mod whole_wave;

pub use compare::{Options, Outcome, Verdict, compare};
pub use effect::{Difference, Effect};
pub use explore::Coverage;
pub use skeleton::{first_change, pair_functions};
pub use waits::{Held, Subject, WaitChange, wait_changes};
pub use whole_wave::{Violation, WholeWave, check_whole_wave};

use waveproof_ir::{Inst, StatementId};

/// An instruction, as [`waveproof_ir::Source::site`] takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its statement.
    pub statement: StatementId,
    /// The register banks in force there.
    pub banks: u8,
}

impl From<&Inst> for Place {
    fn from(inst: &Inst) -> Place {
        Place { statement: inst.statement, banks: inst.banks }
    }
}
