//! Puts the results for one function into their public form.

use std::collections::BTreeSet;

use waveproof_ir::{Access, Function, InstId};
use waveproof_isa::model::{Fault, Roles, Touch};
use waveproof_isa::{Assumption, Assumptions, HazardKind, Model, Reg};

use crate::fact::{Claim, NEVER};
use crate::findings::{Grounds, Group, Sorted, disputed_by};
use crate::hazards::Hazard;
use crate::{Cure, Finding, Pair, Severity, Site};

pub(crate) struct Writer<'a> {
    pub model: &'a Model,
    pub function: &'a Function,
    /// The function's place in its program.
    pub index: usize,
}

impl Writer<'_> {
    fn site(&self, inst: InstId) -> Site {
        Site { statement: self.function.insts[inst as usize].statement, function: self.index, inst }
    }

    pub fn finding(&self, group: &Group, errors: &Sorted, grounds: &Grounds) -> Finding {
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

    pub fn fault(&self, at: InstId, fault: Fault) -> Finding {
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
