//! Reads the text that `llvm-tblgen --print-records` writes, and selects gfx1250's records.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::BufRead;

use anyhow::{Context, Result};

/// The fields that the generator reads. Keeping only these saves over a gigabyte.
const FIELDS: &str = "Name Features Implies Predicates AssemblerMatcherPredicate AssemblerCondDag \
    isPseudo isCodeGenOnly isAsmParserOnly DecoderNamespace PseudoInstr AsmString Inst Size \
    OutOperandList InOperandList Constraints Uses Defs SchedRW RegClass OperandType FromMnemonic \
    ToMnemonic SchedModel WriteType Latency VALU VOP3P DPP SOPK SMRD DS FLAT MUBUF FlatGlobal \
    FlatScratch TENSOR_CNT TRANS IsDOT IsWMMA IsSWMMAC is_wmma_xdl IsAtomicRet IsAtomicNoRet \
    mayLoad mayStore";

/// One `def`.
#[derive(Default)]
pub struct Record {
    pub name: String,
    fields: Vec<(&'static str, String)>,
}

impl Record {
    /// A field's value without its quotes; empty if it is absent, unset or zero.
    pub fn text(&self, field: &str) -> &str {
        debug_assert!(FIELDS.contains(field), "{field} is not kept");
        self.fields.iter().find(|each| each.0 == field).map_or("", |each| each.1.trim_matches('"'))
    }

    pub fn flag(&self, field: &str) -> bool {
        !self.text(field).is_empty()
    }

    pub fn list(&self, field: &str) -> impl Iterator<Item = &str> {
        self.text(field).split(['[', ']', '{', '}']).nth(1).unwrap_or("").split_terminator(", ")
    }
}

/// All records, by name.
pub struct Records(BTreeMap<String, Record>);

/// An encoding together with its pseudo-instruction, which holds the flags that it lacks.
#[derive(Clone, Copy)]
pub struct Encoding<'a> {
    pub real: &'a Record,
    pub pseudo: &'a Record,
}

impl<'a> Encoding<'a> {
    pub fn flag(self, field: &str) -> bool {
        self.real.flag(field) || self.pseudo.flag(field)
    }

    pub fn list(self, field: &'a str) -> impl Iterator<Item = &'a str> {
        self.real.list(field).chain(self.pseudo.list(field))
    }
}

impl Records {
    pub fn read(mut input: impl BufRead) -> Result<Records> {
        let kept: HashSet<&'static str> = FIELDS.split_whitespace().collect();
        let mut records = BTreeMap::new();
        let mut current: Option<Record> = None;
        let mut line = String::new();
        while input.read_line(&mut line)? > 0 {
            if let Some(rest) = line.strip_prefix("def ") {
                let name = rest.split(' ').next().unwrap_or(rest).to_owned();
                current = Some(Record { name, ..Record::default() });
            } else if line.starts_with('}') {
                records.extend(current.take().map(|record| (record.name.clone(), record)));
            } else if let Some(record) = &mut current
                && let Some((declaration, value)) = line.split_once('=')
                && let Some(&field) = declaration.rsplit(' ').nth(1).and_then(|name| kept.get(name))
            {
                let value = value.trim().trim_end_matches(';');
                if !matches!(value, "0" | "?" | "[]" | "\"\"") {
                    record.fields.push((field, value.to_owned()));
                }
            }
            line.clear();
        }
        Ok(Records(records))
    }

    pub fn get(&self, name: &str) -> Result<&Record> {
        self.0.get(name).with_context(|| format!("no record is named {name}"))
    }

    /// The features of gfx1250, with the syntax that names 16-bit halves.
    pub fn features(&self) -> Result<HashSet<&str>> {
        let mut processors = self.0.values().filter(|record| record.flag("Features"));
        let processor = processors.find(|record| record.text("Name") == "gfx1250");
        let mut pending: Vec<_> = processor.context("no gfx1250")?.list("Features").collect();
        pending.push("FeatureRealTrue16Insts");
        let mut features = HashSet::new();
        while let Some(feature) = pending.pop() {
            if features.insert(feature) {
                pending.extend(self.get(feature)?.list("Implies"));
            }
        }
        Ok(features)
    }

    fn applies(&self, record: &Record, features: &HashSet<&str>) -> bool {
        record.list("Predicates").filter_map(|name| self.0.get(name)).all(|predicate| {
            let condition = predicate.text("AssemblerCondDag").replace(')', " )");
            let mut tokens = condition.split([' ', ',']).filter(|token| !token.is_empty());
            !predicate.flag("AssemblerMatcherPredicate")
                || holds(&mut tokens, features) == Some(true)
        })
    }

    /// The encodings that decode. The `fake16` ones repeat the bits of those that name halves.
    pub fn encodings(&self, features: &HashSet<&str>) -> Vec<Encoding<'_>> {
        let pseudos: HashMap<_, _> = (self.0.values())
            .filter(|record| record.flag("isPseudo") && record.flag("PseudoInstr"))
            .map(|record| (record.text("PseudoInstr"), record))
            .collect();
        (self.0.values())
            .filter(|record| {
                let namespace = record.text("DecoderNamespace").trim_end_matches("_FAKE16");
                matches!(namespace, "GFX12" | "GFX1250") && !record.name.contains("_fake16")
            })
            .filter(|record| {
                !["isPseudo", "isCodeGenOnly", "isAsmParserOnly"].iter().any(|f| record.flag(f))
            })
            .filter(|record| record.flag("Inst") && !record.name.ends_with("_format"))
            // The assembler refuses `tfe` on a store, in code that the records do not show.
            .filter(|record| !(record.flag("mayStore") && record.name.contains("_TFE_")))
            .filter(|record| self.applies(record, features))
            .map(|real| Encoding {
                real,
                pseudo: pseudos.get(real.text("PseudoInstr")).unwrap_or(&real),
            })
            .collect()
    }

    /// Other spellings of mnemonics, as pairs of the alias and its meaning.
    pub fn aliases(&self, features: &HashSet<&str>) -> Vec<(&str, &str)> {
        (self.0.values())
            .filter(|record| record.flag("FromMnemonic") && self.applies(record, features))
            .map(|record| (record.text("FromMnemonic"), record.text("ToMnemonic")))
            .collect()
    }

    /// The latency of each kind of write in gfx1250's scheduling model.
    pub fn latencies(&self) -> HashMap<&str, u16> {
        (self.0.values())
            .filter(|record| record.text("SchedModel") == "GFX1250SpeedModel")
            .filter_map(|record| {
                Some((record.text("WriteType"), record.text("Latency").parse().ok()?))
            })
            .collect()
    }
}

/// Evaluates the next term of a condition on features; `None` at a closing parenthesis.
fn holds(tokens: &mut dyn Iterator<Item = &str>, features: &HashSet<&str>) -> Option<bool> {
    let token = tokens.next().filter(|&token| token != ")")?;
    let Some(operator) = token.strip_prefix('(') else {
        return Some(features.contains(token));
    };
    let terms: Vec<bool> = std::iter::from_fn(|| holds(tokens, features)).collect();
    Some(match operator {
        "all_of" => !terms.contains(&false),
        "any_of" => terms.contains(&true),
        _ => !terms.contains(&true),
    })
}
