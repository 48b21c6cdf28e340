//! Simulates one gfx1250 wave under random latencies.
//!
//! A run has three steps. A walk picks a path through a function. Lowering turns the path into a
//! tape of timed events: issue, stall, start of a stage, and each point where an instruction touches
//! a register that an earlier one holds. The engine then plays the tape under many schedules at
//! once, one a lane. A hazard is a touch that came before the holder's stage had finished.
//!
//! Nothing here counts followers: a wait stalls until its gauge has fallen, whatever made it fall.
//!
//! ```
//! use waveproof_sim::{Options, simulate};
//!
//! let program = waveproof_ir::text::program("ds_load_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm");
//! let report = simulate(&program, &Default::default(), &Options::default());
//! assert_eq!(report.hazards[0].clash.register.to_string(), "v1");
//! ```

mod campaign;
mod direct;
mod engine;
mod lower;
mod replay;
mod report;
mod schedule;
mod time;
mod timeline;
mod token;
mod walk;

use waveproof_isa::Model;

pub use campaign::simulate;
pub use engine::Vectors;
pub use report::{Clash, Hazard, Options, Report, Suspect};
pub use time::{Figures, Loop, Risk, Timing, TimingError, WaitCost};
pub use timeline::{Cause, Crossing, Issue, Stall, Timeline, Unit, Work};
pub use token::{ReplayError, Token};

/// The simulator of one thread. Keep it from one program to the next, to reuse its memory.
///
/// Methods that take a `function` take an index into the program's functions, and panic if there
/// is no such function.
pub struct Simulator<'m> {
    model: &'m Model,
    lowering: lower::Lowering<'m>,
    wide: engine::Engine<{ engine::LANES }>,
    single: engine::Engine<1>,
}

impl<'m> Simulator<'m> {
    /// A simulator of the hardware that `model` describes.
    pub fn new(model: &'m Model) -> Simulator<'m> {
        Simulator {
            model,
            lowering: lower::Lowering::new(model),
            wide: engine::Engine::new(),
            single: engine::Engine::new(),
        }
    }
}
