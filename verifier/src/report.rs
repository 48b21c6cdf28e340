//! What the verifier concludes.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use waveproof_ir::{BlockId, Doubt, InstId, Program, StatementId};
use waveproof_isa::model::{Filler, GuardId};
use waveproof_isa::{Assumption, Counter, HazardKind, Instruction, Reg, Rule, Wait};

/// An instruction that can issue too early, and the counter that this is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Victim {
    /// The instruction.
    pub inst: InstId,
    /// The counter.
    pub counter: Counter,
}

/// The findings and doubts of a whole program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Errors first, then in the order of their first victims' statements.
    pub findings: Vec<Finding>,
    /// What was not understood, in the order of the statements.
    pub doubts: Vec<Doubt>,
}

/// What a report comes to. A later variant takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// No hazard on any path, under any latencies.
    Proved,
    /// Only disputed findings, or something not understood.
    Unproved,
    /// At least one error.
    Hazards,
}

/// One missing wait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Whether the `llvm` preset would accept it.
    pub severity: Severity,
    /// What it is filed under.
    pub counter: Counter,
    /// The least that cures the first victim, when inserted just before it.
    pub cure: Cure,
    /// The last wait on the counter between the first pair's producer and victim.
    pub fell_short: Option<Site>,
    /// Every victim that the cure would cure, each with its nearest producer, and then with the
    /// one that decides the cure if that is another. Never empty.
    pub pairs: Vec<Pair>,
}

/// How sure a finding is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The `llvm` preset does not cure its first victim.
    Error,
    /// Crediting these assumptions of the `llvm` preset cures all its victims.
    Disputed(Vec<Assumption>),
}

/// What to insert before a victim. It prints as assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cure {
    /// A wait on this counter with this threshold.
    Wait(Counter, u8),
    /// This many fillers.
    Fill(Filler, u8),
    /// Nothing helps: the instruction itself must change.
    Impossible,
}

/// Two instructions whose accesses can cross. In a fault, they are the same instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The rule broken.
    pub rule: Rule,
    /// How the accesses cross.
    pub kind: HazardKind,
    /// The first register on which they do, or [`Reg::WAVE`].
    pub register: Reg,
    /// The producer's hold. A fault has none.
    pub guard: Option<GuardId>,
    /// The earlier instruction.
    pub producer: Site,
    /// The instruction that comes too soon.
    pub victim: Site,
}

/// An instruction of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    /// Its statement in the listing.
    pub statement: StatementId,
    /// An index into the program's functions.
    pub function: usize,
    /// Its place in that function.
    pub inst: InstId,
}

/// A way through a function on which a pair's hazard can happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// From the entry block to the visit in which the victim issues.
    pub blocks: Vec<BlockId>,
    /// The index in `blocks` of the visit in which the producer issues.
    pub producer_visit: usize,
}

impl Report {
    /// Joins the findings of all of `program`'s functions. Those at copies of one statement, in a
    /// subroutine or in code that functions share, become one.
    pub fn new(program: &Program, findings: impl IntoIterator<Item = Finding>) -> Report {
        let mut found: Vec<Finding> = findings.into_iter().collect();
        found.sort_by_key(|one| (one.severity != Severity::Error, one.first().victim, one.counter));
        let mut findings: Vec<Finding> = Vec::with_capacity(found.len());
        let mut positions = FxHashMap::default();
        for finding in found {
            let key = (finding.first().victim.statement, finding.counter, finding.cure.kind());
            match *positions.entry(key).or_insert(findings.len()) {
                position if position < findings.len() => findings[position].absorb(finding),
                _ => findings.push(finding),
            }
        }
        for finding in findings.iter_mut().filter(|finding| finding.pairs.len() > 1) {
            let mut seen = FxHashSet::default();
            finding
                .pairs
                .retain(|pair| seen.insert((pair.victim.statement, pair.producer.statement)));
        }
        let mut doubts: Vec<Doubt> =
            program.functions.iter().flat_map(|function| &function.doubts).copied().collect();
        doubts.sort_unstable();
        doubts.dedup();
        Report { findings, doubts }
    }

    /// What it comes to.
    pub fn verdict(&self) -> Verdict {
        if self.findings.iter().any(|finding| finding.severity == Severity::Error) {
            Verdict::Hazards
        } else if self.findings.is_empty() && self.doubts.is_empty() {
            Verdict::Proved
        } else {
            Verdict::Unproved
        }
    }
}

impl Finding {
    /// The pair before whose victim the cure goes. It gives the finding its rule.
    pub fn first(&self) -> &Pair {
        &self.pairs[0]
    }

    /// Takes in a finding at another copy of the same statement, which is no more severe.
    fn absorb(&mut self, other: Finding) {
        self.pairs.extend(other.pairs);
        self.cure = std::cmp::min_by_key(self.cure, other.cure, |cure| cure.laxity());
        if let (Severity::Disputed(own), Severity::Disputed(more)) =
            (&mut self.severity, other.severity)
        {
            own.extend(more);
            own.sort_unstable();
            own.dedup();
        }
    }
}

impl Cure {
    /// The instructions to insert.
    pub fn instructions(self) -> Vec<Instruction> {
        match self {
            Cure::Wait(counter, threshold) => Wait::NONE.and(counter, threshold).instructions(),
            Cure::Fill(filler, count) => vec![filler.instruction(); count.into()],
            Cure::Impossible => Vec::new(),
        }
    }

    /// This cure without its number.
    pub(crate) fn kind(self) -> Cure {
        match self {
            Cure::Wait(counter, _) => Cure::Wait(counter, 0),
            Cure::Fill(filler, _) => Cure::Fill(filler, 0),
            Cure::Impossible => Cure::Impossible,
        }
    }

    /// Whether the two differ in no more than their numbers.
    pub(crate) fn is_like(self, other: Cure) -> bool {
        self.kind() == other.kind()
    }

    /// Of two like cures, the less lax does all that the other does.
    pub(crate) fn laxity(self) -> u8 {
        match self {
            Cure::Wait(_, threshold) => threshold,
            Cure::Fill(_, count) => u8::MAX - count,
            Cure::Impossible => 0,
        }
    }
}

impl fmt::Display for Cure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.instructions().as_slice() {
            [] => f.write_str("none"),
            all @ [first, rest @ ..] => {
                if !rest.is_empty() {
                    write!(f, "{} x ", all.len())?;
                }
                waveproof_isa::Assembly::new(first.opcode, &first.operands).fmt(f)
            }
        }
    }
}
