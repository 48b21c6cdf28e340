//! How a pass's output differs from its input, and from the baseline's output.

use std::iter::zip;

use smallvec::SmallVec;
use waveproof_equiv::{Held, Place, Subject, pair_functions, wait_changes};
use waveproof_ir::{Listing, Program, StatementId, Symbol, text};
use waveproof_isa::{Class, Counter, op};

use crate::cause::Cause;
use crate::judges::quote;

fn quote_place(program: &Program, place: Option<Place>) -> String {
    place.map_or("nothing".into(), |place| quote(&program.listing, place.statement))
}

/// A `.stir` program as assembly, where it does not matter how it was divided into blocks.
pub(crate) fn without_blocks(program: &Program) -> Program {
    text::listing(&text::to_assembly(&program.listing))
        .map_or_else(|_| program.clone(), Program::new)
}

/// A quick test that most outputs meet: the same statements and labels, but for waits and no-ops.
fn only_gained_waits(input: &Listing, output: &Listing) -> bool {
    let [old, new] = [input, output].map(|listing| {
        let is_kept = |&at: &StatementId| {
            let opcode = listing.statements[at as usize].opcode;
            !matches!(opcode, op::V_NOP | op::S_NOP) && opcode.info().class != Class::Wait
        };
        (0..listing.statements.len() as StatementId).filter(is_kept).collect::<SmallVec<[_; 256]>>()
    });
    let is_same_statement = |(&was, &is): (&StatementId, &StatementId)| {
        input.statements[was as usize].opcode == output.statements[is as usize].opcode
            && input.operands_of(was) == output.operands_of(is)
    };
    let rank = |kept: &[StatementId], symbol: &Symbol| {
        symbol.at.map(|at| kept.partition_point(|&each| each < at))
    };
    let is_same_symbol = |(was, is): (&Symbol, &Symbol)| {
        (&was.name, was.kind, rank(&old, was)) == (&is.name, is.kind, rank(&new, is))
    };
    (old.len(), input.symbols.len()) == (new.len(), output.symbols.len())
        && zip(&old, &new).all(is_same_statement)
        && zip(&input.symbols, &output.symbols).all(is_same_symbol)
}

/// The first thing that the pass changed beside waits and padding.
pub(crate) fn first_change(input: &Program, output: &Program) -> Option<String> {
    if only_gained_waits(&input.listing, &output.listing) {
        return None;
    }
    pair_functions(input, output).into_iter().find_map(|pair| {
        let [Some(old), Some(new)] = pair else {
            return Some("the functions are not the same".into());
        };
        let (old, new) = (&input.functions[old], &output.functions[new]);
        if let Some([was, is]) = waveproof_equiv::first_change((input, old), (output, new)) {
            return Some(format!("{} became {}", quote_place(input, was), quote_place(output, is)));
        }
        // In normal mode the hardware would do the pass's work for it.
        (old.enters_expert_mode() && !new.enters_expert_mode())
            .then(|| "the output never enters expert mode".into())
    })
}

/// Where `new` waits for more or for less than `old`.
pub(crate) fn differences(old: &Program, new: &Program) -> Vec<(Cause, String)> {
    let changes = pair_functions(old, new).into_iter().filter_map(|[was, is]| {
        Some(wait_changes((old, &old.functions[was?]), (new, &new.functions[is?])))
    });
    let value =
        |held: &Option<Held>| held.as_ref().map_or("none".into(), |held| held.value.to_string());
    changes
        .flatten()
        .map(|change| {
            let counter = match change.subject {
                Subject::Counter(counter) => counter,
                Subject::Field(_) | Subject::Padding => Counter::Spacing,
            };
            let cause = if change.is_stricter() { Cause::Stricter } else { Cause::Looser };
            let detail = format!(
                "{} before {}: {} in the baseline, {} now",
                change.subject,
                quote_place(new, change.before[1]),
                value(&change.held[0]),
                value(&change.held[1])
            );
            (cause(counter), detail)
        })
        .collect()
}
