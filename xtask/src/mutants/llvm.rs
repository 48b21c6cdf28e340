//! The fuzzer on other programs: LLVM 22's assembler and back end, and our own binary.

use std::process::Command;

use anyhow::{Context, ensure};

use super::fuzz;
use crate::project::{binary, files, workspace};

/// The causes under which VA-3, VM-8 and the untracked asynchronous sources show.
const KNOWN_BUGS: [&str; 3] = ["hazard-VA-3", "hazard-VM-1-unless-VM-8", "hazard-VM-1"];
const SECONDS: f64 = 60.0;

pub fn run() -> anyhow::Result<()> {
    let binary = binary("release")?;
    let waveproof = || {
        let mut command = Command::new(&binary);
        command.arg("fuzz");
        command
    };

    // With all other waits supplied, a pass for this counter has nothing to do.
    let assemble = "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1250 -filetype=null {in}";
    let (report, _) = fuzz(waveproof().args(["--pass", assemble, "--counters", "asynccnt"]))?;
    ensure!(report.failures.is_empty(), "llvm-mc-22 refuses a program: {:#?}", report.failures);
    println!("llvm-mc-22 assembles all {} programs", report.totals.programs);

    let own = shlex::try_quote(binary.to_str().context("the binary's path is not UTF-8")?)?;
    for (arguments, flags) in [
        ("fix {in} -o {out}", &[][..]),
        ("fix {in} -o {out}", &["--stir"]),
        ("opt {in} --InsertWaitAluPass --print-output -o {out}", &["--stir"]),
    ] {
        let (report, _) =
            fuzz(waveproof().args(["--pass", &format!("{own} {arguments}")]).args(flags))?;
        ensure!(report.failures.is_empty(), "`{arguments}` fails: {:#?}", report.failures);
        println!("`{arguments}` is right on all {} programs", report.totals.programs);
    }

    let (report, seconds) = fuzz(waveproof().args(["--llc", "llc-22", "--programs", "1024"]))?;
    let found: Vec<_> = report.failures.iter().map(|failure| failure.name.as_str()).collect();
    println!("llc-22, in {seconds:.1} seconds: {}", found.join(" "));
    ensure!(KNOWN_BUGS.iter().all(|bug| found.contains(bug)), "expected {KNOWN_BUGS:?}");
    ensure!(found.iter().all(|name| name.starts_with("hazard")), "expected only hazards");
    ensure!(seconds < SECONDS, "that took over {SECONDS} seconds");

    for path in files(&workspace().join("docs/bugs"), "s")? {
        let (report, _) = fuzz(waveproof().args(["--llc", "llc-22", "--replay"]).arg(&path))?;
        let is_shown = report.failures.iter().any(|failure| failure.kind == "hazard");
        ensure!(is_shown, "llc-22 compiles {} rightly", path.display());
    }
    println!("every reproducer in docs/bugs shows its bug");
    Ok(())
}
