//! Cycles at nominal latencies.

mod figures;
mod layout;
mod parameters;
mod risk;

use rustc_hash::FxHashSet;
use waveproof_ir::{BlockId, Program};

pub use figures::{Figures, Loop, WaitCost};
pub use parameters::{Group, Memory, Pipe, Timing, TimingError};
pub use risk::Risk;

use crate::lower::Purpose;
use crate::schedule::Schedules;
use crate::walk::Path;
use crate::{Simulator, Timeline};

impl Simulator<'_> {
    /// The run of every block once, at nominal latencies. Blocks go in layout order, but each
    /// after those that lead to it.
    pub fn timeline(&mut self, program: &Program, function: usize, timing: &Timing) -> Timeline {
        let code = &program.functions[function];
        let mut blocks = layout::once_through(code);
        // The copies of a local subroutine are one block of the input.
        let mut copied = FxHashSet::default();
        blocks.retain(|&block| {
            !code.cfg[block].in_subroutine || copied.insert(layout::place(code, block))
        });
        self.nominal_run(program, function, blocks, timing)
    }

    fn nominal_run(
        &mut self,
        program: &Program,
        function: usize,
        blocks: Vec<BlockId>,
        timing: &Timing,
    ) -> Timeline {
        let path = Path { blocks, ..Path::default() };
        self.lowering.lower(&program.functions[function], &path, Purpose::Time(timing));
        self.lowering.tape.seal(&[]);
        self.record(function, &Schedules::nominal())
    }
}
