//! How often the default random runs notice a wait that is one too weak.

use anyhow::ensure;
use waveproof_ir::{Change, Edit, Program};
use waveproof_isa::{Assumptions, Model, Wait, with_immediate};
use waveproof_passes::{FixOptions, fix};
use waveproof_sim::{Options, Simulator};
use waveproof_verifier::Verifier;

use crate::project;

/// About this many waits are weakened in each file, evenly spaced.
const SAMPLE: usize = 40;
const LEAST_PERCENT_CAUGHT: usize = 97;

pub fn run() -> anyhow::Result<()> {
    let model = Model::new(Assumptions::LLVM);
    let (mut simulator, mut verifier) =
        (Simulator::new(&model), Verifier::new(model.assumptions()));
    let (mut hazardous, mut by_default, mut by_quick) = (0, 0, 0);
    for path in project::corpus("")? {
        let program = project::program(&path)?;
        let patch = fix(&program, &model, FixOptions::default());
        let program = program.edited(&patch.edits);
        ensure!(verifier.proves(&program), "{} is not proved once fixed", path.display());
        let edits = weakenings(&program);
        for edit in edits.chunks(edits.len().div_ceil(SAMPLE).max(1)).map(|chunk| &chunk[..1]) {
            let weakened = program.edited(edit);
            if verifier.proves(&weakened) {
                continue;
            }
            let mut catches = |options| !simulator.run(&weakened, &options).hazards.is_empty();
            let is_caught = catches(Options::default());
            if !is_caught {
                println!("missed in {}: statement {}", path.display(), edit[0].at);
            }
            hazardous += 1;
            by_default += usize::from(is_caught);
            by_quick += usize::from(catches(Options::quick(&weakened)));
        }
    }
    println!(
        "of {hazardous} waits that were one too weak, `sim` caught {by_default} and `fix`'s short simulation {by_quick}"
    );
    ensure!(
        hazardous > 0 && 100 * by_default >= LEAST_PERCENT_CAUGHT * hazardous,
        "too few were caught"
    );
    Ok(())
}

/// Each way to raise one field of one wait by one.
fn weakenings(program: &Program) -> Vec<Edit> {
    let insts = program.functions.iter().flat_map(|function| &function.insts);
    let edits = insts.flat_map(|inst| {
        Wait::of(inst.opcode, inst.immediate).iter().filter_map(|(counter, threshold)| {
            let immediate =
                Wait::with_field(inst.opcode, inst.immediate, counter, Some(threshold + 1))?;
            Some(Edit {
                at: inst.statement,
                change: Change::Replace(with_immediate(inst.opcode, immediate)),
            })
        })
    });
    edits.collect()
}
