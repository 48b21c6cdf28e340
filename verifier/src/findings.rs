//! From victims to findings: which share a cure, and how sure each is.

use std::ops::Range;

use rustc_hash::FxHashMap;
use strum::EnumCount;
use waveproof_ir::{Function, InstId, Program};
use waveproof_isa::model::Fault;
use waveproof_isa::{Assumption, Assumptions, Counter, Model};

use crate::focus::Focus;
use crate::hazards::{Hazard, Leaders};
use crate::lenient::Alphabet;
use crate::walk::Question;
use crate::writer::Writer;
use crate::{Finding, Verifier, Victim};

/// The hazards that one cure ends. The cure is the first one's.
pub(crate) type Group = Vec<Hazard>;

/// Hazards in the order of their victims.
#[derive(Default)]
pub(crate) struct Sorted {
    all: Vec<Hazard>,
    starts: Starts,
}

/// For each instruction up to the last victim, where its items start in a list sorted by victim.
#[derive(Default)]
struct Starts(Vec<u32>);

impl Starts {
    fn new<'a>(sorted: impl Iterator<Item = &'a Hazard>) -> Starts {
        let (mut starts, mut count) = (Vec::new(), 0);
        for hazard in sorted {
            starts.resize(hazard.victim.inst as usize + 1, count);
            count += 1;
        }
        starts.push(count);
        Starts(starts)
    }

    fn of(&self, inst: InstId) -> Range<usize> {
        match self.0.get(inst as usize..) {
            Some(&[start, end, ..]) => start as usize..end as usize,
            _ => 0..0,
        }
    }
}

impl Sorted {
    /// Those of `hazards` whose victims are wanted, which is asked in order.
    fn take(hazards: &mut Vec<Hazard>, mut is_wanted: impl FnMut(Victim) -> bool) -> Sorted {
        let mut all = std::mem::take(hazards);
        let order = |hazard: &Hazard| (hazard.victim, hazard.nearest.guard);
        // Without loops, this leaves nothing for the full sort to do.
        for run in all.chunk_by_mut(|one, next| one.victim.inst == next.victim.inst) {
            run.sort_unstable_by_key(order);
        }
        all.sort_unstable_by_key(order);
        all.retain(|hazard| is_wanted(hazard.victim));
        Sorted { starts: Starts::new(all.iter()), all }
    }

    fn into_victims(self) -> Vec<Victim> {
        self.all.iter().map(|hazard| hazard.victim).collect()
    }

    pub fn of(&self, victim: Victim) -> impl Iterator<Item = &Hazard> {
        self.all[self.starts.of(victim.inst)].iter().filter(move |hazard| hazard.victim == victim)
    }

    pub fn has(&self, victim: Victim) -> bool {
        self.of(victim).next().is_some()
    }

    /// The groups, and the victims that are in none because they might not lead one.
    fn groups(&self) -> (Vec<Group>, Vec<Victim>) {
        let leaders = self.all.iter().filter(|hazard| hazard.leads);
        let starts = Starts::new(leaders.clone());
        let mut groups: Vec<Group> = leaders.map(|&leader| vec![leader]).collect();
        let mut loose = Vec::new();
        for member in self.all.iter().filter(|hazard| !hazard.leads) {
            let leader = Victim { inst: member.cured_by, ..member.victim };
            let candidates =
                groups[starts.of(leader.inst)].iter_mut().filter(|group| group[0].victim == leader);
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
        let focus = &Focus::on_everything(&self.plans, function);
        let question = Question { function, focus, leaders: Leaders::Anybody };
        let hazards = Sorted::take(self.flow.solve(&mut self.plans, question), |_| true);
        if !hazards.all.is_empty() {
            let (groups, _) = hazards.groups();
            let errors = self.errors(function, hazards);
            let groups = self.unmix(function, groups, &errors);
            let disputed = groups.iter().filter(|group| !errors.has(group[0].victim)).flatten();
            let grounds = self.grounds(function, disputed.map(|hazard| hazard.victim).collect());
            let writer = Writer { model: &self.plans.model, function, index };
            findings
                .extend(groups.into_iter().map(|group| writer.finding(&group, &errors, &grounds)));
        }
        let writer = Writer { model: &self.plans.model, function, index };
        findings.extend(faults(writer.model, function).map(|(at, fault)| writer.fault(at, fault)));
        findings
    }

    /// The hazards of `suspects`, which are sorted, when `assumptions` are credited.
    fn rerun(
        &mut self,
        function: &Function,
        assumptions: Assumptions,
        suspects: &[Victim],
        leaders: Leaders,
    ) -> Sorted {
        if suspects.is_empty() {
            return Sorted::default();
        }
        let is_own = assumptions == self.plans.model.assumptions();
        let plans = if is_own { &mut self.plans } else { self.lenient.plans(assumptions) };
        let focus = &Focus::on_suspects(plans, function, suspects);
        let mut rest = suspects.iter().peekable();
        Sorted::take(self.flow.solve(plans, Question { function, focus, leaders }), |victim| {
            while rest.next_if(|&&suspect| suspect < victim).is_some() {}
            rest.peek() == Some(&&victim)
        })
    }

    /// The hazards that the `llvm` preset leaves.
    fn errors(&mut self, function: &Function, hazards: Sorted) -> Sorted {
        let credited = self.plans.model.assumptions();
        let lenient = credited.union(Assumptions::LLVM);
        if lenient == credited {
            return hazards;
        }
        let suspects = hazards.into_victims();
        self.rerun(function, lenient, &suspects, Leaders::Nobody)
    }

    /// Breaks up the groups in which a disputed victim leads an error.
    fn unmix(
        &mut self,
        function: &Function,
        mut groups: Vec<Group>,
        errors: &Sorted,
    ) -> Vec<Group> {
        let is_error = |hazard: &Hazard| errors.has(hazard.victim);
        let is_mixed = |group: &mut Group| !is_error(&group[0]) && group.iter().any(is_error);
        let mixed = groups.extract_if(.., is_mixed).flatten();
        let mut left: Vec<Victim> = mixed.map(|hazard| hazard.victim).collect();
        left.sort_unstable();
        let credited = self.plans.model.assumptions();
        // The errors among them lead first, and then whatever their cures leave.
        for only_errors in [true, false] {
            if left.is_empty() {
                break;
            }
            let may_lead = |victim: &Victim| !only_errors || errors.has(*victim);
            let leaders: Vec<Victim> = left.iter().copied().filter(may_lead).collect();
            let (more, loose) =
                self.rerun(function, credited, &left, Leaders::Among(&leaders)).groups();
            groups.extend(more);
            left = loose;
        }
        groups
    }

    /// For each disputed victim, a set of assumptions that cures it and from which none can go.
    fn grounds(&mut self, function: &Function, mut disputed: Vec<Victim>) -> Grounds {
        if disputed.is_empty() {
            return Grounds::default();
        }
        disputed.sort_unstable();
        let (credited, alphabet) = (self.plans.model.assumptions(), Alphabet::of(function));
        // The victims that are known to be cured by one set.
        let mut classes = vec![(credited.union(Assumptions::LLVM), disputed)];
        for assumption in disputed_by(credited) {
            for (set, victims) in std::mem::take(&mut classes) {
                let fewer = set.without(assumption);
                let (needy, cured) = if fewer == credited {
                    (victims, Vec::new())
                } else {
                    let mut agreed = [None; Counter::COUNT];
                    let may_need = |victim: &Victim| {
                        let agree = || self.lenient.agree([set, fewer], &alphabet, victim.counter);
                        !*agreed[victim.counter as usize].get_or_insert_with(agree)
                    };
                    let suspects: Vec<Victim> = victims.iter().copied().filter(may_need).collect();
                    let left = self.rerun(function, fewer, &suspects, Leaders::Nobody);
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

pub(crate) type Grounds = FxHashMap<Victim, Assumptions>;

/// The assumptions of the `llvm` preset that are not `credited`.
pub(crate) fn disputed_by(credited: Assumptions) -> impl Iterator<Item = Assumption> {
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
