//! Runs passes one after another, and keeps all their edits as one patch to the input.

use std::mem;
use std::ops::Range;

use waveproof_ir::{Change, Edit, Function, Listing, Program, Source, StatementId};
use waveproof_isa::model::Guard;
use waveproof_isa::{Assumptions, Instruction, Model};

use super::raise_vgpr_msb::encoded;
use super::{Outcome, Pass, PassError, Run, Settings, cfg_builder};
use crate::Patch;
use crate::insert::{Inserter, Policy, resize_clauses};

/// A program on its way through passes.
pub struct Pipeline<'a> {
    original: &'a Listing,
    pub(super) source: &'a Source<'a>,
    pub(super) settings: Settings,
    pub(super) program: Program,
    /// The symbols of the labels that bound the region.
    bounds: [Option<usize>; 2],
    patch: Patch,
    pub(super) shows_cfg: bool,
    pub(super) is_raised: bool,
}

impl<'a> Pipeline<'a> {
    /// Starts from `program`, which was read from `source`.
    pub fn new(
        program: &'a Program,
        source: &'a Source<'a>,
        settings: Settings,
    ) -> Result<Pipeline<'a>, PassError> {
        let symbols = &program.listing.symbols;
        let find = |label: &String| {
            (symbols.iter().position(|symbol| symbol.name == *label && symbol.at.is_some()))
                .ok_or_else(|| PassError::NoSuchLabel(label.clone()))
        };
        let [from, to] =
            [&settings.from_label, &settings.to_label].map(|label| label.as_ref().map(find));
        let pipeline = Pipeline {
            original: &program.listing,
            source,
            bounds: [from.transpose()?, to.transpose()?],
            settings,
            program: program.clone(),
            patch: Patch::default(),
            shows_cfg: false,
            is_raised: false,
        };
        let region = pipeline.region();
        if region.end < region.start { Err(PassError::BackwardRegion) } else { Ok(pipeline) }
    }

    /// Runs `pass` with `options`. Those that it does not know are ignored.
    pub fn run(&mut self, pass: Pass, options: &[&str]) -> Result<(), PassError> {
        match pass.run {
            Run::Steps(run) => run(self, options),
            Run::Edits(edits) => {
                let edits = edits(&self.program);
                if let Some(edit) = edits.iter().find(|edit| !self.region().contains(&edit.at)) {
                    return self
                        .refuse(edit.at, "the pass would change this line, outside the region");
                }
                self.apply(edits.into_iter().collect());
                Ok(())
            }
        }
    }

    /// The program as the passes so far have left it.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Whether VGPRs have been raised and not lowered again, so that no assembly is equivalent.
    pub fn is_raised(&self) -> bool {
        self.is_raised
    }

    /// What they have done to the input. Its incurable hazards are those that leave the region.
    pub fn patch(&self) -> Patch {
        let mut patch = Patch { incurable: self.patch.incurable.clone(), ..Patch::default() };
        for (index, edit) in self.patch.edits.iter().enumerate() {
            // A line whose encoding is the same in the end stays as it was written.
            let is_same =
                |new: &Instruction| encoded(new.clone()) == self.original.instruction(edit.at);
            if !matches!(&edit.change, Change::Replace(new) if is_same(new) && !self.original.has_physical_vgprs)
            {
                patch.push(edit.clone(), self.patch.reasons_for(index));
            }
        }
        patch.incurable.sort_unstable();
        patch.incurable.dedup();
        patch
    }

    /// The program as StinkyTofu's text IR.
    pub fn to_stir(&self) -> String {
        if self.shows_cfg {
            self.source.to_stir(&cfg_builder::with_blocks(&self.program.listing))
        } else {
            self.source.to_stir(&self.program.listing)
        }
    }

    /// The statements that passes may change.
    pub(super) fn region(&self) -> Range<StatementId> {
        let listing = &self.program.listing;
        let [from, to] = self.bounds.map(|symbol| listing.symbols[symbol?].at);
        from.unwrap_or(0)..to.unwrap_or(listing.statements.len() as StatementId)
    }

    /// Whether `function` starts in the region, rather than having the region in its midst.
    pub(super) fn owns(&self, function: &Function) -> bool {
        self.region().contains(&function.insts[0].statement)
    }

    pub(super) fn apply(&mut self, patch: Patch) {
        if !patch.edits.is_empty() {
            self.program = self.program.edited(&patch.edits);
        }
        self.patch = mem::take(&mut self.patch).then(patch);
    }

    /// Applies edits that were made without regard to `s_clause`.
    pub(super) fn apply_around_clauses(&mut self, edits: impl IntoIterator<Item = Edit>) {
        let mut patch = edits.into_iter().collect();
        resize_clauses(&mut patch, &self.program);
        self.apply(patch);
    }

    /// The cures, within the region, for the hazards of the guards that pass `test`.
    pub(super) fn cures(
        &self,
        assumptions: Assumptions,
        policy: Policy,
        test: impl Fn(&Guard) -> bool,
    ) -> Patch {
        let model = Model::new(assumptions);
        let mut inserter = Inserter::new(&model);
        let policy =
            Policy { region: Some(self.region()), ignored: !inserter.guards(test), ..policy };
        inserter.insert(&self.program, policy)
    }

    /// Fails at `statement` of the present listing.
    pub(super) fn refuse(&self, statement: StatementId, problem: &'static str) -> Outcome {
        let origin = self.program.listing.statements[statement as usize].origin;
        let at = self.original.statements.iter().position(|read| read.origin == origin);
        Err(PassError::Statement { at: at.unwrap_or(0) as StatementId, problem })
    }
}
