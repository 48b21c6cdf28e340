//! Directed runs: the schedule that shows one given hazard along one given path.

use waveproof_ir::{BlockId, Cfg, Function, Program};
use waveproof_isa::Traits;

use crate::engine::{Meeting, Step, StepId};
use crate::lower::Purpose;
use crate::schedule::{LONGEST_DELAY, Schedules};
use crate::token::{Contents, Run, assumptions_fingerprint, code_fingerprint};
use crate::walk::Path;
use crate::{Clash, Hazard, Simulator, Suspect, Token};

/// How many of the producer's last executions on the path are tried.
const VISITS_TRIED: usize = 4;
/// The instructions lowered in search of routes for flat instructions, and the fewest attempts.
const SEARCH_BUDGET: usize = 1 << 20;
const LEAST_ATTEMPTS: usize = 8;
/// How long after the victim's access the producer's comes, so that a picture shows a gap.
const GAP: u64 = 4;

/// A hazard, and the schedule that shows it.
type Found = (Clash, Schedules<1>);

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
    ) -> Option<Found> {
        let steps =
            || (0..).zip(blocks.iter().flat_map(|&block| function.cfg[block].insts.clone()));
        let steps_with = |traits| -> Vec<StepId> {
            let chosen =
                steps().filter(|&(_, inst)| function.insts[inst as usize].traits.contains(traits));
            chosen.map(|(step, _)| step).collect()
        };
        let (exec_writes, flats) = (steps_with(Traits::WRITES_EXEC), steps_with(Traits::FLAT));
        let visits: Vec<_> = steps().filter(|&(_, inst)| inst == suspect.producer).collect();
        let attempts = (SEARCH_BUDGET / steps().count().max(1)).max(LEAST_ATTEMPTS);
        visits.iter().rev().take(VISITS_TRIED).find_map(|&(producer, inst)| {
            // A zero EXEC only takes followers away, so it is zero wherever the producer still runs.
            let mut exec_zero: Vec<bool> =
                exec_writes.iter().map(|&write| write >= producer).collect();
            if let Some(in_force) = exec_writes.iter().rposition(|&write| write < producer) {
                exec_zero[in_force] = !self.model.may_skip(function.insts[inst as usize].traits);
            }
            let mut path =
                Path { blocks: blocks.to_vec(), exec_zero, by_lds: vec![false; flats.len()] };
            // Routes before the producer cannot matter. The rest are searched depth first.
            let first = flats.partition_point(|&flat| flat < producer);
            for _ in 0..attempts {
                self.lowering.lower(function, &path, Purpose::Focus(producer));
                self.lowering.tape.seal(&[]);
                let blocked = match self.starve(suspect) {
                    Ok(found) => return Some(found),
                    Err(blocked) => blocked.max(producer + 1),
                };
                let culprits = &path.by_lds[first..flats.partition_point(|&flat| flat < blocked)];
                let turned = first + culprits.iter().rposition(|by_lds| !by_lds)?;
                path.by_lds[turned] = true;
                path.by_lds[turned + 1..].fill(false);
            }
            // Too many routes to try in order: LDS serving them all is the other likely answer.
            [true, false].into_iter().find_map(|own| {
                path.by_lds = flats.iter().map(|&flat| flat != producer || own).collect();
                self.lowering.lower(function, &path, Purpose::Focus(producer));
                self.lowering.tape.seal(&[]);
                self.starve(suspect).ok()
            })
        })
    }

    /// The least delay of one of the producer's stages that shows `suspect` on the current tape.
    /// Failing that, the latest step up to which the wave runs without waiting for the producer.
    fn starve(&mut self, suspect: Suspect) -> Result<Found, StepId> {
        let tape = &self.lowering.tape;
        let is_wanted = |meeting: &&Meeting| meeting.clash.suspect() == suspect;
        let mut stages: Vec<_> =
            tape.meetings.iter().filter(is_wanted).map(|meeting| meeting.stage).collect();
        stages.sort_unstable();
        stages.dedup();
        let mut blocked = 0;
        for stage in stages {
            let starving = |cycles| {
                stage.map_or(Schedules::nominal(), |stage| Schedules::starving(stage, cycles))
            };
            let cycles = self.single.trace(tape, &starving(LONGEST_DELAY));
            let mut hits = self
                .single
                .hits
                .iter()
                .map(|hit| (&tape.meetings[hit.meeting as usize], hit.soonest.0));
            if let Some((meeting, touched)) =
                hits.find(|(met, _)| is_wanted(met) && met.stage == stage)
            {
                // With less delay the victim comes no later.
                let finish = stage.map_or(0, |stage| cycles[stage as usize] - LONGEST_DELAY as u64);
                let needed = (touched + GAP).saturating_sub(finish).min(LONGEST_DELAY as u64);
                return Ok((meeting.clash, starving(needed as i32)));
            }
            let is_early = |step: &Step| cycles[step.issue as usize] < LONGEST_DELAY as u64;
            blocked = blocked.max(tape.steps.partition_point(is_early) as StepId);
        }
        Err(blocked)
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
