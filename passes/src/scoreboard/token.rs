//! Holds as they travel between blocks, and the rule by which one stands in for another.

use std::ops::Range;

use waveproof_ir::InstId;
use waveproof_isa::Reg;
use waveproof_isa::model::{Hold, Queues};

use super::Tally;

/// All that decides which later instructions count towards the end of a hold.
#[derive(Clone, Copy, Debug, Eq)]
#[repr(C)]
pub struct Standing {
    /// The queues in which a stage stands that cannot finish before the hold ends.
    pub reach: Queues,
    /// Its guard, by rank.
    pub guard: u8,
    /// Whether EXEC may be zero, so that a skippable VALU does not count for it (VA-20).
    pub exec_may_be_zero: bool,
    /// Its expiries, by their place in [`super::Effects`].
    pub expiries: u16,
    /// One for each expiry, rounded up to a word.
    pub progress: [u8; Hold::MAX_EXPIRIES.next_multiple_of(4)],
}

/// With no branches: standings are compared all the time, and the outcome cannot be predicted.
impl PartialEq for Standing {
    #[inline(always)]
    fn eq(&self, other: &Standing) -> bool {
        let word = |standing: &Standing| {
            u64::from(standing.reach.bits())
                | u64::from(standing.guard) << 32
                | u64::from(standing.exec_may_be_zero) << 40
                | u64::from(standing.expiries) << 48
        };
        let progress = |standing: &Standing| u32::from_ne_bytes(standing.progress);
        (word(self) ^ word(other)) | u64::from(progress(self) ^ progress(other)) == 0
    }
}

/// A range of registers that one instruction holds.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub score: Tally,
    pub first: Reg,
    pub len: u16,
    pub producer: InstId,
}

/// A hold that may last at some point, by some path.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub standing: Standing,
    pub claim: Claim,
}

impl Claim {
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.first.index()..self.first.index() + usize::from(self.len)
    }
}

impl Token {
    /// Given that both start at one register: whether this lasts at least as long as `other` on
    /// every path from here, so that `other` can be forgotten.
    #[inline]
    fn outlasts(&self, other: &Token) -> bool {
        let (mine, theirs) = (&self.standing, &other.standing);
        (mine.guard, mine.expiries) == (theirs.guard, theirs.expiries)
            && self.claim.len >= other.claim.len
            && !self.claim.score.exceeds(other.claim.score)
            && theirs.reach.contains(mine.reach)
            && mine.exec_may_be_zero >= theirs.exec_may_be_zero
            && mine.progress.iter().zip(theirs.progress).all(|(&mine, theirs)| mine <= theirs)
    }
}

/// Past this many scores of one hold, none worse than another, only their worst parts are kept.
/// That bounds the work on any input, at the price of a wait that may be stricter than needed.
const MOST_RIVALS: usize = 48;
const END: u32 = u32::MAX;

/// Drops tokens that others outlast.
///
/// Taking the lowest score on each gauge at a join would be simpler, but it loses facts such as
/// "either `loadcnt` or `storecnt` retires this", and would add waits to code that is safe.
pub struct Pruner {
    /// By first register, the latest token kept. It is all `END` between calls.
    latest: Box<[u32]>,
    /// By token, the one kept before it for the same register.
    earlier: Vec<u32>,
    is_outlasted: Vec<bool>,
}

impl Default for Pruner {
    fn default() -> Pruner {
        Pruner { latest: vec![END; Reg::COUNT].into(), earlier: vec![], is_outlasted: vec![] }
    }
}

impl Pruner {
    /// Prunes all but the first `known` tokens, which stay as they are.
    pub fn prune(&mut self, tokens: &mut Vec<Token>, known: usize) {
        self.earlier.clear();
        self.is_outlasted.clear();
        self.is_outlasted.resize(tokens.len(), false);
        for index in 0..tokens.len() {
            let register = tokens[index].claim.first.index();
            if index >= known {
                self.compare(tokens, index, register);
            }
            self.earlier.push(self.latest[register]);
            if !self.is_outlasted[index] {
                self.latest[register] = index as u32;
            }
        }
        let mut index = 0;
        tokens.retain(|token| {
            self.latest[token.claim.first.index()] = END;
            index += 1;
            index <= known || !self.is_outlasted[index - 1]
        });
    }

    #[inline]
    fn compare(&mut self, tokens: &mut [Token], new: usize, register: usize) {
        let token = tokens[new];
        let (mut rivals, mut worst) = (0, token.claim.score);
        let (mut later, mut at) = (END, self.latest[register]);
        while at != END {
            let (old, earlier) = (&tokens[at as usize], self.earlier[at as usize]);
            if old.outlasts(&token) {
                self.is_outlasted[new] = true;
                return;
            } else if token.outlasts(old) {
                self.is_outlasted[at as usize] = true;
                *self.earlier.get_mut(later as usize).unwrap_or(&mut self.latest[register]) =
                    earlier;
            } else {
                if old.standing == token.standing {
                    (rivals, worst) = (rivals + 1, worst.min(old.claim.score));
                }
                later = at;
            }
            at = earlier;
        }
        if rivals > MOST_RIVALS {
            tokens[new].claim.score = worst;
        }
    }
}
