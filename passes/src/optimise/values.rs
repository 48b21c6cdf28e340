//! Value numbering within a region, which also knows 64-bit addresses that are a constant apart.

use rustc_hash::FxHashMap;
use waveproof_ir::InstId;
use waveproof_isa::model::Roles;
use waveproof_isa::{Opcode, Operand, Reg, Traits, Usage, op};

use super::editor::Editor;
use super::liveness::registers;

/// Registers with the same value hold the same bits in every active lane.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Constant(u32),
    /// What the register held when the region began.
    Initial(Reg),
    /// What this instruction, or the first to compute the same, left in its nth result.
    Result(InstId, u16),
}

/// A 64-bit value as an unknown base plus a constant.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub base: [Value; 2],
    pub offset: i64,
}

/// The low half of an addition of a constant.
#[derive(Clone, Copy)]
struct LowSum {
    base: Value,
    constant: u32,
    sum: Value,
}

#[derive(Default)]
pub struct Values {
    registers: FxHashMap<Reg, Value>,
    computed: FxHashMap<(Opcode, Vec<[Value; 2]>), InstId>,
    pointers: FxHashMap<[Value; 2], Pointer>,
    /// By the carry that each gave, and whether that is a lane mask.
    low_sums: FxHashMap<(Value, bool), LowSum>,
}

/// Whether this is integer arithmetic of the kind that forms addresses, with no other effect.
pub fn is_address_arithmetic(editor: &Editor, id: InstId) -> bool {
    use op::*;
    let inst = editor.inst(id);
    let is_plain = |operand: &Operand| matches!(operand, Operand::Reg(_) | Operand::Constant(_));
    matches!(
        inst.opcode,
        V_MOV_B32
            | V_MOV_B64
            | V_ADD_NC_U32
            | V_ADD_NC_U64
            | V_ADD_CO_U32
            | V_ADD_CO_CI_U32
            | V_LSHL_ADD_U32
            | V_LSHL_ADD_U64
            | V_LSHL_OR_B32
            | V_LSHLREV_B32
            | V_LSHLREV_B64
            | V_ASHRREV_I32
            | V_AND_B32
            | V_OR_B32
            | V_MAD_NC_U64_U32
            | S_MOV_B32
            | S_MOV_B64
            | S_ADD_NC_U64
            | S_ADD_CO_U32
            | S_ADD_CO_CI_U32
    ) && editor.listing.operands_of(inst.statement).iter().all(is_plain)
}

impl Values {
    pub fn get(&self, reg: Reg) -> Value {
        self.registers.get(&reg).copied().unwrap_or(Value::Initial(reg))
    }

    pub fn set(&mut self, reg: Reg, value: Value) {
        self.registers.insert(reg, value);
    }

    /// The low and high words of a register or a constant.
    fn words(&self, operand: &Operand) -> [Value; 2] {
        match *operand {
            Operand::Reg(reg) => [0, 1].map(|word| match reg.first {
                first if first != Reg::NULL && word < reg.len => {
                    self.get(Reg(first.0 + u16::from(word)))
                }
                _ => Value::Constant(0),
            }),
            Operand::Constant(value) => {
                [value, value >> 32].map(|word| Value::Constant(word as u32))
            }
            _ => [Value::Constant(0); 2],
        }
    }

    fn resolve(&self, words: [Value; 2]) -> Pointer {
        self.pointers.get(&words).copied().unwrap_or(Pointer { base: words, offset: 0 })
    }

    /// What the pair of registers from `first` on holds.
    pub fn pointer(&self, first: Reg) -> Pointer {
        self.resolve([first, Reg(first.0 + 1)].map(|reg| self.get(reg)))
    }

    /// Moves past an instruction.
    pub fn step(&mut self, editor: &Editor, id: InstId) {
        let inst = editor.inst(id);
        let written = || registers(editor.function.accesses_of(inst), Roles::WRITE);
        if !is_address_arithmetic(editor, id) {
            return written().zip(0..).for_each(|(reg, nth)| self.set(reg, Value::Result(id, nth)));
        }
        let operands = editor.operands(id);
        let is_source =
            |operand: &&Operand| !matches!(operand, Operand::Reg(reg) if reg.usage == Usage::Write);
        let mut sources: Vec<_> =
            operands.iter().filter(is_source).map(|operand| self.words(operand)).collect();
        sources.extend(inst.opcode.info().implicit_reads.iter().map(|&reg| [self.get(reg); 2]));
        let is_move =
            matches!(inst.opcode, op::V_MOV_B32 | op::V_MOV_B64 | op::S_MOV_B32 | op::S_MOV_B64);
        // Results are told apart by their order, which a discarded one would upset.
        let discards =
            matches!(operands.first(), Some(Operand::Reg(result)) if result.first == Reg::NULL);
        let first = if discards {
            id
        } else {
            *self.computed.entry((inst.opcode, sources.clone())).or_insert(id)
        };
        for (reg, nth) in written().zip(0..) {
            let moved =
                sources.first().filter(|_| is_move).and_then(|words| words.get(usize::from(nth)));
            self.set(reg, moved.copied().unwrap_or(Value::Result(first, nth)));
        }
        if !discards {
            let results = [0, 1].map(|nth| Value::Result(first, nth));
            self.note_sum(inst.opcode, inst.traits.contains(Traits::VALU), &sources, results);
        }
    }

    fn note_sum(
        &mut self,
        opcode: Opcode,
        is_vector: bool,
        sources: &[[Value; 2]],
        results: [Value; 2],
    ) {
        use Value::Constant;
        // The constant, if there is one, comes second.
        let ordered = |a: [Value; 2], b: [Value; 2]| {
            if matches!(b[0], Constant(_)) { (a, b) } else { (b, a) }
        };
        let (sum, base, low, high) = match (opcode, sources) {
            (op::V_ADD_NC_U64 | op::S_ADD_NC_U64, &[a, b])
            | (op::V_LSHL_ADD_U64, &[a, [Constant(0), _], b]) => {
                let (base, [Constant(low), Constant(high)]) = ordered(a, b) else { return };
                (results, base, low, high)
            }
            (op::V_ADD_CO_U32 | op::S_ADD_CO_U32, &[a, b]) => {
                let ([base, _], [Constant(constant), _]) = ordered(a, b) else { return };
                self.low_sums
                    .insert((results[1], is_vector), LowSum { base, constant, sum: results[0] });
                return;
            }
            (op::V_ADD_CO_CI_U32 | op::S_ADD_CO_CI_U32, &[a, b, [carry, _]]) => {
                let ([base, _], [Constant(high), _]) = ordered(a, b) else { return };
                let Some(low) = self.low_sums.get(&(carry, is_vector)) else { return };
                ([low.sum, results[0]], [low.base, base], low.constant, high)
            }
            _ => return,
        };
        let Pointer { base, offset } = self.resolve(base);
        self.pointers.insert(
            sum,
            Pointer { base, offset: offset.wrapping_add(i64::from(high) << 32 | i64::from(low)) },
        );
    }
}
