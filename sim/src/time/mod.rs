//! Cycles at nominal latencies.

mod figures;
mod layout;
mod parameters;
mod risk;

use rustc_hash::FxHashSet;
use waveproof_ir::{BlockId, Function, Program};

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
        self.prepare(code, distinct_blocks(code), timing);
        self.record(function, &Schedules::nominal())
    }

    /// The cycles of that run alone, which take far less time and memory to find.
    pub fn cycles(&mut self, program: &Program, function: usize, timing: &Timing) -> u64 {
        let code = &program.functions[function];
        self.prepare(code, distinct_blocks(code), timing);
        self.single.duration(&self.lowering.tape, &Schedules::nominal())
    }

    /// Makes the timed tape of `blocks` the current one.
    fn prepare(&mut self, function: &Function, blocks: Vec<BlockId>, timing: &Timing) {
        self.lowering.lower(function, &Path { blocks, ..Path::default() }, Purpose::Time(timing));
        self.lowering.tape.seal(&[]);
    }
}

/// The blocks once through, with only the first copy of each local subroutine.
fn distinct_blocks(function: &Function) -> Vec<BlockId> {
    let (mut blocks, mut copied) = (layout::once_through(function), FxHashSet::default());
    blocks.retain(|&block| {
        !function.cfg[block].in_subroutine || copied.insert(layout::place(function, block))
    });
    blocks
}
