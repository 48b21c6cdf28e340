//! The ways in which a program can fail, by which failures are grouped.

use std::fmt;

use waveproof_ir::Listing;
use waveproof_isa::{Assumption, Counter, Rule};

/// What went wrong, without the particulars of one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Cause {
    /// The pass leaves a hazard.
    Hazard {
        rule: Rule,
        /// An assumption under which it would be none.
        excuse: Option<Assumption>,
        /// Whether the baseline breaks the rule on that program too, if there is a baseline.
        is_old: Option<bool>,
    },
    Changed,
    Crash,
    Timeout,
    Garbled,
    /// A judge sees a hazard that the verifier does not report.
    Missed(Judge, Counter),
    /// The verifier reports a hazard that a judge cannot bring about.
    Unconfirmed(Judge, Counter),
    /// The verifier's findings do not list exactly its victims.
    Unlisted(Counter),
    /// A judge panics.
    Panic,
    /// Not a failure: the pass waits for more than its baseline.
    Stricter(Counter),
    /// Not a failure: the pass waits for less.
    Looser(Counter),
    /// Not a failure: the baseline leaves a hazard or breaks down, and the pass does not.
    Cured,
}

/// A judge that checks the verifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Judge {
    Simulator,
    Explorer,
}

/// One thing wrong with one program.
pub(crate) struct Complaint {
    pub cause: Cause,
    /// The particulars.
    pub detail: String,
    /// The program that the pass or the judges were given.
    pub program: Listing,
    /// What the pass made of it.
    pub output: Option<Listing>,
}

impl Cause {
    /// Whether it only tells the pass from its baseline.
    pub(crate) fn is_difference(self) -> bool {
        matches!(self, Cause::Stricter(_) | Cause::Looser(_) | Cause::Cured)
    }

    /// Whether it lies among the judges, so that no pass is needed to show it.
    pub(crate) fn is_disagreement(self) -> bool {
        matches!(
            self,
            Cause::Missed(..) | Cause::Unconfirmed(..) | Cause::Unlisted(_) | Cause::Panic
        )
    }

    /// A few words, fit for a file name, that tell it from every other cause.
    pub(crate) fn name(self) -> String {
        let particulars = match self {
            Cause::Hazard { rule, excuse, is_old } => format!(
                "-{rule}{}{}",
                excuse.map_or(String::new(), |excuse| format!("-unless-{excuse}")),
                is_old.map_or("", |is_old| if is_old { "-old" } else { "-new" })
            ),
            Cause::Missed(judge, counter) | Cause::Unconfirmed(judge, counter) => {
                format!("-{counter}-{judge}")
            }
            Cause::Unlisted(counter) | Cause::Stricter(counter) | Cause::Looser(counter) => {
                format!("-{counter}")
            }
            _ => String::new(),
        };
        format!("{}{particulars}", <&str>::from(self))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Cause::Hazard { rule, excuse, is_old } => {
                write!(f, "the output breaks {rule}")?;
                if let Some(excuse) = excuse {
                    write!(f, " unless {excuse} is assumed")?;
                }
                f.write_str(match is_old {
                    Some(true) => ", as does the baseline's",
                    Some(false) => ", and the baseline's does not",
                    None => "",
                })
            }
            Cause::Changed => f.write_str("the pass changes more than waits and padding"),
            Cause::Crash => f.write_str("the pass crashes"),
            Cause::Timeout => f.write_str("the pass does not finish in time"),
            Cause::Garbled => f.write_str("the output is not understood"),
            Cause::Missed(judge, counter) => {
                write!(
                    f,
                    "the {judge} finds a hazard on {counter} that the verifier does not report"
                )
            }
            Cause::Unconfirmed(judge, counter) => {
                write!(f, "the verifier reports a hazard on {counter} that the {judge} cannot show")
            }
            Cause::Unlisted(counter) => {
                write!(f, "the verifier's findings on {counter} do not list exactly its victims")
            }
            Cause::Panic => f.write_str("a judge panics"),
            Cause::Stricter(counter) => write!(f, "stricter than the baseline on {counter}"),
            Cause::Looser(counter) => write!(f, "looser than the baseline on {counter}"),
            Cause::Cured => f.write_str("right where the baseline is wrong"),
        }
    }
}
