//! Kernels that nothing was tuned to.

use super::inputs::{self, ASSEMBLE};
use super::measure::{Bench, milliseconds};
use super::{peers, table};

/// The macros that pick a kernel in `kernels.cl`.
const KERNELS: [&str; 3] = ["STENCIL", "HASH", "NBODY"];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    std::fs::write(bench.path("kernels.cl"), include_str!("kernels.cl"))?;
    let columns = [
        "Kernel",
        "Instructions",
        "`check`",
        "`llvm-mc`",
        "Code object against `llvm-objdump`",
        "`fix`",
        "`sim`",
        "`llvm-mca`",
    ];
    table("Kernels compiled for this run by `clang-22`, on one thread", &columns);
    for kernel in KERNELS {
        bench.run(&format!(
            "clang-22 -x cl -cl-std=CL2.0 -target amdgcn-amd-amdhsa -mcpu=gfx1250 -nogpulib -O2 -Wall -Wextra -Werror \
             -mllvm -amdgpu-expert-scheduling-mode -D{kernel} -S kernels.cl -o fresh.s"
        ))?;
        inputs::link(bench, "fresh")?;
        let seconds = |line: &str| bench.measure(line).map(|sample| sample.seconds);
        let size = bench
            .measure("waveproof check fresh.s --format json")?
            .number("/files/0/instructions")?;
        let check = seconds("waveproof check fresh.s --jobs 1")?;
        let assembler = seconds(&format!("{ASSEMBLE} fresh.s -o out.o"))? / check;
        let dump = seconds("llvm-objdump-22 -d fresh.hsaco")?
            / seconds("waveproof check fresh.hsaco --jobs 1")?;
        let fix = milliseconds(seconds("waveproof fix fresh.s --jobs 1")?);
        let rate = bench
            .measure(&format!("{} --jobs 1", peers::simulation(bench, "fresh.s")?))?
            .rate("/instructions")?;
        let mca = rate / peers::mca_rate(bench, "fresh.s")?;
        let (name, check, rate) =
            (kernel.to_lowercase(), milliseconds(check), peers::millions(rate));
        println!(
            "| {name} | {size} | {check} | {assembler:.1}x | {dump:.1}x | {fix} | {rate} | {mca:.0}x |"
        );
    }
    Ok(())
}
