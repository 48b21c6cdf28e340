//! What can be fuzzed: a pass written in Rust, or a tool that rewrites text.

use std::panic::{AssertUnwindSafe, catch_unwind};

use strum::Display;
use waveproof_ir::{Edit, Listing, Program, text};
use waveproof_isa::{Instruction, Model};
use waveproof_passes::{FixOptions, Fixer};

use crate::{batch, mir};

/// The rest of a file is dropped once a tool has broken down on this many of its programs.
const MOST_BREAKDOWNS: usize = 4;

/// A pass's output for one program, or why there is none.
pub type Outcome = Result<Listing, Breakdown>;

/// Rewrites programs on one thread. It gives an outcome for each, but may stop after a breakdown.
pub type Worker<'a> = Box<dyn FnMut(&[Program]) -> Vec<Outcome> + 'a>;

/// Why a pass gave no output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// It panicked or failed, with this message.
    Crash(String),
    /// It did not finish in time.
    Timeout,
    /// What it wrote could not be read, for this reason.
    Garbled(String),
}

/// A pass that inserts waits. Any `Fn(&Program, &Model) -> Vec<Edit>` is one.
pub trait Pass: Sync {
    /// Prepares to rewrite programs for `model` on this thread.
    fn worker<'a>(&'a self, model: &'a Model) -> Worker<'a>;

    /// The language in which it is given programs, if it takes text. Then it gets many at once.
    fn language(&self) -> Option<Language> {
        None
    }
}

/// The result of `work`, or the message with which it panicked.
pub(crate) fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().map_or("a panic", |text| text).to_owned(),
    })
}

fn in_process<'a>(mut pass: impl FnMut(&Program) -> Vec<Edit> + 'a) -> Worker<'a> {
    Box::new(move |programs| {
        let outcome = |program: &Program| {
            unless_it_panics(|| program.listing.edited(&pass(program))).map_err(Breakdown::Crash)
        };
        programs.iter().map(outcome).collect()
    })
}

impl<F: Fn(&Program, &Model) -> Vec<Edit> + Sync> Pass for F {
    fn worker<'a>(&'a self, model: &'a Model) -> Worker<'a> {
        in_process(move |program| self(program, model))
    }
}

/// Waveproof's own pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fix<'a>(pub FixOptions<'a>);

impl Pass for Fix<'_> {
    fn worker<'a>(&'a self, model: &'a Model) -> Worker<'a> {
        let mut fixer = Fixer::new(model);
        in_process(move |program| fixer.fix(program, self.0).edits)
    }
}

/// What a tool reads. It prints as a file name's extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Language {
    /// Assembly.
    #[strum(to_string = "s")]
    Assembly,
    /// StinkyTofu's text IR.
    #[strum(to_string = "stir")]
    Stir,
    /// LLVM's machine IR. The tool compiles it to assembly, and may change instructions.
    #[strum(to_string = "mir")]
    Mir,
}

impl Language {
    /// `listing` in this language, or the first instruction that it cannot express.
    pub fn write(self, listing: &Listing) -> Result<String, Instruction> {
        match self {
            Language::Assembly => Ok(text::to_assembly(listing)),
            Language::Stir => Ok(text::to_stir(listing)),
            Language::Mir => mir::write(listing),
        }
    }
}

/// A pass that rewrites a file of many functions, such as another program.
pub struct Tool<F> {
    /// What it reads.
    pub language: Language,
    /// Turns the text of a file into assembly or `.stir`.
    pub rewrite: F,
}

impl<F: Fn(&str) -> Result<String, Breakdown> + Sync> Tool<F> {
    fn run_once(&self, programs: &[Program]) -> Result<Vec<Listing>, Breakdown> {
        let input = self.language.write(&batch::join(programs)).map_err(|instruction| {
            Breakdown::Garbled(format!("`{instruction}` cannot be written as .{}", self.language))
        })?;
        let output = text::listing(&(self.rewrite)(&input)?);
        let output = output.map_err(|error| Breakdown::Garbled(error.to_string()))?;
        batch::split(output, programs.len()).map_err(Breakdown::Garbled)
    }

    /// Runs on `programs`, and on fewer at a time to find those on which the tool breaks down.
    /// Says whether to go on.
    fn run(&self, programs: &[Program], outcomes: &mut Vec<Outcome>) -> bool {
        match self.run_once(programs) {
            Ok(listings) => outcomes.extend(listings.into_iter().map(Ok)),
            Err(breakdown) if programs.len() == 1 => outcomes.push(Err(breakdown)),
            Err(breakdown) => {
                // Halving would sit through another time-out at each step.
                let size = if breakdown == Breakdown::Timeout { 1 } else { programs.len() / 2 };
                return programs.chunks(size).all(|part| self.run(part, outcomes));
            }
        }
        outcomes.last() != Some(&Err(Breakdown::Timeout))
            && outcomes.iter().filter(|outcome| outcome.is_err()).count() < MOST_BREAKDOWNS
    }
}

impl<F: Fn(&str) -> Result<String, Breakdown> + Sync> Pass for Tool<F> {
    fn worker<'a>(&'a self, _: &'a Model) -> Worker<'a> {
        Box::new(|programs| {
            let mut outcomes = Vec::new();
            if !programs.is_empty() {
                self.run(programs, &mut outcomes);
            }
            outcomes
        })
    }

    fn language(&self) -> Option<Language> {
        Some(self.language)
    }
}
