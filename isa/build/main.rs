//! Turns the table in `data/` into statics, so that nothing is parsed at start-up.

mod forms;
#[path = "../src/table/hash.rs"]
mod hash;
mod index;

use std::collections::HashMap;
use std::fmt::Write;
use std::{env, fs, path::Path};

use forms::Form;
use index::Encoding;

/// Opcodes that stand for no instruction: the name, its class and its traits.
const PSEUDO: [(&str, &str, &str); 5] = [
    ("unknown", "Unknown", "Traits::INSTRUCTION"),
    ("end", "Marker", "Traits::empty()"),
    ("successors", "Marker", "Traits::empty()"),
    ("fence", "Marker", "Traits::empty()"),
    ("entry", "Entry", "Traits::empty()"),
];

/// The generated code. Equal values share one static, which keeps it small and quick to compile.
#[derive(Default)]
struct Output {
    code: String,
    statics: HashMap<String, String>,
}

impl Output {
    /// The name of a static that holds `value`.
    fn share(&mut self, type_name: &str, value: String) -> String {
        let name = format!("S{}", self.statics.len());
        let entry = self.statics.entry(format!("{type_name} = {value}"));
        let define = |definition: &String| {
            writeln!(self.code, "static {name}: {definition};").unwrap();
            name
        };
        entry.or_insert_with_key(define).clone()
    }

    /// An expression for a slice of `items`.
    fn slice(&mut self, item_type: &str, items: &[String]) -> String {
        let type_name = format!("[{item_type}; {}]", items.len());
        format!("&{}", self.share(&type_name, format!("[{}]", items.join(", "))))
    }

    fn array(&mut self, name: &str, item_type: &str, items: impl IntoIterator<Item: ToString>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        let (len, items) = (items.len(), items.join(",\n"));
        writeln!(self.code, "pub static {name}: [{item_type}; {len}] = [{items}];").unwrap();
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
}

fn hex(text: &str) -> u128 {
    u128::from_str_radix(text, 16).unwrap()
}

fn main() {
    println!("cargo::rerun-if-changed=data");
    let [forms, instructions, aliases] = ["forms", "instructions", "aliases"]
        .map(|name| fs::read_to_string(format!("data/{name}.txt")).unwrap());
    let mut output = Output::default();
    let forms: Vec<Form> = lines(&forms).map(|line| Form::parse(line, &mut output)).collect();
    let numbers: HashMap<_, _> = forms.iter().enumerate().map(|(n, form)| (form.name, n)).collect();

    let mut names: Vec<&str> = PSEUDO.iter().map(|pseudo| pseudo.0).collect();
    let mut infos: Vec<String> = PSEUDO
        .iter()
        .map(|(_, class, traits)| info(class, traits, &["Next", "0", "0", "-", "-", "-"], "&[]"))
        .collect();
    let mut encodings = Vec::new();
    for line in lines(&instructions) {
        let (facts, row) = line.split_once(" | ").unwrap();
        let facts: Vec<&str> = facts.split(' ').collect();
        let mut signatures = Vec::new();
        for (form, bits) in row.split(' ').map(|each| each.split_once('=').unwrap()) {
            let number = numbers[form];
            let form = &forms[number];
            encodings.push(Encoding { bits: hex(bits), form, number, opcode: names.len() });
            if !signatures.contains(&form.signature) {
                signatures.push(form.signature.clone());
            }
        }
        let traits = facts[2].split(',').filter(|&name| name != "-");
        let traits: String = traits.map(|name| format!(".union(Traits::{name})")).collect();
        let traits = format!("Traits::INSTRUCTION{traits}");
        infos.push(info(facts[1], &traits, &facts[3..], &output.slice("&Signature", &signatures)));
        names.push(facts[0]);
    }

    // An index for each opcode, rather than a pointer that the loader would have to relocate.
    let mut distinct = infos.clone();
    distinct.sort();
    distinct.dedup();
    output.array(
        "INFO_INDEX",
        "u16",
        infos.iter().map(|each| distinct.binary_search(each).unwrap()),
    );
    output.array("INFOS", "Info", distinct);
    output.array("FORMS", "Form", forms.iter().map(|form| &form.expression));
    index::write(encodings, &mut output);
    write_names(&names, &aliases, &mut output);

    let constants = names.iter().enumerate().map(|(number, name)| {
        format!("/// `{name}`.\npub const {}: Opcode = Opcode({number});\n", name.to_uppercase())
    });
    let folder = env::var_os("OUT_DIR").unwrap();
    fs::write(Path::new(&folder).join("op.rs"), constants.collect::<String>()).unwrap();
    fs::write(Path::new(&folder).join("table.rs"), output.code).unwrap();
}

fn info(class: &str, traits: &str, facts: &[&str], signatures: &str) -> String {
    let &[flow, latency, issue, reads, writes, merges] = facts else { panic!("bad row {facts:?}") };
    let [reads, writes] = [reads, writes].map(|list| {
        let names = list.split(',').filter(|&name| name != "-");
        names.map(|name| format!("Reg::{name},")).collect::<String>()
    });
    let merges = merges != "-";
    format!(
        "Info {{ class: Class::{class}, traits: {traits}, flow: Flow::{flow}, latency: {latency}, \
        issue_cycles: {issue}, implicit_reads: &[{reads}], implicit_writes: &[{writes}], \
        merges: {merges}, signatures: {signatures} }}"
    )
}

/// Writes every spelling, mnemonics first, and an open-addressed hash table of their numbers.
fn write_names(mnemonics: &[&str], aliases: &str, output: &mut Output) {
    let number = |name| mnemonics.iter().position(|&each| each == name).unwrap();
    let aliases = lines(aliases).map(|line| line.split_once(' ').unwrap());
    let spellings = mnemonics.iter().copied().zip(0..);
    let spellings = spellings.chain(aliases.map(|(alias, meaning)| (alias, number(meaning))));

    let (mut text, mut entries, mut slots) = (String::new(), Vec::new(), vec![0; hash::SLOTS]);
    for (entry, (name, opcode)) in spellings.enumerate() {
        entries.push(format!("({}, {}, {opcode})", text.len(), name.len()));
        text += name;
        if entry >= PSEUDO.len() {
            let free = hash::probe(name.as_bytes()).find(|&slot| slots[slot] == 0).unwrap();
            slots[free] = entry;
        }
    }
    output.array("SPELLINGS", "(u16, u16, u16)", entries);
    output.array("NAME_SLOTS", "u16", slots);
    writeln!(output.code, "pub static NAME_TEXT: &str = {text:?};").unwrap();
    writeln!(output.code, "pub const OPCODES: u16 = {};", mnemonics.len()).unwrap();
    writeln!(output.code, "pub const PSEUDO_OPCODES: u16 = {};", PSEUDO.len()).unwrap();
}
