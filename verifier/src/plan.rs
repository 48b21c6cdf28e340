//! The model's account of an instruction, put once into the form that the analysis reads fastest.

use std::array::from_fn;

use rustc_hash::FxHashMap;
use strum::EnumCount;
use waveproof_ir::Inst;
use waveproof_isa::model::{
    Expiry, Gauge, Guard, GuardId, Hold, Queues, Roles, Route as ModelRoute, Stage, Touch,
};
use waveproof_isa::{Assumptions, Counter, Model, Traits, Wait};

use crate::fact::{NEVER, Shape};
use crate::levels::Levels;

/// One bit for each guard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GuardSet(pub u64);

impl GuardSet {
    pub fn of(guard: GuardId) -> GuardSet {
        GuardSet(1 << guard as u32)
    }

    /// The guards of `model` for which `is_member` holds.
    pub fn matching(model: &Model, is_member: impl Fn(&Guard) -> bool) -> GuardSet {
        let members = model.guards().iter().filter(|guard| is_member(guard));
        GuardSet(members.fold(0, |bits, guard| bits | GuardSet::of(guard.id).0))
    }

    #[inline]
    pub fn contains(self, guard: GuardId) -> bool {
        self.0 & GuardSet::of(guard).0 != 0
    }
}

/// The positions of the set bits.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// How a hold can end by distance.
#[derive(PartialEq, Eq)]
pub(crate) struct Lifetime {
    pub has_stage: bool,
    pub expiries: Vec<Expiry>,
    /// An instruction with none of these advances no expiry.
    pub advanced_by: Traits,
}

/// The stages of one execution.
pub(crate) struct Route {
    /// Each with what it adds to the gauges.
    stages: Vec<(Stage, Levels)>,
    /// The stage that a later load may wait for, as a bit.
    replayed: u8,
}

/// What a route adds to a hold's followers.
#[derive(Clone, Copy)]
pub(crate) struct Followers {
    /// All their queues, old and new.
    pub queues: Queues,
    pub added: Levels,
    /// Whether one is the stage that a later load may wait for.
    pub is_awaited: bool,
}

/// A hold as it is when its own instruction has issued.
#[derive(PartialEq, Eq)]
pub(crate) struct Birth {
    pub shape: Shape,
    pub counts: Levels,
    pub is_awaited: bool,
    /// The guards that start in this state, with their subjects.
    pub holds: Vec<(GuardId, Roles)>,
    pub guards: GuardSet,
}

/// All that the analysis needs of an instruction, but for its registers.
pub(crate) struct Plan {
    /// The limits of its own wait and of the drains that come before it.
    pub before: Option<Levels>,
    /// The counters that it names in a wait.
    pub waits_for: Vec<Counter>,
    /// The guards whose every hold it conflicts with.
    pub barred_by: GuardSet,
    /// For each four bits of [`Roles`] and each value of them, the guards whose holds an access in
    /// those roles conflicts with.
    touches: [[GuardSet; 16]; 4],
    /// The union of those two.
    pub victim_of: GuardSet,
    /// The limits of the drains that come after it.
    pub after: Option<Levels>,
    pub may_skip: bool,
    pub routes: Vec<Route>,
    /// A hold with none of these queues gains no follower.
    pub follows: Queues,
    /// Whether a later load may wait for it.
    pub may_be_awaited: bool,
    pub births: Vec<Birth>,
    /// At least one, and at least as much as it moves any clock.
    pub ticks: usize,
}

/// The plans for one model, each made on first use.
pub(crate) struct Plans {
    pub model: Model,
    /// The most that each gauge can count.
    pub capacities: Levels,
    /// The counts past which more makes no difference to any wait.
    pub ceilings: Levels,
    /// By counter.
    drains: Vec<Levels>,
    /// By counter.
    filed: [GuardSet; Counter::COUNT],
    plans: Vec<Plan>,
    index: FxHashMap<(Traits, u64), u32>,
    lifetimes: Vec<Lifetime>,
}

impl Route {
    fn new(route: &ModelRoute) -> Route {
        let replay = route.holds.iter().find(|hold| hold.guard == GuardId::VmemReplay);
        Route {
            stages: route.stages.iter().map(|&stage| (stage, Levels::unit(stage.gauge))).collect(),
            replayed: replay.and_then(|hold| hold.stage).map_or(0, |stage| 1 << stage),
        }
    }

    /// The stages that must finish after one in `queues`, or that are or follow the `own` ones.
    #[inline(always)]
    pub fn followers(&self, mut queues: Queues, mut own: u8) -> Followers {
        let mut added = Levels::ZERO;
        for (index, (stage, unit)) in self.stages.iter().enumerate() {
            if stage.after.intersects(queues) || own & (stage.after_own | 1 << index) != 0 {
                own |= 1 << index;
                queues |= stage.joins;
                added = added + *unit;
            }
        }
        Followers { queues, added, is_awaited: own & self.replayed != 0 }
    }
}

impl Followers {
    /// Whether a hold with these lasts wherever one with `other` does.
    pub fn outlast(&self, other: &Followers) -> bool {
        other.queues.contains(self.queues)
            && other.added.reaches(self.added)
            && self.is_awaited <= other.is_awaited
    }
}

impl Plans {
    pub fn new(assumptions: Assumptions) -> Plans {
        let plain =
            Lifetime { has_stage: true, expiries: Vec::new(), advanced_by: Traits::empty() };
        let model = Model::new(assumptions);
        let filed = from_fn(|counter| {
            GuardSet::matching(&model, |guard| guard.counter as usize == counter)
        });
        Plans {
            model,
            filed,
            capacities: Levels::limits(Gauge::capacity),
            ceilings: Levels::limits(|gauge| {
                gauge.capacity().max(Some(gauge.counter().weakest_wait() + 1))
            }),
            drains: Counter::WAITABLE.map(|counter| Levels::wait(counter, 0)).into(),
            plans: Vec::new(),
            index: FxHashMap::default(),
            lifetimes: vec![plain],
        }
    }

    /// The plan of `inst`, and these plans again, for what else the caller needs of them.
    #[inline(always)]
    pub fn of(&mut self, inst: &Inst) -> (&Plan, &Plans) {
        let mut key = (inst.kind.index_in_context() << 8 | inst.kind.context.index()) as u64;
        let wait = (inst.opcode.index() as u64) << 32 | u64::from(inst.immediate) << 48;
        key |= std::hint::select_unpredictable(inst.traits.contains(Traits::WAIT), wait, 0);
        let index = match self.index.get(&(inst.traits, key)) {
            Some(&index) => index,
            None => self.add(inst, key),
        };
        (&self.plans[index as usize], self)
    }

    /// The expiries that [`Shape::lifetime`] names.
    #[inline]
    pub fn lifetime(&self, shape: &Shape) -> &Lifetime {
        &self.lifetimes[usize::from(shape.lifetime)]
    }

    /// The guards whose findings are filed under `counter`.
    pub fn filed_under(&self, counter: Counter) -> GuardSet {
        self.filed[counter as usize]
    }

    /// The highest threshold on `counter` that ends a hold with these `counts`.
    #[inline]
    pub fn weakest_wait(&self, counter: Counter, counts: Levels) -> u8 {
        let highest = counts.highest_under(self.drains[counter as usize]);
        (highest - 1).clamp(0, counter.weakest_wait().into()) as u8
    }

    #[cold]
    fn add(&mut self, inst: &Inst, key: u64) -> u32 {
        let plan = Plan::new(&self.model, inst, &mut self.lifetimes);
        let index = self.plans.len() as u32;
        self.plans.push(plan);
        self.index.insert((inst.traits, key), index);
        index
    }
}

impl Plan {
    /// The guards whose holds an access with these `roles` conflicts with.
    #[inline]
    pub fn touched_by(&self, roles: Roles) -> GuardSet {
        let of =
            |nibble: usize| self.touches[nibble][usize::from(roles.bits() >> (4 * nibble) & 15)];
        GuardSet(of(0).0 | of(1).0 | of(2).0 | of(3).0)
    }

    fn new(model: &Model, inst: &Inst, lifetimes: &mut Vec<Lifetime>) -> Plan {
        let behaviour = model.behaviour(inst.kind);
        let wait = Wait::of(inst.opcode, inst.immediate);
        let limits = model.limits(wait);
        let before = Levels::limits(|gauge| {
            let drained = behaviour.drains_before.contains(gauge).then_some(0);
            drained.or(Some(limits[gauge as usize]).filter(|&limit| limit != u8::MAX))
        });
        let after = Levels::limits(|gauge| behaviour.drains_after.contains(gauge).then_some(0));
        let stages = || behaviour.routes.iter().flat_map(|route| &route.stages);
        let routes: Vec<Route> = behaviour.routes.iter().map(Route::new).collect();
        let mut plan = Plan {
            before: Some(before).filter(|&limits| limits != Levels::HIGHEST),
            waits_for: wait.iter().map(|(counter, _)| counter).collect(),
            barred_by: GuardSet::default(),
            touches: Default::default(),
            victim_of: GuardSet::default(),
            after: Some(after).filter(|&limits| limits != Levels::HIGHEST),
            may_skip: model.may_skip(inst.traits),
            follows: stages().map(|stage| stage.after).collect(),
            may_be_awaited: routes.iter().any(|route| route.replayed != 0),
            routes,
            births: Vec::new(),
            ticks: stages().count().max(1),
        };
        model.guards().iter().for_each(|guard| plan.add_conflicts(guard, inst.traits));
        for (index, route) in behaviour.routes.iter().enumerate() {
            for hold in &route.holds {
                let subject = model.guard(hold.guard).subject;
                plan.add_birth(index, hold, subject, intern(lifetimes, hold), inst.traits);
            }
        }
        plan
    }

    fn add_conflicts(&mut self, guard: &Guard, traits: Traits) {
        let bit = GuardSet::of(guard.id).0;
        for conflict in guard.conflicts.iter().filter(|conflict| conflict.victims.matches(traits)) {
            self.victim_of.0 |= bit;
            match conflict.touch {
                Touch::Anything => self.barred_by.0 |= bit,
                Touch::Operand(roles) => {
                    for role in ones(roles.bits().into()) {
                        let values = self.touches[role / 4].iter_mut().enumerate();
                        values
                            .filter(|(value, _)| value >> (role % 4) & 1 != 0)
                            .for_each(|(_, guards)| guards.0 |= bit);
                    }
                }
            }
        }
    }

    fn add_birth(&mut self, route: usize, hold: &Hold, subject: Roles, lifetime: u16, of: Traits) {
        let own = hold.stage.map_or(0, |stage| 1 << stage);
        let Followers { queues, added: counts, is_awaited } =
            self.routes[route].followers(Queues::empty(), own);
        // That a skippable instruction holds anything shows that it ran.
        let ran = !of.contains(Traits::EXEC_MAY_BE_ZERO) || (self.may_skip && own != 0);
        let shape = Shape {
            queues,
            deadline: NEVER,
            lifetime,
            progress: Default::default(),
            exec_is_non_zero: ran && !of.contains(Traits::WRITES_EXEC),
        };
        let state = |birth: &Birth| (birth.shape, birth.counts, birth.is_awaited);
        let new = Birth { shape, counts, is_awaited, holds: Vec::new(), guards: GuardSet(0) };
        let index = self.births.iter().position(|birth| state(birth) == state(&new));
        let index = index.unwrap_or_else(|| {
            self.births.push(new);
            self.births.len() - 1
        });
        let birth = &mut self.births[index];
        if !birth.guards.contains(hold.guard) {
            birth.guards.0 |= GuardSet::of(hold.guard).0;
            birth.holds.push((hold.guard, subject));
        }
    }
}

fn intern(lifetimes: &mut Vec<Lifetime>, hold: &Hold) -> u16 {
    let triggers = |expiry: &Expiry| expiry.lead.any | expiry.fillers.any | expiry.ends;
    let lifetime = Lifetime {
        has_stage: hold.stage.is_some(),
        expiries: hold.expiries.clone(),
        advanced_by: hold.expiries.iter().map(triggers).collect(),
    };
    let index = lifetimes.iter().position(|known| *known == lifetime).unwrap_or_else(|| {
        lifetimes.push(lifetime);
        lifetimes.len() - 1
    });
    index as u16
}

impl Lifetime {
    /// Moves `progress` past an instruction with `traits`, and tells whether an expiry has run out.
    #[inline]
    pub fn advance(&self, progress: &mut [u8], traits: Traits) -> bool {
        std::iter::zip(&self.expiries, progress).any(|(expiry, progress)| {
            *progress = expiry.advance(*progress, traits);
            *progress >= expiry.total
        })
    }

    /// How many instructions with `traits` it takes to end a hold in this `shape`.
    pub fn remaining(&self, shape: &Shape, traits: Traits) -> Option<u8> {
        let mut progress = shape.progress;
        (1..u8::MAX).find(|_| self.advance(&mut progress, traits))
    }
}
