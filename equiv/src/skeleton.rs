//! A function without its waits and padding, in a form that two layouts of it share.

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use waveproof_ir::{Edge, Function, Inst, InstId, Listing, Program, StatementId, SymbolKind};
use waveproof_isa::names::hwreg_fields;
use waveproof_isa::{
    Class, HWREG_MODE, HWREG_SCHED_MODE, Opcode, Operand, Reg, RegOperand, Relocation, immediate,
    op,
};

use crate::Place;

const REPLAY_MODE_BIT: i64 = 25;

/// Whether this does nothing but take time, as the fillers of distance hazards do.
pub fn is_filler(opcode: Opcode, operands: &[Operand]) -> bool {
    matches!(opcode, op::V_NOP | op::S_NOP)
        || opcode == op::V_CMP_EQ_U32
            && matches!(operands.first(), Some(Operand::Reg(result)) if result.first == Reg::NULL)
}

/// Whether this bears only on hazards and timing: waits, fillers, hints, bank switches, and writes
/// to the scheduling and replay modes.
pub fn is_padding(inst: &Inst, operands: &[Operand]) -> bool {
    match inst.opcode {
        op::FENCE | op::ENTRY => true,
        op::S_SETREG_B32 | op::S_SETREG_IMM32_B32 => matches!(
            immediate(operands).map(|field| hwreg_fields(field.into())),
            Some((HWREG_SCHED_MODE, ..) | (HWREG_MODE, REPLAY_MODE_BIT, 1))
        ),
        opcode => {
            matches!(inst.kind.class, Class::Wait | Class::Delay | Class::Clause | Class::SetBanks)
                || is_filler(opcode, operands)
        }
    }
}

/// An operand, free of banks and of the layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term<'a> {
    Plain(Operand),
    External(&'a str, Relocation, i64),
    /// A place in the function, as the number of steps before it.
    Local(usize, Relocation, i64),
}

/// An instruction that is not padding.
pub struct Step<'a> {
    pub inst: InstId,
    pub opcode: Opcode,
    pub terms: SmallVec<[Term<'a>; 4]>,
    /// The padding between the previous step and this one, as a range of [`Skeleton::padding`].
    pub padding: std::ops::Range<usize>,
}

pub struct Skeleton<'a> {
    /// In layout order. A statement that subroutine copies share appears once for each bank setting.
    pub steps: Vec<Step<'a>>,
    pub padding: Vec<InstId>,
    /// The step at which the function starts.
    entry: usize,
}

impl<'a> Skeleton<'a> {
    pub fn new(listing: &'a Listing, function: &Function) -> Skeleton<'a> {
        let inst = |id: InstId| &function.insts[id as usize];
        let mut order: Vec<InstId> = (0..function.insts.len() as InstId)
            .filter(|&id| inst(id).opcode != op::ENTRY)
            .collect();
        order.sort_by_key(|&id| (inst(id).statement, inst(id).banks));
        order.dedup_by_key(|id| (inst(*id).statement, inst(*id).banks));
        let (mut steps, mut padding, mut start) = (Vec::new(), Vec::new(), 0);
        for &id in &order {
            if is_padding(inst(id), listing.operands_of(inst(id).statement)) {
                padding.push(id);
            } else {
                let (opcode, terms) = (inst(id).opcode, SmallVec::new());
                steps.push(Step { inst: id, opcode, terms, padding: start..padding.len() });
                start = padding.len();
            }
        }
        let statements: Vec<StatementId> =
            steps.iter().map(|step| inst(step.inst).statement).collect();
        let rank = |at: StatementId| statements.partition_point(|&statement| statement < at);
        let is_inside =
            |at: &StatementId| order.binary_search_by_key(at, |&id| inst(id).statement).is_ok();
        for step in &mut steps {
            let own = inst(step.inst);
            let terms =
                listing.operands_of(own.statement).iter().filter_map(|&operand| match operand {
                    Operand::Reg(reg) => {
                        let physical = RegOperand::new(reg.physical(own.banks), reg.len, reg.part);
                        Some(Term::Plain(Operand::Reg(physical)))
                    }
                    // The edges below say where a branch goes, however its target is spelt.
                    Operand::Constant(_) | Operand::Symbol { .. }
                        if own.kind.class == Class::Branch =>
                    {
                        None
                    }
                    Operand::Symbol { id, relocation, addend } => {
                        let symbol = &listing.symbols[id as usize];
                        Some(
                            match symbol
                                .at
                                .filter(|at| symbol.kind == SymbolKind::Label && is_inside(at))
                            {
                                Some(at) => Term::Local(rank(at), relocation, addend),
                                None => Term::External(&symbol.name, relocation, addend),
                            },
                        )
                    }
                    _ => Some(Term::Plain(operand)),
                });
            step.terms.extend(terms);
            if own.kind.class == Class::Branch {
                let jumps = function.cfg.edges(function.block_of(step.inst));
                step.terms.extend(
                    jumps.filter(|edge| matches!(edge.weight(), Edge::Taken | Edge::Call)).map(
                        |edge| {
                            let target = inst(function.cfg[edge.target()].insts.start).statement;
                            Term::Local(rank(target), Relocation::Relative, 0)
                        },
                    ),
                );
            }
        }
        Skeleton { steps, padding, entry: rank(inst(0).statement) }
    }
}

/// The first instructions at which two functions differ in more than waits and padding, or `None`
/// if they do not. A side that has run out has no place.
///
/// Instructions that were not understood always differ, since nothing is known of them.
pub fn first_change(
    (old, old_function): (&Program, &Function),
    (new, new_function): (&Program, &Function),
) -> Option<[Option<Place>; 2]> {
    let sides = [(old, old_function), (new, new_function)]
        .map(|(program, function)| (function, Skeleton::new(&program.listing, function)));
    let [(_, old), (_, new)] = &sides;
    let same = (old.steps.iter().zip(&new.steps))
        .take_while(|(old, new)| {
            (old.opcode, &old.terms) == (new.opcode, &new.terms) && old.opcode != op::UNKNOWN
        })
        .count();
    let at = if same < old.steps.len().max(new.steps.len()) {
        [same; 2]
    } else if old.entry != new.entry || old_function.kind != new_function.kind {
        [old.entry, new.entry]
    } else {
        return None;
    };
    Some([0, 1].map(|side| {
        let (function, skeleton) = &sides[side];
        skeleton.steps.get(at[side]).map(|step| Place::from(&function.insts[step.inst as usize]))
    }))
}

/// The indices of the functions that correspond in OLD and NEW: by name, or because each program has
/// only one. Those of NEW come first, in its order, and then those that only OLD has.
pub fn pair_functions(old: &Program, new: &Program) -> Vec<[Option<usize>; 2]> {
    if (old.functions.len(), new.functions.len()) == (1, 1) {
        return vec![[Some(0); 2]];
    }
    let mut left: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, function) in old.functions.iter().enumerate().rev() {
        left.entry(&function.name).or_default().push(index);
    }
    let mut pairs: Vec<_> = (new.functions.iter().enumerate())
        .map(|(index, function)| [left.get_mut(&*function.name).and_then(Vec::pop), Some(index)])
        .collect();
    let mut removed: Vec<_> =
        left.into_values().flatten().map(|index| [Some(index), None]).collect();
    removed.sort_unstable();
    pairs.extend(removed);
    pairs
}
