//! What is asked of a pass's output: a proof, a clean simulation, and no slack.

use anyhow::ensure;
use waveproof_ir::{Change, Edit, Function, Inst, Program, StatementId};
use waveproof_isa::{Assumptions, Class, Counter, Model, Traits, Wait, op, with_immediate};
use waveproof_sim::{Options, simulate};
use waveproof_verifier::Verifier;

/// How many schedules each program is simulated under.
pub const RUNS: u64 = 1000;

/// The verifier and the simulator, under one set of assumptions.
pub struct Judges {
    /// The model that both go by.
    pub model: Model,
    verifier: Verifier,
}

/// One `va_vdst` or `vm_vsrc` field of a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    /// The wait.
    pub at: StatementId,
    /// Which of the two it is.
    pub counter: Counter,
    /// What it holds.
    pub threshold: u8,
    immediate: u16,
    /// Whether it is part of the drain before a function leaves expert mode to return (ABI-4).
    pub is_conventional: bool,
}

impl Field {
    /// Every such field in `program`.
    pub fn all(program: &Program) -> Vec<Field> {
        let mut fields: Vec<_> = program.functions.iter().flat_map(Field::of_function).collect();
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    fn of_function(function: &Function) -> impl Iterator<Item = Field> {
        let waits =
            function.insts.iter().enumerate().filter(|(_, inst)| inst.opcode == op::S_WAIT_ALU);
        waits.flat_map(|(index, inst)| {
            let is_idle = |next: &&Inst| {
                matches!(next.kind.class, Class::Wait | Class::Delay | Class::SetBanks)
            };
            let mut rest = function.insts[index..].iter().skip_while(is_idle);
            let ends = Traits::RETURN | Traits::CALL | Traits::SWITCHES_SCHEDULING;
            let is_conventional =
                rest.next().is_some_and(|next| next.kind.class == Class::LeaveExpert)
                    && rest
                        .find(|next| next.traits.intersects(ends))
                        .is_some_and(|end| end.traits.contains(Traits::RETURN));
            let (at, immediate) = (inst.statement, inst.immediate);
            (Wait::of(inst.opcode, immediate).iter()).map(move |(counter, threshold)| Field {
                at,
                counter,
                threshold,
                immediate,
                is_conventional,
            })
        })
    }

    /// `program` with `threshold` in this field, or with no wait in it.
    pub fn set(self, program: &Program, threshold: Option<u8>) -> Program {
        let immediate = Wait::with_field(op::S_WAIT_ALU, self.immediate, self.counter, threshold);
        let change =
            Change::Replace(with_immediate(op::S_WAIT_ALU, immediate.unwrap_or(self.immediate)));
        program.edited(&[Edit { at: self.at, change }])
    }
}

impl Judges {
    /// Judges that credit `assumptions`.
    pub fn new(assumptions: Assumptions) -> Judges {
        Judges { model: Model::new(assumptions), verifier: Verifier::new(assumptions) }
    }

    /// Whether the verifier proves `program`.
    pub fn proves(&mut self, program: &Program) -> bool {
        self.verifier.proves(program)
    }

    /// Whether [`RUNS`] schedules show no hazard.
    pub fn simulates_clean(&self, program: &Program) -> bool {
        simulate(program, &self.model, &Options { runs: RUNS, ..Options::default() })
            .hazards
            .is_empty()
    }

    /// Requires both.
    pub fn require_safe(&mut self, program: &Program) -> anyhow::Result<()> {
        ensure!(self.proves(program), "it is not proved: {:?}", self.verifier.verify(program));
        ensure!(self.simulates_clean(program), "it is proved, but the simulator finds a hazard");
        Ok(())
    }

    /// The fields of a proved program that can be raised by one, and leave it proved.
    pub fn slack(&mut self, program: &Program) -> Vec<Field> {
        let mut fields = Field::all(program);
        fields.retain(|field| {
            !field.is_conventional && self.proves(&field.set(program, Some(field.threshold + 1)))
        });
        fields
    }
}
