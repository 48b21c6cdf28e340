//! The changed waits, each with its reason.

use serde::Serialize;
use waveproof_equiv::{Subject, WaitChange};
use waveproof_isa::{Counter, Model, Opcode, Reg};
use waveproof_verifier::Verifier;

use super::probe::{self, Hazard, Question};
use super::review::Both;
use crate::input::Code;
use crate::options::Jobs;
use crate::report::{Pair, Site};

#[derive(Serialize)]
pub struct WaitReview {
    pub change: &'static str,
    pub counter: String,
    /// The threshold, or the number of fillers.
    pub value: Both<Option<u32>>,
    pub site: Both<Option<Site>>,
    pub reason: Reason,
    /// The reason in words.
    pub why: String,
    /// The hazard that the reason speaks of. It is OLD's for `covered`, and otherwise NEW's.
    pub hazard: Option<Pair>,
    /// Whether it may have ordered memory, which no proof here covers.
    pub may_order_memory: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// NEW would have a hazard with OLD's wait.
    Cures,
    /// NEW is stricter than it need be.
    Needless,
    /// NEW has the hazard that OLD's wait cured.
    Opens,
    /// OLD needed its wait, but NEW does not.
    Covered,
    /// OLD was stricter than it need be.
    Slack,
}

/// A changed wait, with the index of its function in the review, and in OLD and NEW.
pub struct Changed {
    pub review: usize,
    pub functions: [usize; 2],
    pub change: WaitChange,
}

/// One review for each of `changed`, which must be grouped by function.
pub fn explain(
    codes: [&Code; 2],
    changed: &[Changed],
    model: &Model,
    jobs: Jobs,
) -> Vec<WaitReview> {
    // The version that has the stricter wait is asked what it would suffer under the other's.
    let mut undone = [0, 1].map(|side| {
        let asked = changed.iter().filter(|one| usize::from(one.change.is_stricter()) == side);
        let questions: Vec<_> = asked
            .filter_map(|one| Question::undoing(&one.change, side, one.functions[side]))
            .collect();
        probe::answer(&codes[side].program, &questions, model, jobs).into_iter()
    });
    let answers: Vec<_> = changed
        .iter()
        .map(|one| undone[usize::from(one.change.is_stricter())].next().flatten())
        .collect();
    let mut verifier = Verifier::new(model.assumptions());
    let mut reviews = Vec::new();
    let mut rest = answers.as_slice();
    for in_function in changed.chunk_by(|a, b| a.review == b.review) {
        let functions = in_function[0].functions;
        let answers = rest.split_off(..in_function.len()).unwrap_or_default();
        let explainer = Explainer {
            codes,
            functions,
            open: probe::hazards(&mut verifier, &codes[1].program, functions[1]),
            cured: (in_function.iter().zip(answers))
                .filter(|(one, _)| one.change.is_stricter())
                .filter_map(|(one, answer)| {
                    Some(((*answer)?, one.change.held[1].as_ref()?.insts[0]))
                })
                .collect(),
        };
        reviews.extend(
            in_function
                .iter()
                .zip(answers)
                .map(|(one, answer)| explainer.review(&one.change, *answer)),
        );
    }
    reviews
}

/// Puts the changes of one function into words.
struct Explainer<'a> {
    codes: [&'a Code<'a>; 2],
    functions: [usize; 2],
    /// The hazards that NEW has.
    open: Vec<Hazard>,
    /// Those that its stricter waits cure, each with its wait.
    cured: Vec<(Hazard, u32)>,
}

impl Explainer<'_> {
    fn site(&self, side: usize, inst: u32) -> Site {
        Site::of(self.codes[side], self.functions[side], inst)
    }

    /// What a hazard has in common with its counterpart in the other version.
    fn likeness(&self, side: usize, (counter, pair): &Hazard) -> (Counter, Reg, Opcode) {
        let insts = &self.codes[side].program.functions[self.functions[side]].insts;
        (*counter, pair.register, insts[pair.victim.inst as usize].opcode)
    }

    fn describe(&self, side: usize, (_, pair): Hazard) -> (String, Option<Pair>) {
        let [producer, victim] =
            [pair.producer, pair.victim].map(|site| self.site(side, site.inst));
        let what = if pair.register == Reg::WAVE {
            "hazard".into()
        } else {
            format!("{} on {}", pair.kind, pair.register)
        };
        let version = if side == 0 { "OLD's " } else { "" };
        let words = format!(
            "the {what} from {version}{producer} to {victim} ({})",
            <&str>::from(pair.rule)
        );
        (words, Some(Pair::new(pair.kind, pair.register, producer, victim)))
    }

    fn review(&self, change: &WaitChange, answer: Option<Hazard>) -> WaitReview {
        let (reason, why, hazard) = match (change.is_stricter(), answer) {
            (true, Some(hazard)) => {
                let (words, pair) = self.describe(1, hazard);
                (Reason::Cures, format!("cures {words}"), pair)
            }
            (true, None) => {
                (Reason::Needless, "no register hazard needs this change by itself".into(), None)
            }
            (false, Some(hazard)) => self.follow(change, hazard),
            (false, None) => (Reason::Slack, self.slack(change), None),
        };
        let orders_memory = matches!(change.subject, Subject::Counter(counter) if !counter.is_alu() && counter != Counter::Xcnt);
        WaitReview {
            change: change.kind(),
            counter: change.subject.to_string(),
            value: change.held.each_ref().map(|held| Some(held.as_ref()?.value)).into(),
            site: [0, 1]
                .map(|side| Some(self.site(side, change.held[side].as_ref()?.insts[0])))
                .into(),
            reason,
            why,
            hazard,
            may_order_memory: orders_memory && !change.is_stricter(),
        }
    }

    /// What has become, in NEW, of the hazard that OLD's wait cured.
    fn follow(&self, change: &WaitChange, in_old: Hazard) -> (Reason, String, Option<Pair>) {
        let is_like = |hazard: &Hazard| self.likeness(1, hazard) == self.likeness(0, &in_old);
        let here = change.before[1].map_or(0, |place| place.statement);
        let reach =
            change.before[0].map_or(0, |place| in_old.1.victim.statement.abs_diff(place.statement));
        // The same victim stands about as far from this place as it did.
        let miss = |(_, pair): &Hazard| pair.victim.statement.abs_diff(here).abs_diff(reach);
        let open =
            self.open.iter().filter(|hazard| is_like(hazard)).min_by_key(|hazard| miss(hazard));
        let cured =
            self.cured.iter().filter(|(hazard, _)| is_like(hazard) && miss(hazard) <= reach.max(8));
        match (open, cured.min_by_key(|(hazard, _)| miss(hazard))) {
            (Some(open), cured) if cured.is_none_or(|(cured, _)| miss(open) <= miss(cured)) => {
                let (words, pair) = self.describe(1, *open);
                (Reason::Opens, format!("opens {words}"), pair)
            }
            (_, cured) => {
                let (words, pair) = self.describe(0, in_old);
                let why = match cured {
                    Some(&(_, wait)) => {
                        format!("the wait at {} now cures {words}", self.site(1, wait))
                    }
                    None => format!("other waits or changed code rule out {words}"),
                };
                (Reason::Covered, why, pair)
            }
        }
    }

    fn slack(&self, change: &WaitChange) -> String {
        let function = &self.codes[1].program.functions[self.functions[1]];
        match (change.subject, &change.held[1]) {
            (Subject::Counter(counter), _) if counter.is_alu() && !function.enters_expert_mode() => {
                "outside expert mode the hardware guards this".into()
            }
            (Subject::Counter(_), Some(_)) => "the work that this lets run on touches no register that is needed before the next wait".into(),
            (Subject::Counter(counter), None) => format!("nothing still pending on {counter} here conflicts with the code before the next wait"),
            (Subject::Field(_), _) => "no gfx1250 rule asks for it here".into(),
            (Subject::Padding, _) => "every distance is kept without it".into(),
        }
    }
}
