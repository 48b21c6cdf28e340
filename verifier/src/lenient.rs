//! The models that decide severities, each made on first use.

use std::iter::zip;

use rustc_hash::FxHashSet;
use waveproof_ir::Function;
use waveproof_isa::model::{Behaviour, Guard, Hold, Kind, Route};
use waveproof_isa::{Assumptions, Counter, Model, Traits, Wait};

use crate::plan::Plans;

#[derive(Default)]
pub(crate) struct Lenient(Vec<Plans>);

/// The different instructions of a function, as far as a model can tell.
pub(crate) struct Alphabet(Vec<(Kind, Traits)>);

impl Alphabet {
    pub fn of(function: &Function) -> Alphabet {
        let letters = function.insts.iter().map(|inst| (inst.kind, inst.traits));
        let mut distinct = FxHashSet::default();
        Alphabet(letters.filter(|&letter| distinct.insert(letter)).collect())
    }
}

impl Lenient {
    pub fn plans(&mut self, assumptions: Assumptions) -> &mut Plans {
        let index = self.index(assumptions);
        &mut self.0[index]
    }

    fn index(&mut self, assumptions: Assumptions) -> usize {
        let known = self.0.iter().position(|plans| plans.model.assumptions() == assumptions);
        known.unwrap_or_else(|| {
            self.0.push(Plans::new(assumptions));
            self.0.len() - 1
        })
    }

    /// Whether code of this `alphabet` is sure to have the same victims on `counter` under both
    /// sets. That is so for most assumptions, and saves running the analysis for them.
    pub fn agree(&mut self, sets: [Assumptions; 2], alphabet: &Alphabet, counter: Counter) -> bool {
        let [first, second] = sets.map(|set| self.index(set)).map(|index| &self.0[index].model);
        let same_guards = |(one, other): (&Guard, &Guard)| {
            one.counter != counter
                || (one.subject, &one.conflicts) == (other.subject, &other.conflicts)
        };
        // Only a hold with a stage can tell how other stages are ordered.
        let mut routes = alphabet.0.iter().flat_map(|&(kind, _)| &first.behaviour(kind).routes);
        let order_matters =
            routes.any(|route| holds(first, route, counter).any(|hold| hold.stage.is_some()));
        zip(first.guards(), second.guards()).all(same_guards)
            && (!order_matters || same_limits(first, second))
            && alphabet.0.iter().all(|&(kind, traits)| {
                let (one, other) = (first.behaviour(kind), second.behaviour(kind));
                let same_holds = |(one, other): (&Route, &Route)| {
                    holds(first, one, counter).eq(holds(second, other, counter))
                };
                let same_order =
                    || same_stages(one, other) && first.may_skip(traits) == second.may_skip(traits);
                one.routes.len() == other.routes.len()
                    && zip(&one.routes, &other.routes).all(same_holds)
                    && (!order_matters || same_order())
            })
    }
}

fn same_limits(first: &Model, second: &Model) -> bool {
    let waits = Counter::WAITABLE.map(|counter| Wait::NONE.and(counter, 0));
    waits.into_iter().all(|wait| first.limits(wait) == second.limits(wait))
}

fn same_stages(one: &Behaviour, other: &Behaviour) -> bool {
    let stalls = |of: &Behaviour| (of.drains_before, of.drains_after, of.awaits_overwritten);
    stalls(one) == stalls(other)
        && zip(&one.routes, &other.routes).all(|(one, other)| one.stages == other.stages)
}

fn holds<'a>(model: &Model, route: &'a Route, counter: Counter) -> impl Iterator<Item = &'a Hold> {
    route.holds.iter().filter(move |hold| model.guard(hold.guard).counter == counter)
}
