//! Carries facts between blocks until nothing new arrives.
//!
//! Blocks are numbered in reverse post-order, so every cycle has an edge back to a *header*. A
//! *region* is a run of blocks that no such edge leaves. Each region is swept until it settles, and
//! is then done for good. Only headers remember facts, and only while their region is open.
//!
//! Thousands of loops inside one, with many registers pending, can still be too much to remember.
//! The registers are then split into shares, which are solved one after another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use waveproof_ir::{BlockId, Function};

use crate::fact::{self, Fact};
use crate::focus::Share;
use crate::hazards::Hazard;
use crate::plan::Plans;
use crate::walk::{Question, Walker};

/// How many facts blocks may store between them, at about 50 bytes each. The test below
/// reaches a smaller limit.
const MAX_STORED: usize = if cfg!(test) { 50 } else { 2 << 20 };

#[derive(Default)]
struct Node {
    /// The facts that have arrived since the last visit.
    inbox: Vec<Fact>,
    /// For a header, the last block with an edge back to it.
    last_latch: Option<usize>,
    /// For a header, the facts that have passed.
    seen: Vec<Fact>,
}

#[derive(Default)]
pub(crate) struct Flow {
    pub walker: Walker,
    nodes: Vec<Node>,
    /// The blocks that have been visited and have a full inbox, by sweep and then by number.
    revisits: BinaryHeap<Reverse<(usize, usize)>>,
    /// How many facts the nodes have.
    stored: usize,
    leaving: Vec<Fact>,
    spare: Vec<Fact>,
    /// Empty vectors, kept for their capacity.
    pool: Vec<Vec<Fact>>,
}

/// One pass through a block.
#[derive(Clone, Copy)]
struct Visit {
    block: usize,
    /// 0 on the first visit.
    sweep: usize,
    /// The last block of the region.
    region_end: usize,
}

impl Flow {
    /// The hazards that `question` asks for, in no particular order.
    pub fn solve(&mut self, plans: &mut Plans, question: Question) -> &mut Vec<Hazard> {
        self.walker.hazards.clear();
        self.solve_share(plans, question, Share::default());
        self.walker.share = Share::default();
        &mut self.walker.hazards.all
    }

    fn solve_share(&mut self, plans: &mut Plans, question: Question, share: Share) {
        let parts = share.split();
        let budget = if parts.is_some() { MAX_STORED } else { usize::MAX };
        self.walker.share = share;
        if !self.sweep(plans, question, budget) {
            // What has been found so far is true, and stays.
            self.pool.clear();
            parts.into_iter().flatten().for_each(|part| self.solve_share(plans, question, part));
        }
    }

    /// Settles every region, and tells whether that took no more than `budget` stored facts.
    fn sweep(&mut self, plans: &mut Plans, question: Question, budget: usize) -> bool {
        self.find_headers(question.function);
        self.revisits.clear();
        self.stored = 0;
        let (mut region_start, mut region_end) = (0, 0);
        let mut is_loaded = false;
        for block in 0..self.nodes.len() {
            region_end = region_end.max(self.nodes[block].last_latch.unwrap_or(block));
            is_loaded =
                self.visit(plans, question, Visit { block, sweep: 0, region_end }, is_loaded);
            if self.stored > budget {
                return false;
            }
            if block == region_end {
                while let Some(Reverse((sweep, block))) = self.revisits.pop() {
                    self.visit(plans, question, Visit { block, sweep, region_end }, false);
                    if self.stored > budget {
                        return false;
                    }
                }
                for node in &mut self.nodes[region_start..=region_end] {
                    self.stored -= node.seen.len();
                    recycle(&mut self.pool, std::mem::take(&mut node.seen));
                }
                region_start = region_end + 1;
                let end = question.function.cfg[BlockId::new(block)].insts.end;
                if question.focus.last.is_some_and(|last| last < end) {
                    break;
                }
            }
        }
        true
    }

    fn find_headers(&mut self, function: &Function) {
        self.nodes.clear();
        self.nodes.resize_with(function.cfg.node_count(), Node::default);
        for edge in function.cfg.raw_edges().iter().filter(|edge| edge.target() <= edge.source()) {
            let last_latch = &mut self.nodes[edge.target().index()].last_latch;
            *last_latch = Some(edge.source().index()).max(*last_latch);
        }
    }

    /// Runs one block, whose facts the walker may have already. Tells whether the walker now has
    /// those of the next block.
    fn visit(&mut self, plans: &mut Plans, question: Question, at: Visit, is_loaded: bool) -> bool {
        if !is_loaded {
            self.load(plans, at.block);
        }
        let cfg = &question.function.cfg;
        let insts = cfg[BlockId::new(at.block)].insts.clone();
        let producers = if at.sweep == 0 { insts.clone() } else { 0..0 };
        self.walker.run(plans, question, insts, producers);

        let successors = cfg.neighbors(BlockId::new(at.block)).map(BlockId::index);
        let next = at.block + 1;
        let closes_loop = at.block == at.region_end && successors.clone().any(|to| to < next);
        let runs_on = at.sweep == 0
            && !closes_loop
            && successors.clone().any(|to| to == next)
            && self.nodes[next].inbox.is_empty()
            && self.nodes[next].last_latch.is_none();
        let mut others = successors.filter(|&to| !(runs_on && to == next)).peekable();
        if others.peek().is_some() {
            self.walker.save(plans, &mut self.leaving);
            others.for_each(|to| self.send(at, to));
        }
        runs_on
    }

    fn load(&mut self, plans: &Plans, block: usize) {
        let node = &mut self.nodes[block];
        self.stored -= node.inbox.len() + node.seen.len();
        let mut facts = std::mem::take(&mut node.inbox);
        if node.last_latch.is_some() && !facts.is_empty() {
            if node.seen.capacity() == 0 {
                node.seen = self.pool.pop().unwrap_or_default();
            }
            fact::admit(&mut node.seen, &mut facts, &mut self.spare);
        }
        self.stored += node.seen.len();
        self.walker.load(plans, &facts);
        recycle(&mut self.pool, facts);
    }

    fn send(&mut self, from: Visit, to: usize) {
        if self.leaving.is_empty() {
            return;
        }
        let inbox = &mut self.nodes[to].inbox;
        if !inbox.is_empty() {
            self.stored -= inbox.len();
            fact::join(inbox, &self.leaving, &mut self.spare);
            self.stored += inbox.len();
            return;
        }
        self.stored += self.leaving.len();
        *inbox = self.pool.pop().unwrap_or_default();
        inbox.extend_from_slice(&self.leaving);
        if to <= from.block {
            self.revisits.push(Reverse((from.sweep + 1, to)));
        } else if from.sweep > 0 && to <= from.region_end {
            self.revisits.push(Reverse((from.sweep, to)));
        }
    }
}

fn recycle(pool: &mut Vec<Vec<Fact>>, mut facts: Vec<Fact>) {
    if facts.capacity() > 0 {
        facts.clear();
        pool.push(facts);
    }
}

#[cfg(test)]
mod tests {
    use waveproof_isa::Assumptions;

    use crate::Verifier;

    #[test]
    fn solving_in_shares_finds_every_victim() {
        let lines = |line: fn(usize) -> String| (0..200).map(line).collect::<String>();
        let reads = lines(|reg| format!("v_mov_b32 v255, v{reg}\n"));
        let loads = lines(|reg| format!("ds_load_b32 v{reg}, v250\n s_cbranch_scc1 .Ltop\n"));
        let program = waveproof_ir::text::program(&format!(".Ltop:\n {reads} {loads}"));
        let mut verifier = Verifier::new(Assumptions::DEFAULT);
        assert_eq!(verifier.victims(&program.functions[0]).len(), 200);
    }
}
