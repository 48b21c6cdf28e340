//! Turns instructions into operations, so that running one looks nothing up.

pub mod access;
pub mod alu;
pub mod flow;
pub mod kernels;
pub mod operand;

use smallvec::SmallVec;
use waveproof_ir::{BlockId, Function, Inst, InstId, Listing};
use waveproof_isa::{Class, Flow, Modifier, Opcode, Operand, Reg, Traits, op, scalar};

pub use alu::is_compare;
use operand::{Arg, At, Operands};

use crate::Place;
use crate::hash::{mix, of_name};
use crate::skeleton::is_padding;

type Args = SmallVec<[Arg; 3]>;

pub struct Op {
    pub place: Place,
    pub opcode: Opcode,
    /// Where control falls through to.
    pub next: Option<InstId>,
    pub work: Work,
}

pub enum Work {
    Nothing,
    /// Scalar arithmetic that `isa` models.
    Scalar {
        result: Option<Arg>,
        sources: Args,
    },
    /// The rest of scalar arithmetic, as an uninterpreted function.
    OpaqueScalar {
        key: u64,
        result: Option<Arg>,
        sources: Args,
    },
    Lanewise(alu::Lanewise),
    Dual(Box<[alu::Lanewise; 2]>),
    /// An exact exchange between lanes or registers. `control` is its `offset` or `op_sel`.
    Exchange {
        args: Args,
        control: i64,
    },
    /// An uninterpreted function of every lane's sources: matrix work and the rarer permutes.
    CrossLane {
        key: u64,
        result: Arg,
        sources: Args,
        ignores_exec: bool,
    },
    Access(access::Access),
    ScalarLoad(access::ScalarLoad),
    /// `s_get_pc_i64`, with its result if the code has addresses.
    ProgramCounter {
        result: Arg,
        address: Option<u64>,
    },
    /// A read or a write of a field of a hardware register.
    Hardware {
        field: u16,
        arg: Arg,
    },
    /// Something that the world outside the wave sees, and that may answer with anything.
    Signal {
        key: u64,
        scope: u8,
        sources: Args,
        results: Args,
    },
    Control(flow::Control),
    NotUnderstood,
}

pub fn function(listing: &Listing, function: &Function) -> Vec<Op> {
    let mut ops = Vec::with_capacity(function.insts.len());
    for block in function.cfg.node_indices() {
        let range = function.cfg[block].insts.clone();
        for id in range.clone() {
            let inst = &function.insts[id as usize];
            ops.push(Op {
                place: inst.into(),
                opcode: inst.opcode,
                next: if id + 1 < range.end {
                    Some(id + 1)
                } else {
                    flow::fall_through(function, block)
                },
                work: work(listing, function, block, inst),
            });
        }
    }
    ops
}

fn work(listing: &Listing, function: &Function, block: BlockId, inst: &Inst) -> Work {
    let all = listing.operands_of(inst.statement);
    if is_padding(inst, all) {
        return Work::Nothing;
    }
    let half = |opcode, operands| Operands::new(listing, opcode, operands, inst.banks);
    for (at, operand) in all.iter().enumerate() {
        if let Operand::Dual(second) = *operand {
            let halves = [half(inst.opcode, &all[..at]), half(second, &all[at + 1..])];
            return Work::Dual(Box::new(halves.each_ref().map(alu::lanewise)));
        }
    }
    let operands = half(inst.opcode, all);
    match inst.kind.class {
        Class::Unknown => Work::NotUnderstood,
        _ if inst.opcode.info().flow != Flow::Next
            || matches!(inst.opcode, op::END | op::SUCCESSORS) =>
        {
            flow::control(listing, function, block, &operands)
                .map_or(Work::NotUnderstood, Work::Control)
        }
        Class::Prefetch | Class::FlatPrefetch | Class::ProloguePrefetch | Class::ScalarPrefetch => {
            Work::Nothing
        }
        Class::ScalarLoad => Work::ScalarLoad(access::scalar_load(&operands)),
        _ if inst.opcode == op::S_GET_PC_I64 => {
            let offset = listing.statements[inst.statement as usize].origin;
            let address = listing.base_address.map(|base| base.wrapping_add(u64::from(offset) + 4));
            Work::ProgramCounter { result: operands.arg(0), address }
        }
        _ => by_opcode(&operands, inst.traits),
    }
}

fn by_opcode(operands: &Operands, traits: Traits) -> Work {
    use op::*;
    let opcode = operands.opcode;
    let key = || mix(of_name(opcode.name()), operands.uninterpreted_modifiers());
    let cross_lane = || Work::CrossLane {
        key: key(),
        result: operands.arg(0),
        sources: operands.sources().collect(),
        ignores_exec: traits.contains(Traits::MATRIX),
    };
    let exchange = |modifier| Work::Exchange {
        args: operands.args.iter().copied().collect(),
        control: operands.get(modifier),
    };
    let constant =
        |index| if let At::Constant(value) = operands.arg(index).at { value as u16 } else { 0 };
    let mode_field = |offset| {
        waveproof_isa::names::hwreg(waveproof_isa::HWREG_MODE, offset, 4).unwrap_or(0) as u16
    };
    match opcode {
        S_SLEEP | S_SLEEP_VAR | S_MONITOR_SLEEP | S_SETPRIO | S_SETPRIO_INC_WG | S_INCPERFLEVEL
        | S_DECPERFLEVEL | S_ICACHE_INV | S_VERSION | DS_NOP | V_PIPEFLUSH => Work::Nothing,
        S_GETREG_B32 => Work::Hardware { field: constant(1), arg: operands.arg(0) },
        S_SETREG_B32 | S_SETREG_IMM32_B32 if traits.contains(Traits::WRITES_MODE) => {
            Work::Hardware { field: constant(0), arg: operands.arg(1) }
        }
        S_ROUND_MODE => Work::Hardware { field: mode_field(0), arg: operands.arg(0) },
        S_DENORM_MODE => Work::Hardware { field: mode_field(4), arg: operands.arg(0) },
        // Rotations and FFT patterns start at this offset.
        DS_SWIZZLE_B32 if operands.get(Modifier::Offset) >= 0xc000 => cross_lane(),
        DS_SWIZZLE_B32 | DS_PERMUTE_B32 | DS_BPERMUTE_B32 | DS_BPERMUTE_FI_B32 => {
            exchange(Modifier::Offset)
        }
        V_READLANE_B32
        | V_READFIRSTLANE_B32
        | V_WRITELANE_B32
        | V_SWAP_B16
        | V_SWAP_B32
        | V_PERMLANE16_B32
        | V_PERMLANEX16_B32
        | V_PERMLANE16_VAR_B32
        | V_PERMLANEX16_VAR_B32
        | V_PERMLANE16_SWAP_B32 => exchange(Modifier::OpSel),
        _ if traits.contains(Traits::INDEXED) => {
            let has_dpp =
                operands.find(Modifier::DppCtrl).or(operands.find(Modifier::Dpp8)).is_some();
            if has_dpp { Work::NotUnderstood } else { exchange(Modifier::OpSel) }
        }
        _ if traits.intersects(Traits::MATRIX | Traits::PERMLANE) => cross_lane(),
        _ if traits.intersects(Traits::MEMORY) => {
            access::access(operands).map_or_else(|| signal(operands, key()), Work::Access)
        }
        _ if let Some(halves) = alu::unpacked(operands) => Work::Dual(Box::new(halves)),
        _ if traits.contains(Traits::VALU) => match alu::lanewise(operands) {
            alu if alu.value.or(alu.flag).is_none() => signal(operands, key()),
            alu => Work::Lanewise(alu),
        },
        _ if scalar::evaluate(opcode, Default::default()).is_some() => Work::Scalar {
            result: operands.results().next(),
            sources: operands.sources().filter(|source| !source.is_written).collect(),
        },
        // What is left of scalar arithmetic is floating-point, and named for its type.
        _ if opcode.name().ends_with("_f16") || opcode.name().ends_with("_f32") => {
            Work::OpaqueScalar {
                key: key(),
                result: operands.results().next(),
                sources: operands.sources().collect(),
            }
        }
        _ => signal(operands, key()),
    }
}

fn signal(operands: &Operands, key: u64) -> Work {
    let info = operands.opcode.info();
    let register = |reg| Arg::new(At::Register(reg), 1);
    let ignores_m0 = matches!(operands.opcode, op::S_SENDMSG | op::S_SENDMSGHALT)
        && matches!(operands.arg(0).at, At::Constant(message) if !scalar::message_reads_m0(message as u16));
    let m0 = (info.implicit_reads.contains(&Reg::M0) && !ignores_m0).then(|| register(Reg::M0));
    Work::Signal {
        key,
        scope: operands.get(Modifier::Scope) as u8,
        sources: operands.sources().chain(m0).collect(),
        results: operands
            .results()
            .chain(info.implicit_writes.iter().copied().map(register))
            .collect(),
    }
}
