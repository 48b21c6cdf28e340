//! What must hold of each corpus file.

use anyhow::ensure;
use waveproof_equiv::{Options, Verdict, compare};
use waveproof_ir::{Change, Edit, Function, Program};
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Model, Operand, Reg, Traits, Usage};
use waveproof_passes::optimise::PASSES;
use waveproof_passes::{FixOptions, fix};
use waveproof_verifier::Verifier;

use crate::project;

/// How many stores of each function are picked for mutation.
const STORES: usize = 3;
/// How far back from a store its data is followed.
const DEPTH: usize = 3;

/// Prints what `check` says of each file whose path contains `only`, and fails if it fails on any.
pub fn each(only: &str, check: fn(&Program) -> anyhow::Result<String>) -> anyhow::Result<()> {
    let (folder, mut failures) = (project::shared("corpus"), 0);
    for path in project::corpus("")?.iter().filter(|path| path.to_string_lossy().contains(only)) {
        let outcome = check(&project::program(path)?);
        failures += usize::from(outcome.is_err());
        let name = path.strip_prefix(&folder)?.display();
        println!("{name}: {}", outcome.unwrap_or_else(|error| format!("FAILED: {error:#}")));
    }
    ensure!(failures == 0, "{failures} files failed");
    Ok(())
}

pub fn rewrites(program: &Program) -> anyhow::Result<String> {
    let model = Model::default();
    let rebuilt = program
        .edited(&fix(program, &model, FixOptions { rebuild: true, ..Default::default() }).edits);
    for outcome in compare(program, &rebuilt, Options::default()) {
        ensure!(outcome.verdict == Verdict::Identical, "after `fix --rebuild`: {outcome:?}");
    }
    let mut summary = "identical after `fix --rebuild`".to_owned();
    for (name, pass) in PASSES {
        let edits = pass(program);
        let optimised = program.edited(&edits);
        let fixed = optimised.edited(&fix(&optimised, &model, FixOptions::default()).edits);
        ensure!(
            edits.is_empty() || Verifier::new(model.assumptions()).proves(&fixed),
            "not proved after {name} and `fix`"
        );
        for outcome in compare(program, &fixed, Options::default()) {
            ensure!(outcome.verdict.agrees(), "after {name}: {outcome:?}");
        }
        summary += &format!("; {name} makes {} edits", edits.len());
    }
    Ok(summary)
}

pub fn coverage(program: &Program) -> anyhow::Result<String> {
    let (mut blocks, mut fewest_runs, mut unreached) = (0, u32::MAX, Vec::new());
    for outcome in compare(program, program, Options { runs_identical: true, ..Options::default() })
    {
        let Verdict::NoDifference { runs, coverage: [coverage, _] } = outcome.verdict else {
            anyhow::bail!("compared with itself: {outcome:?}");
        };
        (blocks, fewest_runs) = (blocks + coverage.blocks, fewest_runs.min(runs));
        unreached.extend(
            coverage
                .unreached
                .iter()
                .map(|place| program.listing.instruction(place.statement).to_string()),
        );
    }
    ensure!(
        unreached.is_empty(),
        "{} of {blocks} blocks were not reached, at {unreached:?}",
        unreached.len()
    );
    Ok(format!("all {blocks} blocks reached, in at least {fewest_runs} runs of each function"))
}

pub fn mutations(program: &Program) -> anyhow::Result<String> {
    let mutants: Vec<Edit> =
        program.functions.iter().flat_map(|function| mutants(program, function)).collect();
    let is_caught = |edit: &Edit| {
        let outcomes =
            compare(program, &program.edited(std::slice::from_ref(edit)), Options::default());
        outcomes.iter().any(|outcome| matches!(outcome.verdict, Verdict::Differs(_)))
    };
    let missed =
        mutants.iter().filter(|edit| !is_caught(edit)).filter_map(|edit| match &edit.change {
            Change::Replace(new) => {
                Some(format!("`{}` -> `{new}`", program.listing.instruction(edit.at)))
            }
            _ => None,
        });
    let missed: Vec<_> = missed.collect();
    ensure!(
        missed.is_empty(),
        "missed {} of {}: {}",
        missed.len(),
        mutants.len(),
        missed.join(", ")
    );
    Ok(format!("all {} changed operands caught", mutants.len()))
}

/// For a few stores to global memory or LDS: the store with other data, and each instruction in a
/// chain that computes its data with another source.
fn mutants(program: &Program, function: &Function) -> Vec<Edit> {
    let stores: Vec<usize> = (0..function.insts.len())
        .filter(|&at| {
            let inst = &function.insts[at];
            matches!(
                inst.kind.class,
                Class::Store | Class::FlatStore | Class::AsyncStore | Class::Lds
            ) && !inst.traits.contains(Traits::SCRATCH)
                && !inst.roles.intersects(Roles::WRITE)
        })
        .collect();
    // A register that the function never touches holds something unrelated to any of its values.
    let touched = |reg: u16| {
        function.accesses.iter().any(|access| {
            access.roles.intersects(Roles::READ | Roles::WRITE)
                && access.range().contains(&reg.into())
        })
    };
    let mut edits = Vec::new();
    for &store in stores.iter().rev().step_by(stores.len().div_ceil(STORES).max(1)) {
        let (mut at, block) = (store, function.cfg[function.block_of(store as u32)].range());
        for _ in 0..DEPTH {
            let inst = &function.insts[at];
            let mut new = program.listing.instruction(inst.statement);
            let own_half =
                new.operands.iter_mut().take_while(|operand| !matches!(operand, Operand::Dual(_)));
            let sources = own_half.filter_map(|operand| match operand {
                Operand::Reg(reg)
                    if reg.first.is_vgpr()
                        && !matches!(reg.usage, Usage::Write | Usage::ReadWrite) =>
                {
                    Some(reg)
                }
                _ => None,
            });
            let Some(source) = sources.last() else { break };
            let physical = source.physical(inst.banks);
            let bank = physical.0 - source.first.0;
            let unused =
                (0..256 - u16::from(source.len)).step_by(2).find(|&reg| !touched(bank + reg));
            source.first = Reg(unused.unwrap_or((source.first.0 + 64) % 224));
            edits.push(Edit { at: inst.statement, change: Change::Replace(new) });
            let writes = |earlier: &usize| {
                let accesses = function.accesses_of(&function.insts[*earlier]);
                accesses
                    .iter()
                    .find(|access| access.roles.intersects(Roles::WRITE))
                    .is_some_and(|access| access.range().contains(&physical.index()))
            };
            let Some(producer) = (block.start..at).rev().find(writes) else { break };
            at = producer;
        }
    }
    edits
}
