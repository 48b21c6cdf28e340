//! Changes to assembly outside its instructions, which executing it does not see.

use rustc_hash::FxHashSet;
use serde::Serialize;
use waveproof_ir::Listing;
use waveproof_isa::Operand;

const DATA: [&str; 12] = [
    ".byte", ".short", ".long", ".int", ".quad", ".float", ".double", ".zero", ".fill", ".ascii",
    ".asciz", ".incbin",
];

/// Which kinds of directive differ.
#[derive(Default, Serialize)]
pub struct Directives {
    /// The `.amdhsa_` lines, such as register counts and the size of LDS.
    pub descriptors_differ: bool,
    /// Data such as look-up tables, or symbols that instructions use before they are assigned.
    pub data_differs: bool,
}

/// The words of each kind of line.
#[derive(Default)]
struct Lines {
    descriptors: Vec<String>,
    data: Vec<String>,
    assignments: Vec<String>,
    /// Whether the reader left an assigned symbol unresolved, so that the runs know only its name.
    has_late_symbol: bool,
}

impl Directives {
    pub fn compare(texts: [&[u8]; 2], listings: [&Listing; 2]) -> Directives {
        let [old, new] = [0, 1].map(|side| collect(texts[side], listings[side]));
        let has_late_symbol = old.has_late_symbol || new.has_late_symbol;
        Directives {
            descriptors_differ: old.descriptors != new.descriptors,
            data_differs: old.data != new.data
                || has_late_symbol && old.assignments != new.assignments,
        }
    }
}

fn collect(text: &[u8], listing: &Listing) -> Lines {
    let used = listing.operands.iter().filter_map(|operand| match *operand {
        Operand::Symbol { id, .. } => Some(&listing.symbols[id as usize]),
        _ => None,
    });
    let unresolved: FxHashSet<&str> =
        used.filter(|symbol| symbol.at.is_none()).map(|symbol| &*symbol.name).collect();
    let (mut lines, mut is_loaded) = (Lines::default(), true);
    for line in String::from_utf8_lossy(text).lines() {
        let code =
            line.split(';').next().and_then(|code| code.split("//").next()).unwrap_or_default();
        if !code.contains(['.', '=']) {
            continue;
        }
        let words = code.split(|c: char| c.is_whitespace() || c == ',' || c == '=');
        let words: Vec<_> =
            words.filter(|word| !word.is_empty()).skip_while(|word| word.ends_with(':')).collect();
        let Some(first) = words.first().map(|word| word.to_ascii_lowercase()) else { continue };
        let (list, name) = match first.as_str() {
            ".section" | ".text" | ".rodata" | ".data" => {
                let section = words.get(1).copied().unwrap_or(&first).trim_start_matches('"');
                is_loaded =
                    [".text", ".rodata", ".data"].iter().any(|name| section.starts_with(name));
                continue;
            }
            ".set" | ".equ" | ".equiv" => (&mut lines.assignments, words.get(1)),
            _ if code.split_once('=').is_some_and(|(name, _)| name.trim() == words[0]) => {
                (&mut lines.assignments, words.first())
            }
            _ if first.starts_with(".amdhsa_") => (&mut lines.descriptors, None),
            _ if is_loaded && DATA.contains(&first.as_str()) => (&mut lines.data, None),
            _ => continue,
        };
        list.push(first);
        list.extend(words[1..].iter().map(|&word| word.into()));
        lines.has_late_symbol |= name.is_some_and(|name| unresolved.contains(name));
    }
    lines
}
