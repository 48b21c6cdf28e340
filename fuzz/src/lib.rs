//! Differential fuzzing of gfx1250 wait passes.
//!
//! A [`Campaign`] gives a [`Pass`] random programs, or every small one. The verifier proves what
//! comes out and the simulator runs it, and the two are checked against each other and against an
//! [explorer](explore) of every order of events. Failures are grouped by cause and shrunk.
//!
//! Any function from a program to edits is a pass. This one drains both ALU counters before each
//! memory instruction, but forgets that a VALU may overwrite what a memory instruction still reads:
//!
//! ```
//! use waveproof_fuzz::{Campaign, Feature, Generator, Programs};
//! use waveproof_ir::{Change, Edit, Program};
//! use waveproof_isa::{Counter, Model, Traits, Wait};
//!
//! fn drain_before(traits: Traits, program: &Program) -> Vec<Edit> {
//!     let drain = Wait::NONE.and(Counter::VaVdst, 0).and(Counter::VmVsrc, 0).instructions();
//!     let insts = program.functions.iter().flat_map(|function| &function.insts);
//!     insts
//!         .filter(|inst| inst.traits.intersects(traits))
//!         .map(|inst| Edit { at: inst.statement, change: Change::InsertBefore(drain[0].clone()) })
//!         .collect()
//! }
//!
//! let fuzz = |traits| {
//!     let pass = move |program: &Program, _: &Model| drain_before(traits, program);
//!     let programs = Programs::Random(Generator::new(&[Feature::Calls, Feature::Spacing]), 500);
//!     let counters = [Counter::VaVdst, Counter::VmVsrc];
//!     Campaign { counters: Some(&counters), ..Campaign::over(&pass, programs) }.run()
//! };
//!
//! let report = fuzz(Traits::MEMORY);
//! assert_eq!(report.failures[0].cause, "the output breaks VM-1");
//! assert!(report.failures[0].instructions <= 5);
//! assert_eq!(fuzz(Traits::MEMORY | Traits::VALU).failures, []);
//! ```

mod batch;
mod bench;
mod campaign;
mod cause;
mod compare;
mod exhaustive;
mod explore;
mod generate;
mod judges;
mod mir;
mod mutate;
mod pass;
mod report;
pub mod rewrites;
mod shrink;
mod tally;

pub use campaign::{Campaign, Programs, Progress};
pub use exhaustive::{Alphabet, BoundTooLarge, Exhaustive};
pub use explore::{Orders, explore};
pub use generate::{Feature, Generator};
pub use mir::LLC_ARGUMENTS;
pub use pass::{Breakdown, Fix, Language, Outcome, Pass, Tool, Worker};
pub use report::{Bound, Failure, Report, Totals};
pub use shrink::shrink;
