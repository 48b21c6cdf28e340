//! The most that the text readers accept. `docs/inputs.md` lists the same figures.

/// Bytes in one text file.
pub const TEXT_BYTES: usize = 1 << 30;
/// Instructions in one file, after expansion.
pub const INSTRUCTIONS: usize = 10_000_000;
/// Macro calls, repetitions and includes inside one another.
pub const EXPANSION_DEPTH: usize = 64;
/// Macro calls, repetitions and includes in one file.
pub const EXPANSIONS: usize = 4_000_000;
/// Bytes that they produce.
pub const EXPANDED_BYTES: usize = 512 << 20;
/// Times that `.include` is carried out for one file.
pub const INCLUDES: usize = 10_000;
/// Parameters of one macro.
pub const MACRO_PARAMETERS: usize = 256;
/// Bytes in one of its arguments.
pub const ARGUMENT_BYTES: usize = 1 << 20;
/// Operators and parentheses inside one another.
pub const EXPRESSION_DEPTH: usize = 200;
/// Operands of one `.stir` instruction, or successors of one block.
pub const STIR_OPERANDS: usize = 64;
