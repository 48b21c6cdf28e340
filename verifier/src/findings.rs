//! From victims to findings: which share a cure, and how sure each is.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use waveproof_ir::{Access, Function, InstId, Program};
use waveproof_isa::model::{Fault, Roles, Touch};
use waveproof_isa::{Assumption, Assumptions, HazardKind, Model, Reg};

use crate::fact::{Claim, NEVER};
use crate::hazards::{Hazard, Leaders};
use crate::plan::{GuardSet, Plans};
use crate::{Cure, Finding, Pair, Severity, Site, Verifier, Victim};

/// The hazards that one cure ends. The cure is the first one's.
type Group = Vec<Hazard>;

/// Hazards in the order of their victims.
struct Sorted(Vec<Hazard>);

impl Sorted {
    fn new(mut hazards: Vec<Hazard>) -> Sorted {
        hazards.sort_by_key(|hazard| hazard.victim);
        Sorted(hazards)
    }

    fn of(&self, victim: Victim) -> impl Iterator<Item = &Hazard> {
        let from = self.0.partition_point(|hazard| hazard.victim < victim);
        self.0[from..].iter().take_while(move |hazard| hazard.victim == victim)
    }

    fn has(&self, victim: Victim) -> bool {
        self.of(victim).next().is_some()
    }

    /// The groups, and the victims that are in none because they might not lead one.
    fn groups(&self) -> (Vec<Group>, Vec<Victim>) {
        let leaders = self.0.iter().filter(|hazard| hazard.leads);
        let mut groups: Vec<Group> = leaders.map(|&leader| vec![leader]).collect();
        let mut loose = Vec::new();
        for member in self.0.iter().filter(|hazard| !hazard.leads) {
            let leader = Victim { inst: member.cured_by, ..member.victim };
            let from = groups.partition_point(|group| group[0].victim < leader);
            let candidates = groups[from..].iter_mut().take_while(|g| g[0].victim == leader);
            match candidates.min_by_key(|group| !group[0].cure.is_like(member.cure)) {
                Some(group) => group.push(*member),
                None => loose.push(member.victim),
            }
        }
        (groups, loose)
    }
}

impl Verifier {
    /// The findings of one function, for callers that spread functions over threads.
    /// [`crate::Report::new`] joins them.
    pub fn findings(&mut self, program: &Program, index: usize) -> Vec<Finding> {
        let function = &program.functions[index];
        let mut findings = Vec::new();
        let hazards = self.grouped(function, GuardSet::ALL, Leaders::Anybody);
        if !hazards.0.is_empty() {
            let errors = self.errors(function, &hazards);
            let groups = self.groups(function, &hazards, &errors);
            let disputed = groups.iter().filter(|group| !errors.has(group[0].victim)).flatten();
            let grounds = self.grounds(function, disputed.map(|hazard| hazard.victim).collect());
            let writer = Writer { model: &self.plans.model, function, index };
            findings.extend(groups.iter().map(|group| writer.finding(group, &errors, &grounds)));
        }
        let writer = Writer { model: &self.plans.model, function, index };
        findings.extend(faults(writer.model, function).map(|(at, fault)| writer.fault(at, fault)));
        findings
    }

    fn grouped(&mut self, function: &Function, guards: GuardSet, leaders: Leaders) -> Sorted {
        Sorted::new(std::mem::take(self.flow.solve(&mut self.plans, function, guards, leaders)))
    }

    /// The guards that are filed under a counter of one of `victims`.
    fn guards_for(&self, victims: impl Iterator<Item = Victim>) -> GuardSet {
        let counters = victims.fold(0_u32, |bits, victim| bits | 1 << victim.counter as u32);
        GuardSet::matching(&self.plans.model, |guard| counters >> guard.counter as u32 & 1 != 0)
    }

    /// The hazards on `guards` that are left when `assumptions` are credited.
    fn crediting(&mut self, assumptions: Assumptions, of: &Function, guards: GuardSet) -> Sorted {
        let all = &mut self.lenient_plans;
        let known = all.iter().position(|plans| plans.model.assumptions() == assumptions);
        let index = known.unwrap_or_else(|| {
            all.push(Plans::new(assumptions));
            all.len() - 1
        });
        Sorted::new(std::mem::take(self.flow.solve(&mut all[index], of, guards, Leaders::Nobody)))
    }

    /// The hazards that the `llvm` preset leaves.
    fn errors(&mut self, function: &Function, hazards: &Sorted) -> Sorted {
        let credited = self.plans.model.assumptions();
        let lenient = credited.union(Assumptions::LLVM);
        if lenient == credited {
            return Sorted(hazards.0.clone());
        }
        let guards = self.guards_for(hazards.0.iter().map(|hazard| hazard.victim));
        self.crediting(lenient, function, guards)
    }

    /// Groups `hazards` so that each error is led by an error.
    fn groups(&mut self, function: &Function, hazards: &Sorted, errors: &Sorted) -> Vec<Group> {
        let is_error = |hazard: &Hazard| errors.has(hazard.victim);
        let (mut groups, _) = hazards.groups();
        let mixed =
            groups.iter().filter(|group| !is_error(&group[0]) && group.iter().any(is_error));
        let guards = self.guards_for(mixed.map(|group| group[0].victim));
        if guards.0 == 0 {
            return groups;
        }
        groups.retain(|group| !guards.contains(group[0].nearest.guard));
        let leaders: Vec<Victim> = errors.0.iter().map(|hazard| hazard.victim).collect();
        let (led_by_errors, loose) =
            self.grouped(function, guards, Leaders::Among(&leaders)).groups();
        let mut rest = self.grouped(function, guards, Leaders::Among(&loose));
        rest.0.retain(|hazard| loose.binary_search(&hazard.victim).is_ok());
        groups.into_iter().chain(led_by_errors).chain(rest.groups().0).collect()
    }

    /// For each disputed victim, a set of assumptions that cures it and from which none can go.
    fn grounds(&mut self, function: &Function, disputed: Vec<Victim>) -> Grounds {
        let credited = self.plans.model.assumptions();
        let mut classes = vec![(credited.union(Assumptions::LLVM), disputed)];
        for assumption in disputed_by(credited) {
            for (set, victims) in std::mem::take(&mut classes) {
                let fewer = set.without(assumption);
                let (needy, cured) = if fewer == credited || victims.is_empty() {
                    (victims, Vec::new())
                } else {
                    let guards = self.guards_for(victims.iter().copied());
                    let left = self.crediting(fewer, function, guards);
                    victims.into_iter().partition(|&victim| left.has(victim))
                };
                classes.extend([(set, needy), (fewer, cured)]);
            }
            classes.retain(|(_, victims)| !victims.is_empty());
        }
        let each = |(set, victims): (_, Vec<_>)| victims.into_iter().map(move |one| (one, set));
        classes.into_iter().flat_map(each).collect()
    }
}

type Grounds = FxHashMap<Victim, Assumptions>;

/// The assumptions of the `llvm` preset that are not `credited`.
fn disputed_by(credited: Assumptions) -> impl Iterator<Item = Assumption> {
    Assumptions::LLVM.iter().filter(move |&assumption| !credited.has(assumption))
}

/// The instructions of `function` that are wrong whatever precedes them.
pub(crate) fn faults<'a>(
    model: &'a Model,
    function: &'a Function,
) -> impl Iterator<Item = (InstId, Fault)> + 'a {
    let suspects =
        if function.traits.intersects(Model::FAULTY) { &function.insts[..] } else { &[] };
    (0..).zip(suspects).filter_map(|(at, inst)| Some((at, model.fault(inst.traits)?)))
}

/// Puts the results for one function into their public form.
struct Writer<'a> {
    model: &'a Model,
    function: &'a Function,
    index: usize,
}

impl Writer<'_> {
    fn site(&self, inst: InstId) -> Site {
        Site { statement: self.function.insts[inst as usize].statement, function: self.index, inst }
    }

    fn finding(&self, group: &Group, errors: &Sorted, grounds: &Grounds) -> Finding {
        // The producer that makes a victim an error comes before a nearer one that is disputed.
        let claims = |hazard: &Hazard| {
            let error = errors.of(hazard.victim).find(|error| error.cure.is_like(hazard.cure));
            [error.unwrap_or(hazard).nearest, hazard.nearest, hazard.tightest]
        };
        let mut pairs = Vec::with_capacity(group.len());
        for hazard in group {
            let claims = claims(hazard);
            for (position, claim) in claims.iter().enumerate() {
                if claims[..position].iter().all(|other| other.producer != claim.producer) {
                    pairs.push(self.pair(claim, hazard.victim.inst));
                }
            }
        }
        let leader = &group[0];
        let severity = if errors.has(leader.victim) {
            Severity::Error
        } else {
            let sets = group.iter().filter_map(|hazard| grounds.get(&hazard.victim));
            let needed: BTreeSet<Assumption> = sets.flat_map(|set| set.iter()).collect();
            let disputed = disputed_by(self.model.assumptions());
            Severity::Disputed(disputed.filter(|one| needed.contains(one)).collect())
        };
        let fell_short = Some(claims(leader)[0].fell_short).filter(|&wait| wait != NEVER);
        Finding {
            severity,
            counter: leader.victim.counter,
            cure: leader.cure,
            fell_short: fell_short.map(|wait| self.site(wait)),
            pairs,
        }
    }

    fn pair(&self, claim: &Claim, victim: InstId) -> Pair {
        let inst = &self.function.insts[victim as usize];
        let held = Access { first: claim.first, len: claim.len, roles: Roles::empty() };
        let conflicts = self.model.guard(claim.guard).conflicts.iter();
        let (conflict, register) = conflicts
            .filter(|conflict| conflict.victims.matches(inst.traits))
            .find_map(|conflict| {
                let Touch::Operand(roles) = conflict.touch else {
                    return Some((conflict, held.first));
                };
                let accesses = self.function.accesses_of(inst).iter();
                let touching = accesses.filter(|access| access.roles.intersects(roles));
                Some((conflict, touching.filter_map(|access| access.overlap(held)).min()?))
            })
            .expect("a claim is recorded only for an instruction that conflicts with it");
        Pair {
            rule: conflict.rule_for(self.function.insts[claim.producer as usize].kind.class),
            kind: conflict.kind,
            register,
            guard: Some(claim.guard),
            producer: self.site(claim.producer),
            victim: self.site(victim),
        }
    }

    fn fault(&self, at: InstId, fault: Fault) -> Finding {
        let inst = &self.function.insts[at as usize];
        let credited = self.model.assumptions();
        let is_left = |assumptions| Model::new(assumptions).fault(inst.traits).is_some();
        let lenient = credited.union(Assumptions::LLVM);
        let severity = if is_left(lenient) {
            Severity::Error
        } else {
            let needed = disputed_by(credited).filter(|&one| is_left(lenient.without(one)));
            Severity::Disputed(needed.collect())
        };
        let mut accesses = self.function.accesses_of(inst).iter();
        let overwritten = accesses.find(|access| access.roles.contains(Roles::OVER_OWN_SOURCE));
        let (kind, register) = match overwritten {
            Some(access) => (HazardKind::War, access.first),
            None => (HazardKind::Raw, Reg::WAVE),
        };
        let site = self.site(at);
        Finding {
            severity,
            counter: fault.counter,
            cure: Cure::Impossible,
            fell_short: None,
            pairs: vec![Pair {
                rule: fault.rule,
                kind,
                register,
                guard: None,
                producer: site,
                victim: site,
            }],
        }
    }
}
