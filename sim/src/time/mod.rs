//! Cycles at nominal latencies.

mod figures;
mod loops;
mod parameters;
mod risk;

use waveproof_ir::{BlockId, Function, Program};

pub use figures::{Figures, Loop, WaitCost};
pub use parameters::{Group, Pipe, Timing, TimingError};
pub use risk::Risk;

use crate::lower::Purpose;
use crate::schedule::Schedules;
use crate::walk::Path;
use crate::{Simulator, Timeline};

impl Simulator<'_> {
    /// The run of every block once, in layout order, at nominal latencies.
    pub fn timeline(&mut self, program: &Program, function: usize, timing: &Timing) -> Timeline {
        let code = &program.functions[function];
        let mut blocks = in_layout_order(code, code.cfg.node_indices().collect());
        // The copies of a local subroutine are one block of the input.
        blocks.dedup_by_key(|block| layout_key(code, *block));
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

fn layout_key(function: &Function, block: BlockId) -> (bool, u32) {
    (block.index() > 0, function.insts[function.cfg[block].range().start].statement)
}

/// `blocks` as they stand in the input, but with the entry first.
fn in_layout_order(function: &Function, mut blocks: Vec<BlockId>) -> Vec<BlockId> {
    blocks.sort_by_key(|&block| layout_key(function, block));
    blocks
}
