//! What each kind of instruction does to a scoreboard, worked out once from the model.

use std::ops::Index;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use waveproof_isa::model::{Expiry, Hold, Kind, Queues, Roles, Route, Touch};
use waveproof_isa::{Model, Traits};

use super::guards::ranks;
use super::{GuardSet, Guards, Standing, Tally};

/// A position in [`Effects`].
pub type EffectId = u32;

/// The effects met so far.
pub struct Effects<'m> {
    pub model: &'m Model,
    pub guards: Guards<'m>,
    effects: Vec<Effect>,
    ids: FxHashMap<(Traits, u32), EffectId>,
    distances: Vec<Distances>,
}

/// The expiries of a hold.
pub struct Distances {
    pub expiries: Vec<Expiry>,
    /// An instruction with none of these advances none of them.
    pub counted: Traits,
}

/// What instructions of one kind, with the same traits, do.
pub struct Effect {
    pub traits: Traits,
    pub may_skip: bool,
    pub drains_before: Option<Tally>,
    pub drains_after: Option<Tally>,
    pub awaits_overwritten: bool,
    /// Whether it starts a translation that finishes after all earlier ones.
    pub translates_in_order: bool,
    /// The guards that it conflicts with whatever its operands.
    pub barred_by: GuardSet,
    /// The guards that it conflicts with through some operand.
    pub exposed_to: GuardSet,
    /// The same, by the two lowest nibbles of an operand's roles. No conflict names a higher role.
    exposed_by_roles: [[GuardSet; 16]; 2],
    /// A hold that reaches none of these queues is followed by none of its stages.
    pub after: Queues,
    pub routes: SmallVec<[Vec<Link>; 2]>,
    pub births: Vec<Birth>,
    /// The guards of `births`.
    pub holds: GuardSet,
}

/// A stage, as a link in the chain of what must finish after a hold ends.
#[derive(Clone, Copy)]
pub struct Link {
    after: Queues,
    joins: Queues,
    after_own: u8,
    gain: Tally,
}

/// A hold as it begins.
#[derive(Clone, Copy, PartialEq)]
pub struct Birth {
    pub subject: Roles,
    pub standing: Standing,
    pub score: Tally,
}

/// The reach of a hold once `route` has started, and what its score gains. `own` has the bit of the
/// hold's stage if that is in this route.
#[inline]
pub fn follow(route: &[Link], mut reach: Queues, own: u8) -> (Queues, Tally) {
    let (mut followers, mut gain) = (own, Tally::ZERO);
    for (index, link) in route.iter().enumerate() {
        if link.after.intersects(reach) || followers & (link.after_own | 1 << index) != 0 {
            followers |= 1 << index;
            reach |= link.joins;
            gain = gain + link.gain;
        }
    }
    (reach, gain)
}

fn links(route: &Route) -> Vec<Link> {
    let links = route.stages.iter().map(|stage| Link {
        after: stage.after,
        joins: stage.joins,
        after_own: stage.after_own,
        gain: Tally::of_stage(stage.gauge, stage.after.intersects(stage.joins)),
    });
    links.collect()
}

impl Effect {
    /// The guards that an operand with `roles` conflicts with.
    #[inline]
    pub fn exposed_by(&self, roles: Roles) -> GuardSet {
        let [low, high] = [0, 4].map(|shift| usize::from(roles.bits() >> shift) % 16);
        self.exposed_by_roles[0][low] | self.exposed_by_roles[1][high]
    }
}

impl<'m> Effects<'m> {
    pub fn new(model: &'m Model) -> Effects<'m> {
        Effects {
            model,
            guards: Guards::new(model),
            effects: Vec::new(),
            ids: FxHashMap::default(),
            distances: Vec::new(),
        }
    }

    #[inline]
    pub fn id(&mut self, kind: Kind, traits: Traits) -> EffectId {
        let key = (traits, (kind.context.index() << 16 | kind.index_in_context()) as u32);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let (id, effect) = (self.effects.len() as EffectId, self.work_out(kind, traits));
        self.effects.push(effect);
        self.ids.insert(key, id);
        id
    }

    #[inline]
    pub fn distances(&self, standing: &Standing) -> &Distances {
        &self.distances[usize::from(standing.expiries)]
    }

    #[cold]
    fn work_out(&mut self, kind: Kind, traits: Traits) -> Effect {
        let behaviour = self.model.behaviour(kind);
        let routes: SmallVec<[Vec<Link>; 2]> = behaviour.routes.iter().map(links).collect();
        let mut births = Vec::new();
        for (route, links) in behaviour.routes.iter().zip(&routes) {
            for hold in &route.holds {
                let birth = self.birth(hold, links, traits);
                if !births.contains(&birth) {
                    births.push(birth);
                }
            }
        }
        let (mut barred_by, mut exposed_by_role) = (0, [0; 8]);
        for rank in 0..self.model.guards().len() as u8 {
            let conflicts = &self.guards.get(rank).guard.conflicts;
            for conflict in conflicts.iter().filter(|conflict| conflict.victims.matches(traits)) {
                match conflict.touch {
                    Touch::Anything => barred_by |= 1 << rank,
                    Touch::Operand(roles) => ranks(roles.bits().into())
                        .for_each(|bit| exposed_by_role[usize::from(bit)] |= 1 << rank),
                }
            }
        }
        Effect {
            traits,
            may_skip: self.model.may_skip(traits),
            drains_before: Tally::draining(behaviour.drains_before),
            drains_after: Tally::draining(behaviour.drains_after),
            awaits_overwritten: behaviour.awaits_overwritten,
            translates_in_order: routes[0].iter().any(|link| link.gain.ordered_translations() > 0),
            barred_by,
            exposed_to: exposed_by_role.iter().fold(0, |all, guards| all | guards),
            exposed_by_roles: [0, 4].map(|shift| {
                std::array::from_fn(|nibble| {
                    ranks(nibble as u64)
                        .fold(0, |all, bit| all | exposed_by_role[shift + usize::from(bit)])
                })
            }),
            after: routes.iter().flatten().map(|link| link.after).collect(),
            routes,
            holds: births.iter().fold(0, |all, birth| all | 1 << birth.standing.guard),
            births,
        }
    }

    fn birth(&mut self, hold: &Hold, route: &[Link], traits: Traits) -> Birth {
        let (reach, score) = follow(route, Queues::empty(), hold.stage.map_or(0, |at| 1 << at));
        let guard = self.guards.rank(hold.guard);
        // A skippable VALU that holds anything was not skipped, so EXEC was not zero.
        let exec_may_be_zero = self.guards.valu >> guard & 1 != 0
            && traits.contains(Traits::EXEC_MAY_BE_ZERO)
            && !traits.is_skippable();
        let expiries = self.intern(&hold.expiries);
        let progress = Default::default();
        Birth {
            subject: self.model.guard(hold.guard).subject,
            standing: Standing { reach, guard, expiries, progress, exec_may_be_zero },
            score,
        }
    }

    fn intern(&mut self, expiries: &[Expiry]) -> u16 {
        let known = self.distances.iter().position(|known| known.expiries == expiries);
        known.unwrap_or_else(|| {
            let counted = expiries.iter().map(|one| one.lead.any | one.fillers.any | one.ends);
            self.distances
                .push(Distances { expiries: expiries.into(), counted: counted.collect() });
            self.distances.len() - 1
        }) as u16
    }
}

impl Index<EffectId> for Effects<'_> {
    type Output = Effect;

    #[inline]
    fn index(&self, id: EffectId) -> &Effect {
        &self.effects[id as usize]
    }
}
