//! The names in an assembly file: labels, `.set` variables and external symbols.

use rustc_hash::FxHashMap;

use super::expr::{Node, Value};
use super::sections::Place;
use crate::SymbolKind;
use crate::text::cursor::{Parsed, fault, quoted};

/// A position in [`Symbols::entries`].
pub(super) type EntryId = u32;

/// All that is known of one name.
#[derive(Default)]
pub(super) struct Entry {
    pub name: Box<[u8]>,
    /// Its value, if it is a variable.
    pub value: Option<Value>,
    /// Its first value, which is the one that earlier expressions mean.
    pub first_value: Option<Value>,
    /// Its place and origin, if it is a label.
    pub label: Option<(Place, u32)>,
    /// What `.type` or a kernel descriptor declared it to be.
    pub declared: Option<SymbolKind>,
    pub is_global: bool,
    listed_as: Option<u32>,
}

#[derive(Default)]
pub(in crate::text) struct Symbols {
    ids: FxHashMap<Box<[u8]>, EntryId>,
    pub(super) entries: Vec<Entry>,
    /// The entries that become the listing's symbols: labels, and what operands name.
    pub(super) listed: Vec<EntryId>,
    /// The expressions that [`Value::Open`] refers to.
    pub(super) nodes: Vec<Node>,
    /// Goes up whenever a name is looked up, which tells that a text depends on symbols.
    pub(super) lookups: usize,
    /// How often each numeric label has been defined.
    numbered: FxHashMap<u64, u32>,
}

impl Symbols {
    pub(super) fn find(&self, name: &[u8]) -> Option<&Entry> {
        self.ids.get(name).map(|&id| &self.entries[id as usize])
    }

    pub(super) fn id(&mut self, name: &[u8]) -> EntryId {
        self.lookups += 1;
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let id = self.entries.len() as EntryId;
        self.ids.insert(name.into(), id);
        self.entries.push(Entry { name: name.into(), ..Entry::default() });
        id
    }

    pub(super) fn entry(&mut self, name: &[u8]) -> &mut Entry {
        let id = self.id(name);
        &mut self.entries[id as usize]
    }

    pub(super) fn is_defined(&self, name: &[u8]) -> bool {
        self.find(name).is_some_and(|entry| entry.value.is_some() || entry.label.is_some())
    }

    /// The entry's index in the listing's symbols.
    pub(super) fn list(&mut self, id: EntryId) -> u32 {
        *self.entries[id as usize].listed_as.get_or_insert_with(|| {
            self.listed.push(id);
            self.listed.len() as u32 - 1
        })
    }

    /// The index in the listing of a symbol with this name.
    pub fn external(&mut self, name: &[u8]) -> u32 {
        let id = self.id(name);
        self.list(id)
    }

    /// The name of the symbol with this index in the listing.
    pub fn listed_name(&self, index: u32) -> &[u8] {
        &self.entries[self.listed[index as usize] as usize].name
    }

    pub(super) fn set(&mut self, name: &[u8], value: Value, at: u32) -> Parsed<()> {
        let entry = self.entry(name);
        if entry.label.is_some() {
            return fault(at, format!("{} is already a label", quoted(name)));
        }
        entry.value = Some(value);
        entry.first_value.get_or_insert(value);
        Ok(())
    }

    pub(super) fn define_label(&mut self, id: EntryId, place: Place, at: u32) -> Parsed<()> {
        let entry = &mut self.entries[id as usize];
        if entry.value.is_some() || entry.label.replace((place, at)).is_some() {
            return fault(at, format!("{} is already defined", quoted(&entry.name)));
        }
        self.list(id);
        Ok(())
    }

    /// The label that `Nf` or `Nb` means.
    pub(super) fn numbered(&mut self, number: u64, is_forward: bool) -> EntryId {
        let instance = self.numbered.get(&number).unwrap_or(&0) + u32::from(is_forward);
        self.id(format!(".Lnumbered.{number}.{instance}").as_bytes())
    }

    /// The label that `N:` defines.
    pub(super) fn next_numbered(&mut self, number: u64) -> EntryId {
        *self.numbered.entry(number).or_default() += 1;
        self.numbered(number, false)
    }
}
