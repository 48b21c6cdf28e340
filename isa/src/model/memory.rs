//! Memory instructions: source reads, translation and completion.

use smallvec::SmallVec;

use super::{Expiry, Gauge, GuardId, Kind, Queues, Replay, Route, Stage, Step, Variant, depth};
use crate::{Assumption, Assumptions, Class, Traits};

const LDS_READ: Stage = Stage::in_order(Step::ReadSources, Gauge::LdsSources, Queues::LDS_FIFO);
const TEX_READ: Stage = Stage::in_order(Step::ReadSources, Gauge::TexSources, Queues::TEX_FIFO);
const LOAD: Stage = Stage::in_order(Step::Complete, Gauge::Load, Queues::LOADS);
const STORE: Stage = Stage::in_order(Step::Complete, Gauge::Store, Queues::STORES);
const LDS: Stage = Stage::in_order(Step::Complete, Gauge::Lds, Queues::LDS);
const ASYNC_LOAD: Stage = Stage::in_order(Step::Complete, Gauge::Async, Queues::ASYNC_LOADS);
const ASYNC_STORE: Stage = Stage::in_order(Step::Complete, Gauge::Async, Queues::ASYNC_STORES);

/// Whether the sources differ on the class counting on XCNT.
fn replay_is_doubted(class: Class) -> bool {
    matches!(
        class,
        Class::AsyncLoad
            | Class::AsyncStore
            | Class::Prefetch
            | Class::FlatPrefetch
            | Class::ProloguePrefetch
    )
}

pub(super) fn routes(kind: Kind, assumptions: Assumptions) -> SmallVec<[Route; 1]> {
    let builder = || Builder { route: Route::default(), kind, assumptions };
    match kind.class {
        Class::FlatLoad | Class::FlatStore if assumptions.has(Assumption::Cnt6) => {
            [builder().flat(Served::Both)].into()
        }
        Class::FlatLoad | Class::FlatStore => {
            [Served::Memory, Served::Lds].into_iter().map(|by| builder().flat(by)).collect()
        }
        _ => [builder().plain()].into(),
    }
}

/// Which half of a flat instruction does its work. The other half's completion proves nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Served {
    Memory,
    Lds,
    Both,
}

struct Builder {
    route: Route,
    kind: Kind,
    assumptions: Assumptions,
}

impl Builder {
    fn assumes(&self, assumption: Assumption) -> bool {
        self.assumptions.has(assumption)
    }

    fn plain(mut self) -> Route {
        match self.kind.class {
            Class::Load => {
                let done = self.vmem(LOAD);
                self.route.hold(GuardId::LoadResult, done);
            }
            Class::Store => {
                let done = self.vmem(STORE);
                if self.kind.variant == Variant::Scratch {
                    self.route.hold(GuardId::ScratchStore, done);
                }
            }
            Class::AsyncLoad => self.async_copy(ASYNC_LOAD, LOAD),
            Class::AsyncStore => self.async_copy(ASYNC_STORE, STORE),
            Class::ProloguePrefetch if self.assumes(Assumption::Vm14) => {
                self.route.start(TEX_READ);
            }
            Class::Prefetch | Class::ProloguePrefetch => {
                self.read_sources(TEX_READ);
                self.translate();
            }
            Class::FlatPrefetch => {
                self.read_flat_sources();
                self.translate();
            }
            Class::Invalidate => self.without_sources(LOAD, Assumption::Vm15),
            Class::WriteBack => self.without_sources(STORE, Assumption::Vm15),
            Class::Tensor => {
                self.without_sources(
                    Stage::in_order(Step::Complete, Gauge::Tensor, Queues::TENSORS),
                    Assumption::Vm15Tensor,
                );
                if !self.assumes(Assumption::Haz7) {
                    self.route.hold_until(
                        GuardId::AfterTensor,
                        Expiry::at(Traits::AWAITS_TENSOR_ROOM | Traits::CALL),
                    );
                }
            }
            Class::Lds => {
                self.read_sources(LDS_READ);
                let done = self.route.start(LDS.after(Queues::LDS_FIFO));
                self.route.hold(GuardId::LdsResult, done);
            }
            Class::AsyncArrive => {
                self.read_sources(LDS_READ);
                self.route.start(ASYNC_LOAD.after(Queues::LDS_FIFO));
                self.route.hold_until(GuardId::AfterArrive, Expiry::at(Traits::AWAITS_SOURCES));
            }
            _ => {
                let translated = self
                    .route
                    .start(Stage::unordered(Step::Translate, Some(Gauge::SmemTranslation)));
                self.route.hold(GuardId::SmemReplay, translated);
                if self.kind.class == Class::ScalarLoad {
                    let done = self.route.start(
                        Stage::unordered(Step::Complete, Some(Gauge::Scalar)).after_own(translated),
                    );
                    self.route.hold(GuardId::ScalarResult, done);
                }
            }
        }
        self.route
    }

    /// A VMEM instruction that ends in `completion`, which implies the rest (VM-7, X-12).
    fn vmem(&mut self, completion: Stage) -> u8 {
        let own_fifo = self.kind.variant == Variant::Buffer && !self.assumes(Assumption::Vm3);
        let fifo = if own_fifo { Queues::BUFFER_FIFO } else { Queues::TEX_FIFO };
        self.read_sources(Stage { joins: fifo, after: fifo, ..TEX_READ });
        self.translate();
        self.route.start(completion.after(fifo | Queues::TRANSLATIONS))
    }

    fn async_copy(&mut self, completion: Stage, second_count: Stage) {
        let done = self.vmem(completion);
        if self.assumes(Assumption::Cnt9) {
            self.route.start(second_count.after_own(done));
        }
    }

    /// A cache or tensor instruction, which stands in the TEX FIFO only if `in_fifo` is assumed.
    fn without_sources(&mut self, mut completion: Stage, in_fifo: Assumption) {
        if self.assumes(in_fifo) {
            self.route.start(TEX_READ);
            if self.kind.class != Class::Tensor {
                completion = completion.after(Queues::TEX_FIFO);
            }
        }
        self.route.start(completion);
    }

    fn flat(mut self, served: Served) -> Route {
        self.read_flat_sources();
        self.translate();
        let is_load = self.kind.class == Class::FlatLoad;
        let early_result = (is_load && served == Served::Both)
            .then(|| self.route.start(Stage::unordered(Step::Complete, None)));
        let halves = [
            (Served::Memory, if is_load { LOAD } else { STORE }, GuardId::FlatMemoryResult),
            (Served::Lds, LDS, GuardId::FlatLdsResult),
        ];
        for (half, mut stage, guard) in halves {
            if served != Served::Both && !self.assumes(Assumption::Cnt5) {
                stage = stage.overtaking();
            }
            if served == half || served == Served::Both {
                stage = stage.after(Queues::LDS_FIFO | Queues::TEX_FIFO | Queues::TRANSLATIONS);
            } else {
                stage.step = Step::Order;
            }
            let done =
                self.route.start(early_result.map_or(stage, |result| stage.after_own(result)));
            if is_load && served == half {
                self.route.hold(guard, done);
            }
        }
        if let Some(result) = early_result {
            self.route.hold(GuardId::FlatMemoryResult, result);
        }
        self.route
    }

    fn read_sources(&mut self, stage: Stage) {
        let read = self.route.start(stage);
        self.hold_sources(read, stage.joins);
    }

    /// The sources are read once, before the instruction leaves either FIFO (VM-4).
    fn read_flat_sources(&mut self) {
        let read = self.route.start(Stage::unordered(Step::ReadSources, None));
        for place in [LDS_READ, TEX_READ] {
            self.route.start(Stage { step: Step::Order, ..place.after_own(read) });
        }
        self.hold_sources(read, Queues::LDS_FIFO | Queues::TEX_FIFO);
    }

    fn hold_sources(&mut self, read: u8, fifos: Queues) {
        if self.kind.context.is_expert() {
            self.route.hold_at_most(
                GuardId::MemorySource,
                read,
                depth::memory_source(fifos, self.assumptions),
            );
        } else if !self.assumes(Assumption::Sm9) {
            self.route.hold(GuardId::InterlockedSource, read);
        }
    }

    fn translate(&mut self) {
        let mut stage =
            Stage::in_order(Step::Translate, Gauge::VmemTranslation, Queues::TRANSLATIONS);
        if replay_is_doubted(self.kind.class) {
            if self.assumes(Assumption::X2) {
                return;
            }
            // It may not count at all, so its translation says nothing of other work, even under VM-9.
            stage = stage.overtaking();
        } else if self.assumes(Assumption::Vm9) {
            stage = stage.after(Queues::TEX_FIFO);
        }
        let translated = self.route.start(stage);
        self.route.hold(GuardId::VmemReplay, translated);
        let is_atomic = self.kind.variant == Variant::Atomic;
        if !(is_atomic && self.assumes(Assumption::X15)) {
            self.route.hold(GuardId::BeforeAtomic, translated);
        }
        if self.kind.context.replay() != Replay::MultiGroup || !self.assumes(Assumption::X13) {
            self.route.hold(GuardId::ReplayGroup, translated);
            if self.kind.class == Class::FlatLoad && !is_atomic {
                self.route.hold(GuardId::FlatOverSource, translated);
            }
        }
    }
}
