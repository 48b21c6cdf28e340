//! gfx1250 programs: readers, writers and the control-flow graph.
//!
//! Bytes become a [`Listing`], which holds instructions as they are encoded. Resolving it gives a
//! [`Program`]: functions with their control-flow graphs, physical registers and modes. A pass
//! returns [`Edit`]s, which apply to the listing or to the text that it came from.

mod edit;
mod listing;
pub mod object;
mod program;
mod read;
mod resolve;
mod source;
pub mod text;

pub use edit::{Change, Edit};
pub use listing::{Listing, Statement, StatementId, Symbol, SymbolKind};
pub use program::{
    Access, Block, BlockId, Cfg, Doubt, DoubtKind, Edge, Function, FunctionKind, Inst, InstId,
    Program,
};
pub use read::{
    Include, Part, ReadError, Unit, no_includes, parts, read, read_with_physical_vgprs,
};
pub use source::{BankMismatch, Excerpt, Expansion, InputFormat, RewriteError, Site, Source};
