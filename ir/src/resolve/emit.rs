//! Builds a function from the blocks that the walk found.

use petgraph::graph::NodeIndex;
use waveproof_isa::model::{Context, Kind, MatrixForm, Replay, Roles};
use waveproof_isa::{Class, Operand, Reg, Traits, classify, immediate, op};

use super::accesses::{self, LEFT_SGPRS, LEFT_VGPRS};
use super::layout::Layout;
use super::modes::Modes;
use super::walk::{Ending, Node, State};
use crate::{
    Block, Cfg, Doubt, DoubtKind, Edge, Function, FunctionKind, Inst, InstId, StatementId,
};

/// The function whose blocks are `nodes`, in reverse post-order.
pub(super) fn function(
    layout: &Layout,
    name: &str,
    kind: FunctionKind,
    nodes: &[Node],
) -> Function {
    let size: usize = nodes.iter().map(|node| node.statements.len()).sum::<usize>() + 1;
    let mut emitter = Emitter {
        layout,
        function: Function {
            name: name.to_owned(),
            kind,
            insts: Vec::with_capacity(size),
            accesses: Vec::with_capacity(4 * size),
            cfg: Cfg::with_capacity(nodes.len() + 1, 2 * nodes.len()),
            traits: Traits::empty(),
            doubts: Vec::new(),
        },
    };
    let first_block = usize::from(kind == FunctionKind::Callable);
    if kind == FunctionKind::Callable {
        emitter.entry(&nodes[0]);
    }
    nodes.iter().for_each(|node| emitter.block(node));
    let mut function = emitter.function;
    if kind == FunctionKind::Callable {
        function.cfg.add_edge(NodeIndex::new(0), NodeIndex::new(1), Edge::FallThrough);
    }
    for (from, node) in nodes.iter().enumerate() {
        for &(to, edge) in &node.successors {
            function.cfg.add_edge(
                NodeIndex::new(first_block + from),
                NodeIndex::new(first_block + to),
                edge,
            );
        }
    }
    function.doubts.sort_unstable();
    function.doubts.dedup();
    mark_prologue_prefetch(&mut function);
    mark_matrix_form(&mut function);
    mark_is_first_waits(&mut function, layout);
    function
}

struct Emitter<'a> {
    layout: &'a Layout<'a>,
    function: Function,
}

impl Emitter<'_> {
    fn entry(&mut self, first: &Node) {
        self.function.accesses.extend([LEFT_VGPRS, LEFT_SGPRS]);
        let traits = Traits::WRITES_EXEC | Traits::EXEC_MAY_BE_ZERO;
        self.function.insts.push(Inst {
            traits,
            statement: first.statements.start,
            first_access: 0,
            opcode: op::ENTRY,
            immediate: 0,
            roles: LEFT_VGPRS.roles | LEFT_SGPRS.roles,
            kind: Kind::new(
                Class::Entry,
                traits,
                Modes::at_entry(FunctionKind::Callable, self.layout.calls).context(),
            ),
            access_count: 2,
            banks: 0,
        });
        self.function.traits |= traits;
        self.function.cfg.add_node(Block { insts: 0..1, in_subroutine: false });
    }

    fn block(&mut self, node: &Node) {
        let start = self.function.insts.len() as InstId;
        let mut state = node.state.clone();
        let mut modes = Resolved::new(state.modes, self.layout);
        for at in node.statements.clone() {
            if state.modes != modes.all {
                modes = Resolved::new(state.modes, self.layout);
            }
            let ending = if at + 1 == node.statements.end { node.ending } else { Ending::Plain };
            self.instruction(at, ending, &modes, &mut state);
        }
        let insts = start..self.function.insts.len() as InstId;
        self.function.cfg.add_node(Block { insts, in_subroutine: node.frame != 0 });
    }

    #[inline]
    fn instruction(
        &mut self,
        at: StatementId,
        ending: Ending,
        modes: &Resolved,
        state: &mut State,
    ) {
        let listing = self.layout.listing;
        let opcode = listing.statements[at as usize].opcode;
        let operands = listing.operands_of(at);
        let (mut class, mut traits) = classify(opcode, operands);
        let first_access = self.function.accesses.len();
        accesses::collect(opcode.info(), operands, modes.banks, &mut self.function.accesses);
        if accesses::mark_overwritten_sources(class, &mut self.function.accesses[first_access..]) {
            traits |= Traits::OVERWRITES_OWN_SOURCE;
        }
        traits.set(Traits::EXEC_MAY_BE_ZERO, !state.non_zero.has_exec());
        if !modes.banks_are_certain {
            traits |= self.doubt_banks(at, operands, modes.all);
        }
        if let Some(effect) = state.step(self.layout, at) {
            traits.set(Traits::SWITCHES_SCHEDULING, effect.switches_scheduling);
            traits.set(
                Traits::BANK_READINGS_DIFFER,
                effect.bank_readings_differ && !listing.has_physical_vgprs,
            );
            if effect.leaves_expert {
                class = Class::LeaveExpert;
            }
            if effect.unknown_scheduling {
                self.doubt(at, DoubtKind::UnknownSchedulingMode);
            }
        }
        match class {
            Class::Unknown => self.doubt(at, DoubtKind::UnknownInstruction),
            Class::SetBanks if modes.context.replay() == Replay::SingleGroup => {
                let next = self
                    .layout
                    .next(at)
                    .map(|next| listing.statements[next as usize].opcode.info().traits);
                traits.set(
                    Traits::KEEPS_GROUP,
                    next.is_some_and(|next| next.intersects(Traits::MEMORY | Traits::SMEM)),
                );
            }
            _ => {}
        }
        // No instruction is checked against an EXEC that has yet to arrive.
        if class == Class::Message && traits.contains(Traits::WRITES_EXEC) {
            self.doubt(at, DoubtKind::UnknownInstruction);
        }
        if ending != Ending::Plain {
            self.end(at, ending, modes, &mut class, &mut traits);
        }
        let own = &self.function.accesses[first_access..];
        // A wait whose threshold is not a number is taken to wait for nothing.
        let has_immediate = matches!(class, Class::Wait | Class::Clause | Class::Delay);
        self.function.insts.push(Inst {
            traits,
            statement: at,
            first_access: first_access as u32,
            opcode,
            immediate: if has_immediate && !operands.is_empty() {
                immediate(operands).unwrap_or(u16::MAX)
            } else {
                0
            },
            roles: own.iter().fold(Roles::empty(), |roles, access| roles | access.roles),
            kind: Kind::new(class, traits, modes.context),
            access_count: own.len().min(u8::MAX.into()) as u8,
            banks: modes.banks,
        });
        self.function.traits |= traits;
    }

    fn doubt_banks(&mut self, at: StatementId, operands: &[Operand], modes: Modes) -> Traits {
        let mut traits = Traits::empty();
        for operand in operands {
            if let Operand::Reg(reg) = operand
                && let Some(slot) = reg.slot.filter(|_| reg.first.is_vgpr())
            {
                if modes.bank_is_unknown(slot) {
                    self.doubt(at, DoubtKind::UnknownBank);
                } else if modes.bank_differs(slot) {
                    traits |= Traits::BANK_DIFFERS;
                }
            }
        }
        traits
    }

    /// Refines the instruction that ends a block by where it goes.
    fn end(
        &mut self,
        at: StatementId,
        ending: Ending,
        modes: &Resolved,
        class: &mut Class,
        traits: &mut Traits,
    ) {
        match ending {
            Ending::Plain => return,
            Ending::Doubt(kind) if *class != Class::Unknown => return self.doubt(at, kind),
            Ending::Doubt(_) => return,
            Ending::Return => (*class, *traits) = (Class::Return, *traits | Traits::RETURN),
            Ending::Call | Ending::IndirectCall => {
                (*class, *traits) = (Class::Call, *traits | Traits::CALL | Traits::WRITES_EXEC);
                self.function.accesses.push(LEFT_VGPRS);
            }
        }
        // Where calls are made in expert mode, callers expect it back (SM-8).
        let returns_in_expert_mode = ending == Ending::Return && modes.context.is_expert();
        traits.set(
            Traits::MODE_NOT_RESET,
            returns_in_expert_mode && !self.layout.calls.in_expert_mode,
        );
        if !self.layout.listing.has_physical_vgprs {
            traits.set(Traits::BANK_NOT_RESET, modes.all.any_bank_may_be_high());
            if modes.all.any_bank_is_unknown() {
                self.doubt(at, DoubtKind::UnknownBank);
            }
        }
    }

    fn doubt(&mut self, statement: StatementId, kind: DoubtKind) {
        self.function.doubts.push(Doubt { statement, kind });
    }
}

/// What every instruction needs of the modes, worked out only when they change.
struct Resolved {
    all: Modes,
    context: Context,
    banks: u8,
    banks_are_certain: bool,
}

impl Resolved {
    fn new(all: Modes, layout: &Layout) -> Resolved {
        let is_physical = layout.listing.has_physical_vgprs;
        Resolved {
            all,
            context: all.context(),
            banks: if is_physical { 0 } else { all.banks() },
            banks_are_certain: is_physical || all.banks_are_certain(),
        }
    }
}

/// VM-14: the kernel's first memory instruction, a prefetch of v0 straight after a `v_nop`, before
/// any other VALU.
fn mark_prologue_prefetch(function: &mut Function) {
    let mut vector = function.insts.iter().enumerate().filter(|(_, inst)| {
        inst.traits.intersects(Traits::VALU | Traits::MEMORY) && inst.opcode != op::V_NOP
    });
    if let Some((at, inst)) = vector.next()
        && function.kind == FunctionKind::Kernel
        && inst.opcode == op::GLOBAL_PREFETCH_B8
        && at.checked_sub(1).is_some_and(|before| function.insts[before].opcode == op::V_NOP)
        && function.accesses_of(inst).iter().all(|access| {
            !access.first.is_vgpr() || (access.first, access.len) == (Reg::vgpr(0), 1)
        })
    {
        function.insts[at].kind.class = Class::ProloguePrefetch;
    }
}

/// HIDE-3.
fn mark_matrix_form(function: &mut Function) {
    if !function.traits.contains(Traits::XDL) {
        return;
    }
    let mut forms =
        function.insts.iter().filter(|inst| inst.traits.contains(Traits::XDL)).map(|inst| {
            let result = function
                .accesses_of(inst)
                .iter()
                .find(|access| access.roles.contains(Roles::VGPR_WRITE));
            MatrixForm::of(inst.kind.class, result.map_or(0, |access| access.len))
        });
    if let Some(form) = forms.next().filter(|&first| forms.all(|form| form == first)) {
        for inst in function.insts.iter_mut().filter(|inst| inst.traits.contains(Traits::VALU)) {
            inst.kind.context = inst.kind.context.with_matrix_form(form);
        }
    }
}

/// CNT-14.
fn mark_is_first_waits(function: &mut Function, layout: &Layout) {
    let barrier = |inst: &Inst| immediate(layout.listing.operands_of(inst.statement));
    let mut signalled =
        function.insts.iter().filter(|inst| inst.kind.class == Class::BarrierIsFirst).map(barrier);
    let Some(id) =
        signalled.next().flatten().filter(|&first| signalled.all(|id| id == Some(first)))
    else {
        return;
    };
    for inst in function
        .insts
        .iter_mut()
        .filter(|inst| inst.kind.class == Class::BarrierWait && barrier(inst) == Some(id))
    {
        inst.traits |= Traits::AWAITS_IS_FIRST;
        function.traits |= Traits::AWAITS_IS_FIRST;
    }
}
