//! Follows control flow from one entry to a fixed point, copying local subroutines per call.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use waveproof_isa::{Flow, Operand, immediate, op};

use super::addresses::{Destination, RETURN_ADDRESS, Values};
use super::exec::NonZero;
use super::layout::Layout;
use super::modes::{Modes, RegisterWrite, WriteEffect};
use crate::{DoubtKind, Edge, FunctionKind, StatementId};

/// How deeply local subroutines may nest.
const MAX_CALL_DEPTH: usize = 32;
/// How many statements may be copied, for subroutines and shared code, beyond the listing's own.
const MAX_COPIES: usize = 8 << 20;

/// All that is known on entry to a block, over every path to it.
#[derive(Clone)]
pub(super) struct State {
    pub modes: Modes,
    pub non_zero: NonZero,
    values: Values,
}

impl State {
    /// Runs the statement `at`, but for where it goes. Gives the effect of an `s_setreg*`.
    #[inline]
    pub fn step(&mut self, layout: &Layout, at: StatementId) -> Option<WriteEffect> {
        let opcode = layout.listing.statements[at as usize].opcode;
        let operands = layout.listing.operands_of(at);
        match (opcode, operands) {
            (op::S_SET_VGPR_MSB, _) => self.modes.set_banks(immediate(operands).unwrap_or(0) as u8),
            (
                op::S_SETREG_B32 | op::S_SETREG_IMM32_B32,
                &[Operand::Constant(hwreg), source, ..],
            ) => {
                let is_immediate = opcode == op::S_SETREG_IMM32_B32;
                return Some(self.modes.write(RegisterWrite {
                    hwreg: hwreg as u16,
                    value: self.values.constant(source),
                    is_immediate,
                }));
            }
            _ => {
                self.non_zero.step(opcode, operands);
                if layout.needs_values {
                    self.values.step(layout, at);
                }
            }
        }
        None
    }

    /// Makes this cover `other` too, and tells whether that changed it.
    fn join(&mut self, other: &State) -> bool {
        let before = (self.modes, self.non_zero);
        (self.modes, self.non_zero) =
            (self.modes.join(other.modes), self.non_zero.join(other.non_zero));
        self.values.join(&other.values) || before != (self.modes, self.non_zero)
    }
}

/// What the last statement of a block turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Plain,
    /// A call or tail call by convention.
    Call,
    /// The same, through a pointer.
    IndirectCall,
    Return,
    Doubt(DoubtKind),
}

/// A block, within one chain of calls to local subroutines.
pub(super) struct Node {
    pub statements: Range<StatementId>,
    /// Its chain of calls; 0 is none.
    pub frame: usize,
    pub state: State,
    pub successors: SmallVec<[(usize, Edge); 2]>,
    pub ending: Ending,
    is_queued: bool,
}

/// A call to a local subroutine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    caller: usize,
    returns_to: StatementId,
}

pub(super) struct Walker<'a> {
    pub layout: Layout<'a>,
    /// The statements that some function reaches.
    pub reached: Vec<bool>,
    /// The declared functions that a call by convention reaches.
    pub called: FxHashSet<StatementId>,
    /// Those that are followed as local subroutines instead.
    pub followed: FxHashSet<StatementId>,
    budget: usize,
    kind: FunctionKind,
    nodes: Vec<Node>,
    node_at: FxHashMap<(usize, StatementId), usize>,
    frames: Vec<Frame>,
    frame_of: FxHashMap<Frame, usize>,
    queue: BinaryHeap<Reverse<(StatementId, usize)>>,
    found_new_leader: bool,
    /// Whether this walk only asks if the code returns.
    is_trial: bool,
}

impl<'a> Walker<'a> {
    pub fn new(layout: Layout<'a>) -> Walker<'a> {
        let len = layout.listing.statements.len();
        Walker {
            layout,
            reached: vec![false; len],
            called: FxHashSet::default(),
            followed: FxHashSet::default(),
            budget: len + MAX_COPIES,
            kind: FunctionKind::Kernel,
            nodes: Vec::new(),
            node_at: FxHashMap::default(),
            frames: Vec::new(),
            frame_of: FxHashMap::default(),
            queue: BinaryHeap::new(),
            found_new_leader: false,
            is_trial: false,
        }
    }

    /// Whether the code at `entry` returns, or makes a tail call to a named function.
    pub fn may_return(&mut self, entry: StatementId) -> bool {
        if !self.layout.has_indirect_jumps {
            return false;
        }
        let budget = self.budget;
        self.explore(entry, FunctionKind::Kernel, true);
        self.budget = budget;
        let last = |node: &Node| self.layout.listing.statements[node.statements.end as usize - 1];
        let leaves = |node: &&Node| matches!(node.ending, Ending::Return | Ending::Call);
        self.nodes.iter().filter(leaves).any(|node| last(node).opcode.info().flow == Flow::SetPc)
    }

    /// The blocks reachable from `entry`, in reverse post-order.
    pub fn walk(&mut self, entry: StatementId, kind: FunctionKind) -> Vec<Node> {
        let budget = self.budget;
        self.explore(entry, kind, false);
        if self.found_new_leader {
            // A computed target fell inside a block, which must now end there.
            self.budget = budget;
            self.explore(entry, kind, false);
        }
        let nodes = in_reverse_post_order(std::mem::take(&mut self.nodes));
        for node in &nodes {
            self.reached[node.statements.start as usize..node.statements.end as usize].fill(true);
        }
        nodes
    }

    fn explore(&mut self, entry: StatementId, kind: FunctionKind, is_trial: bool) {
        self.kind = kind;
        self.is_trial = is_trial;
        self.nodes.clear();
        self.node_at = FxHashMap::default();
        self.frames.clear();
        self.frame_of.clear();
        self.reach(
            0,
            entry,
            &State {
                modes: Modes::at_entry(kind, self.layout.calls),
                non_zero: NonZero::at_entry(kind),
                values: Values::default(),
            },
        );
        self.found_new_leader = false;
        while let Some(Reverse((_, node))) = self.queue.pop() {
            self.nodes[node].is_queued = false;
            self.visit(node);
        }
    }

    /// Lets `state` flow into the block at `start`, and gives its node.
    fn reach(&mut self, frame: usize, start: StatementId, state: &State) -> usize {
        let id = *self.node_at.entry((frame, start)).or_insert(self.nodes.len());
        let is_new = id == self.nodes.len();
        if is_new {
            let statements = start..self.block_end(start);
            self.budget = self.budget.saturating_sub(statements.len());
            self.nodes.push(Node {
                statements,
                frame,
                state: state.clone(),
                successors: SmallVec::new(),
                ending: Ending::Plain,
                is_queued: false,
            });
        }
        let node = &mut self.nodes[id];
        if (is_new || node.state.join(state)) && !std::mem::replace(&mut node.is_queued, true) {
            self.queue.push(Reverse((start, id)));
        }
        id
    }

    fn block_end(&self, start: StatementId) -> StatementId {
        let statements = &self.layout.listing.statements;
        let ends_block = |at: usize| {
            let opcode = statements[at].opcode;
            self.budget == 0
                || opcode.info().flow != Flow::Next
                || matches!(opcode, op::END | op::SUCCESSORS | op::UNKNOWN)
                || self.layout.leaders.get(at + 1) != Some(&false)
        };
        (start as usize..statements.len())
            .find(|&at| ends_block(at))
            .map_or(start, |last| last as StatementId)
            + 1
    }

    fn visit(&mut self, id: usize) {
        let (statements, frame) = (self.nodes[id].statements.clone(), self.nodes[id].frame);
        let mut state = self.nodes[id].state.clone();
        let last = statements.end - 1;
        if self.layout.listing.statements[last as usize].opcode.info().flow == Flow::End {
            return;
        }
        for at in statements.start..last {
            state.step(&self.layout, at);
        }
        self.nodes[id].successors.clear();
        let mut exit = Exit { node: id, frame, at: last, state };
        self.nodes[id].ending = if self.budget == 0 {
            Ending::Doubt(DoubtKind::UnfollowedCall)
        } else {
            self.leave(&mut exit)
        };
    }

    fn leave(&mut self, exit: &mut Exit) -> Ending {
        let listing = self.layout.listing;
        let opcode = listing.statements[exit.at as usize].opcode;
        let flow = if opcode == op::SUCCESSORS { Flow::Jump } else { opcode.info().flow };
        let destination = match flow {
            // After a word that does not decode, nothing says where the next instruction starts.
            Flow::Next
                if opcode == op::END
                    || (opcode == op::UNKNOWN && listing.base_address.is_some()) =>
            {
                return Ending::Plain;
            }
            Flow::End => return Ending::Plain,
            Flow::Unsupported => return Ending::Doubt(DoubtKind::UnresolvedJump),
            Flow::Next => {
                exit.state.step(&self.layout, exit.at);
                self.fall_through(exit);
                return Ending::Plain;
            }
            _ => exit.state.values.destination(&self.layout, exit.at),
        };
        exit.state.step(&self.layout, exit.at);
        match flow {
            Flow::Call | Flow::SwapPc => self.call(exit, destination),
            Flow::Branch => {
                let mut taken = Exit { state: exit.state.clone(), ..*exit };
                for (exit, is_taken) in [(&mut *exit, false), (&mut taken, true)] {
                    exit.state.values.assume_branch(opcode, is_taken);
                    if opcode == if is_taken { op::S_CBRANCH_EXECNZ } else { op::S_CBRANCH_EXECZ } {
                        exit.state.non_zero = exit.state.non_zero.with_exec();
                    }
                }
                self.fall_through(exit);
                self.jump(&taken, flow, destination)
            }
            _ => self.jump(exit, flow, destination),
        }
    }

    fn fall_through(&mut self, exit: &Exit) {
        if let Some(next) = self.layout.next(exit.at) {
            self.connect(exit, exit.frame, next, Edge::FallThrough);
        }
    }

    fn connect(&mut self, exit: &Exit, frame: usize, to: StatementId, edge: Edge) {
        if matches!(edge, Edge::Taken | Edge::Call) {
            self.found_new_leader |=
                !std::mem::replace(&mut self.layout.leaders[to as usize], true);
        }
        let to = self.reach(frame, to, &exit.state);
        self.nodes[exit.node].successors.push((to, edge));
    }

    /// The calls that are open in `frame`, innermost first.
    fn open_calls(&self, frame: usize) -> impl Iterator<Item = Frame> {
        let of = |frame: usize| frame.checked_sub(1).map(|index| self.frames[index]);
        std::iter::successors(of(frame), move |call| of(call.caller))
    }

    fn jump(&mut self, exit: &Exit, flow: Flow, destination: Destination) -> Ending {
        let may_leave = flow == Flow::SetPc && exit.frame == 0;
        let is_callable = self.kind == FunctionKind::Callable;
        match destination {
            Destination::Local(targets) => {
                for target in targets {
                    let returning = self
                        .open_calls(exit.frame)
                        .find(|call| flow == Flow::SetPc && call.returns_to == target);
                    match returning {
                        Some(call) => self.connect(exit, call.caller, target, Edge::Return),
                        None => self.connect(exit, exit.frame, target, Edge::Taken),
                    }
                }
                Ending::Plain
            }
            Destination::Function(starts) if flow == Flow::SetPc => {
                self.called.extend(starts);
                Ending::Call
            }
            Destination::Caller if may_leave && (is_callable || self.is_trial) => Ending::Return,
            Destination::Unknown if may_leave && is_callable => Ending::IndirectCall,
            _ => Ending::Doubt(DoubtKind::UnresolvedJump),
        }
    }

    fn call_by_convention(&mut self, exit: &mut Exit, destination: Destination) -> Ending {
        exit.state.modes.return_from_call(self.layout.calls);
        exit.state.non_zero = NonZero::NOTHING;
        exit.state.values = Values::default();
        self.fall_through(exit);
        match destination {
            Destination::Function(starts) => {
                self.called.extend(starts);
                Ending::Call
            }
            Destination::Unknown => Ending::IndirectCall,
            _ => Ending::Doubt(DoubtKind::UnresolvedJump),
        }
    }

    fn call(&mut self, exit: &mut Exit, destination: Destination) -> Ending {
        let link = self.layout.listing.operands_of(exit.at).first();
        let keeps_convention =
            matches!(link, Some(Operand::Reg(link)) if link.first == RETURN_ADDRESS);
        let targets = match destination {
            Destination::Local(targets) => targets,
            Destination::Function(starts) if !keeps_convention && !starts.is_empty() => {
                self.followed.extend(&starts);
                starts
            }
            _ => return self.call_by_convention(exit, destination),
        };
        let call = Frame { caller: exit.frame, returns_to: exit.at + 1 };
        if self.open_calls(exit.frame).count() >= MAX_CALL_DEPTH
            || self.open_calls(exit.frame).any(|open| open.returns_to == call.returns_to)
        {
            return Ending::Doubt(DoubtKind::UnfollowedCall);
        }
        let frame = *self.frame_of.entry(call).or_insert_with(|| {
            self.frames.push(call);
            self.frames.len()
        });
        for target in targets {
            self.connect(exit, frame, target, Edge::Call);
        }
        Ending::Plain
    }
}

/// The point at which control leaves a block.
struct Exit {
    node: usize,
    frame: usize,
    at: StatementId,
    state: State,
}

/// Renumbers the nodes that node 0 still reaches. Fall-through successors come first, so that
/// structured code keeps its layout order.
fn in_reverse_post_order(nodes: Vec<Node>) -> Vec<Node> {
    if nodes.len() == 1 {
        return nodes;
    }
    let mut order = Vec::with_capacity(nodes.len());
    let mut number = vec![usize::MAX; nodes.len()];
    let mut stack = vec![(0, nodes[0].successors.len())];
    number[0] = 0;
    while let Some((node, left)) = stack.last_mut() {
        if let Some(next) = left.checked_sub(1) {
            *left = next;
            let successor = nodes[*node].successors[next].0;
            if std::mem::replace(&mut number[successor], 0) == usize::MAX {
                stack.push((successor, nodes[successor].successors.len()));
            }
        } else {
            order.push(*node);
            stack.pop();
        }
    }
    order.reverse();
    for (position, &node) in order.iter().enumerate() {
        number[node] = position;
    }
    let mut nodes: Vec<_> = nodes.into_iter().map(Some).collect();
    let mut ordered: Vec<Node> = order.into_iter().filter_map(|node| nodes[node].take()).collect();
    for (successor, _) in ordered.iter_mut().flat_map(|node| &mut node.successors) {
        *successor = number[*successor];
    }
    ordered
}
