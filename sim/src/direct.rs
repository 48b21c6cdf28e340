//! Directed runs: the schedule that shows one given hazard along one given path.

use rand::RngExt;
use waveproof_ir::{BlockId, Cfg, Function, Inst, Program};
use waveproof_isa::Traits;

use crate::engine::{Meeting, StepId};
use crate::lower::Purpose;
use crate::schedule::{LONGEST_DELAY, Schedules, random};
use crate::token::{Contents, Run, assumptions_fingerprint, code_fingerprint};
use crate::walk::Path;
use crate::{Clash, Hazard, Simulator, Suspect, Token};

/// How many of the producer's last executions on the path are tried.
const VISITS_TRIED: usize = 4;
/// How many ways of routing the flat instructions are tried.
const ROUTINGS_TRIED: u64 = 32;
/// How long after the victim's access the producer's comes, so that a picture shows a gap.
const GAP: u64 = 4;

impl Simulator<'_> {
    /// Builds a schedule that shows `suspect` along `path`, whatever the branch conditions.
    ///
    /// The path runs from the entry block through the producer's to the victim's. All goes at
    /// nominal speed, but for the producer. There is no hazard if no delay of it is long enough.
    pub fn direct(
        &mut self,
        program: &Program,
        function: usize,
        path: &[BlockId],
        suspect: Suspect,
    ) -> Option<Hazard> {
        let code = &program.functions[function];
        let turns = turns_of(&code.cfg, path)?;
        let (clash, _) = self.search(code, path, suspect)?;
        let replay = Token(Contents {
            code: code_fingerprint(&program.listing, code),
            assumptions: assumptions_fingerprint(self.model.assumptions()),
            function: function as u32,
            producer: suspect.producer,
            victim: suspect.victim,
            counter: suspect.counter as u8,
            run: Run::Directed { blocks: path.len() as u32, turns },
        });
        Some(Hazard { function, clash, hits: 1, replay })
    }

    /// Finds the schedule for [`Simulator::direct`], and leaves its tape ready to play.
    pub(crate) fn search(
        &mut self,
        function: &Function,
        blocks: &[BlockId],
        suspect: Suspect,
    ) -> Option<(Clash, Schedules<1>)> {
        let steps = || blocks.iter().flat_map(|&block| function.cfg[block].insts.clone());
        let visits: Vec<StepId> = (0..)
            .zip(steps())
            .filter(|&(_, inst)| inst == suspect.producer)
            .map(|(step, _)| step)
            .collect();
        let insts = || steps().map(|inst| &function.insts[inst as usize]);
        let routings =
            if insts().any(|inst| inst.traits.contains(Traits::FLAT)) { ROUTINGS_TRIED } else { 1 };
        let mut path = Path { blocks: blocks.to_vec(), ..Path::default() };
        for routing in 0..routings {
            for &producer in visits.iter().rev().take(VISITS_TRIED) {
                self.choose(&mut path, insts(), producer, routing);
                self.lowering.lower(function, &path, Purpose::Focus(producer));
                self.lowering.tape.seal(&[]);
                if let Some(found) = self.starve(suspect) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// Makes the choices along `path` that leave the least work behind step `producer`.
    fn choose<'f>(
        &self,
        path: &mut Path,
        insts: impl Iterator<Item = &'f Inst>,
        producer: StepId,
        routing: u64,
    ) {
        path.exec_zero.clear();
        path.by_lds.clear();
        let mut random = random(routing, &[]);
        for (step, inst) in (0..).zip(insts) {
            if step == producer
                && let Some(is_zero) = path.exec_zero.last_mut()
            {
                *is_zero = !self.model.may_skip(inst.traits);
            }
            if inst.traits.contains(Traits::WRITES_EXEC) {
                path.exec_zero.push(step >= producer);
            }
            if inst.traits.contains(Traits::FLAT) {
                path.by_lds.push(match routing {
                    _ if step == producer => routing % 2 == 1,
                    0..4 => routing >= 2,
                    _ => random.random(),
                });
            }
        }
    }

    /// The least delay of one of the producer's stages that shows `suspect` on the current tape.
    fn starve(&mut self, suspect: Suspect) -> Option<(Clash, Schedules<1>)> {
        let tape = &self.lowering.tape;
        let is_wanted = |meeting: &&Meeting| meeting.clash.suspect() == suspect;
        let mut stages: Vec<_> =
            tape.meetings.iter().filter(is_wanted).map(|meeting| meeting.stage).collect();
        stages.sort_unstable();
        stages.dedup();
        for stage in stages {
            let starving = |cycles| {
                stage.map_or(Schedules::nominal(), |stage| Schedules::starving(stage, cycles))
            };
            let cycles = self.single.trace(tape, &starving(LONGEST_DELAY));
            let hits = self
                .single
                .hits
                .iter()
                .map(|hit| (&tape.meetings[hit.meeting as usize], hit.soonest.0));
            if let Some((meeting, touched)) =
                hits.into_iter().find(|(met, _)| is_wanted(met) && met.stage == stage)
            {
                // With less delay the victim comes no later.
                let finish = stage.map_or(0, |stage| cycles[stage as usize] - LONGEST_DELAY as u64);
                let needed = (touched + GAP).saturating_sub(finish).min(LONGEST_DELAY as u64);
                return Some((meeting.clash, starving(needed as i32)));
            }
        }
        None
    }
}

/// How many bits tell the successors of `block` apart.
fn turn_bits(cfg: &Cfg, block: BlockId) -> u32 {
    cfg.neighbors(block).count().next_power_of_two().ilog2()
}

/// The successor that `path` takes at each block, in packed bits. `None` if it is no path.
fn turns_of(cfg: &Cfg, path: &[BlockId]) -> Option<Vec<u8>> {
    let mut bits = Vec::new();
    path.first().filter(|first| first.index() == 0)?;
    for step in path.windows(2) {
        let turn = cfg.neighbors(step[0]).position(|next| next == step[1])?;
        bits.extend((0..turn_bits(cfg, step[0])).map(|bit| (turn >> bit) as u8 & 1));
    }
    Some(
        bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect(),
    )
}

/// The path of `blocks` blocks that takes `turns`.
pub fn path_of(cfg: &Cfg, blocks: u32, turns: &[u8]) -> Option<Vec<BlockId>> {
    // A mistyped length must not send an endless loop round a billion times.
    if blocks as usize > 64 * cfg.node_count() + 8 * turns.len() + 4096 {
        return None;
    }
    let mut bits =
        turns.iter().flat_map(|byte| (0..8).map(move |bit| usize::from(byte >> bit & 1)));
    let mut path = vec![BlockId::new(0)];
    for from in 0..blocks.checked_sub(1)? as usize {
        let turn = (0..turn_bits(cfg, path[from]))
            .try_fold(0, |turn, bit| Some(turn | bits.next()? << bit))?;
        path.push(cfg.neighbors(path[from]).nth(turn)?);
    }
    Some(path)
}
