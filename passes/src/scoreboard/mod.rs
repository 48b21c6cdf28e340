//! The scoreboard: which registers may be held at one point, and how near each hold is to its end.
//!
//! A hold's score counts, on every gauge, the stages that cannot finish before it ends. A wait that
//! leaves fewer than that in flight retires it. Nothing here knows one counter or rule from another:
//! what follows what, and who conflicts with whom, comes from the model through [`Effects`].

mod effect;
mod guards;
mod tally;
mod threats;
mod token;
mod track;

use waveproof_ir::{Access, InstId};
use waveproof_isa::model::Roles;
use waveproof_isa::{Reg, Traits};

pub use effect::{Effect, EffectId, Effects};
pub use guards::{GuardSet, Guards, ranks};
pub use tally::Tally;
pub use token::{Claim, Pruner, Standing, Token};

use effect::follow;
use threats::Threats;
use track::Track;

/// How many claims may be added between looks at the size of the board.
const GROWTH: usize = 512;

/// What a guard with no subject holds.
const WAVE: [Access; 1] = [Access { first: Reg::WAVE, len: 1, roles: Roles::all() }];

pub struct Scoreboard {
    /// The first `live` are in use. The rest are kept for their memory.
    tracks: Vec<Track>,
    live: usize,
    /// The guards of the live tracks.
    guards: GuardSet,
    /// By register, the guards that may hold it. A bit is cleared only when it is found to be
    /// stale, so nothing needs clearing between blocks or functions.
    held: Box<[GuardSet]>,
    /// By first register and by guard, with many guards to an entry: where in its track the latest
    /// claim went. A stale entry does no harm.
    hints: Box<[[u16; 4]]>,
    /// Whether some track's standing may have `exec_may_be_zero`.
    doubts_exec: bool,
    /// How many claims may still be added before they are counted.
    room: usize,
    /// How many there may be before the board is pruned.
    allowed: usize,
    pub pruner: Pruner,
    pub threats: Threats,
}

impl Default for Scoreboard {
    fn default() -> Scoreboard {
        Scoreboard {
            tracks: Vec::new(),
            live: 0,
            guards: 0,
            held: vec![0; Reg::COUNT].into(),
            hints: vec![[0; 4]; Reg::COUNT].into(),
            doubts_exec: false,
            room: GROWTH,
            allowed: 0,
            pruner: Pruner::default(),
            threats: Threats::default(),
        }
    }
}

impl Scoreboard {
    /// The guards that may have a hold.
    #[inline]
    pub fn guards(&self) -> GuardSet {
        self.guards
    }

    /// Starts afresh from `tokens`.
    pub fn load(&mut self, tokens: &[Token], effects: &Effects) {
        (self.live, self.guards, self.doubts_exec) = (0, 0, false);
        (self.room, self.allowed) = (GROWTH, 4 * GROWTH + 2 * tokens.len());
        for run in tokens.chunk_by(|one, next| one.standing == next.standing) {
            let track = self.track_for(run[0].standing, effects);
            let (track, guard) = (&mut self.tracks[track], 1 << run[0].standing.guard);
            for token in run {
                mark(&mut self.held, &token.claim, guard);
                track.add(token.claim);
            }
        }
    }

    /// Appends every hold to `tokens`.
    pub fn save(&self, tokens: &mut Vec<Token>) {
        for track in &self.tracks[..self.live] {
            tokens.reserve(track.len());
            tokens.extend(track.tokens());
        }
    }

    /// Appends the holds that a wait with this limit and these traits may end.
    pub fn save_ended_by(&self, limit: Tally, traits: Traits, tokens: &mut Vec<Token>) {
        for track in &self.tracks[..self.live] {
            if track.counted.intersects(traits) {
                tokens.extend(track.tokens());
            } else if track.reaches(limit) {
                tokens.extend(track.tokens().filter(|token| token.claim.score.exceeds(limit)));
            }
        }
    }

    /// Ends the holds whose scores exceed `limit`.
    #[inline]
    pub fn retire(&mut self, limit: Tally) {
        self.keep_tracks(|track| {
            track.retire(limit);
            track.len() > 0
        });
    }

    /// Ends all holds of one guard.
    pub fn forget(&mut self, guard: u8) {
        self.keep_tracks(|track| track.standing.guard != guard);
    }

    /// The guards that an instruction may conflict with.
    #[inline]
    pub fn suspects(&self, effect: &Effect, accesses: &[Access]) -> GuardSet {
        let mut suspects = effect.barred_by;
        if effect.exposed_to & self.guards != 0 {
            for access in accesses {
                let held = match &self.held[access.range()] {
                    [one] => *one,
                    several => several.iter().fold(0, |all, guards| all | guards),
                };
                suspects |= held & effect.exposed_by(access.roles);
            }
        }
        suspects & self.guards
    }

    /// The claims of `guard`, on any register of `access` if there is one.
    #[inline]
    pub fn claims(&self, guard: u8, access: Option<Access>) -> impl Iterator<Item = Claim> {
        let range = access.map_or(0..Reg::COUNT, Access::range);
        let overlaps =
            move |claim: &Claim| claim.range().start < range.end && range.start < claim.range().end;
        (self.tracks[..self.live].iter().filter(move |track| track.standing.guard == guard))
            .flat_map(move |track| track.claims_where(overlaps))
    }

    /// Whether `guard` may hold a register of `access`.
    #[inline]
    pub fn may_hold(&self, guard: u8, access: Access) -> bool {
        self.held[access.range()].iter().any(|guards| guards >> guard & 1 != 0)
    }

    /// Notes that `guard` was found to hold no register of `access`.
    pub fn acquit(&mut self, guard: u8, access: Access) {
        self.held[access.range()].iter_mut().for_each(|guards| *guards &= !(1 << guard));
    }

    /// Ages every hold by an instruction's expiries and stages.
    #[inline]
    pub fn advance(&mut self, effect: &Effect, effects: &Effects) {
        if self.doubts_exec && !effect.traits.contains(Traits::EXEC_MAY_BE_ZERO) {
            self.set_exec_doubt(effects.guards.valu, false);
        }
        let mut is_untidy = false;
        for at in (0..self.live).rev() {
            let track = &mut self.tracks[at];
            let is_counted = track.counted.intersects(effect.traits);
            let is_followed = track.standing.reach.intersects(effect.after);
            if !(is_counted || is_followed) || (effect.may_skip && track.standing.exec_may_be_zero)
            {
                continue;
            }
            if is_counted && expires(&mut track.standing, effect.traits, effects) {
                self.remove(at);
                is_untidy = true;
            } else if is_followed {
                is_untidy |= self.follow_routes(at, effect);
            }
        }
        if is_untidy {
            self.tidy();
        }
    }

    /// Begins an instruction's holds of the guards in `tracked`.
    #[inline]
    pub fn hold(
        &mut self,
        effect: &Effect,
        (producer, roles, accesses): (InstId, Roles, &[Access]),
        tracked: GuardSet,
        effects: &Effects,
    ) {
        if effect.holds & tracked == 0 {
            return;
        }
        for birth in &effect.births {
            let holds_wave = birth.subject.is_empty();
            if tracked >> birth.standing.guard & 1 == 0
                || !(holds_wave || roles.intersects(birth.subject))
            {
                continue;
            }
            let (guard, mut track) = (birth.standing.guard, None);
            let (subject, accesses) =
                if holds_wave { (Roles::all(), &WAVE[..]) } else { (birth.subject, accesses) };
            for &access in accesses {
                if access.roles.intersects(subject) && self.threats.concern(guard, access) {
                    let Access { first, len, .. } = access;
                    let claim = Claim { score: birth.score, first, len, producer };
                    let track =
                        *track.get_or_insert_with(|| self.track_for(birth.standing, effects));
                    mark(&mut self.held, &claim, 1 << guard);
                    self.tracks[track]
                        .renew(claim, &mut self.hints[first.index()][usize::from(guard) % 4]);
                }
            }
        }
        self.room = self.room.saturating_sub(accesses.len() + 1);
    }

    /// Prunes the board if it has grown enough to pay for that.
    #[inline]
    pub fn limit_growth(&mut self, effects: &Effects) {
        if self.room == 0 {
            self.prune(effects);
        }
    }

    #[cold]
    fn prune(&mut self, effects: &Effects) {
        self.room = GROWTH;
        if self.tracks[..self.live].iter().map(Track::len).sum::<usize>() > self.allowed {
            let mut tokens = Vec::new();
            self.save(&mut tokens);
            self.pruner.prune(&mut tokens, 0);
            self.load(&tokens, effects);
        }
    }

    /// Records for the holds of `guards` that EXEC may be zero, or is not.
    pub fn set_exec_doubt(&mut self, guards: GuardSet, may_be_zero: bool) {
        for track in &mut self.tracks[..self.live] {
            if guards >> track.standing.guard & 1 != 0 {
                track.has_moved |= track.standing.exec_may_be_zero != may_be_zero;
                track.standing.exec_may_be_zero = may_be_zero;
            }
        }
        self.doubts_exec = may_be_zero;
        self.tidy();
    }

    /// Tells whether a standing changed.
    #[inline]
    fn follow_routes(&mut self, at: usize, effect: &Effect) -> bool {
        let reach = self.tracks[at].standing.reach;
        let mut outcome = follow(&effect.routes[0], reach, 0);
        let mut has_forked = false;
        if let Some(other) = effect.routes.get(1).map(|route| follow(route, reach, 0)) {
            // A route that ages the holds no less than the other need not be considered.
            if outcome.0.contains(other.0) && !other.1.exceeds(outcome.1) {
                outcome = other;
            } else if !other.0.contains(outcome.0) || outcome.1.exceeds(other.1) {
                let mut fork = self.tracks[at].clone();
                (fork.standing.reach, fork.has_moved, has_forked) = (other.0, true, true);
                fork.gain(other.1);
                self.room = self.room.saturating_sub(fork.len());
                match self.tracks.get_mut(self.live) {
                    Some(spare) => *spare = fork,
                    None => self.tracks.push(fork),
                }
                self.live += 1;
            }
        }
        let track = &mut self.tracks[at];
        track.has_moved |= outcome.0 != reach;
        track.standing.reach = outcome.0;
        track.gain(outcome.1);
        track.has_moved || has_forked
    }

    /// Joins tracks that have come to the same standing, and recounts the guards.
    fn tidy(&mut self) {
        let mut guards = 0;
        for at in (0..self.live).rev() {
            let standing = self.tracks[at].standing;
            guards |= 1 << standing.guard;
            if std::mem::take(&mut self.tracks[at].has_moved)
                && let Some(twin) = (0..self.live)
                    .find(|&twin| twin != at && self.tracks[twin].standing == standing)
                && let Ok([from, to]) = self.tracks.get_disjoint_mut([at, twin])
            {
                if from.len() > to.len() {
                    from.has_moved = to.has_moved;
                    std::mem::swap(from, to);
                }
                from.claims_where(|_| true).for_each(|claim| to.add(claim));
                self.remove(at);
            }
        }
        self.guards = guards;
    }

    #[inline]
    fn keep_tracks(&mut self, mut keep: impl FnMut(&mut Track) -> bool) {
        let mut guards = 0;
        for at in (0..self.live).rev() {
            if keep(&mut self.tracks[at]) {
                guards |= 1 << self.tracks[at].standing.guard;
            } else {
                self.remove(at);
            }
        }
        self.guards = guards;
    }

    #[inline]
    fn remove(&mut self, at: usize) {
        self.live -= 1;
        if at != self.live {
            self.tracks.swap(at, self.live);
        }
    }

    #[inline(always)]
    fn track_for(&mut self, standing: Standing, effects: &Effects) -> usize {
        if self.guards >> standing.guard & 1 != 0
            && let Some(at) = self.tracks[..self.live].iter().position(|t| t.standing == standing)
        {
            return at;
        }
        self.open_track(standing, effects)
    }

    fn open_track(&mut self, standing: Standing, effects: &Effects) -> usize {
        let counted = effects.distances(&standing).counted;
        match self.tracks.get_mut(self.live) {
            Some(spare) => spare.reset(standing, counted),
            None => self.tracks.push(Track::new(standing, counted)),
        }
        self.guards |= 1 << standing.guard;
        self.doubts_exec |= standing.exec_may_be_zero;
        self.live += 1;
        self.live - 1
    }
}

#[inline(always)]
fn mark(held: &mut [GuardSet], claim: &Claim, guard: GuardSet) {
    match &mut held[claim.range()] {
        [one] => *one |= guard,
        several => several.iter_mut().for_each(|guards| *guards |= guard),
    }
}

/// Advances the expiries of `standing` by one instruction, and tells whether one has run out.
#[inline]
fn expires(standing: &mut Standing, traits: Traits, effects: &Effects) -> bool {
    let expiries = &effects.distances(standing).expiries;
    expiries.iter().zip(&mut standing.progress).any(|(expiry, progress)| {
        *progress = expiry.advance(*progress, traits);
        *progress == expiry.total
    })
}
