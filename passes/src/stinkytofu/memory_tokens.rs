//! The waits that order accesses to LDS. Memory tokens name the regions that each access touches.
//!
//! The hardware model knows only registers, so this is an analysis of its own: each access in
//! flight has a count of later ones in its queue, and a join keeps the lowest.

use std::collections::{BTreeMap, BTreeSet};

use waveproof_ir::{BlockId, Change, Edit, Function, Inst, StatementId};
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Counter, Traits, Wait, immediate, op};

use super::Pipeline;

/// A path to LDS that completes in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Queue {
    Ds,
    Tensor,
    AsyncLoad,
    AsyncStore,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Access {
    queue: Queue,
    writes: bool,
    /// An access with no token may touch any region.
    token: Option<u32>,
}

/// Each access in flight, with its followers.
type InFlight = BTreeMap<Access, u8>;

impl Queue {
    fn counter(self) -> Counter {
        match self {
            Queue::Ds => Counter::Dscnt,
            Queue::Tensor => Counter::Tensorcnt,
            Queue::AsyncLoad | Queue::AsyncStore => Counter::Asynccnt,
        }
    }

    /// The queue of `inst`, and whether it writes LDS.
    fn of(inst: &Inst) -> Option<(Queue, bool)> {
        let only_reads =
            inst.roles.contains(Roles::VGPR_WRITE) && !inst.traits.contains(Traits::ATOMIC);
        match inst.kind.class {
            Class::Lds => Some((Queue::Ds, !only_reads)),
            Class::Tensor => Some((Queue::Tensor, inst.opcode == op::TENSOR_LOAD_TO_LDS)),
            Class::AsyncLoad => Some((Queue::AsyncLoad, true)),
            Class::AsyncStore => Some((Queue::AsyncStore, false)),
            _ => None,
        }
    }
}

struct Analysis<'a> {
    pipeline: &'a Pipeline<'a>,
    loop_carried: bool,
    /// The waits that will be there, by the statement that they precede or replace.
    foreseen: BTreeMap<StatementId, Wait>,
    needed: BTreeMap<StatementId, Wait>,
}

/// The waits that are missing once `foreseen` has been made. Without `loop_carried`, a tensor copy
/// is forgotten at a back edge.
pub(super) fn waits(pipeline: &Pipeline, foreseen: &[Edit], loop_carried: bool) -> Vec<Edit> {
    let mut analysis =
        Analysis { pipeline, loop_carried, foreseen: BTreeMap::new(), needed: BTreeMap::new() };
    for edit in foreseen {
        if let Change::InsertBefore(new) | Change::Replace(new) = &edit.change {
            let all = analysis.foreseen.entry(edit.at).or_insert(Wait::NONE);
            let wait = Wait::of(new.opcode, immediate(&new.operands).unwrap_or(0));
            *all = wait.iter().fold(*all, |all, (counter, at_most)| all.and(counter, at_most));
        }
    }
    pipeline.program.functions.iter().for_each(|function| analysis.function(function));
    let edits = analysis.needed.into_iter().flat_map(|(at, wait)| {
        wait.instructions()
            .into_iter()
            .map(move |new| Edit { at, change: Change::InsertBefore(new) })
    });
    edits.collect()
}

fn retire(in_flight: &mut InFlight, wait: Wait) {
    in_flight.retain(|access, followers| {
        wait.get(access.queue.counter()).is_none_or(|at_most| *followers < at_most)
    });
}

impl Analysis<'_> {
    fn function(&mut self, function: &Function) {
        let mut entries = vec![InFlight::new(); function.cfg.node_count()];
        let mut pending: BTreeSet<BlockId> = function.cfg.node_indices().collect();
        while let Some(block) = pending.pop_first() {
            let mut in_flight = entries[block.index()].clone();
            function.insts[function.cfg[block].range()]
                .iter()
                .for_each(|inst| self.step(inst, &mut in_flight));
            for next in function.cfg.neighbors(block) {
                let is_carried = |access: &Access| {
                    next > block || self.loop_carried || access.queue != Queue::Tensor
                };
                for (&access, &followers) in
                    in_flight.iter().filter(|(access, _)| is_carried(access))
                {
                    let known = entries[next.index()].entry(access).or_insert(u8::MAX);
                    if followers < *known {
                        *known = followers;
                        pending.insert(next);
                    }
                }
            }
        }
    }

    fn step(&mut self, inst: &Inst, in_flight: &mut InFlight) {
        let at = inst.statement;
        if inst.kind.class == Class::Wait {
            retire(in_flight, Wait::of(inst.opcode, inst.immediate));
        }
        if let Some(&wait) = self.foreseen.get(&at) {
            retire(in_flight, wait);
        }
        let own = Queue::of(inst);
        if own.is_none()
            && !matches!(
                inst.kind.class,
                Class::BarrierSignal | Class::BarrierIsFirst | Class::BarrierWait
            )
        {
            return;
        }
        let tokens = self.pipeline.source.memory_tokens(&self.pipeline.program.listing, at);
        let mut wait = self.needed.get(&at).copied().unwrap_or(Wait::NONE);
        for (access, &followers) in in_flight.iter() {
            let may_overlap =
                access.token.is_none_or(|token| tokens.is_empty() || tokens.contains(&token));
            if may_overlap && self.must_await(inst, access) && self.pipeline.region().contains(&at)
            {
                wait = wait.and(access.queue.counter(), followers);
                self.needed.insert(at, wait);
            }
        }
        retire(in_flight, wait);
        if let Some((queue, writes)) = own {
            for (_, followers) in in_flight.iter_mut().filter(|(access, _)| access.queue == queue) {
                *followers = (*followers + 1).min(queue.counter().weakest_wait());
            }
            let tokens = tokens.iter().copied().map(Some).chain(tokens.is_empty().then_some(None));
            in_flight.extend(tokens.map(|token| (Access { queue, writes, token }, 0)));
        }
    }

    /// Whether `inst`, an access or a barrier, must wait for an earlier access to its region.
    fn must_await(&self, inst: &Inst, earlier: &Access) -> bool {
        let is_shared = self.pipeline.settings.waves.is_some_and(|waves| waves > 1);
        match Queue::of(inst) {
            None => true,
            Some(_) if earlier.queue == Queue::Tensor && is_shared => false,
            Some((queue, writes)) => queue != earlier.queue && (writes || earlier.writes),
        }
    }
}
