//! Where the rules come from.

/// A body of code or text on which rules rest.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// How the reference's files name it.
    pub(super) key: &'static str,
    /// A few words.
    pub name: &'static str,
    /// Where to find it.
    pub location: &'static str,
}

const fn source(key: &'static str, name: &'static str, location: &'static str) -> Source {
    Source { key, name, location }
}

/// Every source.
pub const SOURCES: &[Source] = &[
    source(
        "isa",
        "CDNA5 ISA guide",
        "AMD's reference guide of July 2026, known only second hand, through a public digest",
    ),
    source(
        "rdna4",
        "RDNA4 ISA guide",
        "AMD's guide to a related chip, used where CDNA5's is silent",
    ),
    source(
        "llvm-waits",
        "LLVM's wait pass",
        "`SIInsertWaitcnts.cpp` and its pull requests in llvm/llvm-project, as of 2026",
    ),
    source("llvm-banks", "LLVM's bank pass", "`AMDGPULowerVGPREncoding.cpp` in llvm/llvm-project"),
    source(
        "llvm-hazards",
        "LLVM's hazard and schedule tables",
        "`GCNHazardRecognizer.cpp` and `SISchedule.td` of November 2026, through the same digest",
    ),
    source("llvm-22", "LLVM 22's tools", "what the compiler emits and the assembler accepts"),
    source("triton", "Triton 3.9's output", "what its code generator, a newer LLVM, emits"),
    source(
        "stinkytofu",
        "StinkyTofu",
        "the passes, tests and hardware tables under `shared/stinkytofu` in ROCm/rocm-libraries",
    ),
    source("tensilelite", "TensileLite", "its kernel listings, from ROCm/rocm-libraries"),
    source(
        "rocjitsu",
        "rocjitsu",
        "the wait checker under `emulation/rocjitsu` in ROCm/rocm-systems",
    ),
    source(
        "pipes",
        "the note on pipe-aware waits",
        "the public design note \"MI450 pipe-aware VA_VDST wait insertion\"",
    ),
    source("aiter", "AITER's kernels", "the code objects under `hsa/gfx1250` in ROCm/aiter"),
    source("derived", "reasoning", "follows from other rules, and no source states it"),
];
