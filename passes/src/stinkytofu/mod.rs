//! Single passes under the names and options that `stinkytofu-opt` gives them.

mod cfg_builder;
mod insert_coexec_hazard;
mod insert_vgpr_msb;
mod insert_wait_alu;
mod memory_tokens;
mod pipeline;
mod raise_vgpr_msb;
mod remove_wait_alu;
mod remove_wait_cnt;
mod wait_cnt_insertion;

use waveproof_ir::StatementId;
use waveproof_isa::Assumptions;

pub use pipeline::Pipeline;

use crate::optimise;

/// What all passes of one run are told.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// What the inserting passes credit, before their own options.
    pub assumptions: Assumptions,
    /// The label at which the passes start to act.
    pub from_label: Option<String>,
    /// The label at which they stop.
    pub to_label: Option<String>,
    /// How many waves share the LDS. With several, only barriers wait for tensor loads.
    pub waves: Option<u32>,
    /// How `s_set_vgpr_msb` is written.
    pub msb_mode: MsbMode,
}

/// `--vgpr-msb-mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MsbMode {
    /// No `s_set_vgpr_msb` is inserted.
    None,
    /// The immediate holds only the new banks.
    Msb8,
    /// Its upper byte repeats the previous banks (MSB-1).
    #[default]
    Msb16,
}

/// Why a pass could not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PassError {
    /// A label of the region is not in the code.
    #[error("there is no label `{0}`")]
    NoSuchLabel(String),
    /// The region's labels are in the wrong order.
    #[error("--to-label comes before --from-label")]
    BackwardRegion,
    /// The pass cannot deal with a statement of the listing as it was read.
    #[error("{problem}")]
    Statement {
        /// Which.
        at: StatementId,
        /// What stands in the way.
        problem: &'static str,
    },
}

type Outcome = Result<(), PassError>;

/// A pass that can be run by name.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// As it is written after `--`.
    pub name: &'static str,
    /// The options that may follow `=`.
    pub options: &'static [&'static str],
    run: Run,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    /// Takes the options given.
    Steps(fn(&mut Pipeline, &[&str]) -> Outcome),
    /// An optimising pass.
    Edits(optimise::Pass),
}

const PASSES: [Pass; 9] = [
    cfg_builder::PASS,
    // Implicit operands and memory tokens are always known, so there is nothing to build.
    Pass {
        name: "StinkyBuildImplicitDependencyPass",
        options: &[],
        run: Run::Steps(|_, _| Ok(())),
    },
    remove_wait_cnt::PASS,
    wait_cnt_insertion::PASS,
    raise_vgpr_msb::PASS,
    insert_vgpr_msb::PASS,
    remove_wait_alu::PASS,
    insert_wait_alu::PASS,
    insert_coexec_hazard::PASS,
];

impl Pass {
    /// Every pass, the optimising ones last.
    pub fn all() -> impl Iterator<Item = Pass> {
        let optimising = |(name, edits)| Pass { name, options: &[], run: Run::Edits(edits) };
        PASSES.into_iter().chain(optimise::PASSES.map(optimising))
    }

    /// The pass with this name, with or without `Stinky` and `Pass`, in any letter case.
    pub fn by_name(name: &str) -> Option<Pass> {
        let stem = |name: &str| {
            name.to_lowercase().trim_start_matches("stinky").trim_end_matches("pass").to_owned()
        };
        Pass::all().find(|pass| stem(pass.name) == stem(name))
    }
}
