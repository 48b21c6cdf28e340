//! The values of scalar registers, as far as jumps and mode writes need them.
//!
//! Only the low half of a code address is followed: no code object spans 4 GiB.

use smallvec::SmallVec;
use waveproof_isa::scalar::{self, Inputs};
use waveproof_isa::{Flow, Opcode, Operand, Reg, Relocation, Usage, op};

use super::layout::Layout;
use crate::StatementId;

/// Where LLVM's convention keeps the return address.
pub(super) const RETURN_ADDRESS: Reg = Reg::sgpr(30);
/// More targets than any table of activation functions has.
const MAX_TARGETS: usize = 256;

/// Byte offsets in a code object and statements in text, sorted.
type Places = SmallVec<[u32; 4]>;

/// What a register is known to hold. One with no entry holds something unrelated to this code.
#[derive(Clone, PartialEq, Eq)]
enum Value {
    Constant(u32),
    /// The distance from the program counter to a symbol, plus an addend.
    Distance {
        symbol: u32,
        addend: i64,
        /// Whether its literal stands 4 bytes past what `s_get_pc_i64` gave.
        follows_get_pc: bool,
    },
    /// One of these places in the code.
    Address(Places),
    /// The address of a declared function: one of these, or with none, an external one.
    Function(Places),
    /// On some path, a copy of the return address.
    Caller,
    /// In [`RETURN_ADDRESS`], something that is not the caller's.
    NotReturnAddress,
    /// An address in this code that could not be followed.
    Lost,
}

/// Where a jump or call goes.
#[derive(PartialEq, Eq)]
pub(super) enum Destination {
    Local(SmallVec<[StatementId; 4]>),
    /// One of these declared functions, or with none, an external one.
    Function(SmallVec<[StatementId; 4]>),
    /// To [`RETURN_ADDRESS`] as the caller set it.
    Caller,
    /// To an address from outside this code.
    Unknown,
    Lost,
}

#[derive(Clone, Default)]
pub(super) struct Values {
    /// Sorted by register.
    known: Vec<(Reg, Value)>,
    /// Every path here takes a branch against its known condition. Such paths still count, but the
    /// addresses computed on them mean nothing: a long branch has an arm for either sign.
    is_contradicted: bool,
}

impl Values {
    fn get(&self, reg: Reg) -> Option<&Value> {
        self.known
            .binary_search_by_key(&reg, |entry| entry.0)
            .ok()
            .map(|index| &self.known[index].1)
    }

    fn set(&mut self, reg: Reg, value: Option<Value>) {
        match (self.known.binary_search_by_key(&reg, |entry| entry.0), value) {
            (Ok(index), Some(value)) => self.known[index].1 = value,
            (Ok(index), None) => drop(self.known.remove(index)),
            (Err(index), Some(value)) => self.known.insert(index, (reg, value)),
            (Err(_), None) => {}
        }
    }

    fn of(&self, layout: &Layout, at: StatementId, operand: Operand) -> Option<Value> {
        match operand {
            Operand::Reg(reg) if reg.first == RETURN_ADDRESS && self.get(reg.first).is_none() => {
                Some(Value::Caller)
            }
            Operand::Reg(reg) => {
                self.get(reg.first).filter(|value| **value != Value::NotReturnAddress).cloned()
            }
            Operand::Constant(value) => Some(Value::Constant(value as u32)),
            Operand::Symbol { id, relocation: Relocation::Relative, addend } => {
                let before = at
                    .checked_sub(1)
                    .map(|before| layout.listing.statements[before as usize].opcode);
                Some(Value::Distance {
                    symbol: id,
                    addend,
                    follows_get_pc: before == Some(op::S_GET_PC_I64),
                })
            }
            Operand::Symbol { id, relocation: Relocation::Absolute, addend } => {
                Some(symbol_address(layout, id, addend == 0))
            }
            _ => None,
        }
    }

    pub fn constant(&self, operand: Operand) -> Option<u32> {
        match (operand, if let Operand::Reg(reg) = operand { self.get(reg.first) } else { None }) {
            (Operand::Constant(value), _) => Some(value as u32),
            (_, Some(&Value::Constant(value))) => Some(value),
            _ => None,
        }
    }

    /// Makes this cover `other` too, and tells whether that changed it.
    pub fn join(&mut self, other: &Values) -> bool {
        let was_contradicted = self.is_contradicted;
        self.is_contradicted &= other.is_contradicted;
        let mut changed = was_contradicted != self.is_contradicted;
        if self.known != other.known {
            let regs: Vec<Reg> =
                self.known.iter().chain(&other.known).map(|entry| entry.0).collect();
            for reg in regs {
                let joined = either(self.get(reg), other.get(reg));
                changed |= joined.as_ref() != self.get(reg);
                self.set(reg, joined);
            }
        }
        changed
    }

    pub fn assume_branch(&mut self, opcode: Opcode, is_taken: bool) {
        if let (op::S_CBRANCH_SCC0 | op::S_CBRANCH_SCC1, Some(&Value::Constant(scc))) =
            (opcode, self.get(Reg::SCC))
        {
            self.is_contradicted |= scalar::branch_taken(opcode, scc != 0, 0, 0) != Some(is_taken);
        }
    }

    pub fn step(&mut self, layout: &Layout, at: StatementId) {
        let opcode = layout.listing.statements[at as usize].opcode;
        let operands = layout.listing.operands_of(at);
        let written = operands.iter().filter_map(|operand| match operand {
            Operand::Reg(reg)
                if !reg.first.is_vgpr() && matches!(reg.usage, Usage::Write | Usage::ReadWrite) =>
            {
                Some(reg)
            }
            _ => None,
        });
        let first_result = written.clone().next().map(|reg| reg.first);
        let implicit = opcode.info().implicit_writes;
        if first_result.is_none() && implicit.is_empty() {
            return;
        }
        let sources = &operands[usize::from(first_result.is_some())..];
        let (result, scc) = self.evaluate(layout, at, opcode, sources, first_result);
        if matches!(opcode, op::S_MOVRELD_B32 | op::S_MOVRELD_B64 | op::S_MOVRELSD_2_B32) {
            self.join(&Values::default());
        }
        let may_restore = matches!(
            opcode,
            op::S_MOV_B32 | op::S_MOV_B64 | op::V_READLANE_B32 | op::V_READFIRSTLANE_B32
        );
        for reg in written
            .flat_map(|reg| (reg.first.0..reg.first.0 + u16::from(reg.len)).map(Reg))
            .chain(implicit.iter().copied())
        {
            self.set(
                reg,
                (reg == RETURN_ADDRESS && !may_restore).then_some(Value::NotReturnAddress),
            );
        }
        if let (Some(reg), Some(_)) = (first_result.filter(|&reg| reg != Reg::NULL), &result) {
            self.set(reg, result);
        }
        if let Some(scc) = scc {
            self.set(Reg::SCC, Some(Value::Constant(scc.into())));
        }
    }

    /// The low half of the result, and SCC, where they are known.
    fn evaluate(
        &self,
        layout: &Layout,
        at: StatementId,
        opcode: Opcode,
        sources: &[Operand],
        result: Option<Reg>,
    ) -> (Option<Value>, Option<bool>) {
        let source = |index: usize| self.of(layout, at, *sources.get(index)?);
        let value = match opcode {
            op::S_GET_PC_I64 | op::S_CALL_I64 | op::S_SWAP_PC_I64 => {
                let next = if layout.listing.base_address.is_some() {
                    layout.offset(at + 1)
                } else {
                    Some(at + 1)
                };
                Some(
                    next.map_or(Value::Lost, |place| Value::Address([place].into_iter().collect())),
                )
            }
            op::S_MOV_B32 | op::S_MOV_B64 => source(0),
            op::S_CSELECT_B32 | op::S_CSELECT_B64 => either(source(0).as_ref(), source(1).as_ref()),
            op::S_CMOV_B32 | op::S_CMOV_B64 => {
                either(source(0).as_ref(), result.and_then(|reg| self.get(reg)))
            }
            op::S_ADD_CO_U32 | op::S_ADD_CO_I32 | op::S_ADD_NC_U64 => {
                sum(layout, source(0), source(1), false)
            }
            op::S_SUB_CO_U32 | op::S_SUB_CO_I32 | op::S_SUB_NC_U64 => {
                sum(layout, source(0), source(1), true)
            }
            // A backward long branch subtracts the magnitude of its distance.
            op::S_ABS_I32 if matches!(source(0), Some(Value::Distance { .. })) => source(0),
            op::S_MOVK_I32
            | op::S_ABS_I32
            | op::S_CMP_GE_I32
            | op::S_CMP_GT_I32
            | op::S_CMP_LE_I32
            | op::S_CMP_LT_I32 => {
                let mut inputs = Inputs::default();
                for (input, &operand) in inputs.sources.iter_mut().zip(sources) {
                    let Some(constant) = self.constant(operand) else { return (None, None) };
                    *input = constant.into();
                }
                let outputs = scalar::evaluate(opcode, inputs).unwrap_or_default();
                return (outputs.result.map(|result| Value::Constant(result as u32)), outputs.scc);
            }
            _ => {
                let is_arithmetic = scalar::evaluate(opcode, Inputs::default()).is_some();
                (is_arithmetic
                    && (0..sources.len())
                        .any(|index| source(index).is_some_and(|value| value.is_code())))
                .then_some(Value::Lost)
            }
        };
        (value, None)
    }

    /// Where the jump or call at `at` goes.
    pub fn destination(&self, layout: &Layout, at: StatementId) -> Destination {
        let operands = layout.listing.operands_of(at);
        let flow = layout.listing.statements[at as usize].opcode.info().flow;
        let leaves = matches!(flow, Flow::Call | Flow::SwapPc | Flow::SetPc);
        let named = operands.iter().filter(|operand| matches!(operand, Operand::Symbol { .. }));
        let value = match (flow, operands.last()) {
            (Flow::Call | Flow::SwapPc | Flow::SetPc, _) if named.clone().next().is_some() => {
                let addresses = named.filter_map(|operand| match *operand {
                    Operand::Symbol { id, addend, .. } => {
                        Some(symbol_address(layout, id, addend == 0))
                    }
                    _ => None,
                });
                addresses
                    .map(Some)
                    .reduce(|first, second| either(first.as_ref(), second.as_ref()))
                    .flatten()
            }
            (Flow::SwapPc | Flow::SetPc, Some(&Operand::Reg(reg))) => match self.get(reg.first) {
                Some(Value::Caller) if flow == Flow::SetPc => return Destination::Caller,
                None if reg.first == RETURN_ADDRESS && flow == Flow::SetPc => {
                    return Destination::Caller;
                }
                None | Some(Value::NotReturnAddress | Value::Caller) if flow == Flow::SwapPc => {
                    return Destination::Unknown;
                }
                None => return Destination::Unknown,
                value => value.cloned(),
            },
            (Flow::SwapPc, _) => return Destination::Unknown,
            (Flow::AddPc, Some(&distance)) => {
                let next = layout.offset(at + 1).unwrap_or(at + 1);
                sum(
                    layout,
                    Some(Value::Address([next].into_iter().collect())),
                    self.of(layout, at, distance),
                    false,
                )
            }
            (Flow::SetPc, _) => None,
            _ => {
                let targets = operands
                    .iter()
                    .filter(|operand| !matches!(operand, Operand::Reg(_) | Operand::Modifier(..)));
                let Some(targets) = targets
                    .map(|&operand| layout.direct_target(at, operand))
                    .collect::<Option<Places>>()
                else {
                    return Destination::Lost;
                };
                let is_function =
                    leaves && targets.iter().all(|target| layout.function_starts.contains(target));
                return if is_function {
                    Destination::Function(targets)
                } else {
                    Destination::Local(targets)
                };
            }
        };
        match value {
            Some(Value::Function(starts)) => Destination::Function(starts),
            _ if self.is_contradicted
                && flow == Flow::SetPc
                && layout.listing.base_address.is_some() =>
            {
                Destination::Local(SmallVec::new())
            }
            Some(Value::Address(places)) => places
                .into_iter()
                .map(|place| statement_at(layout, place))
                .collect::<Option<_>>()
                .map_or(Destination::Lost, Destination::Local),
            Some(Value::Constant(_)) if flow == Flow::SwapPc => Destination::Unknown,
            _ => Destination::Lost,
        }
    }
}

impl Value {
    fn is_code(&self) -> bool {
        matches!(self, Value::Address(_) | Value::Distance { .. } | Value::Lost)
    }
}

fn statement_at(layout: &Layout, place: u32) -> Option<StatementId> {
    match layout.listing.base_address {
        Some(_) => layout.at_offset(place),
        None => Some(place).filter(|&at| (at as usize) < layout.listing.statements.len()),
    }
}

/// The address of a symbol if `is_exact`, and otherwise of some place near it.
fn symbol_address(layout: &Layout, id: u32, is_exact: bool) -> Value {
    match layout.symbol_target(id) {
        Some(_) if !is_exact => Value::Lost,
        Some(at) if !layout.function_starts.contains(&at) => {
            Value::Address([layout.offset(at).unwrap_or(at)].into_iter().collect())
        }
        at => Value::Function(at.into_iter().collect()),
    }
}

/// What a register holds if it may hold either value.
fn either(first: Option<&Value>, second: Option<&Value>) -> Option<Value> {
    match (first, second) {
        _ if first == second => first.cloned(),
        (Some(Value::Address(first)), Some(Value::Address(second)))
            if first.len() + second.len() <= MAX_TARGETS =>
        {
            Some(Value::Address(union(first, second)))
        }
        (Some(Value::Function(first)), Some(Value::Function(second))) => {
            Some(Value::Function(union(first, second)))
        }
        _ if first.into_iter().chain(second).any(Value::is_code) => Some(Value::Lost),
        _ => [Value::NotReturnAddress, Value::Caller]
            .into_iter()
            .find(|sticky| first == Some(sticky) || second == Some(sticky)),
    }
}

fn union(first: &[u32], second: &[u32]) -> Places {
    let mut places: Places = first.iter().chain(second).copied().collect();
    places.sort_unstable();
    places.dedup();
    places
}

fn sum(
    layout: &Layout,
    first: Option<Value>,
    second: Option<Value>,
    subtracts: bool,
) -> Option<Value> {
    let signed = |constant: u32| if subtracts { constant.wrapping_neg() } else { constant };
    match (first, second) {
        (Some(Value::Constant(first)), Some(Value::Constant(second))) => {
            Some(Value::Constant(first.wrapping_add(signed(second))))
        }
        (
            Some(Value::Distance { symbol, addend, follows_get_pc }),
            Some(Value::Constant(constant)),
        ) => {
            let addend = addend.wrapping_add((signed(constant) as i32).into());
            Some(Value::Distance { symbol, addend, follows_get_pc })
        }
        // The distance is taken from the literal that holds it, or from the end of `s_get_pc_i64`.
        (Some(Value::Address(_)), Some(Value::Distance { symbol, addend, follows_get_pc })) => {
            Some(symbol_address(layout, symbol, addend == 0 || (addend == 4 && follows_get_pc)))
        }
        (Some(Value::Address(places)), Some(Value::Constant(constant)))
            if layout.listing.base_address.is_some() && places.len() == 1 =>
        {
            let place = places[0].wrapping_add(signed(constant));
            let function = layout.at_offset(place).filter(|at| layout.function_starts.contains(at));
            let only = |place| [place].into_iter().collect();
            Some(function.map_or(Value::Address(only(place)), |at| Value::Function(only(at))))
        }
        (
            Some(first @ (Value::Constant(_) | Value::Distance { .. })),
            Some(second @ (Value::Address(_) | Value::Distance { .. })),
        ) if !subtracts
            && !matches!((&first, &second), (Value::Distance { .. }, Value::Distance { .. })) =>
        {
            sum(layout, Some(second), Some(first), false)
        }
        (first, second) => first.iter().chain(&second).any(Value::is_code).then_some(Value::Lost),
    }
}
