//! The transfer function, applied at once to all the holds of one shape.
//!
//! A track's clock counts followers. A hold notes its *birth*, the clock less its own counts, so
//! its counts at any later time are the clock less its birth. A wait raises the track's floor, and
//! the holds born below the floor have ended.

use waveproof_ir::InstId;
use waveproof_isa::model::Filler;
use waveproof_isa::{Counter, Traits, classify};

use crate::Cure;
use crate::fact::{NEVER, Shape};
use crate::levels::Levels;
use crate::plan::{Followers, GuardSet, Plan, Plans};

pub(crate) type TrackId = u32;

#[derive(Clone)]
pub(crate) struct Track {
    pub shape: Shape,
    clock: Levels,
    floor: Levels,
    /// No hold was born later, on any gauge.
    youngest: Levels,
    guards: GuardSet,
    /// An instruction with none of these traits advances no expiry of the shape.
    advanced_by: Traits,
    /// Where this track's holds also are, having let a flat instruction take its other route.
    twin: Option<TrackId>,
    /// In program order.
    cures: Vec<Imagined>,
}

/// A cure that is not in the code, and the floor that it would leave.
#[derive(Clone)]
struct Imagined {
    before: InstId,
    counter: Counter,
    floor: Levels,
}

/// The instruction that is issuing.
#[derive(Clone, Copy)]
pub(crate) struct Issue<'a> {
    pub at: InstId,
    pub traits: Traits,
    pub plan: &'a Plan,
    pub plans: &'a Plans,
    /// The load in this block that will wait for its translation.
    pub awaited_at: InstId,
}

#[derive(Default)]
pub(crate) struct Tracks {
    all: Vec<Track>,
    /// Those on which a hold may still last.
    live: Vec<TrackId>,
    /// A superset of the guards of the holds that last.
    pub guards: GuardSet,
}

impl Track {
    /// The counts of the hold with this birth, if it lasts.
    #[inline(always)]
    pub fn counts(&self, birth: Levels) -> Option<Levels> {
        birth.reaches(self.floor).then(|| self.clock - birth)
    }

    /// The first victim from `since` on whose cure would have ended the hold with this birth.
    #[inline]
    pub fn cured_by(&self, birth: Levels, counter: Counter, since: InstId) -> InstId {
        if self.cures.last().is_none_or(|cure| cure.before < since) {
            return NEVER;
        }
        let later = &self.cures[self.cures.partition_point(|cure| cure.before < since)..];
        let ends = |cure: &&Imagined| cure.counter == counter && !birth.reaches(cure.floor);
        later.iter().find(ends).map_or(NEVER, |cure| cure.before)
    }

    #[inline]
    fn is_live(&self) -> bool {
        self.youngest.reaches(self.floor)
    }

    /// Ends the holds with a count above `limits`, and tells whether any is left.
    #[inline(always)]
    fn stall(&mut self, limits: Levels) -> bool {
        self.floor = self.floor.max(self.clock - limits);
        self.is_live()
    }

    #[inline]
    fn end(&mut self) -> bool {
        self.floor = Levels::HIGHEST;
        false
    }

    #[inline(always)]
    fn follow(&mut self, followers: &Followers, issue: &Issue) -> bool {
        self.shape.queues = followers.queues;
        if followers.is_awaited {
            self.shape.deadline = self.shape.deadline.min(issue.awaited_at);
        }
        self.clock = self.clock + followers.added;
        self.stall(issue.plans.capacities)
    }

    /// Steps 3 to 7 of the transfer function. Tells whether any hold is left, and asks through
    /// `forks` for a twin where neither route outlasts the other.
    #[inline(always)]
    fn step(&mut self, issue: &Issue, forks: &mut Forks, id: TrackId) -> bool {
        let Issue { traits, plan, .. } = *issue;
        if self.shape.deadline == issue.at {
            return self.end();
        }
        if plan.after.is_some_and(|limits| !self.stall(limits)) {
            return false;
        }
        let runs = self.shape.exec_is_non_zero || !traits.contains(Traits::EXEC_MAY_BE_ZERO);
        self.shape.exec_is_non_zero = runs && !traits.contains(Traits::WRITES_EXEC);
        let is_skipped = plan.may_skip && !runs;
        if traits.intersects(self.advanced_by) {
            let lifetime = issue.plans.lifetime(&self.shape);
            let counts = !(is_skipped && lifetime.has_stage);
            if counts && lifetime.advance(&mut self.shape.progress, traits) {
                return self.end();
            }
        }
        if is_skipped || !self.shape.queues.intersects(plan.follows) {
            return true;
        }
        match &plan.routes[..] {
            [only] => self.follow(&only.followers(self.shape.queues, 0), issue),
            _ => self.follow_routes(issue, forks, id),
        }
    }

    #[cold]
    fn follow_routes(&mut self, issue: &Issue, forks: &mut Forks, id: TrackId) -> bool {
        let routes = &issue.plan.routes;
        let mut followers = routes[0].followers(self.shape.queues, 0);
        for route in &routes[1..] {
            let other = route.followers(self.shape.queues, 0);
            if other.outlast(&followers) {
                followers = other;
            } else if !followers.outlast(&other) {
                let mut twin = self.clone();
                if twin.follow(&other, issue) {
                    forks.push((id, twin));
                }
            }
        }
        self.follow(&followers, issue)
    }
}

type Forks = Vec<(TrackId, Track)>;

impl Tracks {
    pub fn clear(&mut self) {
        self.all.clear();
        self.live.clear();
        self.guards = GuardSet::default();
    }

    /// How many have been opened, and how many of those are live.
    pub fn len(&self) -> (usize, usize) {
        (self.all.len(), self.live.len())
    }

    /// The track `id` and its twins.
    #[inline]
    pub fn family(&self, id: TrackId) -> impl Iterator<Item = &Track> {
        let get = |id: TrackId| &self.all[id as usize];
        std::iter::successors(Some(get(id)), move |track| track.twin.map(get))
    }

    /// Puts a hold of one of `guards` on a track, and gives the track and the hold's birth.
    #[inline(always)]
    pub fn enrol(
        &mut self,
        plans: &Plans,
        shape: Shape,
        counts: Levels,
        guards: GuardSet,
    ) -> (TrackId, Levels) {
        self.guards.0 |= guards.0;
        for &id in self.live.iter().rev() {
            let track = &mut self.all[id as usize];
            if track.shape == shape && track.twin.is_none() {
                let birth = track.clock - counts;
                if birth.reaches(track.floor) {
                    track.youngest = track.youngest.max(birth);
                    track.guards.0 |= guards.0;
                    return (id, birth);
                }
            }
        }
        let youngest = Levels::ZERO - counts;
        let (clock, floor) = (Levels::ZERO, Levels::LOWEST);
        let advanced_by = plans.lifetime(&shape).advanced_by;
        let track = Track {
            shape,
            clock,
            floor,
            youngest,
            guards,
            advanced_by,
            twin: None,
            cures: Vec::new(),
        };
        (self.open(track), youngest)
    }

    #[inline(always)]
    fn open(&mut self, track: Track) -> TrackId {
        let id = self.all.len() as TrackId;
        self.all.push(track);
        self.live.push(id);
        id
    }

    /// Applies `change` to each live track, and retires those for which it gives `false`.
    #[inline(always)]
    fn update(&mut self, mut change: impl FnMut(&mut Track, TrackId) -> bool) {
        // `Vec::retain` would not inline `change`.
        let (all, live) = (&mut self.all[..], &mut self.live[..]);
        let (mut guards, mut kept) = (0, 0);
        for position in 0..live.len() {
            let id = live[position];
            let track = &mut all[id as usize];
            if change(track, id) {
                guards |= track.guards.0;
                live[kept] = id;
                kept += 1;
            }
        }
        self.live.truncate(kept);
        self.guards = GuardSet(guards);
    }

    /// Step 1 of the transfer function.
    #[inline]
    pub fn stall(&mut self, limits: Levels) {
        self.update(|track, _| track.stall(limits));
    }

    /// The steps after the instruction has been checked, but for its own holds.
    #[inline]
    pub fn step(&mut self, issue: &Issue) {
        let mut forks = Forks::new();
        self.update(|track, id| track.step(issue, &mut forks, id));
        if !forks.is_empty() {
            self.adopt(forks);
        }
    }

    #[cold]
    fn adopt(&mut self, forks: Forks) {
        for (parent, mut twin) in forks {
            self.guards.0 |= twin.guards.0;
            twin.twin = self.all[parent as usize].twin;
            self.all[parent as usize].twin = Some(self.open(twin));
        }
    }

    /// Notes which holds on `counter` would end if `cure` stood before the issuing instruction.
    pub fn imagine(&mut self, counter: Counter, cure: Cure, issue: &Issue) {
        let guards = issue.plans.filed_under(counter);
        for &id in &self.live {
            let track = &mut self.all[id as usize];
            if track.guards.0 & guards.0 == 0 {
                continue;
            }
            let floor = match cure {
                Cure::Wait(_, threshold) => track.clock - Levels::wait(counter, threshold),
                Cure::Fill(filler, count)
                    if fillers_needed(issue.plans, &track.shape, filler)
                        .is_some_and(|needed| needed <= count) =>
                {
                    Levels::HIGHEST
                }
                _ => continue,
            };
            track.cures.push(Imagined { before: issue.at, counter, floor });
        }
    }
}

/// How many of `filler` end a hold of this `shape`.
pub(crate) fn fillers_needed(plans: &Plans, shape: &Shape, filler: Filler) -> Option<u8> {
    let filler = filler.instruction();
    plans.lifetime(shape).remaining(shape, classify(filler.opcode, &filler.operands).1)
}
