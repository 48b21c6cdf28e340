//! Fuzzing of the optimising passes: programs aimed at each, and what is asked of its output.
//!
//! ```
//! use waveproof_fuzz::rewrites::{campaign, repeated_loads};
//! use waveproof_passes::optimise::merge_loads;
//!
//! let rewritten = campaign(repeated_loads, merge_loads, 0..20).unwrap();
//! assert!(rewritten > 0);
//! ```

mod programs;

use std::fmt;
use std::ops::Range;

pub use programs::{async_copies, messages, repeated_loads};
use waveproof_equiv::{Options, Verdict, compare};
use waveproof_ir::{Edit, Listing, Program, text};
use waveproof_isa::{Assembly, Model};
use waveproof_passes::{FixOptions, Fixer};
use waveproof_verifier::Verifier;

use crate::shrink;

/// Writes the assembly of the random program that a seed stands for.
pub type Generate = fn(u64) -> String;

/// The generator aimed at each optimising pass, by the pass's name.
pub const GENERATORS: [(&str, Generate); 3] = [
    ("DropDeadM0", messages),
    ("PromoteAsyncOffset", async_copies),
    ("MergeLoads", repeated_loads),
];

const RUNS: u32 = 16;

/// A program that a pass gets wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The seed of the program that it was shrunk from.
    pub seed: u64,
    /// The pass's input, as assembly.
    pub input: String,
    /// Its output.
    pub output: String,
    /// What is wrong with that.
    pub complaint: String,
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counterexample { seed, input, output, complaint } = self;
        write!(f, "{complaint}\n\nOLD, shrunk from seed {seed}:\n{input}\nNEW:\n{output}")
    }
}

/// Runs `pass` and then `fix` on the program of each seed. The result must be proved, and compute
/// what the program did. Gives the number of programs that the pass changed.
pub fn campaign(
    generate: Generate,
    pass: impl Fn(&Program) -> Vec<Edit>,
    seeds: Range<u64>,
) -> Result<u64, Counterexample> {
    let model = Model::default();
    let (mut fixer, mut verifier) = (Fixer::new(&model), Verifier::new(model.assumptions()));
    let mut complain = |old: &Program, new: Listing, seed| {
        let new = Program::new(new);
        let fixed = Program::new(new.listing.edited(&fixer.fix(&new, FixOptions::default()).edits));
        let outcomes = compare(old, &fixed, Options { runs: RUNS, seed, ..Options::default() });
        let difference = outcomes.into_iter().find_map(|outcome| match outcome.verdict {
            Verdict::Differs(difference) => Some(difference),
            _ => None,
        });
        let Some(difference) = difference else {
            let is_understood = old.functions.iter().all(|function| function.doubts.is_empty());
            return (is_understood && !verifier.proves(&fixed))
                .then(|| "the output is not proved after `fix`".to_owned());
        };
        let sides =
            [("OLD", &old.listing), ("NEW", &fixed.listing)].into_iter().zip(difference.effects);
        let lines = sides.map(|((version, listing), effect)| {
            let at = effect.place.map(|place| {
                let opcode = listing.statements[place.statement as usize].opcode;
                format!(", at `{}`", Assembly::new(opcode, listing.operands_of(place.statement)))
            });
            format!("{version} {}{}", effect.description, at.unwrap_or_default())
        });
        Some(lines.collect::<Vec<_>>().join("\n"))
    };
    let mut rewritten = 0;
    for seed in seeds {
        let old = text::program(&generate(seed));
        let edits = pass(&old);
        rewritten += u64::from(!edits.is_empty());
        if !edits.is_empty() && complain(&old, old.listing.edited(&edits), seed).is_some() {
            let mut judge = |listing: &Listing| {
                let old = Program::new(listing.clone());
                let new = old.listing.edited(&pass(&old));
                Some((text::to_assembly(&new), complain(&old, new, seed)?))
            };
            let small = shrink(old.listing, |listing| judge(listing).is_some());
            let (output, complaint) = judge(&small).expect("shrinking keeps the failure");
            return Err(Counterexample {
                seed,
                input: text::to_assembly(&small),
                output,
                complaint,
            });
        }
    }
    Ok(rewritten)
}
