//! Random programs that are valid by construction and dense in hazards.
//!
//! Each program draws on only a few families of instructions and a few registers, so that its
//! instructions meet. What is drawn differs widely from one program to the next.

mod builder;
pub(crate) mod catalog;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::{Display, EnumString, VariantNames};
use waveproof_ir::Listing;
use waveproof_isa::{Class, Instruction, Traits};

use crate::mir;
use builder::Builder;
pub(crate) use builder::{end_of_kernel, label, replay_mode, scheduling_mode};
use catalog::Family;

/// The name of every generated function.
pub(crate) const FUNCTION: &str = "fuzzed";

pub(crate) type Random = Xoshiro256PlusPlus;

/// Something that generated programs contain unless it is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Feature {
    /// Forward branches and diamonds.
    Branches,
    /// Nested loops.
    Loops,
    /// Jumps into and out of loops, which make them irreducible.
    Jumps,
    /// Local subroutines, calls by LLVM's convention, and callable functions.
    Calls,
    /// `s_set_vgpr_msb`.
    Banks,
    /// Switches of the scheduling mode and the replay mode.
    Modes,
    /// Writes to EXEC.
    Exec,
    /// Waits that are already there.
    Waits,
    /// Runs long enough to saturate a counter.
    Runs,
    /// Instructions with a rule of their own, such as status reads and messages.
    Rare,
    /// Instructions that an `s_wait_alu` must stand next to, or must not (HAZ-2 to HAZ-5).
    Spacing,
    /// Every mnemonic in the table, beside the plainest of each kind.
    Table,
}

/// Makes random programs.
#[derive(Debug)]
pub struct Generator {
    families: Vec<Family>,
    /// Indices of families, each repeated as often as it should be drawn.
    urn: Vec<usize>,
    without: Vec<Feature>,
}

impl Generator {
    /// A generator whose programs have every feature but those in `without`.
    pub fn new(without: &[Feature]) -> Generator {
        let mut instructions = catalog::instructions(catalog::PLAIN);
        if !without.contains(&Feature::Rare) {
            instructions.extend(catalog::instructions(catalog::RARE));
        }
        if !without.contains(&Feature::Table) {
            instructions.extend(catalog::table());
        }
        Generator::over(instructions, without)
    }

    /// A generator whose programs can be written as [`Language::Mir`](crate::Language::Mir).
    pub fn for_mir(without: &[Feature]) -> Generator {
        let not_in_mir =
            [Feature::Calls, Feature::Banks, Feature::Modes, Feature::Waits, Feature::Rare];
        Generator::over(mir::instructions(), &[without, &not_in_mir].concat())
    }

    /// A generator that draws on `instructions`, with any registers in place of theirs.
    fn over(instructions: Vec<Instruction>, without: &[Feature]) -> Generator {
        let mut families = catalog::families(instructions.into_iter());
        if without.contains(&Feature::Exec) {
            families.retain(|family| !family.traits.contains(Traits::WRITES_EXEC));
        }
        if without.contains(&Feature::Spacing) {
            let reads =
                Traits::READS_STATUS | Traits::READS_REPLAY_STATE | Traits::READS_SCRATCH_BASE;
            families.retain(|family| {
                !family.traits.intersects(reads | Traits::ASYNC_ARRIVE)
                    && family.class != Class::PermPk16
            });
        }
        let urn = (families.iter().enumerate())
            .flat_map(|(index, family)| std::iter::repeat_n(index, weight(family)))
            .collect();
        Generator { families, urn, without: without.to_vec() }
    }

    /// The program for `seed`: one function, of about 50 instructions on average.
    pub fn program(&self, seed: u64) -> Listing {
        let mut random = Random::seed_from_u64(seed);
        let length = if random.random_ratio(1, 4) { 2..10 } else { 10..110 };
        let length = random.random_range(length);
        Builder::new(self, random).function(length)
    }
}

/// How often a family is drawn: most where follower counts are made.
fn weight(family: &Family) -> usize {
    let is_variant = family.traits.intersects(
        Traits::ATOMIC
            | Traits::BUFFER
            | Traits::SCRATCH
            | Traits::PERMLANE
            | Traits::WRITES_SGPR
            | Traits::READS_SCRATCH_BASE,
    );
    match family.class {
        Class::Valu | Class::Salu if family.traits.contains(Traits::WRITES_EXEC) => 5,
        Class::ScalarLoad => 6,
        _ if is_variant => 2,
        Class::Valu | Class::Lds | Class::Load | Class::Store => 10,
        Class::Trans | Class::Double | Class::WmmaHalf | Class::FlatLoad | Class::FlatStore => 6,
        _ => 2,
    }
}
