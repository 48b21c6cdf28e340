//! Which registers may yet be read, minding that a VGPR write leaves inactive lanes as they were.

use petgraph::Direction::Incoming;
use waveproof_ir::{Access, BlockId, InstId};
use waveproof_isa::model::Roles;
use waveproof_isa::{Class, Modifier, Operand, Part, Reg, Traits, Usage, immediate, op, scalar};

use super::editor::Editor;

const WORDS: usize = Reg::COUNT.div_ceil(64);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct RegSet([u64; WORDS]);

impl RegSet {
    pub fn contains(&self, reg: Reg) -> bool {
        self.0[reg.index() / 64] >> (reg.0 % 64) & 1 != 0
    }

    pub fn set(&mut self, reg: Reg, is_member: bool) {
        let word = &mut self.0[reg.index() / 64];
        *word = *word & !(1 << (reg.0 % 64)) | u64::from(is_member) << (reg.0 % 64);
    }

    fn union(self, other: RegSet) -> RegSet {
        RegSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// The registers of the accesses that have one of `roles`.
pub fn registers(accesses: &[Access], roles: Roles) -> impl Iterator<Item = Reg> {
    let chosen = accesses.iter().filter(move |access| access.roles.intersects(roles));
    chosen.flat_map(|access| access.range()).map(|index| Reg(index as u16))
}

/// What is live at one point.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Live {
    /// In the lanes that are on there. Scalar registers are here too.
    pub active: RegSet,
    inactive: RegSet,
}

impl Live {
    const ALL: Live =
        Live { active: RegSet([u64::MAX; WORDS]), inactive: RegSet([u64::MAX; WORDS]) };

    /// Whether nothing reads what the instruction just before this point writes.
    pub fn ignores(&self, editor: &Editor, id: InstId) -> bool {
        let inst = editor.inst(id);
        !inst.traits.contains(Traits::WRITES_EXEC)
            && !registers(editor.function.accesses_of(inst), Roles::WRITE)
                .any(|reg| self.active.contains(reg))
    }

    /// Moves this point from after an instruction to before it. `unread` is a source that is about
    /// to be taken from it.
    pub fn step_back(&mut self, editor: &Editor, id: InstId, unread: Option<Access>) {
        let inst = editor.inst(id);
        let (accesses, operands) =
            (editor.function.accesses_of(inst), editor.listing.operands_of(inst.statement));
        // A trap handler may look at any register.
        if inst.kind.class == Class::Call || inst.opcode == op::S_TRAP {
            *self = Live::ALL;
        } else if inst.traits.contains(Traits::WRITES_EXEC) {
            self.active = self.active.union(self.inactive);
            self.inactive = self.active;
        }
        let has_modifier = |wanted: &[Modifier]| {
            operands.iter().any(|operand| matches!(operand, Operand::Modifier(modifier, _) if wanted.contains(modifier)))
        };
        let has_dpp = has_modifier(&[Modifier::DppCtrl, Modifier::Dpp8]);
        let keeps_some = has_dpp
            || inst.opcode.info().merges
            || has_modifier(&[Modifier::OpSel, Modifier::ByteSel, Modifier::Tfe])
            || matches!(inst.opcode, op::GLOBAL_LOAD_BLOCK | op::SCRATCH_LOAD_BLOCK)
            || operands.iter().any(|operand| matches!(operand, Operand::Reg(reg) if reg.usage == Usage::Write && reg.part != Part::Whole));
        for reg in
            registers(accesses, Roles::WRITE).filter(|_| !inst.traits.contains(Traits::INDEXED))
        {
            if !reg.is_vgpr() {
                self.inactive.set(reg, false);
            }
            if !reg.is_vgpr() || !keeps_some {
                self.active.set(reg, false);
            }
        }
        let reads_inactive = has_dpp
            || inst.traits.intersects(Traits::PERMLANE | Traits::IGNORES_EXEC)
            || matches!(inst.opcode, op::V_READFIRSTLANE_B32 | op::DS_BPERMUTE_FI_B32);
        let ignores_m0 = matches!(inst.opcode, op::S_SENDMSG | op::S_SENDMSGHALT)
            && immediate(operands).is_some_and(|message| !scalar::message_reads_m0(message));
        let sources = accesses.chunks(1).filter(|access| Some(access[0]) != unread);
        for reg in sources
            .flat_map(|access| registers(access, Roles::READ))
            .filter(|&reg| !(ignores_m0 && reg == Reg::M0))
        {
            self.active.set(reg, true);
            if reads_inactive {
                self.inactive.set(reg, true);
            }
        }
    }
}

/// Calls `visit` on every instruction, with what is live after it. An instruction that `is_removable`
/// and whose results are dead keeps nothing alive, so the caller must remove it.
pub fn walk(
    editor: &Editor,
    is_removable: impl Fn(InstId) -> bool,
    mut visit: impl FnMut(InstId, &Live),
) {
    let cfg = &editor.function.cfg;
    let mut at_start = vec![Live::default(); cfg.node_count()];
    let through = |block: BlockId, at_start: &[Live], visit: &mut dyn FnMut(InstId, &Live)| {
        let successors = cfg.neighbors(block).map(|next| at_start[next.index()]);
        let joined = successors.reduce(|a, b| Live {
            active: a.active.union(b.active),
            inactive: a.inactive.union(b.inactive),
        });
        let mut live =
            joined.unwrap_or_else(|| at_exit(editor.inst(cfg[block].insts.end - 1).kind.class));
        for id in cfg[block].insts.clone().rev() {
            visit(id, &live);
            if !(is_removable(id) && live.ignores(editor, id)) {
                live.step_back(editor, id, None);
            }
        }
        live
    };
    let mut pending: std::collections::BTreeSet<BlockId> = cfg.node_indices().collect();
    while let Some(block) = pending.pop_last() {
        let live = through(block, &at_start, &mut |_, _| {});
        if std::mem::replace(&mut at_start[block.index()], live) != live {
            pending.extend(cfg.neighbors_directed(block, Incoming));
        }
    }
    for block in cfg.node_indices() {
        through(block, &at_start, &mut visit);
    }
}

/// Code that just stops is a fragment, whose every register matters.
fn at_exit(last: Class) -> Live {
    let mut live = if last == Class::End { Live::default() } else { Live::ALL };
    // No calling convention of LLVM's returns or preserves these.
    for reg in
        [Reg::M0, Reg::SCC, Reg::VCC_LO, Reg::VCC_HI].into_iter().filter(|_| last == Class::Return)
    {
        live.active.set(reg, false);
        live.inactive.set(reg, false);
    }
    live
}
