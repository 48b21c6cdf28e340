//! Finds a short path on which one pair's hazard can happen.

use rustc_hash::FxHashMap;
use waveproof_ir::{BlockId, Function, Inst, InstId, Program};
use waveproof_isa::Traits;

use crate::fact::{self, Fact};
use crate::focus::Focus;
use crate::hazards::Leaders;
use crate::plan::GuardSet;
use crate::walk::Question;
use crate::{Pair, Path, Verifier};

/// A breadth-first search, which is also its own queue.
struct Search<State>(Vec<Step<State>>);

struct Step<State> {
    block: BlockId,
    /// On entry to the block.
    state: State,
    parent: Option<usize>,
}

impl<State> Search<State> {
    fn from(block: BlockId, state: State) -> Search<State> {
        Search(vec![Step { block, state, parent: None }])
    }

    fn blocks_up_to(&self, last: usize) -> Vec<BlockId> {
        let steps = std::iter::successors(Some(last), |&step| self.0[step].parent);
        let mut blocks: Vec<BlockId> = steps.map(|step| self.0[step].block).collect();
        blocks.reverse();
        blocks
    }
}

impl Verifier {
    /// A path on which the hazard of `pair` can happen. There is one for every pair that this
    /// verifier reports, unless only the merging of too many states led to it.
    pub fn path(&mut self, program: &Program, pair: &Pair) -> Option<Path> {
        let function = &program.functions[pair.victim.function];
        let mut blocks = path_to(function, pair.producer.inst)?;
        let producer_visit = blocks.len() - 1;
        if let Some(guard) = pair.guard {
            let focus = &Focus::on_guards(GuardSet::of(guard));
            let question = Question { function, focus, leaders: Leaders::Nobody };
            blocks.pop();
            blocks.extend(self.path_between(question, pair.producer.inst, pair.victim.inst)?);
        }
        Some(Path { blocks, producer_visit })
    }

    /// Runs the analysis on one producer's holds, keeping paths apart.
    fn path_between(
        &mut self,
        question: Question,
        producer: InstId,
        victim: InstId,
    ) -> Option<Vec<BlockId>> {
        let (cfg, walker) = (&question.function.cfg, &mut self.flow.walker);
        let mut search = Search::from(question.function.block_of(producer), Vec::new());
        let mut seen: FxHashMap<BlockId, Vec<Fact>> = FxHashMap::default();
        walker.hazards.clear();
        for next in 0.. {
            let step = search.0.get_mut(next)?;
            let (block, mut facts) = (step.block, std::mem::take(&mut step.state));
            let producers = if next == 0 { producer..producer + 1 } else { 0..0 };
            let known = walker.hazards.all.len();
            walker.load(&self.plans, &facts);
            walker.run(&mut self.plans, question, cfg[block].insts.clone(), producers);
            if walker.hazards.all[known..].iter().any(|hazard| hazard.victim.inst == victim) {
                return Some(search.blocks_up_to(next));
            }
            walker.save(&self.plans, &mut facts);
            for block in cfg.neighbors(block) {
                let mut state = facts.clone();
                fact::admit(seen.entry(block).or_default(), &mut state, &mut Vec::new());
                if !state.is_empty() {
                    search.0.push(Step { block, state, parent: Some(next) });
                }
            }
        }
        None
    }
}

/// A shortest path from the entry to `goal` that leaves EXEC free to be zero there, if any does.
fn path_to(function: &Function, goal: InstId) -> Option<Vec<BlockId>> {
    let is_marked = |inst: &Inst| inst.traits.contains(Traits::EXEC_MAY_BE_ZERO);
    let may_be_zero_after = |before: bool, from: InstId, to: InstId| {
        function.insts[from as usize..to as usize].iter().fold(before, |may_be_zero, inst| {
            (may_be_zero && is_marked(inst)) || inst.traits.contains(Traits::WRITES_EXEC)
        })
    };
    let wants_zero = is_marked(&function.insts[goal as usize]);
    let mut search = Search::from(BlockId::new(0), is_marked(&function.insts[0]));
    let mut seen = vec![[false; 2]; function.cfg.node_count()];
    let mut fallback = None;
    for next in 0.. {
        let Some(&Step { block, state, .. }) = search.0.get(next) else { break };
        let insts = &function.cfg[block].insts;
        if insts.contains(&goal) {
            if !wants_zero || may_be_zero_after(state, insts.start, goal) {
                return Some(search.blocks_up_to(next));
            }
            fallback = fallback.or(Some(next));
        }
        let state = may_be_zero_after(state, insts.start, insts.end);
        for block in function.cfg.neighbors(block) {
            if !std::mem::replace(&mut seen[block.index()][usize::from(state)], true) {
                search.0.push(Step { block, state, parent: Some(next) });
            }
        }
    }
    fallback.map(|last| search.blocks_up_to(last))
}
