//! Turns an encoding's record into a form: its syntax, and the bits behind each operand.

use anyhow::{Context, Result, bail};

use super::bits::{Bits, Field, Fixed};
use super::operand::OperandType;
use super::overrides::values;
use super::records::{Encoding, Records};

/// A form as `forms.txt` has it, and the values of its fixed bits for one mnemonic.
pub struct Form {
    pub format: &'static str,
    /// Bytes, without any literal.
    pub size: usize,
    pub syntax: String,
    /// DPP8 has two: its `fi` bit is a choice between two codes.
    pub patterns: Vec<Fixed>,
    /// Whether the result keeps part of its register's old value.
    pub merges: bool,
}

/// A mnemonic without its encoding suffix.
pub fn mnemonic(assembly: &str) -> &str {
    let word = assembly.split([' ', '$', '{']).next().unwrap_or(assembly);
    word.trim_end_matches("_dpp").trim_end_matches("_e64").trim_end_matches("_e32")
}

/// One instruction's syntax within a record: all of it, or a half of a VOPD pair.
pub struct Syntax<'a> {
    records: &'a Records,
    encoding: Encoding<'a>,
    bits: Bits<'a>,
    changes: &'a [&'a str],
    mnemonic: &'a str,
    /// `X` or `Y`, as the operands of a VOPD half end.
    half: &'a str,
    /// Positional operands: `$name`, or a word that stands for itself.
    params: Vec<&'a str>,
    modifiers: Vec<&'a str>,
}

impl<'a> Syntax<'a> {
    pub fn new(
        records: &'a Records,
        encoding: Encoding<'a>,
        (assembly, half): (&'a str, &'a str),
        changes: &'a [&'a str],
    ) -> Syntax<'a> {
        let start = assembly.find([' ', '$']).unwrap_or(assembly.len());
        let (mut params, mut modifiers) = (Vec::new(), Vec::new());
        for part in assembly[start..].split(',').map(str::trim) {
            let mut words = part.split([' ', '$']).filter(|word| !word.is_empty());
            params.extend(words.next());
            modifiers.extend(words);
        }
        if params == ["cpol"] {
            modifiers = std::mem::take(&mut params);
        }
        let (bits, mnemonic) = (Bits::of(encoding.real), mnemonic(assembly));
        let mut syntax =
            Syntax { records, encoding, bits, changes, mnemonic, half, params, modifiers };
        syntax.restore_vcc();
        syntax
    }

    /// Adds the `vcc_lo` that short encodings imply, so that they read like the long ones.
    fn restore_vcc(&mut self) {
        let lists = |field| self.encoding.list(field).any(|register| register == "VCC");
        let (reads, writes) = match self.half {
            "" if self.encoding.flag("VALU") && self.format() != "Vop64" => {
                (lists("Uses"), lists("Defs"))
            }
            _ => (self.mnemonic == "v_dual_cndmask_b32" && self.params.len() == 3, false),
        };
        if writes {
            self.params.insert(usize::from(self.params[0] == "vdst"), "vcc_result");
        }
        if reads {
            self.params.push("vcc_source");
        }
    }

    fn format(&self) -> &'static str {
        let has = |flag| self.encoding.flag(flag);
        let is_vopd3 = self.encoding.real.name.contains("_e96");
        match self.half {
            "X" if is_vopd3 => "Dual3X",
            "Y" if is_vopd3 => "Dual3Y",
            "X" => "DualX",
            "Y" => "DualY",
            _ if has("IsAtomicRet") && !has("DS") => "AtomicReturn",
            _ if has("IsAtomicNoRet") && !has("DS") => "Atomic",
            _ if !has("VALU") || has("FLAT") || has("TENSOR_CNT") => "Plain",
            _ if self.modifiers.iter().any(|each| each.starts_with("dpp")) => "Dpp",
            // The short encodings are those whose top bit is clear.
            _ if self.bits.fixed().value >> 31 & 1 == 0 => "Vop32",
            _ => "Vop64",
        }
    }

    pub fn form(&self) -> Result<Form> {
        let params = self.params.iter().enumerate().map(|(index, word)| self.param(index, word));
        let params = params.collect::<Result<Vec<_>>>()?;
        let mut modifiers = self.source_modifiers();
        for word in &self.modifiers {
            modifiers.extend(self.modifier(word)?);
        }
        if !self.modifiers.contains(&"op_sel") && params.iter().any(|param| param.contains('.')) {
            modifiers.extend(self.modifier("op_sel")?);
        }
        let literal = self.bits.field("imm").0.len() / 8;
        Ok(Form {
            format: self.format(),
            size: self.encoding.real.text("Size").parse::<usize>()? - literal,
            syntax: format!("{} | {}", params.join(" "), modifiers.join(" ")),
            patterns: self.patterns()?,
            merges: self.ties().any(|(a, b)| [a, b].iter().any(|name| self.is_merge_input(name))),
        })
    }

    fn patterns(&self) -> Result<Vec<Fixed>> {
        let mut fixed = self.bits.fixed();
        for range in values(self.changes, "ignore").flat_map(|ranges| ranges.split(',')) {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            fixed = fixed.without((2 << last.parse::<u32>()?) - (1 << first.parse::<u32>()?));
        }
        if self.format() == "Atomic" {
            fixed = fixed.with(self.hint_position()?, 1, 0);
        }
        Ok(match self.bits.position("fi", 0) {
            Some(at) if self.modifiers.contains(&"dpp8") => {
                vec![fixed.with(at, 9, 0xe9), fixed.with(at, 9, 0xea)]
            }
            _ => vec![fixed],
        })
    }

    /// The lowest bit of `th`, which is fixed in an atomic that returns.
    fn hint_position(&self) -> Result<usize> {
        Ok(self.bits.position("cpol", 1).context("no temporal hint")? - 1)
    }

    fn type_name(&self, list: &str, name: &str) -> Option<&'a str> {
        let operands = self.encoding.real.text(list).split([' ', ',', ')']);
        operands.filter_map(|each| each.split_once(":$")).find(|each| each.1 == name).map(|e| e.0)
    }

    fn ties(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let records = [self.encoding.real, self.encoding.pseudo];
        let constraints = records.into_iter().flat_map(|each| each.text("Constraints").split(','));
        let name = |side: &'a str| side.trim().trim_start_matches('$');
        constraints.filter_map(move |each| each.split_once('=').map(|(a, b)| (name(a), name(b))))
    }

    /// Whether a tied input only carries over the part of a result that is not written.
    fn is_merge_input(&self, name: &str) -> bool {
        name == "vdst_in" || name == "vdata_in" && self.format() == "Plain"
    }

    fn usage(&self, index: usize, name: &str) -> &'static str {
        let is_hidden_input = |other: &str| {
            other != "old" && !self.is_merge_input(other) && !self.params.contains(&other)
        };
        let is_tied = |(a, b)| a == name && is_hidden_input(b) || b == name && is_hidden_input(a);
        let is_matrix = self.encoding.flag("IsWMMA") || self.encoding.flag("IsSWMMAC");
        match name {
            _ if index == 0 && self.changes.contains(&"first=rw") => "rw",
            _ if self.ties().any(is_tied) => "rw",
            _ if self.type_name("OutOperandList", name).is_some() => "w",
            "src2" if is_matrix && !self.encoding.flag("IsSWMMAC") => "acc",
            "src0" | "src1" | "src2" if is_matrix => "mat",
            _ => "r",
        }
    }

    /// The `s_set_vgpr_msb` field for an operand, which goes by its place in the encoding (MSB-2).
    fn slot(&self, name: &str) -> &'static str {
        match name.trim_end_matches(['X', 'Y']) {
            _ if self.mnemonic.starts_with("v_wmma_ld_scale") => "-",
            "vdst" => "dst",
            "vdata" if self.encoding.flag("MUBUF") => "dst",
            "src0" | "addr" | "vaddr" => "src0",
            "src1" | "vsrc1" if self.mnemonic.contains("_fmamk_") => "src2",
            "src1" | "vsrc1" | "data0" | "vdata" => "src1",
            "src2" | "vsrc2" | "data1" => "src2",
            _ => "-",
        }
    }

    fn param(&self, index: usize, word: &str) -> Result<String> {
        match word {
            "off" => return Ok("r:o1:B32:-=".into()),
            "m0" => return Ok("r:m1:B32:-=".into()),
            "vcc_result" => return Ok("w:c?1:B32:-=".into()),
            "vcc_source" => return Ok("r:c?1:B32:-=".into()),
            _ => {}
        }
        let name = word.trim_end_matches("_modifiers");
        let type_name = ["OutOperandList", "InOperandList"]
            .into_iter()
            .find_map(|list| self.type_name(list, name))
            .with_context(|| format!("no operand is named {name}"))?;
        let OperandType { mut kinds, len, mut value, is_short } =
            OperandType::of(self.records, type_name, self.encoding)?;
        value = values(self.changes, "value").last().unwrap_or(value);
        let mut field = self.bits.field(name).to_string();
        if name.starts_with("imm") {
            (kinds, field) = ("l".into(), String::new());
        }
        let slot = if kinds.contains('v') { self.slot(name) } else { "-" };
        let flags = [
            ('n', word != name && self.bits.position(word, 0).is_some()),
            ('a', word != name && self.bits.position(word, 1).is_some()),
            ('f', self.modifiers.contains(&"matrix_a_fmt") && matches!(name, "src0" | "src1")),
            ('x', value == "I64" && self.changes.contains(&"signed")),
            ('?', type_name == "SMEMOffset" && index + 1 == self.params.len()),
            ('?', type_name == "Endpgm"),
        ];
        kinds.extend(flags.into_iter().filter_map(|(letter, is_set)| is_set.then_some(letter)));
        if kinds.contains('h') && !is_short {
            let element = name.strip_prefix("src").map_or(Ok(self.sources()), str::parse)?;
            field += &format!(".{element}");
        }
        Ok(format!("{}:{kinds}{len}:{value}:{slot}={field}", self.usage(index, name)))
    }

    /// The number of sources, tied ones included: the elements of `op_sel` before the result's.
    fn sources(&self) -> usize {
        (0..3).filter(|n| self.type_name("InOperandList", &format!("src{n}")).is_some()).count()
    }

    /// `-x` and `|x|`, as masks over the positional operands.
    fn source_modifiers(&self) -> Vec<String> {
        let mask = |(name, bit)| {
            let field = Field::new(self.params.iter().map(|word| {
                self.bits.position(word, bit).filter(|_| word.ends_with("_modifiers"))
            }));
            (!field.0.is_empty()).then(|| format!("{name}={field}"))
        };
        [("Neg", 0), ("Abs", 1)].into_iter().filter_map(mask).collect()
    }

    /// One bit of each source's modifiers.
    fn source_bits(&self, bit: usize) -> Vec<Option<usize>> {
        (0..self.sources()).map(|n| self.bits.position(&format!("src{n}_modifiers"), bit)).collect()
    }

    fn modifier(&self, word: &str) -> Result<Vec<String>> {
        let field = self.bits.field(word);
        let name: String =
            (word.split('_').filter(|part| !part.ends_with("6bit") && *part != "32bit"))
                .map(|part| part[..1].to_uppercase() + &part[1..])
                .collect();
        let is_packed = self.encoding.flag("VOP3P");
        Ok(vec![match word {
            "gds" => return Ok(Vec::new()),
            "cpol" => return self.cache_policy(),
            "idxen" | "offen" | "tfe" => format!("{name}=!"),
            "dpp_ctrl" | "dpp8" => format!("{name}={field}!"),
            "row_mask" | "bank_mask" => format!("{name}={field}/15"),
            "fi" if self.modifiers.contains(&"dpp8") => {
                format!("Fi={}", self.bits.slice("fi", 1..2))
            }
            "neg_lo" => format!("NegLo={}", Field(self.source_bits(0))),
            "neg_hi" => format!("NegHi={}", Field(self.source_bits(1))),
            "op_sel" if is_packed => format!("OpSel={}", Field(self.source_bits(2))),
            "op_sel" => {
                let mut field = self.source_bits(2);
                field.push(self.bits.position("src0_modifiers", 3));
                format!("OpSel={}", Field(field))
            }
            "op_sel_hi" => {
                // The mix instructions read it as "this source is 16 bits wide".
                let is_mix = self.params.contains(&"src0_modifiers");
                let default = if is_mix { 0 } else { (1 << self.sources()) - 1 };
                format!("OpSelHi={}/{default}", Field(self.source_bits(3)))
            }
            _ if field.0.is_empty() => bail!("{word} has no bits"),
            _ => format!("{name}={field}"),
        }])
    }

    fn cache_policy(&self) -> Result<Vec<String>> {
        if self.bits.field("cpol").0.is_empty() {
            return Ok(Vec::new());
        }
        let mut hint = self.bits.slice("cpol", 0..3);
        hint.0[0] = Some(self.hint_position()?);
        let slice = |bits| self.bits.slice("cpol", bits);
        let fields = [
            ("ScaleOffset", slice(11..12)),
            ("Th", hint),
            ("Scope", slice(3..5)),
            ("Nv", slice(5..6)),
        ];
        let present = fields.into_iter().filter(|(_, field)| !field.0.is_empty());
        Ok(present.map(|(name, field)| format!("{name}={field}")).collect())
    }
}
