//! What is to be inserted where, while it is still being decided.

use smallvec::SmallVec;
use waveproof_ir::{Listing, Program, StatementId};
use waveproof_isa::model::{Filler, Replay};
use waveproof_isa::{Class, Counter, Info, Opcode, Operand, Relocation, Traits, Wait, op};

use crate::Reason;

/// The most scalar instructions between `s_get_pc_i64` and the one that adds a label to it.
const PC_RELATIVE_SPAN: usize = 4;

/// One thing that a site inserts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Wait(Counter),
    Filler(Filler),
    /// The filler after the statement.
    Slot,
}

/// What goes around one statement: the fillers, the wait, the statement, and the slot's filler.
#[derive(Clone, Debug)]
pub struct Site {
    pub statement: StatementId,
    pub fillers: SmallVec<[Filler; 8]>,
    pub wait: Wait,
    pub slot: Option<Filler>,
    reasons: SmallVec<[(Item, Reason); 2]>,
}

impl Site {
    pub fn inserts_before(&self) -> bool {
        !self.fillers.is_empty() || self.wait != Wait::NONE
    }

    pub fn reason(&self, item: Item) -> Option<Reason> {
        self.reasons.iter().find(|(of, _)| *of == item).map(|&(_, reason)| reason)
    }

    pub fn explain(&mut self, item: Item, reason: Reason) {
        match self.reasons.iter_mut().find(|(of, _)| *of == item) {
            Some(known) => known.1 = reason,
            None => self.reasons.push((item, reason)),
        }
    }
}

/// What is known of one statement, over all the instructions that share it.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// One more than the index of its site, or 0.
    site: u32,
    /// How many instructions share it, up to 255.
    pub copies: u8,
    pub starts_block: bool,
    in_clause: bool,
    /// For an `s_clause`: whether it may run in single-group replay mode.
    pub drains: bool,
}

#[derive(Default)]
pub struct Plan {
    pub sites: Vec<Site>,
    pub facts: Vec<Facts>,
    /// The `s_clause` statements that can run.
    pub clauses: Vec<StatementId>,
    /// Whether two functions may share a statement.
    pub functions_overlap: bool,
}

/// Where an insertion for some victim goes.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub statement: StatementId,
    /// Whether it does there exactly what it would do straight before the victim.
    pub is_equivalent: bool,
}

pub fn opcode(listing: &Listing, statement: StatementId) -> Opcode {
    listing.statements[statement as usize].opcode
}

pub fn info(listing: &Listing, statement: StatementId) -> &'static Info {
    opcode(listing, statement).info()
}

/// The instructions that the `s_clause` at `clause` binds.
pub fn members(listing: &Listing, clause: StatementId) -> impl Iterator<Item = StatementId> {
    let length = waveproof_isa::immediate(listing.operands_of(clause)).map_or(0, |n| (n & 63) + 1);
    (clause + 1..listing.statements.len() as StatementId)
        .take_while(|&at| !matches!(opcode(listing, at), op::END | op::S_CLAUSE))
        .filter(|&at| info(listing, at).class != Class::Marker)
        .take(length.into())
}

impl Plan {
    /// Starts afresh, with nothing to insert into `program`.
    pub fn survey(&mut self, program: &Program) {
        self.sites.clear();
        self.clauses.clear();
        self.facts.clear();
        self.facts.resize(program.listing.statements.len() + 1, Facts::default());
        self.functions_overlap = false;
        for function in &program.functions {
            for block in function.cfg.node_weights() {
                let insts = &function.insts[block.range()];
                self.facts[insts[0].statement as usize].starts_block = true;
                for inst in insts.iter().filter(|inst| inst.kind.class != Class::Entry) {
                    let facts = &mut self.facts[inst.statement as usize];
                    self.functions_overlap |= facts.copies > 0;
                    if inst.kind.class == Class::Clause {
                        facts.drains |= inst.kind.context.replay() == Replay::SingleGroup;
                        self.clauses.extend((facts.copies == 0).then_some(inst.statement));
                    }
                    facts.copies = facts.copies.saturating_add(1);
                }
            }
        }
        for &clause in &self.clauses {
            members(&program.listing, clause)
                .for_each(|at| self.facts[at as usize].in_clause = true);
        }
    }

    #[inline]
    pub fn site_index(&self, statement: StatementId) -> Option<usize> {
        (self.facts[statement as usize].site as usize).checked_sub(1)
    }

    pub fn site(&self, statement: StatementId) -> Option<&Site> {
        self.site_index(statement).map(|index| &self.sites[index])
    }

    pub fn site_mut(&mut self, statement: StatementId) -> &mut Site {
        let index = self.site_index(statement).unwrap_or_else(|| {
            let (fillers, reasons) = (SmallVec::new(), SmallVec::new());
            self.sites.push(Site { statement, fillers, wait: Wait::NONE, slot: None, reasons });
            self.facts[statement as usize].site = self.sites.len() as u32;
            self.sites.len() - 1
        });
        &mut self.sites[index]
    }

    /// The statements that run before `statement` on every path, nearest first.
    pub fn before(&self, statement: StatementId) -> impl Iterator<Item = StatementId> {
        (1..=statement)
            .rev()
            .take_while(|&at| !self.facts[at as usize].starts_block)
            .map(|at| at - 1)
    }

    /// Where `item` goes for `victim`: as late as it can without parting what belongs together.
    pub fn anchor(
        &self,
        listing: &Listing,
        victim: StatementId,
        class: Class,
        item: Item,
    ) -> Anchor {
        let mut anchor = Anchor { statement: victim, is_equivalent: true };
        if item == Item::Wait(Counter::VaVdst) && self.facts[victim as usize].in_clause {
            // Memory instructions do not move `va_vdst`, so the clause can stay whole.
            let is_memory = |&at: &StatementId| info(listing, at).traits.intersects(Traits::MEMORY);
            if let Some(head) = self.before(victim).find(|at| !is_memory(at))
                && opcode(listing, head) == op::S_CLAUSE
            {
                anchor.statement = head;
            }
        } else if let Some(start) = self.start_of_sequence(listing, victim, class) {
            anchor = Anchor { statement: start, is_equivalent: false };
        }
        let leads =
            |&at: &StatementId| matches!(opcode(listing, at), op::S_CLAUSE | op::S_DELAY_ALU);
        let first = self.before(anchor.statement).take_while(leads).last();
        Anchor { statement: first.unwrap_or(anchor.statement), ..anchor }
    }

    /// `anchor`, moved ahead of the matrix instructions straight before it.
    pub fn start_of_matrix_run(&self, listing: &Listing, anchor: Anchor) -> Anchor {
        let is_matrix = |&at: &StatementId| info(listing, at).traits.contains(Traits::MATRIX);
        let start = self.before(anchor.statement).take_while(is_matrix).last();
        start.map_or(anchor, |statement| Anchor { statement, is_equivalent: false })
    }

    /// The first statement of a sequence that ends in `last` and breaks if it is pulled apart.
    fn start_of_sequence(
        &self,
        listing: &Listing,
        last: StatementId,
        class: Class,
    ) -> Option<StatementId> {
        let is_relative = |operand: &Operand| {
            use Relocation::{Absolute, AbsoluteHigh};
            matches!(operand, Operand::Symbol { relocation, .. } if !matches!(relocation, Absolute | AbsoluteHigh))
        };
        match class {
            Class::ProloguePrefetch => self.before(last).next(),
            // The addend of `label+4` counts the bytes from `s_get_pc_i64`.
            Class::Salu if listing.operands_of(last).iter().any(is_relative) => (self.before(last))
                .take(PC_RELATIVE_SPAN)
                .take_while(|&at| {
                    matches!(info(listing, at).class, Class::Salu | Class::Wait | Class::Delay)
                })
                .find(|&at| opcode(listing, at) == op::S_GET_PC_I64),
            _ => None,
        }
    }
}
