//! The hardware model, as data. `docs/model.md` gives its meaning in full.
//!
//! An instruction starts [`Stage`]s, which finish later in an order that [`Queues`] constrain, and
//! which are counted on [`Gauge`]s until they do. Until a stage finishes, the instruction may have
//! a [`Hold`] on registers. The hold's [`Guard`] says which later instructions conflict with it.

mod behaviour;
mod depth;
mod guard;
mod guards;
mod kind;
mod memory;
mod stage;
mod valu;

use std::sync::OnceLock;

use strum::VariantArray;

pub use behaviour::{Behaviour, Expiry, Hold, Route};
pub use guard::{Conflict, Cure, Filler, Guard, GuardId, Roles, Touch};
pub use kind::{Context, Kind, MatrixForm, Replay, Variant};
pub use stage::{Gauge, Gauges, Limits, Queues, Stage, Step};

use crate::{Assumption, Assumptions, Counter, Rule, Traits, Wait};

type Behaviours = Box<[OnceLock<Box<Behaviour>>]>;

/// The hardware under one set of assumptions. Build it once and share it between threads.
#[derive(Debug)]
pub struct Model {
    assumptions: Assumptions,
    guards: Vec<Guard>,
    /// By context, then by class and variant. Filled on first use: a kernel needs only a few.
    behaviours: [OnceLock<Behaviours>; Context::COUNT],
}

/// What is wrong with an instruction whatever comes before it. No wait cures it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The rule broken.
    pub rule: Rule,
    /// What it is filed under.
    pub counter: Counter,
}

impl Model {
    /// The model that credits `assumptions`.
    pub fn new(assumptions: Assumptions) -> Model {
        Model {
            assumptions,
            guards: GuardId::VARIANTS.iter().map(|&id| guards::guard(id, assumptions)).collect(),
            behaviours: [const { OnceLock::new() }; Context::COUNT],
        }
    }

    /// The assumptions credited.
    pub fn assumptions(&self) -> Assumptions {
        self.assumptions
    }

    /// What an instruction of this kind does.
    #[inline]
    pub fn behaviour(&self, kind: Kind) -> &Behaviour {
        let in_context = self.behaviours[kind.context.index()]
            .get_or_init(|| (0..Kind::PER_CONTEXT).map(|_| OnceLock::new()).collect());
        in_context[kind.index_in_context()]
            .get_or_init(|| Box::new(Behaviour::of(kind, self.assumptions)))
    }

    /// One guard.
    #[inline]
    pub fn guard(&self, id: GuardId) -> &Guard {
        &self.guards[id as usize]
    }

    /// Every guard, indexed by [`GuardId`].
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    /// The level to which `wait` brings each gauge.
    pub fn limits(&self, mut wait: Wait) -> Limits {
        if self.assumptions.has(Assumption::Vm8) {
            for counter in [Counter::Loadcnt, Counter::Storecnt, Counter::Dscnt] {
                wait = wait
                    .get(counter)
                    .map_or(wait, |threshold| wait.and(Counter::VmVsrc, threshold));
            }
        }
        Gauge::ALL.map(|gauge| wait.get(gauge.counter()).unwrap_or(u8::MAX))
    }

    /// Whether an instruction with these traits is dropped if EXEC is zero when it issues.
    #[inline]
    pub fn may_skip(&self, traits: Traits) -> bool {
        traits.contains(Traits::EXEC_MAY_BE_ZERO)
            && traits.is_skippable()
            && !self.assumptions.has(Assumption::Va19)
    }

    /// The traits of which an instruction needs at least one to have a [`Fault`].
    pub const FAULTY: Traits = Traits::OVERWRITES_OWN_SOURCE
        .union(Traits::BANK_DIFFERS)
        .union(Traits::BANK_NOT_RESET)
        .union(Traits::MODE_NOT_RESET)
        .union(Traits::BANK_READINGS_DIFFER);

    /// The fault of an instruction with these traits, if it has one.
    #[inline]
    pub fn fault(&self, traits: Traits) -> Option<Fault> {
        let doubted = |assumption| !self.assumptions.has(assumption);
        if !traits.intersects(Model::FAULTY) {
            None
        } else if traits.intersects(Traits::BANK_DIFFERS | Traits::BANK_NOT_RESET) {
            Some(Fault { rule: Rule::Msb8, counter: Counter::Msb })
        } else if traits.contains(Traits::MODE_NOT_RESET) {
            Some(Fault { rule: Rule::Sm7, counter: Counter::Mode })
        } else if traits.contains(Traits::BANK_READINGS_DIFFER) && doubted(Assumption::Msb5) {
            Some(Fault { rule: Rule::Msb5, counter: Counter::Msb })
        } else if traits.contains(Traits::OVERWRITES_OWN_SOURCE | Traits::SMEM)
            && doubted(Assumption::X14)
        {
            Some(Fault { rule: Rule::X14, counter: Counter::Xcnt })
        } else {
            None
        }
    }
}

impl Default for Model {
    fn default() -> Model {
        Model::new(Assumptions::DEFAULT)
    }
}
