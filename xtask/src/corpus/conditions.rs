//! What the verifier must say of the corpus as the compilers wrote it.

use anyhow::ensure;
use waveproof_ir::{Program, no_includes};
use waveproof_isa::{Assumptions, Rule};
use waveproof_verifier::{Site, Verdict, Verifier};

use crate::project;

/// Real bugs in LLVM 22's output: the file, the rule, and the lines of the producer and victim.
const LLVM_22_BUGS: [(&str, Rule, usize, usize); 4] = [
    ("attention_bf16_causal.s", Rule::Va3, 607, 608),
    ("attention_bf16_causal.s", Rule::Coex2, 1881, 1883),
    ("async_lds.s", Rule::Va1, 32, 33),
    ("async_lds.s", Rule::Vm1, 33, 34),
];

pub fn run() -> anyhow::Result<()> {
    let mut verifier = Verifier::new(Assumptions::LLVM);
    let triton = project::corpus("triton-3.9")?;
    for path in &triton {
        let report = verifier.verify(&project::program(path)?);
        ensure!(report.verdict() == Verdict::Proved, "{}: {report:#?}", path.display());
    }
    for (file, rule, producer, victim) in LLVM_22_BUGS {
        let path = project::shared("corpus/llvm-22").join(file);
        let bytes = project::read(&path)?;
        let unit = waveproof_ir::read(&bytes, file, &mut no_includes)?;
        let program = Program::new(unit.listing);
        let line = |site: Site| {
            let written = unit.source.site(&program.listing, site.statement, 0).written;
            written.map_or(0, |excerpt| excerpt.line as usize)
        };
        let findings = verifier.verify(&program).findings;
        let mut pairs = findings.iter().flat_map(|finding| &finding.pairs);
        ensure!(
            pairs.any(|pair| (pair.rule, line(pair.producer), line(pair.victim))
                == (rule, producer, victim)),
            "{file}: {rule} between lines {producer} and {victim} was not found"
        );
    }
    let (proved, bugs) = (triton.len(), LLVM_22_BUGS.len());
    println!("{proved} files of Triton 3.9 are proved, and {bugs} known bugs of LLVM 22 are found");
    Ok(())
}
