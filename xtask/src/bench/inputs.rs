//! A tiny and a large kernel in every input format, and a folder of thousands.

use std::fs;

use super::measure::Bench;
use crate::project;

pub const TARGET: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250";
pub const ASSEMBLE: &str = "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1250 -filetype=obj";
pub const FOLDER_FILES: usize = 2000;
/// The corpus files that the folder repeats are those of a usual size.
const MOST_FOLDER_FILE_BYTES: u64 = 100_000;

pub fn prepare(bench: &Bench) -> anyhow::Result<()> {
    for (name, source) in [
        ("tiny", "llvm-22/async_lds.s"),
        ("attention", "llvm-22/attention_bf16_causal.s"),
        ("large", "llvm-22/sort_8192.s"),
    ] {
        let (source, copy) =
            (project::shared("corpus").join(source), bench.path(&format!("{name}.s")));
        fs::write(&copy, project::read(&source)?)?;
        link(bench, name)?;
        fs::write(
            bench.path(&format!("{name}.dis")),
            bench.run(&format!("llvm-objdump-22 -d {name}.hsaco"))?,
        )?;
        let stir = waveproof_ir::text::to_stir(&project::program(&copy)?.listing);
        fs::write(bench.path(&format!("{name}.stir")), stir)?;
        bench.run(&format!(
            "clang-offload-bundler-22 --type=o --compress --input=/dev/null --input={name}.hsaco --output={name}.hipfb \
             --targets=host-x86_64-unknown-linux-gnu-,hipv4-amdgcn-amd-amdhsa--gfx1250"
        ))?;
    }
    Ok(())
}

/// Makes `name.hsaco` from `name.s`.
pub fn link(bench: &Bench, name: &str) -> anyhow::Result<()> {
    bench.run(&format!("{ASSEMBLE} {name}.s -o {name}.o"))?;
    bench.run(&format!("ld.lld-22 -shared {name}.o -o {name}.hsaco")).map(drop)
}

/// Makes `folder`, laid out like a Triton cache, unless it is there.
pub fn folder(bench: &Bench) -> anyhow::Result<()> {
    if bench.path("folder").exists() {
        return Ok(());
    }
    let mut sources = project::corpus("triton-3.9")?;
    sources.extend(project::files(&project::shared("corpus"), "hsaco")?);
    sources.retain(|path| path.metadata().is_ok_and(|file| file.len() <= MOST_FOLDER_FILE_BYTES));
    for (number, source) in sources.iter().cycle().take(FOLDER_FILES).enumerate() {
        let folder = bench.path(&format!("folder/{number:04}"));
        fs::create_dir_all(&folder)?;
        fs::copy(source, folder.join(source.file_name().unwrap_or_default()))?;
    }
    Ok(())
}
