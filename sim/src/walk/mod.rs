//! Picks paths through a function.
//!
//! A branch goes where its condition says, if that is known. Otherwise every second path steers
//! for what no earlier path of its round took, blocks and edges by turns. The others go at random.
//! A block that has
//! run too often is *tired*: there the walk forgets all values, and takes the least trodden way on.

mod scalars;

use std::collections::VecDeque;
use std::ops::Range;

use petgraph::Direction::Incoming;
use petgraph::graph::EdgeReference;
use petgraph::visit::EdgeRef;
use rand::RngExt;
use waveproof_ir::{BlockId, Edge, Function, Inst, Listing};
use waveproof_isa::{Reg, Traits, op};

use crate::engine::LANES;
use crate::schedule::{Random, random};
use scalars::Scalars;

/// The paths that share a record of edges taken. To replay one, its round is walked again.
const ROUND: u64 = 64;
/// How often a block may run on one path where the branch after it is known.
const KNOWN_VISITS: u32 = 16;

/// Added to a function's size, to give the length against which a path is measured.
const ALLOWANCE: usize = 32;

/// In a function with more instructions, memory limits a loop to two trips.
const HUGE: usize = 1 << 18;

/// The choices that all lanes of a run share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub blocks: Vec<BlockId>,
    /// For each write to EXEC in turn, whether it leaves zero. Any further write does not.
    pub exec_zero: Vec<bool>,
    /// For each flat instruction in turn, whether LDS serves it. Memory serves any further one.
    pub by_lds: Vec<bool>,
}

/// The runs that follow path number `path` through `function`.
///
/// Early paths get few runs, for coverage. Later ones get more, to repay the work of lowering.
pub fn runs_of(function: &Function, path: u64) -> Range<u64> {
    const DOUBLINGS: u64 = 6;
    let wants_many_paths = function.insts.len() < 256 || function.cfg.node_count() > 8;
    let paths_of_a_size: u64 = if wants_many_paths { 64 } else { 16 };
    let first_run = |path: u64| {
        let doublings = (path / paths_of_a_size).min(DOUBLINGS);
        let earlier = paths_of_a_size * ((1 << doublings) - 1);
        let batches = (path - paths_of_a_size * doublings).saturating_mul(1 << doublings);
        batches.saturating_add(earlier).saturating_mul(LANES as u64)
    };
    first_run(path)..first_run(path.saturating_add(1))
}

/// The paths through one function, in order.
pub struct Walker<'p> {
    listing: &'p Listing,
    function: &'p Function,
    seed: u64,
    ignore_values: bool,
    /// The number of the next path.
    number: u64,
    /// By edge, whether a path of this round took it.
    is_taken: Vec<bool>,
    /// By edge, whether the current path is to steer for it.
    is_wanted: Vec<bool>,
    /// By block, the number of edges to the nearest wanted one.
    to_wanted: Vec<u32>,
    /// By block, how often the current path has run it.
    visits: Vec<u32>,
}

/// The state of one path's walk.
struct Walk {
    random: Random,
    scalars: Scalars,
    /// Whether EXEC is zero, once something has decided it.
    exec_zero: Option<bool>,
    /// In eighths: the chance that EXEC is zero and that LDS serves a flat instruction.
    zero_eighths: u32,
    lds_eighths: u32,
    is_steered: bool,
    /// Whether the last open choice did not go to the earliest block.
    strayed: bool,
    /// The chance that the next does not, if the last did and if it did not.
    straying: [f64; 2],
    /// How often a block may run where the branch after it is open.
    open_visits: u32,
    length: usize,
}

impl<'p> Walker<'p> {
    pub fn new(
        listing: &'p Listing,
        function: &'p Function,
        seed: u64,
        ignore_values: bool,
    ) -> Self {
        let is_taken = vec![false; function.cfg.edge_count()];
        let (number, is_wanted, to_wanted, visits) = Default::default();
        Walker {
            listing,
            function,
            seed,
            ignore_values,
            number,
            is_taken,
            is_wanted,
            to_wanted,
            visits,
        }
    }

    /// The path with this number.
    pub fn nth_path(mut self, number: u64) -> Path {
        self.number = number - number % ROUND;
        (0..number % ROUND).for_each(|_| _ = self.next_path());
        self.next_path()
    }

    pub fn next_path(&mut self) -> Path {
        let (function, mut walk) = (self.function, self.begin());
        let needs_values =
            function.traits.contains(Traits::WRITES_EXEC) || function.cfg.edge_count() > 1;
        let mut path = Path::default();
        let mut next = Some(BlockId::new(0));
        while let Some(block) = next {
            path.blocks.push(block);
            self.visits[block.index()] += 1;
            let insts = &function.insts[function.cfg[block].range()];
            walk.length += insts.len();
            for inst in insts {
                if needs_values && !self.ignore_values {
                    walk.scalars.run(self.listing, function, inst);
                }
                walk.choose_for(inst, &mut path);
            }
            // Only a loop with no way out gets this far.
            let is_endless = walk.length > 8 * (function.insts.len() + ALLOWANCE);
            next = self.leave(block, &mut walk, &mut path).filter(|_| !is_endless);
        }
        path
    }

    fn begin(&mut self) -> Walk {
        let blocks = self.function.cfg.node_count();
        let mut random = random(self.seed, &[u64::MAX, self.number]);
        let is_steered = self.number.is_multiple_of(2) && self.survey();
        self.number = self.number.wrapping_add(1);
        self.visits.clear();
        self.visits.resize(blocks, 0);
        // Straying often ends a walk early, so a large function needs paths that seldom do. Those
        // that do so many times in a row skip the most followers.
        let seldom = (2.0 / blocks as f64).min(0.5);
        let habits = [
            [0.25, 0.25],
            [0.5, 0.5],
            [0.2, 0.9],
            [seldom.max(0.05), 0.97],
            [seldom, 1.0 - seldom],
        ];
        let straying = habits[random.random_range(0..habits.len())];
        Walk {
            scalars: Scalars::UNKNOWN,
            exec_zero: Some(false),
            zero_eighths: [1, 4, 4, 7][random.random_range(0..4usize)],
            lds_eighths: [0, 4, 4, 8][random.random_range(0..4usize)],
            is_steered,
            strayed: false,
            straying: if is_steered { [seldom; 2] } else { straying },
            open_visits: random.random_range(2..=3),
            length: 0,
            random,
        }
    }

    /// Picks the edges to steer for and finds the way to them. Says whether there are any.
    fn survey(&mut self) -> bool {
        let cfg = &self.function.cfg;
        if self.number.is_multiple_of(ROUND) {
            self.is_taken.fill(false);
        }
        self.is_wanted.clear();
        self.is_wanted.extend(self.is_taken.iter().map(|is_taken| !is_taken));
        if self.number.is_multiple_of(4) && self.is_taken.contains(&true) {
            let mut is_reached = vec![false; cfg.node_count()];
            for edge in cfg.edge_references() {
                is_reached[edge.target().index()] |= self.is_taken[edge.id().index()];
            }
            if is_reached[1..].contains(&false) {
                self.is_wanted.clear();
                self.is_wanted
                    .extend(cfg.edge_references().map(|edge| !is_reached[edge.target().index()]));
            }
        }
        self.to_wanted.clear();
        self.to_wanted.resize(cfg.node_count(), u32::MAX);
        let wanted = cfg.edge_references().filter(|edge| self.is_wanted[edge.id().index()]);
        let mut queue: VecDeque<_> = wanted.map(|edge| (edge.source(), 0)).collect();
        while let Some((block, edges)) = queue.pop_front() {
            if self.to_wanted[block.index()] == u32::MAX {
                self.to_wanted[block.index()] = edges;
                queue.extend(
                    cfg.neighbors_directed(block, Incoming).map(|before| (before, edges + 1)),
                );
            }
        }
        self.to_wanted[0] != u32::MAX
    }

    /// The block after `block`, if there is one.
    fn leave(&mut self, block: BlockId, walk: &mut Walk, path: &mut Path) -> Option<BlockId> {
        let cfg = &self.function.cfg;
        let branch = &self.function.insts[cfg[block].range().end - 1];
        let edge = match cfg.edges(block).count() {
            ..=1 => cfg.edges(block).next()?,
            _ => self.choose_edge(block, branch, walk)?,
        };
        (self.is_taken[edge.id().index()], self.is_wanted[edge.id().index()]) = (true, false);
        let tests_exec = matches!(branch.opcode, op::S_CBRANCH_EXECZ | op::S_CBRANCH_EXECNZ);
        if tests_exec && walk.exec_zero.is_none() && !self.ignore_values {
            let is_zero = (*edge.weight() == Edge::Taken) == (branch.opcode == op::S_CBRANCH_EXECZ);
            walk.exec_zero = Some(is_zero);
            path.exec_zero.last_mut().into_iter().for_each(|last| *last = is_zero);
        }
        Some(edge.target())
    }

    fn choose_edge(
        &self,
        block: BlockId,
        branch: &Inst,
        walk: &mut Walk,
    ) -> Option<EdgeReference<'p, Edge>> {
        let edges = || self.function.cfg.edges(block);
        let known = walk.scalars.is_taken(branch, walk.exec_zero).filter(|_| !self.ignore_values);
        let known = known
            .and_then(|is_taken| edges().find(|edge| (*edge.weight() == Edge::Taken) == is_taken));
        // A long path gives its loops fewer trips, and at last none.
        let size = self.function.insts.len();
        let allowed = match walk.length / (size + ALLOWANCE) {
            ..2 if size > HUGE => 1,
            _ if size > HUGE => 0,
            ..2 if known.is_some() => KNOWN_VISITS,
            ..2 => walk.open_visits,
            2..4 => 1,
            _ => 0,
        };
        if self.visits[block.index()] > allowed {
            walk.scalars = Scalars::UNKNOWN;
            return edges()
                .min_by_key(|edge| (self.visits[edge.target().index()], edge.target() <= block));
        }
        if known.is_some() {
            return known;
        }
        let promise = |edge: &EdgeReference<'_, Edge>| match walk.is_steered
            && !self.is_wanted[edge.id().index()]
        {
            true => self.to_wanted[edge.target().index()].saturating_add(1),
            false => 0,
        };
        let best = edges().map(|edge| promise(&edge)).min()?;
        let candidates = || edges().filter(|edge| promise(edge) == best);
        let earliest = candidates().min_by_key(|edge| edge.target())?;
        let others = candidates().count() - 1;
        let straying = walk.straying[usize::from(walk.strayed && earliest.target() > block)];
        walk.strayed = others > 0 && walk.random.random_bool(straying);
        if !walk.strayed {
            // In reverse post-order the earliest block skips the least.
            return Some(earliest);
        }
        candidates()
            .filter(|edge| edge.id() != earliest.id())
            .nth(walk.random.random_range(0..others))
    }
}

impl Walk {
    /// Makes the choices that `inst` calls for.
    #[inline]
    fn choose_for(&mut self, inst: &Inst, path: &mut Path) {
        if !inst.traits.contains(Traits::EXEC_MAY_BE_ZERO) {
            self.exec_zero = Some(false);
        }
        if inst.traits.contains(Traits::FLAT) {
            path.by_lds.push(self.random.random_ratio(self.lds_eighths, 8));
        }
        if inst.traits.contains(Traits::WRITES_EXEC) {
            // A branch on EXEC may still overrule the guess.
            self.exec_zero = self.scalars.get(Reg::EXEC_LO).map(|exec| exec == 0);
            let guess = self.random.random_ratio(self.zero_eighths, 8);
            path.exec_zero.push(self.exec_zero.unwrap_or(guess));
        }
    }
}
