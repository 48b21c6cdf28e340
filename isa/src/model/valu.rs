//! VALU instructions: their pipe, their order, and the distance they need.

use super::behaviour::NEXT_INSTRUCTION;
use super::{Expiry, Gauge, GuardId, Kind, Queues, Route, Stage, Step, Variant, depth};
use crate::{Assumption, Assumptions, Class, Pattern, Traits};

const ANY_VALU: Pattern = Pattern::any(Traits::VALU);
const EVERY_PIPE: Queues = Queues::CORE
    .union(Queues::DOUBLE)
    .union(Queues::TRANS)
    .union(Queues::XDL)
    .union(Queues::UNKNOWN_PIPE);

pub(super) fn route(kind: Kind, assumptions: Assumptions) -> Route {
    let mut route = Route::default();
    if kind.class != Class::ValuNop || assumptions.has(Assumption::Va11) {
        let pipe = pipe(kind.class, assumptions);
        let stage = start_stages(&mut route, kind, pipe, assumptions);
        if kind.context.is_expert() {
            let form = kind.context.matrix_form();
            route.hold_at_most(
                GuardId::ValuResult,
                stage,
                depth::valu_result(pipe, form, assumptions),
            );
            route.hold_at_most(
                GuardId::ValuSource,
                stage,
                depth::valu_source(pipe, form, assumptions),
            );
        } else if !assumptions.has(Assumption::Sm9) {
            route.hold(GuardId::InterlockedValu, stage);
        }
    }
    hold_for_distance(&mut route, kind, assumptions);
    route
}

/// VA-16.
fn pipe(class: Class, assumptions: Assumptions) -> Queues {
    let if_assumed =
        |assumption, pipe| if assumptions.has(assumption) { pipe } else { Queues::UNKNOWN_PIPE };
    match class {
        Class::Valu | Class::PermPk16 | Class::ValuNop => Queues::CORE,
        Class::ValuInt64 => if_assumed(Assumption::Va16Int64, Queues::CORE),
        Class::ValuDoubtful | Class::WmmaF32 => if_assumed(Assumption::Va16, Queues::CORE),
        Class::Double => Queues::DOUBLE,
        Class::Trans => Queues::TRANS,
        Class::TransF64 => if_assumed(Assumption::Va16, Queues::TRANS),
        Class::Dot => if_assumed(Assumption::Va16, Queues::XDL),
        _ => Queues::XDL,
    }
}

/// Starts the instruction's stages, and gives the one that writes its result.
fn start_stages(route: &mut Route, kind: Kind, pipe: Queues, assumptions: Assumptions) -> u8 {
    let mut stage = Stage::in_order(Step::Execute, Gauge::Valu, pipe);
    if pipe == Queues::UNKNOWN_PIPE {
        stage = stage.overtaking();
    } else if assumptions.has(Assumption::Hide6) {
        if pipe.intersects(Queues::XDL | Queues::TRANS) {
            route.start(Stage {
                joins: Queues::SHARED_ORDER,
                ..Stage::unordered(Step::Order, None).after(Queues::XDL)
            });
        }
        stage = stage.after(Queues::CORE | Queues::SHARED_ORDER);
    }
    if pipe == Queues::CORE && assumptions.has(Assumption::Va22) {
        stage = stage.after(Queues::WIDE_XDL);
    }
    if matches!(kind.class, Class::WmmaScaledShort | Class::WmmaScaledLong) {
        // The fused scale load counts too (VA-10), but is not known to be wide (VA-15).
        route.start(stage);
    }
    if kind.variant == Variant::WideResult {
        if assumptions.has(Assumption::Va22) {
            stage.joins |= Queues::WIDE_XDL;
        }
        if assumptions.has(Assumption::Va15) {
            stage = stage.after(EVERY_PIPE);
        }
    }
    route.start(stage)
}

/// The number of VALU slots that overlap an XDL instruction: k in COEX-1 and COEX-2.
fn coexecution_slots(kind: Kind, assumptions: Assumptions) -> Option<u8> {
    let slots = match kind.class {
        Class::WmmaShort | Class::WmmaScaledShort => 1,
        Class::Swmmac => 2,
        Class::WmmaScaledLong if assumptions.has(Assumption::Coex2Scaled) => 2,
        Class::WmmaLong | Class::WmmaScaledLong if assumptions.has(Assumption::Coex2) => 3,
        Class::WmmaLong | Class::WmmaScaledLong | Class::WmmaHalf | Class::SwmmacInt => 4,
        Class::WmmaInt => 8,
        _ => return None,
    };
    Some(if kind.context.is_arbiter_off() && assumptions.has(Assumption::Sm11) { 0 } else { slots })
}

fn hold_for_distance(route: &mut Route, kind: Kind, assumptions: Assumptions) {
    let one_filler = Expiry::after(1, ANY_VALU);
    if let Some(slots) = coexecution_slots(kind, assumptions) {
        let ends = if assumptions.has(Assumption::Coex4) { Traits::XDL } else { Traits::empty() };
        let window = |fillers| Expiry::after(fillers, ANY_VALU).or_at(ends);
        route.hold_until(GuardId::MatrixChain, window(slots + 1));
        route.hold_until(GuardId::MatrixResult, window(slots));
        route.hold_until(GuardId::MatrixInput, window(slots));
        if !assumptions.has(Assumption::Coex3) {
            route.hold_until(GuardId::Accumulator, window(slots));
        }
    }
    match kind.class {
        Class::ValuNop => return,
        Class::WmmaF32 => route.hold_until(GuardId::F32MatrixChain, one_filler),
        Class::Trans | Class::TransF64 => {
            route.hold_until(GuardId::TransResult, one_filler);
            route.hold_until(GuardId::TransSource, one_filler);
        }
        Class::PermPk16 if assumptions.has(Assumption::Haz2) => {
            route.hold_until(GuardId::AfterPerm, one_filler)
        }
        Class::PermPk16 => route.hold_until(GuardId::AfterPerm, NEXT_INSTRUCTION),
        // The classes that have a `v_cmpx`.
        Class::Valu | Class::ValuInt64 | Class::ValuDoubtful | Class::Double => {
            let ignored =
                if assumptions.has(Assumption::Haz1) { Traits::empty() } else { Traits::VALU_NOP };
            route.hold_until(GuardId::VectorExecWrite, Expiry::after(1, ANY_VALU.except(ignored)));
        }
        _ => {}
    }
    route.hold_until(GuardId::BeforeModeWrite, Expiry::after(2, Pattern::any(Traits::VALU_NOP)));
}
