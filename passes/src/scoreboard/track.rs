//! Holds of equal standing, which age together.

use waveproof_isa::Traits;

use super::{Claim, Standing, Tally, Token};

/// Every later instruction adds the same to all of these scores, so it is added once, to a clock.
#[derive(Clone)]
pub struct Track {
    pub standing: Standing,
    /// Whether the standing has changed, and so may be another track's.
    pub has_moved: bool,
    /// An instruction with none of these advances none of its expiries.
    pub counted: Traits,
    /// What is to be added to the score of each claim.
    clock: Tally,
    /// No claim's score is above this.
    top: Tally,
    claims: Vec<Claim>,
}

impl Track {
    pub fn new(standing: Standing, counted: Traits) -> Track {
        let (clock, top) = (Tally::ZERO, Tally::LOWEST);
        Track { standing, has_moved: false, counted, clock, top, claims: Vec::new() }
    }

    /// Empties it for another use, keeping its memory.
    #[inline]
    pub fn reset(&mut self, standing: Standing, counted: Traits) {
        (self.standing, self.counted, self.has_moved) = (standing, counted, false);
        (self.clock, self.top) = (Tally::ZERO, Tally::LOWEST);
        self.claims.clear();
    }

    pub fn len(&self) -> usize {
        self.claims.len()
    }

    #[inline]
    pub fn add(&mut self, claim: Claim) {
        let score = claim.score - self.clock;
        self.top = self.top.max(score);
        self.claims.push(Claim { score, ..claim });
    }

    /// Adds a claim that begins now. If it outlasts the one at `hint`, it takes that one's place.
    /// Either way `hint` is left pointing at it.
    #[inline]
    pub fn renew(&mut self, claim: Claim, hint: &mut u16) {
        let claim = Claim { score: claim.score - self.clock, ..claim };
        self.top = self.top.max(claim.score);
        match self.claims.get_mut(usize::from(*hint)) {
            Some(old)
                if (old.first, old.len) == (claim.first, claim.len)
                    && !claim.score.exceeds(old.score) =>
            {
                *old = claim
            }
            _ => {
                *hint = self.claims.len() as u16;
                self.claims.push(claim);
            }
        }
    }

    #[inline]
    pub fn gain(&mut self, gain: Tally) {
        self.clock = self.clock + gain;
        if self.clock.exceeds(Tally::HEADROOM) {
            self.rewind();
        }
    }

    #[cold]
    fn rewind(&mut self) {
        for claim in &mut self.claims {
            claim.score = (claim.score + self.clock).saturated();
        }
        self.top = (self.top + self.clock).saturated();
        self.clock = Tally::ZERO;
        self.retire(Tally::CAPACITY);
    }

    /// Drops the claims that `limit` retires.
    #[inline]
    pub fn retire(&mut self, limit: Tally) {
        if self.reaches(limit) {
            self.drop_above(limit - self.clock);
        }
    }

    fn drop_above(&mut self, limit: Tally) {
        let (mut top, mut kept) = (Tally::LOWEST, 0);
        for at in 0..self.claims.len() {
            let claim = self.claims[at];
            if !claim.score.exceeds(limit) {
                top = top.max(claim.score);
                self.claims[kept] = claim;
                kept += 1;
            }
        }
        self.claims.truncate(kept);
        self.top = top;
    }

    /// Whether `limit` may retire a claim.
    #[inline]
    pub fn reaches(&self, limit: Tally) -> bool {
        self.top.exceeds(limit - self.clock)
    }

    /// The claims that pass `test`, with their true scores, less those that capacity has retired.
    #[inline]
    pub fn claims_where(&self, test: impl Fn(&Claim) -> bool) -> impl Iterator<Item = Claim> {
        (self.claims.iter().filter(move |claim| test(claim)))
            .map(|claim| Claim { score: (claim.score + self.clock).saturated(), ..*claim })
            .filter(|claim| !claim.score.exceeds(Tally::CAPACITY))
    }

    #[inline]
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        self.claims_where(|_| true).map(|claim| Token { standing: self.standing, claim })
    }
}
