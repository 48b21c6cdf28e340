//! Every program up to a length, over a small alphabet and up to renaming of registers.

use strum::{Display, EnumString, VariantNames};
use waveproof_ir::{Listing, SymbolKind};
use waveproof_isa::{Instruction, Reg, op};

use crate::generate::catalog::{self, PLACEHOLDER_VGPRS, placeholders};
use crate::generate::{FUNCTION, end_of_kernel, label, replay_mode, scheduling_mode};

/// The registers that placeholders can be given. The alphabets' fixed registers lie above them.
const NAMES: usize = 10;
/// A word is a sequence of letters whose placeholders have no registers yet.
const WORDS_IN_A_CHUNK: u64 = 16;

/// The instructions that an exhaustive search puts together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Alphabet {
    /// A writer and a reader in each pipe and FIFO, an EXEC write, and partial waits.
    #[default]
    Core,
    /// One instruction of each kind that the model tells apart, with two free registers each.
    Full,
}

/// A bound that would need more registers than there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} alphabet can be searched to a length of at most {1}")]
pub struct BoundTooLarge(Alphabet, usize);

/// All programs of up to some length.
#[derive(Debug)]
pub struct Exhaustive {
    /// Each with the number of its placeholders.
    letters: Vec<(Instruction, usize)>,
    bound: usize,
}

impl Exhaustive {
    /// All programs of up to `bound` instructions from `alphabet`.
    pub fn new(alphabet: Alphabet, bound: usize) -> Result<Exhaustive, BoundTooLarge> {
        let assembly = match alphabet {
            Alphabet::Core => include_str!("core.s"),
            Alphabet::Full => catalog::PLAIN,
        };
        let letters: Vec<_> = catalog::instructions(assembly).into_iter().map(letter).collect();
        let longest = NAMES / letters.iter().map(|&(_, free)| free).fold(1, usize::max);
        if bound > longest {
            return Err(BoundTooLarge(alphabet, longest));
        }
        Ok(Exhaustive { letters, bound })
    }

    /// The length of the longest programs.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// The alphabet as assembly, in which `v0` and `v16` stand for any registers.
    pub fn letters(&self) -> Vec<String> {
        self.letters.iter().map(|(letter, _)| letter.to_string()).collect()
    }

    /// How many programs there are.
    pub fn count(&self) -> u64 {
        // The number of programs of the current length, by how many registers they name.
        let mut by_names = [0u64; NAMES + 1];
        by_names[0] = 1;
        let mut total = 0u64;
        for _ in 0..self.bound {
            let mut longer = [0u64; NAMES + 1];
            for &(_, free) in &self.letters {
                let mut counts = by_names;
                for names in (0..free).flat_map(|_| (0..=NAMES).rev()) {
                    let new_name = names.checked_sub(1).map_or(0, |fewer| counts[fewer]);
                    counts[names] = counts[names] * names as u64 + new_name;
                }
                longer.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
            by_names = longer;
            total += 2 * by_names.iter().sum::<u64>();
        }
        total
    }

    fn words(&self, length: usize) -> u64 {
        (self.letters.len() as u64).pow(length as u32)
    }

    /// The length of the programs in `chunk`, and its first word. `None` past the last chunk.
    pub(crate) fn locate(&self, mut chunk: u64) -> Option<(usize, u64)> {
        (1..=self.bound).find_map(|length| {
            let here = chunk;
            chunk = chunk.saturating_sub(self.words(length).div_ceil(WORDS_IN_A_CHUNK));
            let first = here.checked_mul(WORDS_IN_A_CHUNK)?;
            (first < self.words(length)).then_some((length, first))
        })
    }

    /// The programs of one chunk. Shorter programs come in earlier chunks.
    pub(crate) fn chunk(&self, chunk: u64) -> Option<impl Iterator<Item = Listing>> {
        let (length, first) = self.locate(chunk)?;
        let words = first..self.words(length).min(first + WORDS_IN_A_CHUNK);
        Some(words.flat_map(move |word| {
            let letters: Vec<_> = (0..length)
                .map(|place| word / self.words(place) % self.letters.len() as u64)
                .map(|letter| &self.letters[letter as usize])
                .collect();
            namings(letters.iter().map(|(_, free)| free).sum())
                .flat_map(move |names| [false, true].map(|loops| program(&letters, &names, loops)))
        }))
    }
}

/// The instruction with its placeholders numbered from zero, and how many it has.
fn letter(mut instruction: Instruction) -> (Instruction, usize) {
    let mut used = [false; 2];
    placeholders(&mut instruction.operands).for_each(|(number, _)| used[number] = true);
    if !used[0] {
        placeholders(&mut instruction.operands).for_each(|(_, reg)| reg.first = Reg::vgpr(0));
    }
    (instruction, used.into_iter().map(usize::from).sum())
}

/// Every way to name `count` placeholders in which a new name is always the lowest unused one.
fn namings(count: usize) -> impl Iterator<Item = [u16; NAMES]> {
    std::iter::successors(Some([0; NAMES]), move |names| {
        let can_rise = |&place: &usize| names[..place].contains(&names[place]);
        let place = (1..count).rfind(can_rise)?;
        let mut next = [0; NAMES];
        next[..=place].copy_from_slice(&names[..=place]);
        next[place] += 1;
        Some(next)
    })
}

/// A kernel in expert and multi-group mode that runs `letters` once, or again and again.
fn program(letters: &[&(Instruction, usize)], mut names: &[u16], loops: bool) -> Listing {
    let mut listing = Listing {
        statements: Vec::with_capacity(letters.len() + 5),
        operands: Vec::with_capacity(4 * letters.len() + 8),
        ..Listing::default()
    };
    let push =
        |listing: &mut Listing, new: &Instruction| listing.push(new.opcode, &new.operands, 0);
    listing.add_symbol(FUNCTION.into(), SymbolKind::Function, Some(0));
    push(&mut listing, &scheduling_mode(2));
    let top = push(&mut listing, &replay_mode(1)) + 1;
    for (letter, free) in letters {
        let first = listing.operands.len();
        push(&mut listing, letter);
        for (number, reg) in placeholders(&mut listing.operands[first..]) {
            reg.first = Reg::vgpr(names[number] * PLACEHOLDER_VGPRS);
        }
        names = &names[*free..];
    }
    if loops {
        let top = listing.add_symbol("label_1".into(), SymbolKind::Label, Some(top));
        listing.push(op::S_CBRANCH_SCC1, &[label(top)], 0);
    }
    push(&mut listing, &end_of_kernel());
    listing.push(op::END, &[], 0);
    listing
}
