//! `check --whole-wave`: whether a function leaves its caller's registers as it found them.

use serde::{Deserialize, Serialize};
use waveproof_equiv::{Place, check_whole_wave};

use super::{FileReport, Remark, Site};
use crate::input::Code;

/// The outcome for one function. It comes from runs, so it is not a proof.
#[derive(Serialize, Deserialize)]
pub struct WholeWave {
    pub function: String,
    /// Whether runs reached every block, and none showed a violation.
    pub confirmed: bool,
    pub runs: u32,
    pub violations: Vec<Remark>,
}

impl FileReport {
    /// Adds the outcome for each function of `code` that is in `names`.
    pub fn with_whole_wave(mut self, code: &Code, names: &[String]) -> FileReport {
        let functions = code.program.functions.iter().enumerate();
        for (index, function) in functions.filter(|(_, function)| names.contains(&function.name)) {
            let outcome = check_whole_wave(&code.program, index);
            let site = |place: Place| Site::of_statement(code, place.statement, place.banks);
            let remark = |message: &str, site, cause| Remark {
                function: function.name.clone(),
                message: message.into(),
                site,
                cause,
            };
            let violations: Vec<Remark> = (outcome.violations.iter())
                .map(|violation| {
                    remark(
                        &violation.to_string(),
                        site(violation.site),
                        violation.culprit.map(site),
                    )
                })
                .collect();
            let doubts: Vec<Remark> = match outcome.runs {
                0 => vec![remark(
                    "no run of --whole-wave returned from this function",
                    Site::of(code, index, 0),
                    None,
                )],
                _ => outcome
                    .coverage
                    .unreached
                    .iter()
                    .map(|&place| remark("no run of --whole-wave reached this", site(place), None))
                    .collect(),
            };
            let confirmed = violations.is_empty() && doubts.is_empty();
            self.not_understood.extend(doubts);
            self.whole_wave.push(WholeWave {
                function: function.name.clone(),
                confirmed,
                runs: outcome.runs,
                violations,
            });
        }
        self.concluded()
    }
}
