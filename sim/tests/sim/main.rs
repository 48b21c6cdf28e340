//! The simulator, through its public interface.

mod campaigns;
mod directed;
mod paths;
mod replays;
mod risks;
mod rules;
mod timing;

use waveproof_ir::{InstId, Program};
use waveproof_isa::{Counter, Model};
use waveproof_sim::{Options, Report, Suspect, simulate};

const EXPERT: &str = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2";
const MULTI_GROUP: &str = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1";

/// A kernel of `body`, in which `EXPERT` and `MULTI_GROUP` stand for the mode writes.
fn kernel(body: &str) -> Program {
    let body = body.replace("EXPERT", EXPERT).replace("MULTI_GROUP", MULTI_GROUP);
    let program = waveproof_ir::text::program(&format!("{body}\ns_endpgm\n"));
    assert_eq!(program.functions[0].doubts, [], "in {body}");
    program
}

fn run(program: &Program) -> Report {
    simulate(program, &Model::default(), &Options::default())
}

/// The instruction that is the `statement`th of its input.
fn inst_at(program: &Program, statement: u32) -> InstId {
    let insts = &program.functions[0].insts;
    insts.iter().rposition(|inst| inst.statement == statement).unwrap() as InstId
}

fn suspect(program: &Program, producer: u32, victim: u32, counter: Counter) -> Suspect {
    Suspect { producer: inst_at(program, producer), victim: inst_at(program, victim), counter }
}
