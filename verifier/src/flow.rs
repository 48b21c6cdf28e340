//! Carries facts between blocks until nothing new arrives.
//!
//! Blocks are numbered in reverse post-order, so every cycle has an edge back to a *header*. A
//! *region* is a run of blocks that no such edge leaves. Each region is swept until it settles, and
//! is then done for good. Only headers remember facts, and only while their region is open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use waveproof_ir::{BlockId, Function};

use crate::fact::{self, Fact};
use crate::hazards::Hazard;
use crate::plan::Plans;
use crate::walk::{Question, Walker};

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
    leaving: Vec<Fact>,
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
        self.find_headers(question.function);
        let (mut region_start, mut region_end) = (0, 0);
        let mut is_loaded = false;
        for block in 0..self.nodes.len() {
            region_end = region_end.max(self.nodes[block].last_latch.unwrap_or(block));
            is_loaded =
                self.visit(plans, question, Visit { block, sweep: 0, region_end }, is_loaded);
            if block == region_end {
                while let Some(Reverse((sweep, block))) = self.revisits.pop() {
                    self.visit(plans, question, Visit { block, sweep, region_end }, false);
                }
                for node in &mut self.nodes[region_start..=region_end] {
                    recycle(&mut self.pool, std::mem::take(&mut node.seen));
                }
                region_start = region_end + 1;
            }
        }
        &mut self.walker.hazards.all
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
            self.load(at.block);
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

    fn load(&mut self, block: usize) {
        let node = &mut self.nodes[block];
        let mut facts = std::mem::take(&mut node.inbox);
        if node.last_latch.is_some() && !facts.is_empty() {
            if node.seen.capacity() == 0 {
                node.seen = self.pool.pop().unwrap_or_default();
            }
            fact::admit(&mut node.seen, &mut facts);
        }
        self.walker.load(&facts);
        recycle(&mut self.pool, facts);
    }

    fn send(&mut self, from: Visit, to: usize) {
        if self.leaving.is_empty() {
            return;
        }
        let inbox = &mut self.nodes[to].inbox;
        if !inbox.is_empty() {
            inbox.extend_from_slice(&self.leaving);
            return fact::prune(inbox, 0);
        }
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
