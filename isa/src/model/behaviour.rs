//! Everything that issuing one instruction sets going.

use smallvec::SmallVec;

use super::{Gauge, Gauges, GuardId, Kind, Queues, Replay, Stage, Step, Variant, memory, valu};
use crate::{Assumption, Assumptions, Class, Pattern, Traits};

/// What instructions of one [`Kind`] do, beside computing.
#[derive(Clone, Debug)]
pub struct Behaviour {
    /// Gauges that fall to zero before the instruction touches its operands.
    pub drains_before: Gauges,
    /// Gauges that fall to zero after that, before its own stages start.
    pub drains_after: Gauges,
    /// Along with `drains_after`, it waits out every [`GuardId::VmemReplay`] hold on a VGPR that it
    /// writes, of instructions earlier in this visit to its basic block.
    pub awaits_overwritten: bool,
    /// The ways it can go: one, or two for a flat instruction that memory or LDS may serve.
    pub routes: SmallVec<[Route; 1]>,
}

/// The stages and holds of one execution.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// In the order in which they join their queues. There are at most eight.
    pub stages: Vec<Stage>,
    /// At most one for each guard.
    pub holds: Vec<Hold>,
}

/// A claim on registers, from issue until its stage finishes or one of its expiries runs out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hold {
    /// Which registers, and against whom.
    pub guard: GuardId,
    /// An index into the route's stages. Without one, only distance ends the hold.
    pub stage: Option<u8>,
    /// At most [`Hold::MAX_EXPIRIES`]; a hold without a stage has exactly one.
    pub expiries: Vec<Expiry>,
}

impl Hold {
    /// The most expiries that a hold has.
    pub const MAX_EXPIRIES: usize = 3;
}

/// A distance, in later instructions, after which a hold is over.
///
/// Progress starts at zero and the hold ends once it reaches `total`. More progress never leads to
/// less later on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expiry {
    /// The instructions that count while progress is below `lead_count`.
    pub lead: Pattern,
    /// How many of those must come first.
    pub lead_count: u8,
    /// The instructions that count from then on.
    pub fillers: Pattern,
    /// Fillers with one of these count twice.
    pub doubles: Traits,
    /// The progress at which the hold ends.
    pub total: u8,
    /// An instruction with one of these ends it at once.
    pub ends: Traits,
}

impl Expiry {
    /// Over after `total` of `fillers`, or at a call: a callee starts with no distance owed.
    pub(super) const fn after(total: u8, fillers: Pattern) -> Expiry {
        Expiry {
            lead: fillers,
            lead_count: 0,
            fillers,
            doubles: Traits::empty(),
            total,
            ends: Traits::CALL,
        }
    }

    /// Over only at an instruction with one of `ends`.
    pub(super) const fn at(ends: Traits) -> Expiry {
        Expiry { ends, ..Expiry::after(1, Pattern::any(Traits::empty())) }
    }

    pub(super) const fn or_at(self, ends: Traits) -> Expiry {
        Expiry { ends: self.ends.union(ends), ..self }
    }

    /// This distance, counted only once `count` of `lead` have issued.
    pub(super) const fn led_by(self, count: u8, lead: Pattern) -> Expiry {
        Expiry { lead, lead_count: count, total: self.total + count, ..self }
    }

    /// The progress once an instruction with `traits` has issued. It never passes `total`.
    #[inline]
    pub fn advance(&self, progress: u8, traits: Traits) -> u8 {
        let step = if traits.intersects(self.ends) {
            self.total
        } else if progress < self.lead_count {
            u8::from(self.lead.matches(traits))
        } else {
            u8::from(self.fillers.matches(traits)) << u8::from(traits.intersects(self.doubles))
        };
        (progress + step).min(self.total)
    }
}

impl Route {
    /// Adds `stage` and gives its index.
    pub(super) fn start(&mut self, stage: Stage) -> u8 {
        self.stages.push(stage);
        self.stages.len() as u8 - 1
    }

    pub(super) fn hold(&mut self, guard: GuardId, stage: u8) {
        self.hold_at_most(guard, stage, Vec::new());
    }

    pub(super) fn hold_at_most(&mut self, guard: GuardId, stage: u8, expiries: Vec<Expiry>) {
        self.holds.push(Hold { guard, stage: Some(stage), expiries });
    }

    pub(super) fn hold_until(&mut self, guard: GuardId, expiry: Expiry) {
        if expiry.total > 0 {
            self.holds.push(Hold { guard, stage: None, expiries: vec![expiry] });
        }
    }
}

const ALU_GAUGES: [Gauge; 3] = [Gauge::Valu, Gauge::LdsSources, Gauge::TexSources];
const TRANSLATIONS: [Gauge; 2] = [Gauge::VmemTranslation, Gauge::SmemTranslation];
pub(super) const NEXT_INSTRUCTION: Expiry = Expiry::after(1, Pattern::any(Traits::INSTRUCTION));

/// The unit that runs a class, which decides how it is grouped for replay.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Valu,
    Vmem,
    Smem,
    Other,
    Nothing,
}

fn unit(class: Class) -> Unit {
    use Class::*;
    match class {
        Valu | ValuInt64 | ValuDoubtful | PermPk16 | ValuNop | Double | Trans | TransF64 | Dot
        | WmmaF32 | WmmaHalf | WmmaShort | WmmaLong | WmmaScaledShort | WmmaScaledLong
        | WmmaInt | Swmmac | SwmmacInt => Unit::Valu,
        Load | Store | FlatLoad | FlatStore | Prefetch | FlatPrefetch | ProloguePrefetch
        | AsyncLoad | AsyncStore | Invalidate | WriteBack => Unit::Vmem,
        ScalarLoad | ScalarPrefetch => Unit::Smem,
        Entry | Marker | Unknown => Unit::Nothing,
        _ => Unit::Other,
    }
}

impl Behaviour {
    pub(super) fn of(kind: Kind, assumptions: Assumptions) -> Behaviour {
        let mut routes: SmallVec<[Route; 1]> = match (unit(kind.class), kind.class) {
            (Unit::Valu, _) => [valu::route(kind, assumptions)].into(),
            (Unit::Vmem | Unit::Smem, _) | (_, Class::Lds | Class::AsyncArrive | Class::Tensor) => {
                memory::routes(kind, assumptions)
            }
            _ => [scalar_route(kind, assumptions)].into(),
        };
        if !matches!(
            kind.class,
            Class::Wait
                | Class::Delay
                | Class::Clause
                | Class::SetBanks
                | Class::Marker
                | Class::Unknown
        ) {
            routes.iter_mut().for_each(|route| hold_against_rare_readers(route, kind, assumptions));
        }
        let drains_after = match kind.class {
            Class::Call => Gauges::of(&[
                Gauge::Load,
                Gauge::Lds,
                Gauge::Scalar,
                Gauge::VmemTranslation,
                Gauge::SmemTranslation,
            ]),
            Class::Load | Class::Store | Class::FlatLoad | Class::FlatStore => {
                Gauges::of(&[Gauge::SmemTranslation])
            }
            Class::ScalarLoad | Class::ScalarPrefetch => Gauges::of(&[Gauge::VmemTranslation]),
            _ => Gauges::default(),
        };
        let awaits_overwritten =
            matches!(kind.class, Class::Load | Class::FlatLoad) && assumptions.has(Assumption::X8);
        Behaviour {
            drains_before: drains_before(kind, assumptions),
            drains_after,
            awaits_overwritten,
            routes,
        }
    }
}

fn drains_before(kind: Kind, assumptions: Assumptions) -> Gauges {
    let mut drained = Vec::new();
    if kind.class == Class::LeaveExpert && assumptions.has(Assumption::Sm9) {
        drained.extend(ALU_GAUGES);
    }
    let implicit = match kind.class {
        Class::SetBanks => assumptions.has(Assumption::X11),
        _ => kind.variant == Variant::DrainsXcnt && assumptions.has(Assumption::X10),
    };
    if implicit {
        drained.extend(TRANSLATIONS);
    } else if kind.context.replay() == Replay::SingleGroup && kind.class != Class::SetBanks {
        let unit = unit(kind.class);
        if !matches!(unit, Unit::Vmem | Unit::Nothing) {
            drained.push(Gauge::VmemTranslation);
        }
        if unit == Unit::Vmem
            || (!matches!(unit, Unit::Smem | Unit::Nothing) && assumptions.has(Assumption::X4))
        {
            drained.push(Gauge::SmemTranslation);
        }
    }
    Gauges::of(&drained)
}

/// The holds that all work has, against instructions that few programs contain.
fn hold_against_rare_readers(route: &mut Route, kind: Kind, assumptions: Assumptions) {
    let settled =
        if assumptions.has(Assumption::Haz3) { Traits::AWAITS_ALU } else { Traits::AWAITS_IDLE };
    route.hold_until(GuardId::BeforeStatusRead, Expiry::at(settled));
    route.hold_until(GuardId::BeforeArrive, Expiry::at(Traits::AWAITS_SOURCES));
    if unit(kind.class) != Unit::Vmem {
        let sgpr_writes = Expiry::after(10, Pattern::any(Traits::WRITES_SGPR));
        route.hold_until(GuardId::ScratchBase, sgpr_writes.or_at(Traits::AWAITS_SGPRS));
    }
}

fn scalar_route(kind: Kind, assumptions: Assumptions) -> Route {
    let mut route = Route::default();
    let message = Stage::unordered(Step::Complete, Some(Gauge::Scalar));
    match kind.class {
        Class::Message => {
            let stage = route.start(message);
            route.hold(GuardId::ScalarResult, stage);
        }
        Class::BarrierIsFirst => {
            let stage = route.start(message);
            route.hold_at_most(
                GuardId::BarrierResult,
                stage,
                vec![Expiry::at(Traits::AWAITS_IS_FIRST)],
            );
        }
        Class::FreeVgprs => route.hold_until(GuardId::FreedVgprs, Expiry::at(Traits::empty())),
        Class::SetState => route.hold_until(GuardId::AfterStateWrite, NEXT_INSTRUCTION),
        Class::SetMode => route.hold_until(GuardId::AfterModeWrite, NEXT_INSTRUCTION),
        Class::Call if kind.context.is_expert() => {
            leave_alu_work(&mut route, GuardId::ValuResult, GuardId::MemorySource)
        }
        Class::Call if !assumptions.has(Assumption::Sm9) => {
            leave_alu_work(&mut route, GuardId::InterlockedValu, GuardId::InterlockedSource)
        }
        Class::Entry => {
            // The caller's loads may be flat, so they get the guards that make no exception.
            for (guard, stage) in [
                (
                    GuardId::FlatMemoryResult,
                    Stage::in_order(Step::Complete, Gauge::Load, Queues::LOADS),
                ),
                (GuardId::FlatLdsResult, Stage::in_order(Step::Complete, Gauge::Lds, Queues::LDS)),
                (GuardId::ScalarResult, message),
            ] {
                let stage = route.start(stage);
                route.hold(guard, stage);
            }
            if !assumptions.has(Assumption::Sm9) {
                leave_alu_work(&mut route, GuardId::InterlockedValu, GuardId::InterlockedSource);
            }
        }
        _ => {}
    }
    route
}

/// Work of unknown pipe and FIFO, as code outside the function may leave it.
fn leave_alu_work(route: &mut Route, valu: GuardId, memory: GuardId) {
    let stage = route.start(Stage::unordered(Step::Execute, Some(Gauge::Valu)));
    route.hold(valu, stage);
    let stage = route.start(Stage::unordered(Step::ReadSources, Some(Gauge::TexSources)));
    route.hold(memory, stage);
}
