//! A program made ready to execute.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use waveproof_ir::{Function, FunctionKind, Program, StatementId, SymbolKind};
use waveproof_isa::{Operand, Reg, Traits};

use crate::decode::{self, Op};
use crate::hash;

/// Symbols lie this far apart, so that the addend of `f@rel32@lo+4` does not hide which is meant.
const SYMBOL_SPACING: u64 = 64;
/// Every symbol lies below this, so that a distance fits the 32 bits of a long branch.
pub const CODE_END: u64 = 1 << 30;

pub struct Code<'a> {
    pub program: &'a Program,
    /// The operations of each function, decoded when it first runs.
    ops: Vec<OnceCell<Vec<Op>>>,
    /// The statement at each address that a symbol has.
    statements: FxHashMap<u64, StatementId>,
    /// The callable function that starts at a statement.
    callable: FxHashMap<StatementId, usize>,
    /// The statements at which a kernel is declared to start.
    declared_kernels: Vec<StatementId>,
    /// One more than the highest VGPR that any function touches.
    pub vgprs: usize,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program) -> Code<'a> {
        let symbols = program.listing.symbols.iter();
        let callable = (program.functions.iter().enumerate())
            .filter(|(_, function)| function.kind == FunctionKind::Callable);
        let accesses = program.functions.iter().flat_map(|function| &function.accesses);
        let touched = accesses.filter(|access| {
            use waveproof_isa::model::Roles;
            access.roles.intersects(Roles::VGPR_READ | Roles::VGPR_WRITE)
        });
        let is_indexed =
            program.functions.iter().any(|function| function.traits.contains(Traits::INDEXED));
        let mut declared_kernels: Vec<_> = symbols
            .clone()
            .filter(|symbol| symbol.kind == SymbolKind::Kernel)
            .filter_map(|symbol| symbol.at)
            .collect();
        declared_kernels.sort_unstable();
        Code {
            program,
            ops: program.functions.iter().map(|_| OnceCell::new()).collect(),
            statements: symbols
                .filter_map(|symbol| Some((address_of(&symbol.name), symbol.at?)))
                .collect(),
            callable: callable
                .map(|(index, function)| (function.insts[0].statement, index))
                .collect(),
            declared_kernels,
            vgprs: if is_indexed {
                Reg::VGPRS.into()
            } else {
                touched.map(|access| access.range().end).max().unwrap_or(1)
            },
        }
    }

    /// One operation for each of the function's instructions.
    pub fn ops(&self, function: usize) -> &[Op] {
        self.ops[function].get_or_init(|| {
            decode::function(&self.program.listing, &self.program.functions[function])
        })
    }

    /// Whether the function has a kernel descriptor, and so starts with work-item ids in v0.
    pub fn is_declared_kernel(&self, function: &Function) -> bool {
        self.declared_kernels.binary_search(&function.insts[0].statement).is_ok()
    }

    /// The statement that a jump to `address` reaches.
    pub fn statement_at(&self, address: u64) -> Option<StatementId> {
        let listing = &self.program.listing;
        let by_offset = listing.base_address.and_then(|base| {
            let offset = u32::try_from(address.checked_sub(base)?).ok()?;
            let at = listing.statements.partition_point(|statement| statement.origin < offset);
            // The marker that ends one run of code may share its offset with the next.
            let same =
                listing.statements[at..].iter().take_while(|statement| statement.origin == offset);
            Some((at + same.count().checked_sub(1)?) as StatementId)
        });
        by_offset.or_else(|| self.statements.get(&(address - address % SYMBOL_SPACING)).copied())
    }

    /// The function that a call to `address` runs, if it is in this program.
    pub fn function_at(&self, address: u64) -> Option<usize> {
        self.callable.get(&self.statement_at(address)?).copied()
    }

    /// A symbol's name if `address` is that symbol's, and otherwise the number.
    pub fn name_of(&self, address: u64) -> String {
        let mut symbols = self.program.listing.symbols.iter();
        match symbols.find(|symbol| address.wrapping_sub(address_of(&symbol.name)) < SYMBOL_SPACING)
        {
            Some(symbol) => format!("`{}`", symbol.name),
            None => format!("{address:#x}"),
        }
    }

    /// The numbers that a function compares with.
    pub fn compared_constants(&self, function: usize) -> impl Iterator<Item = u32> {
        let compares = self.program.functions[function]
            .insts
            .iter()
            .filter(|inst| decode::is_compare(inst.opcode));
        compares.flat_map(|inst| self.program.listing.operands_of(inst.statement)).filter_map(
            |operand| match operand {
                Operand::Constant(value) => Some(*value as u32),
                _ => None,
            },
        )
    }
}

/// Where a symbol is taken to lie. It goes by the name alone, so that a rewrite does not move it.
pub fn address_of(name: &str) -> u64 {
    let slots = CODE_END / 2 / SYMBOL_SPACING;
    CODE_END / 2 + hash::of_name(name) % slots * SYMBOL_SPACING
}
