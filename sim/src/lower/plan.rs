//! The model's behaviours, with each stage's unit and each hold's track looked up once.

use waveproof_isa::Model;
use waveproof_isa::model::{
    Behaviour, Context, Gauge, GuardId, Hold, Kind, Queues, Roles, Route, Stage, Step,
};

use super::holds::{Holds, Outcome, TrackId};
use crate::Unit;

/// What instructions of one kind do.
pub struct Plan<'m> {
    pub behaviour: &'m Behaviour,
    pub routes: Vec<RoutePlan>,
}

/// One of its routes.
pub struct RoutePlan {
    pub stages: Vec<(Stage, Unit)>,
    pub claims: Vec<Claim>,
    pub has_interlock: bool,
}

/// A hold to take.
pub struct Claim {
    pub guard: GuardId,
    pub subject: Roles,
    pub has_stage: bool,
    pub is_interlock: bool,
    pub track: TrackId,
    /// The track to use instead for the producer of a directed run.
    pub focused_track: TrackId,
}

/// The plans of the kinds met so far.
#[derive(Default)]
pub struct Plans<'m> {
    /// By context and then by kind, a position in `plans` plus one.
    index: Vec<Vec<u32>>,
    plans: Vec<Plan<'m>>,
}

impl<'m> Plans<'m> {
    #[inline]
    pub fn get(&mut self, kind: Kind, model: &'m Model, holds: &mut Holds) -> &Plan<'m> {
        let known =
            self.index.get(kind.context.index()).and_then(|row| row.get(kind.index_in_context()));
        match known {
            Some(&position) if position > 0 => &self.plans[position as usize - 1],
            _ => self.add(kind, model, holds),
        }
    }

    #[cold]
    fn add(&mut self, kind: Kind, model: &'m Model, holds: &mut Holds) -> &Plan<'m> {
        let behaviour = model.behaviour(kind);
        let in_expert_mode =
            model.behaviour(Kind { context: kind.context.in_expert_mode(), ..kind });
        let routes = behaviour.routes.iter().zip(&in_expert_mode.routes);
        let routes =
            routes.map(|(route, expert)| plan_route(route, expert, model, holds)).collect();
        self.plans.push(Plan { behaviour, routes });
        self.index.resize(Context::COUNT, Vec::new());
        let row = &mut self.index[kind.context.index()];
        row.resize(Kind::PER_CONTEXT, 0);
        row[kind.index_in_context()] = self.plans.len() as u32;
        &self.plans[self.plans.len() - 1]
    }
}

/// `expert` is the same route in expert mode. The holds that only it has are interlocks here.
fn plan_route(route: &Route, expert: &Route, model: &Model, holds: &mut Holds) -> RoutePlan {
    let mut claim = |hold: &Hold, outcome, focused| Claim {
        guard: hold.guard,
        subject: model.guard(hold.guard).subject,
        has_stage: hold.stage.is_some(),
        is_interlock: outcome == Outcome::Interlock,
        track: holds.track_for(hold, &route.stages, outcome),
        focused_track: holds.track_for(hold, &route.stages, focused),
    };
    let mut claims: Vec<Claim> = route
        .holds
        .iter()
        .map(|hold| claim(hold, Outcome::Hazard, Outcome::FocusedHazard))
        .collect();
    if route.stages == expert.stages {
        for hold in expert.holds.iter().filter(|hold| !route.holds.contains(hold)) {
            let hold = Hold { expiries: Vec::new(), ..*hold };
            claims.push(claim(&hold, Outcome::Interlock, Outcome::Interlock));
        }
    }
    RoutePlan {
        stages: route.stages.iter().map(|&stage| (stage, unit(stage))).collect(),
        has_interlock: claims.iter().any(|claim| claim.is_interlock),
        claims,
    }
}

fn unit(stage: Stage) -> Unit {
    match (stage.step, stage.gauge) {
        (Step::Order, _) => Unit::Order,
        (Step::Execute, _) if stage.joins.contains(Queues::CORE) => Unit::Csmacc,
        (Step::Execute, _) if stage.joins.contains(Queues::DOUBLE) => Unit::Dpmacc,
        (Step::Execute, _) if stage.joins.contains(Queues::TRANS) => Unit::Trans,
        (Step::Execute, _) if stage.joins.contains(Queues::XDL) => Unit::Xdl,
        (Step::Execute, _) | (_, Some(Gauge::Valu)) => Unit::UnknownPipe,
        (Step::ReadSources, None) => Unit::FlatFifo,
        (_, None) => Unit::FlatResult,
        (_, Some(Gauge::LdsSources)) => Unit::LdsFifo,
        (_, Some(Gauge::TexSources)) => Unit::TexFifo,
        (_, Some(Gauge::VmemTranslation)) => Unit::Translation,
        (_, Some(Gauge::SmemTranslation)) => Unit::ScalarTranslation,
        (_, Some(Gauge::Load)) => Unit::Load,
        (_, Some(Gauge::Store)) => Unit::Store,
        (_, Some(Gauge::Lds)) => Unit::Lds,
        (_, Some(Gauge::Scalar)) => Unit::Scalar,
        (_, Some(Gauge::Async)) => Unit::Async,
        (_, Some(Gauge::Tensor)) => Unit::Tensor,
    }
}
