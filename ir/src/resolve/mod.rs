//! From a listing to a program.
//!
//! One abstract interpretation from each entry finds the control flow and the modes together, since
//! a jump's target can depend on register values. `walk` runs it, over the state in `modes`, `exec`
//! and `addresses`; `emit` then builds the function.

mod accesses;
mod addresses;
mod emit;
mod exec;
mod layout;
mod modes;
mod walk;

use waveproof_isa::{Class, Opcode, Operand, Traits, immediate, op};

use self::layout::Layout;
use self::modes::Calls;
use self::walk::{Ending, Walker};
use crate::{
    Doubt, DoubtKind, Function, FunctionKind, Listing, Program, StatementId, Symbol, SymbolKind,
};

/// Where TensileLite's kernels start when the hardware preloads their arguments.
const PRELOAD_ENTRY: &str = "label_Preload_Offset_Start";

impl Program {
    /// Finds the functions of `listing`, and resolves their control flow, banks and modes.
    pub fn new(mut listing: Listing) -> Program {
        end_after_last_label(&mut listing);
        let mut resolver = Resolver::new(&listing, Calls::default());
        let mut functions = resolver.resolve();
        // What the calls turned out to be can change how their callees start.
        let calls = Calls::of(&functions);
        let called = resolver.walker.called;
        let is_misjudged = |function: &Function| {
            function.kind == FunctionKind::Kernel && called.contains(&function.insts[0].statement)
        };
        if calls != Calls::default() || functions.iter().any(is_misjudged) {
            let mut resolver = Resolver::new(&listing, calls);
            resolver.walker.called = called;
            functions = resolver.resolve();
        }
        Program { listing, functions }
    }
}

/// Gives a jump past the last instruction somewhere to land.
fn end_after_last_label(listing: &mut Listing) {
    let end = Some(listing.statements.len() as StatementId);
    let names_end = |operand: &Operand| matches!(*operand, Operand::Symbol { id, .. } if listing.symbols[id as usize].at == end);
    if listing.symbols.iter().any(|symbol| symbol.at == end)
        && listing.operands.iter().any(names_end)
    {
        let origin = listing.statements.last().map_or(0, |last| last.origin);
        listing.push(op::END, &[], origin);
    }
}

struct Resolver<'a> {
    listing: &'a Listing,
    walker: Walker<'a>,
    functions: Vec<(StatementId, Function)>,
    /// The first call through a pointer, and its function's index.
    indirect_call: Option<(usize, StatementId)>,
}

impl<'a> Resolver<'a> {
    fn new(listing: &'a Listing, calls: Calls) -> Resolver<'a> {
        Resolver {
            listing,
            walker: Walker::new(Layout::new(listing, calls)),
            functions: Vec::new(),
            indirect_call: None,
        }
    }

    fn resolve(&mut self) -> Vec<Function> {
        let mut declared: Vec<_> =
            self.symbols().filter(|(_, symbol)| symbol.kind != SymbolKind::Label).collect();
        declared.sort_by_key(|(at, symbol)| (*at, symbol.kind != SymbolKind::Kernel));
        declared.dedup_by_key(|(at, _)| *at);
        for (at, symbol) in declared {
            self.add(
                at,
                &symbol.name,
                (symbol.kind == SymbolKind::Kernel).then_some(FunctionKind::Kernel),
            );
        }
        if self.walker.reached.contains(&false) {
            self.add_undeclared();
            self.doubt_indirect_call();
        }
        // A subroutine that is declared as a function has no return address of its own.
        self.functions.retain(|(entry, function)| {
            function.doubts.is_empty() || !self.walker.followed.contains(entry)
        });
        self.functions.sort_by_key(|(entry, _)| *entry);
        self.functions.drain(..).map(|(_, function)| function).collect()
    }

    /// The symbols that stand before a statement.
    fn symbols(&self) -> impl Iterator<Item = (StatementId, &'a Symbol)> + use<'a> {
        let len = self.listing.statements.len();
        self.listing
            .symbols
            .iter()
            .filter_map(move |symbol| Some((symbol.at.filter(|&at| (at as usize) < len)?, symbol)))
    }

    /// Code that no declared function reaches may still run, and must not pass unchecked: a
    /// fragment with no symbol, a function with only a label, or a label whose address escapes.
    fn add_undeclared(&mut self) {
        let statements = &self.listing.statements;
        let is_local = |name: &str| {
            name.starts_with(".L") || (name.starts_with("label_") && name != PRELOAD_ENTRY)
        };
        let mut entries: Vec<(StatementId, bool, &str)> = self
            .symbols()
            .filter(|(_, symbol)| !is_local(&symbol.name))
            .map(|(at, symbol)| (at, false, symbol.name.as_str()))
            .collect();
        // A code object's reader declares an entry for each section that needs one.
        let is_text = self.listing.base_address.is_none();
        let opens_section =
            |at: &usize| is_text && (*at == 0 || statements[at - 1].opcode == op::END);
        entries.extend(
            (0..statements.len()).filter(opens_section).map(|at| (at as StatementId, true, "")),
        );
        entries.sort_by_key(|&(at, is_unnamed, _)| (at, is_unnamed));
        // A label that code refers to is a subroutine or a branch target, unless it opens a section.
        let is_referenced = self.walker.layout.referenced();
        for (at, _, name) in entries {
            let is_data =
                statements[at as usize].opcode == op::UNKNOWN && !self.functions.is_empty();
            if !self.walker.reached[at as usize]
                && !is_data
                && (!is_referenced[at as usize]
                    || opens_section(&(at as usize)) && self.functions.is_empty())
            {
                self.add(at, name, None);
            }
        }
        let is_understood = self.functions.iter().all(|(entry, function)| {
            function.doubts.is_empty() || self.walker.followed.contains(entry)
        });
        let calls_out =
            self.functions.iter().any(|(_, function)| function.traits.contains(Traits::CALL));
        for (at, symbol) in self.symbols() {
            let may_be_entered =
                is_referenced[at as usize] && (calls_out || !is_local(&symbol.name));
            if is_understood
                && may_be_entered
                && !self.walker.reached[at as usize]
                && statements[at as usize].opcode != op::UNKNOWN
            {
                self.add(at, &symbol.name, None);
            }
        }
    }

    /// Work that nothing else reaches may be what a pointer leads to, such as an arm of a jump table.
    fn doubt_indirect_call(&mut self) {
        let Some((function, statement)) = self.indirect_call else { return };
        let is_work = |opcode: Opcode| {
            opcode.info().traits.intersects(Traits::VALU | Traits::MEMORY | Traits::SMEM)
        };
        let mut statements = self.listing.statements.iter().zip(&self.walker.reached);
        if statements.any(|(statement, reached)| !reached && is_work(statement.opcode)) {
            let doubts = &mut self.functions[function].1.doubts;
            doubts.push(Doubt { statement, kind: DoubtKind::UnresolvedJump });
            doubts.sort_unstable();
        }
    }

    /// Adds the function at `entry`. Where its kind is not declared, its way of ending decides.
    fn add(&mut self, entry: StatementId, name: &str, kind: Option<FunctionKind>) {
        let first = self.listing.statements[entry as usize].opcode;
        if first == op::END {
            self.walker.reached[entry as usize] = true;
            return;
        }
        let kind = kind.unwrap_or_else(|| {
            let is_callable = self.walker.called.contains(&entry)
                || self.opens_by_convention(entry)
                || self.walker.may_return(entry);
            if is_callable { FunctionKind::Callable } else { FunctionKind::Kernel }
        });
        let nodes = self.walker.walk(entry, kind);
        let indirect_call = nodes.iter().find(|node| node.ending == Ending::IndirectCall);
        self.indirect_call = self
            .indirect_call
            .or(indirect_call.map(|node| (self.functions.len(), node.statements.end - 1)));
        let function = emit::function(&self.walker.layout, name, kind, &nodes);
        self.functions.push((entry, function));
    }

    /// Waits that a branch leads to are there for the code's own work, and say nothing of a caller.
    fn opens_by_convention(&self, entry: StatementId) -> bool {
        let leaders = &self.walker.layout.leaders;
        self.listing.has_entry_waits(
            (entry..leaders.len() as StatementId).take_while(|&at| !leaders[at as usize]),
        )
    }
}

impl Listing {
    /// Whether the code at `entry` opens with the waits that LLVM gives a callable function.
    pub(crate) fn opens_by_convention(&self, entry: StatementId) -> bool {
        self.has_entry_waits(entry..self.statements.len() as StatementId)
    }

    fn has_entry_waits(&self, statements: impl Iterator<Item = StatementId>) -> bool {
        let opening = statements.take_while(|&at| {
            let opcode = self.opcode_of(at);
            opcode.info().class == Class::Wait || opcode == op::S_SETREG_IMM32_B32
        });
        let drains = opening.filter(|&at| immediate(self.operands_of(at)) == Some(0));
        let drains: Vec<Opcode> = drains.map(|at| self.opcode_of(at)).collect();
        drains.contains(&op::S_WAIT_LOADCNT_DSCNT) && drains.contains(&op::S_WAIT_KMCNT)
    }
}
