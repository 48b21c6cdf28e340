//! Where control goes, read off the control-flow graph.

use petgraph::Direction::Incoming;
use petgraph::visit::EdgeRef;
use waveproof_ir::{BlockId, Edge, Function, InstId, Listing};
use waveproof_isa::{Class, Flow, Opcode, op};

use super::operand::{Arg, At, Operands};

pub enum Control {
    /// A conditional branch, or a jump with one target.
    Branch {
        condition: Opcode,
        taken: InstId,
        link: Option<Arg>,
    },
    /// A jump or a local call to whichever of these the register points at.
    Select {
        target: Arg,
        among: Vec<InstId>,
        link: Option<Arg>,
    },
    /// A `.stir` block with several successors and no branch to choose between them.
    Choose(Vec<InstId>),
    /// By LLVM's convention. Without a link it is a tail call.
    Call {
        target: Arg,
        link: Option<Arg>,
    },
    Return,
    Exit,
    /// The code just stops, as a fragment does.
    RunOut,
}

/// The instruction after `block`, if control can fall through to one.
pub fn fall_through(function: &Function, block: BlockId) -> Option<InstId> {
    let mut edges = function.cfg.edges(block);
    edges
        .find(|edge| *edge.weight() == Edge::FallThrough)
        .map(|edge| function.cfg[edge.target()].insts.start)
}

fn targets(function: &Function, block: BlockId) -> Vec<InstId> {
    let jumps = function.cfg.edges(block).filter(|edge| *edge.weight() != Edge::FallThrough);
    let mut targets: Vec<_> = jumps.map(|edge| function.cfg[edge.target()].insts.start).collect();
    targets.reverse();
    targets.dedup();
    targets
}

/// What the last instruction of `block` does, or `None` if the graph does not say.
pub fn control(
    listing: &Listing,
    function: &Function,
    block: BlockId,
    operands: &Operands,
) -> Option<Control> {
    let inst = &function.insts[function.cfg[block].insts.end as usize - 1];
    let link = operands.results().next();
    let mut target = operands.sources().last().unwrap_or(Arg::OFF);
    target.len = 2;
    target.at = match (target.at, listing.base_address) {
        (At::Distance(address, _), _) => At::Constant(address),
        (At::Constant(words), Some(base)) if inst.opcode == op::S_CALL_I64 => {
            let own = base.wrapping_add(listing.statements[inst.statement as usize].origin.into());
            At::Constant(own.wrapping_add_signed(4 + 4 * i64::from(words as i16)))
        }
        (at, _) => at,
    };
    let mut among = targets(function, block);
    if inst.opcode == op::SUCCESSORS {
        // `Successors:` repeats the target of the branch before it, which was not taken.
        let earlier = function.cfg.edges_directed(block, Incoming);
        for edge in earlier.filter(|edge| *edge.weight() == Edge::FallThrough) {
            let taken = targets(function, edge.source());
            if among.iter().any(|target| !taken.contains(target)) {
                among.retain(|target| !taken.contains(target));
            }
        }
    }
    Some(match (inst.kind.class, &among[..]) {
        (Class::End, _) => Control::Exit,
        (Class::Return, _) => Control::Return,
        (Class::Call, _) => Control::Call { target, link },
        (_, []) if matches!(inst.opcode, op::END | op::SUCCESSORS) => Control::RunOut,
        (_, []) => return None,
        (_, &[taken]) => {
            let is_conditional = inst.opcode.info().flow == Flow::Branch;
            Control::Branch {
                condition: if is_conditional { inst.opcode } else { op::S_BRANCH },
                taken,
                link,
            }
        }
        _ => match operands.sources().find(|source| source.register().is_some()) {
            Some(target) if operands.sources().count() == 1 => {
                Control::Select { target, among, link }
            }
            _ => Control::Choose(among),
        },
    })
}
