//! What changed over many functions or files, in a few words.

use super::review::{Both, Equivalence, FileReview, FunctionReview};
use crate::output::before_and_after;
use crate::report::Verdict;
use crate::status::Status;

pub fn is_unchanged(file: &FileReview) -> bool {
    file.status() == Status::Clean
        && !file.directives.descriptors_differ
        && file.functions.iter().all(is_same)
}

pub fn is_same(function: &FunctionReview) -> bool {
    function.equivalence == Equivalence::Identical
        && function.waits.is_empty()
        && function.cycles.old == function.cycles.new
        && function.expert_mode.old == function.expert_mode.new
}

pub fn change(Both { old, new }: Both<u64>) -> String {
    if old == new { format!("{old}, unchanged") } else { before_and_after(old, new) }
}

/// Of the functions that both versions have.
pub fn total_cycles<'a>(functions: impl Iterator<Item = &'a FunctionReview>) -> String {
    let pairs = functions.filter_map(|function| function.cycles.old.zip(function.cycles.new));
    let total = pairs.fold([0; 2], |[old, new], pair| [old + pair.0, new + pair.1]);
    format!("{}, with every block run once in the timing model", change(total.into()))
}

pub fn wait_totals<'a>(functions: impl Iterator<Item = &'a FunctionReview>) -> String {
    let waits: Vec<_> = functions.flat_map(|function| &function.waits).collect();
    let count = |kind| (waits.iter().filter(|wait| wait.change == kind).count(), kind);
    let counts = ["added", "dropped", "tightened", "loosened"].map(count);
    if waits.is_empty() { "unchanged".into() } else { tally(counts) }
}

pub fn file_totals(files: &[FileReview]) -> String {
    use Equivalence::{Different, Identical, Incomplete, NoDifference, NotCompared};
    let checks = files.iter().filter_map(|file| file.check.as_ref());
    let with = |kinds: &[Equivalence]| {
        files.iter().filter(|file| kinds.contains(&file.equivalence)).count()
    };
    tally([
        (files.iter().filter(|file| is_unchanged(file)).count(), "unchanged"),
        (checks.filter(|check| check.verdict == Verdict::Proved).count(), "proved"),
        (with(&[Identical]), "identical apart from waits"),
        (with(&[NoDifference]), "with no difference found"),
        (with(&[Different]), "computing something else"),
        (with(&[Incomplete, NotCompared]), "not fully compared"),
    ])
}

/// Lists the counts that are not zero.
fn tally<const N: usize>(counts: [(usize, &str); N]) -> String {
    let found = counts.iter().filter(|&&(count, _)| count > 0);
    found.map(|(count, what)| format!("{count} {what}")).collect::<Vec<_>>().join(", ")
}
