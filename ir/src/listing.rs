//! Instructions in layout order, as every reader gives them.

use std::ops::Range;

use waveproof_isa::{Instruction, Opcode, Operand};

/// A position in [`Listing::statements`].
pub type StatementId = u32;

/// The code of one file or code object, with macros expanded and names looked up.
///
/// Beside instructions it holds markers. `op::END` stands where control cannot fall through: at the
/// end of a section or of a `.stir` function. `op::SUCCESSORS` ends a `.stir` block and jumps to
/// any of its symbol operands. `op::UNKNOWN` stands for what could not be read, data included.
/// A jump or call through a register may end in symbol operands that name its targets, as
/// `.stir`'s `mod.label` and `mod.call_targets` do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// The instructions and markers.
    pub statements: Vec<Statement>,
    /// The operands of all statements.
    pub operands: Vec<Operand>,
    /// Labels, functions and external names. `Operand::Symbol` indexes this.
    pub symbols: Vec<Symbol>,
    /// Whether operands name physical VGPRs, as in `.stir`, so that banks do not apply.
    pub has_physical_vgprs: bool,
    /// In a code object, where `Statement::origin` is an offset from this virtual address.
    pub base_address: Option<u64>,
}

/// One instruction or marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The mnemonic.
    pub opcode: Opcode,
    /// How many operands it has.
    pub operand_count: u16,
    /// Where they start in [`Listing::operands`].
    pub first_operand: u32,
    /// Where it came from, for its reader to interpret. An inserted statement has its neighbour's.
    pub origin: u32,
}

/// A name, and the statement that it stands before if it is code in this listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As written.
    pub name: String,
    /// What it names.
    pub kind: SymbolKind,
    /// The statement after it. One past the last is allowed.
    pub at: Option<StatementId>,
}

/// What a symbol names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A label, a `.stir` callee, data, or something external. A call to a label is followed.
    Label,
    /// Declared a function. It keeps LLVM's convention if it is called or returns; else it is a kernel.
    Function,
    /// Has a kernel descriptor, or is another place where a wave starts.
    Kernel,
}

impl Statement {
    /// Its range in [`Listing::operands`].
    #[inline]
    pub fn operand_range(&self) -> Range<usize> {
        self.first_operand as usize..self.first_operand as usize + usize::from(self.operand_count)
    }
}

impl Listing {
    /// Appends a statement.
    pub fn push(&mut self, opcode: Opcode, operands: &[Operand], origin: u32) -> StatementId {
        let first_operand = self.operands.len() as u32;
        self.operands.extend_from_slice(operands);
        self.statements.push(Statement {
            opcode,
            operand_count: operands.len() as u16,
            first_operand,
            origin,
        });
        self.statements.len() as StatementId - 1
    }

    /// Adds a symbol and gives its index.
    pub fn add_symbol(&mut self, name: String, kind: SymbolKind, at: Option<StatementId>) -> u32 {
        self.symbols.push(Symbol { name, kind, at });
        self.symbols.len() as u32 - 1
    }

    /// The mnemonic of one statement.
    #[inline]
    pub fn opcode_of(&self, statement: StatementId) -> Opcode {
        self.statements[statement as usize].opcode
    }

    /// The operands of one statement.
    #[inline]
    pub fn operands_of(&self, statement: StatementId) -> &[Operand] {
        &self.operands[self.statements[statement as usize].operand_range()]
    }

    /// A copy of one statement that owns its operands.
    pub fn instruction(&self, statement: StatementId) -> Instruction {
        Instruction {
            opcode: self.opcode_of(statement),
            operands: self.operands_of(statement).into(),
        }
    }
}
