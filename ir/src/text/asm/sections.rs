//! Sections: each collects its own statements, and those with code are laid end to end.

use rustc_hash::FxHashMap;
use waveproof_isa::op;

use crate::{Statement, StatementId};

/// A position in a section.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    section: usize,
    statement: StatementId,
}

#[derive(Default)]
struct Section {
    statements: Vec<Statement>,
    is_executable: bool,
    /// Where the input last left it.
    end: u32,
}

pub(super) struct Sections {
    /// The current section's statements, taken out of `all`.
    pub statements: Vec<Statement>,
    all: Vec<Section>,
    ids: FxHashMap<Box<[u8]>, usize>,
    current: usize,
    previous: usize,
    /// What `.popsection` restores.
    saved: Vec<(usize, usize)>,
}

/// Where each section with code starts in the listing.
pub(super) struct Layout(Vec<Option<StatementId>>);

impl Sections {
    /// Starts in `.text`, with room for `capacity` statements.
    pub fn new(capacity: usize) -> Sections {
        Sections {
            statements: Vec::with_capacity(capacity),
            all: vec![Section { is_executable: true, ..Section::default() }],
            ids: [(b".text".as_slice().into(), 0)].into_iter().collect(),
            current: 0,
            previous: 0,
            saved: Vec::new(),
        }
    }

    /// The place of the next statement.
    pub fn place(&self) -> Place {
        Place { section: self.current, statement: self.statements.len() as StatementId }
    }

    pub fn enter(&mut self, name: &[u8], is_executable: bool, at: u32) {
        let id = *self.ids.entry(name.into()).or_insert(self.all.len());
        if id == self.all.len() {
            self.all.push(Section { is_executable, ..Section::default() });
        }
        self.switch(id, at);
    }

    fn switch(&mut self, id: usize, at: u32) {
        self.all[self.current].end = at;
        self.all[self.current].statements = std::mem::take(&mut self.statements);
        self.statements = std::mem::take(&mut self.all[id].statements);
        self.previous = std::mem::replace(&mut self.current, id);
    }

    pub fn enter_previous(&mut self, at: u32) {
        self.switch(self.previous, at);
    }

    pub fn save(&mut self) {
        self.saved.push((self.current, self.previous));
    }

    /// Says whether there was a section to go back to.
    pub fn restore(&mut self, at: u32) -> bool {
        let Some((current, previous)) = self.saved.pop() else { return false };
        self.switch(current, at);
        self.previous = previous;
        true
    }

    /// The statements of the sections that hold code, each section ending in `op::END`.
    pub fn finish(mut self, at: u32) -> (Vec<Statement>, Layout) {
        self.switch(0, at);
        std::mem::swap(&mut self.statements, &mut self.all[0].statements);
        let mut all: Vec<Statement> = Vec::new();
        let starts = self.all.into_iter().map(|mut section| {
            let is_code =
                |statement: &Statement| section.is_executable || statement.opcode != op::UNKNOWN;
            section.statements.iter().any(is_code).then(|| {
                let start = all.len() as StatementId;
                let end = Statement {
                    opcode: op::END,
                    operand_count: 0,
                    first_operand: 0,
                    origin: section.end,
                };
                if all.is_empty() {
                    all = section.statements;
                } else {
                    all.append(&mut section.statements);
                }
                all.push(end);
                start
            })
        });
        let layout = Layout(starts.collect());
        (all, layout)
    }
}

impl Layout {
    /// The statement at `place`, if its section holds code.
    pub fn statement(&self, place: Place) -> Option<StatementId> {
        Some(self.0[place.section]? + place.statement)
    }
}
