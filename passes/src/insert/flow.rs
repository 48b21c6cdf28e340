//! Carries holds along the edges of the control-flow graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use waveproof_ir::{BlockId, Function};

use super::{Inserter, Outcome, Purpose, Scope};
use crate::scoreboard::Token;

/// An inbox is pruned each time that it doubles past this size.
const CROWDED: usize = 4096;
/// A header keeps spare room only up to this size, since there may be many thousands of headers.
const SMALL: usize = 128;

#[derive(Default)]
struct Node {
    predecessors: u32,
    /// Whether an edge leads back to it. Every cycle has such a block.
    is_header: bool,
    /// The holds that have arrived and are still to be walked through it.
    inbox: Vec<Token>,
    /// At a header, the holds that have been.
    seen: Vec<Token>,
}

#[derive(Default)]
pub struct Flow {
    /// The blocks of all functions being settled.
    nodes: Vec<Node>,
    /// Blocks with a full inbox, by round and then in reverse post-order.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// Empty vectors, kept for their memory.
    spare: Vec<Vec<Token>>,
    /// The headers that a trial has added to, with what they had seen before.
    undo: Vec<(usize, usize)>,
}

impl Flow {
    pub fn clear(&mut self) {
        let seen = self.nodes.drain(..).map(|node| node.seen).filter(|seen| seen.capacity() > 0);
        self.spare.extend(seen.map(emptied));
    }

    /// Adds the blocks of `function`, and tells where they start.
    pub fn add(&mut self, function: &Function) -> usize {
        let first = self.nodes.len();
        self.nodes.resize_with(first + function.cfg.node_count(), Node::default);
        for edge in function.cfg.raw_edges() {
            let node = &mut self.nodes[first + edge.target().index()];
            node.predecessors += 1;
            node.is_header |= edge.target() <= edge.source();
        }
        first
    }

    /// Keeps what a trial has added.
    pub fn commit(&mut self) {
        self.undo.clear();
    }

    /// Takes back what a trial in `scope` has added.
    pub(super) fn roll_back(&mut self, scope: &Scope) {
        for (node, len) in self.undo.drain(..).rev() {
            self.nodes[node].seen.truncate(len);
        }
        for Reverse((_, block)) in self.queue.drain() {
            self.spare.push(emptied(mem::take(&mut self.nodes[scope.first_block + block].inbox)));
        }
    }
}

fn emptied(mut tokens: Vec<Token>) -> Vec<Token> {
    tokens.clear();
    tokens
}

impl Inserter<'_> {
    /// Cures every conflict in one function, given the plan so far.
    pub(super) fn run(&mut self, scope: &Scope) {
        let cfg = &scope.function.cfg;
        self.purpose = Purpose::FirstWalk;
        let mut is_loaded = false;
        for (block, node) in cfg.raw_nodes().iter().enumerate() {
            self.flow.nodes[scope.first_block + block].seen.clear();
            if !is_loaded {
                self.receive(scope, block);
            }
            for at in node.weight.range() {
                self.step(scope, at).expect("only trials fail");
            }
            // A block with no other way in takes over the scoreboard as it is.
            is_loaded = cfg.neighbors(BlockId::new(block)).any(|next| next.index() == block + 1)
                && self.flow.nodes[scope.first_block + block + 1].predecessors == 1;
            self.send(scope, block, 0, is_loaded.then_some(block + 1));
        }
        self.purpose = Purpose::Revisit;
        self.spread(scope).expect("only trials fail");
    }

    /// Walks the scoreboard's holds from the instruction `from` to the end of `block`, and sends on
    /// those that last.
    pub(super) fn walk(&mut self, scope: &Scope, block: usize, from: usize, round: u32) -> Outcome {
        for at in from..scope.function.cfg[BlockId::new(block)].range().end {
            if self.board.guards() == 0 {
                break;
            }
            self.step(scope, at)?;
        }
        self.send(scope, block, round, None);
        Ok(())
    }

    /// Walks holds from block to block until none is new.
    pub(super) fn spread(&mut self, scope: &Scope) -> Outcome {
        while let Some(Reverse((round, block))) = self.flow.queue.pop() {
            self.receive(scope, block);
            self.walk(scope, block, scope.function.cfg[BlockId::new(block)].range().start, round)?;
        }
        Ok(())
    }

    /// Loads the scoreboard with what is new in the inbox of `block`.
    fn receive(&mut self, scope: &Scope, block: usize) {
        let flow = &mut self.flow;
        let node = &mut flow.nodes[scope.first_block + block];
        let mut inbox = mem::take(&mut node.inbox);
        if node.is_header {
            let known = node.seen.len();
            if node.seen.capacity() == 0 {
                node.seen = flow.spare.pop().unwrap_or_default();
            }
            node.seen.append(&mut inbox);
            self.board.pruner.prune(&mut node.seen, known);
            if node.seen.capacity() > SMALL {
                node.seen.shrink_to_fit();
            }
            self.board.load(&node.seen[known..], &self.effects);
            if self.purpose == Purpose::Trial {
                flow.undo.push((scope.first_block + block, known));
            }
        } else {
            if node.predecessors > 1 {
                self.board.pruner.prune(&mut inbox, 0);
            }
            self.board.load(&inbox, &self.effects);
        }
        if inbox.capacity() > 0 {
            flow.spare.push(emptied(inbox));
        }
    }

    /// Copies the scoreboard's holds to the successors of `block` other than `except`.
    fn send(&mut self, scope: &Scope, block: usize, round: u32, except: Option<usize>) {
        if self.board.guards() == 0 {
            return;
        }
        let flow = &mut self.flow;
        let successors = scope.function.cfg.neighbors(BlockId::new(block)).map(BlockId::index);
        for next in successors.filter(|&next| Some(next) != except) {
            let inbox = &mut flow.nodes[scope.first_block + next].inbox;
            if inbox.capacity() == 0 {
                *inbox = flow.spare.pop().unwrap_or_default();
            }
            let before = inbox.len();
            self.board.save(inbox);
            let leads_back = next <= block;
            if before == 0
                && !inbox.is_empty()
                && (leads_back || self.purpose != Purpose::FirstWalk)
            {
                flow.queue.push(Reverse((round + u32::from(leads_back), next)));
            } else if before > CROWDED && inbox.len().ilog2() > before.ilog2() {
                self.board.pruner.prune(inbox, 0);
            }
        }
    }
}
