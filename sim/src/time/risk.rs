//! How close each finding is to going wrong.
//!
//! One sweep over the function times every suspect: each block runs in layout order, and a suspect
//! that spans blocks is given the quickest way from one to the other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;
use waveproof_ir::{BlockId, Function, InstId, Program};
use waveproof_isa::{Counter, Model, Traits};

use super::{Group, Timing, layout};
use crate::engine::{LANES, Op, OpId, Step, Tape};
use crate::lower::Purpose;
use crate::schedule::Schedules;
use crate::walk::Path;
use crate::{Simulator, Suspect, Unit, Vectors};

/// A sweep is repeated for a finer hit rate while it is short, up to these many ops and times.
const SWEEP_BUDGET: usize = 4096;
const MOST_SWEEPS: usize = 16;
/// The search for the quickest way gives up after this many blocks: the victim is far enough.
const SEARCH_BUDGET: usize = 256;

/// What it takes for a possible hazard to happen. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Risk {
    /// The cycles from the producer's issue to the victim's, at nominal latencies.
    pub distance: u64,
    /// The cycles to spare then. It is negative if the victim comes too early.
    pub margin: i64,
    /// The producer fails once it takes more than this many times its nominal latency.
    pub stretch: f64,
    /// The share of runs that fail under realistic jitter, from 0 to 1.
    pub hit_rate: f64,
    /// Whether the producer must also be replayed, which a refused translation causes.
    pub needs_replay: bool,
    /// What must be slow. There is nothing for a rule of distance or a fault.
    #[serde(skip)]
    pub unit: Option<Unit>,
}

impl Risk {
    /// A key that sorts the most dangerous first: what fails at nominal timing, nearest victim
    /// first, and then the rest by the cycles that protect them.
    pub fn rank(&self) -> impl Ord + Copy + use<> {
        // A replay is rare, and each cycle that passes makes it less likely to be still to come.
        let protection = if self.needs_replay { self.distance as i64 } else { self.margin.max(-1) };
        (protection, self.distance)
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Risk { distance, margin, stretch, .. } = *self;
        let cycles = |count: u64| format!("{count} cycle{}", if count == 1 { "" } else { "s" });
        match self.unit {
            None if distance == 0 => return f.write_str("fails whatever the timing"),
            _ if margin < 0 && self.needs_replay => {
                return write!(
                    f,
                    "fails if the access is replayed: the victim is {} behind it",
                    cycles(distance)
                );
            }
            _ if margin < 0 => {
                return write!(f, "fails at nominal timing, by {}", cycles(margin.unsigned_abs()));
            }
            _ => {}
        }
        let slow = self.unit.map_or("the producer", slow_part);
        match stretch {
            ..1.1 => write!(f, "needs {slow} slightly slower than nominal")?,
            ..3.0 => write!(f, "needs {slow} {stretch:.1} times slower than nominal")?,
            _ => write!(f, "needs {slow} {stretch:.0} times slower than nominal")?,
        }
        write!(f, " ({} to spare", cycles(margin as u64))?;
        if self.hit_rate >= 0.005 {
            write!(f, "; fails in {:.0}% of runs with jitter", 100.0 * self.hit_rate)?;
        }
        f.write_str(")")
    }
}

fn slow_part(unit: Unit) -> &'static str {
    match unit {
        Unit::Csmacc | Unit::UnknownPipe | Unit::Order => "a VALU instruction",
        Unit::Dpmacc => "an f64 instruction",
        Unit::Trans => "a transcendental",
        Unit::Xdl => "a matrix instruction",
        Unit::LdsFifo => "an LDS source read",
        Unit::TexFifo | Unit::FlatFifo => "a VMEM source read",
        Unit::Translation | Unit::ScalarTranslation => "a replayed translation",
        Unit::Load | Unit::FlatResult => "a load",
        Unit::Store => "a store",
        Unit::Lds => "an LDS access",
        Unit::Scalar => "a scalar load",
        Unit::Async => "an asynchronous copy",
        Unit::Tensor => "a tensor copy",
    }
}

/// The ops whose times measure one suspect.
struct Probe {
    producer: OpId,
    /// The producer's stage that holds the register.
    stage: Option<(OpId, Unit)>,
    /// With no stage, the cycles for which the producer counts as running.
    shadow: u16,
    victim: OpId,
    /// The two blocks, unless the victim simply follows the producer within one.
    blocks: Option<(BlockId, BlockId)>,
}

/// A sweep's tape, and where each block's last visit is on it.
struct Sweep<'a> {
    model: &'a Model,
    function: &'a Function,
    tape: &'a Tape,
    first_steps: Vec<usize>,
}

impl Sweep<'_> {
    fn step(&self, inst: InstId) -> (BlockId, Step) {
        let block = self.function.block_of(inst);
        let offset = inst - self.function.cfg[block].insts.start;
        (block, self.tape.steps[self.first_steps[block.index()] + offset as usize])
    }

    /// The last issue before `block`, or for the entry its first, and the block's own last issue.
    fn bounds(&self, block: BlockId) -> [OpId; 2] {
        let first = self.first_steps[block.index()];
        let last = first + self.function.cfg[block].insts.len() - 1;
        [first.saturating_sub(1), last].map(|step| self.tape.steps[step].issue)
    }

    fn probe(&self, suspect: &Suspect, timing: &Timing) -> Probe {
        let ((from, producer), (to, victim)) =
            (self.step(suspect.producer), self.step(suspect.victim));
        let units = (producer.first_stage..producer.issue).filter_map(|op| {
            match self.tape.ops[op as usize] {
                Op::Start { unit, .. } => Some((op, unit)),
                _ => None,
            }
        });
        let mut units = units.rev();
        let stage = units.clone().find(|(_, unit)| unit.counter() == Some(suspect.counter));
        // A flat instruction is swept along its memory route, where its LDS half only keeps order.
        let stage = stage.or_else(|| {
            units.find(|&(_, unit)| suspect.counter == Counter::Dscnt && unit == Unit::Load)
        });
        let inst = &self.function.insts[suspect.producer as usize];
        let is_valu = inst.traits.contains(Traits::VALU);
        let latency =
            if is_valu { timing.pipe(Group::of(inst)).latency } else { timing.issue.salu_latency };
        let fault = self.model.fault(inst.traits).filter(|fault| fault.counter == suspect.counter);
        let is_fault = suspect.producer == suspect.victim && fault.is_some();
        let is_direct = is_fault || (from == to && suspect.producer < suspect.victim);
        Probe {
            producer: producer.issue,
            stage: stage.filter(|_| !is_fault),
            shadow: latency.saturating_add(1),
            victim: victim.issue,
            blocks: (!is_direct).then_some((from, to)),
        }
    }
}

impl Simulator<'_> {
    /// The risk of each of `suspects`, which are all in `function`.
    pub fn risks(
        &mut self,
        program: &Program,
        function: usize,
        timing: &Timing,
        suspects: &[Suspect],
    ) -> Vec<Risk> {
        if suspects.is_empty() {
            return Vec::new();
        }
        let function = &program.functions[function];
        let (path, first_steps) = sweep_path(function, suspects);
        self.lowering.lower(function, &path, Purpose::Time(timing));
        let sweep = Sweep { model: self.model, function, tape: &self.lowering.tape, first_steps };
        let probes: Vec<Probe> =
            suspects.iter().map(|suspect| sweep.probe(suspect, timing)).collect();
        let bounds: Vec<[OpId; 2]> =
            function.cfg.node_indices().map(|block| sweep.bounds(block)).collect();
        let measured = probes.iter().flat_map(|probe| {
            [probe.producer, probe.victim, probe.stage.map_or(probe.producer, |(op, _)| op)]
        });
        self.lowering
            .tape
            .seal(&measured.chain(bounds.iter().flatten().copied()).collect::<Vec<_>>());

        let tape = &self.lowering.tape;
        let sweeps = (SWEEP_BUDGET / tape.ops.len()).clamp(1, MOST_SWEEPS);
        let mut risks = Vec::with_capacity(probes.len());
        let mut ways = FxHashMap::default();
        for first_run in (0..sweeps).map(|sweep| (sweep * LANES) as u64) {
            self.wide.play_with(Vectors::Avx512, tape, &Schedules::realistic(timing, first_run));
            let time = |op| self.wide.time_of(tape, op).0;
            let duration = |block: BlockId| {
                let [start, end] = bounds[block.index()];
                (time(end)[0] - time(start)[0]) as u64
            };
            for (index, probe) in probes.iter().enumerate() {
                let (issued, mut touched) = (time(probe.producer), time(probe.victim));
                let released = probe
                    .stage
                    .map_or(issued.map(|at| at + f64::from(probe.shadow)), |(op, _)| time(op));
                if let Some((from, to)) = probe.blocks {
                    let between = *ways
                        .entry((from, to))
                        .or_insert_with(|| quickest_way(function, from, to, duration));
                    let (left, entered) =
                        (time(bounds[from.index()][1]), time(bounds[to.index()][0]));
                    touched = std::array::from_fn(|lane| {
                        left[lane] + between as f64 + (touched[lane] - entered[lane]).max(1.0)
                    });
                }
                if first_run == 0 {
                    risks.push(nominal_risk(
                        probe,
                        touched[0] - issued[0],
                        released[0] - issued[0],
                    ));
                }
                let hits = (0..LANES).filter(|&lane| released[lane] > touched[lane]).count();
                risks[index].hit_rate += hits as f64;
            }
        }
        for risk in &mut risks {
            let percent = if risk.needs_replay { timing.jitter.replay_percent } else { 100 };
            risk.hit_rate = risk.hit_rate * f64::from(percent) / (100 * sweeps * LANES) as f64;
        }
        risks
    }
}

fn nominal_risk(probe: &Probe, distance: f64, latency: f64) -> Risk {
    let unit = probe.stage.map(|(_, unit)| unit);
    Risk {
        distance: distance as u64,
        margin: (distance - latency) as i64,
        stretch: distance / latency.max(1.0),
        hit_rate: 0.0,
        needs_replay: matches!(unit, Some(Unit::Translation | Unit::ScalarTranslation)),
        unit,
    }
}

/// The blocks in layout order, and the first step of each one's last visit. A block runs twice, so
/// as to be warm, if a suspect leads from it back into it.
fn sweep_path(function: &Function, suspects: &[Suspect]) -> (Path, Vec<usize>) {
    let mut visits = vec![1; function.cfg.node_count()];
    for suspect in suspects.iter().filter(|suspect| suspect.victim <= suspect.producer) {
        let block = function.block_of(suspect.victim);
        if function.cfg[block].insts.contains(&suspect.producer) {
            visits[block.index()] = 2;
        }
    }
    let once = layout::once_through(function);
    let repeated =
        once.into_iter().flat_map(|block| std::iter::repeat_n(block, visits[block.index()]));
    let path = Path { blocks: repeated.collect(), ..Path::default() };
    let (mut first_steps, mut step) = (visits, 0);
    for &block in &path.blocks {
        first_steps[block.index()] = step;
        step += function.cfg[block].insts.len();
    }
    (path, first_steps)
}

/// The fewest cycles from the end of `from` to the start of `to`.
fn quickest_way(
    function: &Function,
    from: BlockId,
    to: BlockId,
    duration: impl Fn(BlockId) -> u64,
) -> u64 {
    let mut frontier: BinaryHeap<_> =
        function.cfg.neighbors(from).map(|block| Reverse((0, block))).collect();
    let mut settled = rustc_hash::FxHashSet::default();
    let mut farthest = 0;
    while let Some(Reverse((cycles, block))) = frontier.pop() {
        farthest = cycles;
        if block == to || settled.len() == SEARCH_BUDGET {
            break;
        }
        if settled.insert(block) {
            let left = cycles + duration(block);
            frontier.extend(function.cfg.neighbors(block).map(|next| Reverse((left, next))));
        }
    }
    farthest
}
