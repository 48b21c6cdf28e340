//! Prints one instruction as `.stir`.

use std::fmt::Write;

use waveproof_isa::names::{DELAY_FIELDS, SPECIAL_SOURCES, hwreg_fields};
use waveproof_isa::{
    AluField, Argument, Assembly, Flow, Modifier, Opcode, Operand, Part, Reg, RegOperand, Usage,
    Value, bind, immediate, op,
};

use super::dictionaries::{ALU_FIELDS, DELAY_KINDS, MODIFIERS, THRESHOLDS};
use super::lower;
use super::syntax::{Field, Written, identifier};
use crate::Listing;
use crate::text::cursor::Cursor;
use crate::text::print::symbols_in;

/// The mnemonics that StinkyTofu spells in its own way.
const SPELLINGS: [(Opcode, &str); 5] = [
    (op::S_SETREG_IMM32_B32, "s_setreg_IMM32_b32"),
    (op::S_GET_PC_I64, "s_getpc_b64"),
    (op::S_SET_PC_I64, "s_setpc_b64"),
    (op::S_SWAP_PC_I64, "s_swappc_b64"),
    (op::FENCE, "FENCE"),
];

/// One instruction's line. `near` is at the text of its origin, whose spelling and modifiers it
/// keeps as far as they still hold.
pub(in crate::text) fn line(
    opcode: Opcode,
    operands: &[Operand],
    listing: &Listing,
    near: Option<Cursor<'_>>,
) -> String {
    let near = near.and_then(|mut cursor| Written::parse(&mut cursor).ok());
    if let Some(written) = near.as_ref().filter(|written| says(written, opcode, operands, listing))
    {
        return Line::as_written(written).finish(opcode);
    }
    let name = |id: u32| listing.symbols[id as usize].name.as_str();
    let spelling =
        SPELLINGS.iter().find(|entry| entry.0 == opcode).map_or(opcode.name(), |entry| entry.1);
    let mut line = Line { mnemonic: spelling.into(), ..Line::default() };
    match (opcode, immediate(operands)) {
        (op::S_WAIT_ALU, Some(immediate)) => {
            // The immediate cannot tell `hold_cnt = 1` from no such field.
            let holds = near.is_some_and(|near| near.number("waitalu", "hold_cnt") == Some(1));
            for field in ALU_FIELDS {
                if field.get(immediate) != field.no_wait() || field == AluField::HoldCnt && holds {
                    line.set("waitalu", field.into(), field.get(immediate));
                }
            }
        }
        (op::S_DELAY_ALU, Some(immediate)) => line.add_delay(immediate.into()),
        (_, immediate) => {
            line.add_operands(opcode, operands, &name);
            line.add_threshold(opcode, immediate.unwrap_or(0));
            line.add_modifiers(opcode, operands);
        }
    }
    let text = line.finish(opcode);
    let reads_back = |written| says(&written, opcode, operands, listing);
    if Written::parse(&mut Cursor::stir(text.as_bytes())).is_ok_and(reads_back)
        || bind(opcode, &mut operands.to_vec()).is_err()
    {
        return text;
    }
    line.set(
        "assembly",
        "text",
        format_args!("\"{}\"", Assembly::new(opcode, operands).symbols(&name)),
    );
    line.finish(opcode)
}

/// A name, in quotes if it needs them.
pub(super) fn spelled(name: &str) -> String {
    let is_plain = identifier(&mut Cursor::stir(name.as_bytes())).len() == name.len();
    if is_plain { name.into() } else { in_quotes(name) }
}

fn in_quotes(name: &str) -> String {
    format!("\"{}\"", name.replace(['"', '\\', '\n', '\r'], "_"))
}

/// Whether `written` reads as this instruction.
fn says(written: &Written<'_>, opcode: Opcode, operands: &[Operand], listing: &Listing) -> bool {
    let mut id_of = |name: &[u8], _| {
        symbols_in(operands)
            .find(|&id| listing.symbols[id as usize].name.as_bytes() == name)
            .unwrap_or(u32::MAX)
    };
    let mut lowered = Vec::new();
    match lower::instruction(written, &mut id_of, &mut lowered) {
        Ok(found) => found == opcode && lowered == operands,
        Err(_) => opcode == op::UNKNOWN,
    }
}

/// The parts of an instruction's text.
#[derive(Default)]
struct Line {
    results: Vec<String>,
    mnemonic: String,
    sources: Vec<String>,
    /// The dictionary, name and value of each attribute.
    fields: Vec<(String, String, String)>,
}

impl Line {
    fn as_written(written: &Written<'_>) -> Line {
        let lossy = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let fields = written.fields.iter().map(|&Field { dictionary, name, value }| {
            let value = if value.starts_with(b"[") {
                lossy(value).split_whitespace().collect()
            } else {
                lossy(value)
            };
            (lossy(dictionary), lossy(name), value)
        });
        Line {
            results: written.results.iter().map(ToString::to_string).collect(),
            mnemonic: lossy(written.mnemonic),
            sources: written.sources.iter().map(ToString::to_string).collect(),
            fields: fields.collect(),
        }
    }

    fn set(&mut self, dictionary: &str, name: &str, value: impl ToString) {
        self.fields.push((format!("mod.{dictionary}"), name.into(), value.to_string()));
    }

    fn finish(&self, opcode: Opcode) -> String {
        let equals = if self.results.is_empty() { "" } else { " = " };
        let call = format!(
            "{}{equals}\"st.{}\"({})",
            self.results.join(", "),
            self.mnemonic,
            self.sources.join(", ")
        );
        if self.mnemonic.eq_ignore_ascii_case("asm_directive") {
            return call;
        }
        let cycles = |name: &str, default: u16| {
            let given = self.fields.iter().find(|field| field.0.is_empty() && field.1 == name);
            given
                .and_then(|field| field.2.parse().ok())
                .filter(|&cycles| cycles > 0)
                .unwrap_or(default)
        };
        let issue = cycles("issueCycles", opcode.info().issue_cycles.into());
        let latency = cycles("latencyCycles", opcode.info().latency);
        let mut text = format!("{call} {{ issueCycles = {issue}, latencyCycles = {latency}");
        for dictionary in self
            .fields
            .chunk_by(|first, second| first.0 == second.0)
            .filter(|it| !it[0].0.is_empty())
        {
            let named = dictionary.iter().filter(|field| !field.2.is_empty());
            let fields: Vec<String> =
                named.map(|(_, name, value)| format!(" {name} = {value}")).collect();
            let _ = write!(text, ", {} = {{{} }}", dictionary[0].0, fields.join(","));
        }
        text + " }"
    }

    fn add_operands<'n>(
        &mut self,
        opcode: Opcode,
        operands: &[Operand],
        name: &dyn Fn(u32) -> &'n str,
    ) {
        let params = opcode.info().signatures.first().map_or(&[][..], |signature| signature.params);
        let mut callees = Vec::new();
        for (position, &operand) in operands.iter().enumerate() {
            match operand {
                Operand::Reg(register) => {
                    let is_result = matches!(register.usage, Usage::Write | Usage::ReadWrite);
                    let (list, prefix) = if is_result {
                        (&mut self.results, "dst")
                    } else {
                        (&mut self.sources, "src")
                    };
                    let index = list.len();
                    list.push(register_name(register));
                    if register.part != Part::Whole {
                        self.set(
                            "true16",
                            &format!("{prefix}{index}"),
                            u8::from(register.part == Part::High),
                        );
                    }
                }
                Operand::Constant(immediate)
                    if params.get(position).is_some_and(|param| param.value == Value::Hwreg) =>
                {
                    let (id, offset, size) = hwreg_fields(immediate);
                    let list = if position == 0 { &mut self.results } else { &mut self.sources };
                    list.push(format!("hwreg({id},{offset},{size})"));
                }
                Operand::Constant(value) if i32::try_from(value).is_ok() => {
                    self.sources.push(value.to_string())
                }
                Operand::Constant(value) => self.sources.push(format!("{value:#x}")),
                Operand::Special(code) => self
                    .sources
                    .push(in_quotes(SPECIAL_SOURCES.name(code.into()).unwrap_or_default())),
                Operand::Off => self.sources.push("off".into()),
                Operand::Symbol { id, .. } => match opcode.info().flow {
                    Flow::SetPc => self.set("label", "label", in_quotes(name(id))),
                    Flow::SwapPc => callees.push(in_quotes(name(id))),
                    _ => self.sources.push(in_quotes(name(id))),
                },
                Operand::Modifier(..) | Operand::Dual(_) => {}
            }
        }
        if !callees.is_empty() {
            self.set("call_targets", "callees", format_args!("[{}]", callees.join(",")));
        }
    }

    fn add_threshold(&mut self, opcode: Opcode, immediate: u16) {
        let Some(&(_, dictionary, fields)) = THRESHOLDS.iter().find(|entry| entry.0 == opcode)
        else {
            return;
        };
        let all: &[&str] = if dictionary == "swaitcnt" {
            &["vlcnt", "vscnt", "dlcnt", "dscnt", "kmcnt"]
        } else {
            fields
        };
        for field in all {
            let byte = fields.iter().rev().position(|used| used == field);
            self.set(
                dictionary,
                field,
                byte.map_or(-1, |byte| i32::from(immediate >> (8 * byte) & 63)),
            );
        }
    }

    fn add_delay(&mut self, immediate: i64) {
        let [first, skip, second] =
            DELAY_FIELDS.map(|field| immediate >> field.shift & ((1 << field.bits) - 1));
        self.add_dependency("instid0", first);
        if skip != 0 || second != 0 {
            self.set("delayalu", "instSkip", skip);
            self.add_dependency("instid1", second);
        }
    }

    fn add_dependency(&mut self, name: &str, id: i64) {
        let (kind, zero) =
            DELAY_KINDS.into_iter().rfind(|kind| kind.1 < id).unwrap_or(DELAY_KINDS[0]);
        self.set("delayalu", &format!("{name}Type"), in_quotes(kind));
        self.set("delayalu", &format!("{name}Distance"), id - zero);
    }

    fn add_modifiers(&mut self, opcode: Opcode, operands: &[Operand]) {
        // StinkyTofu keeps one dictionary for each encoding, which its mnemonics name.
        let dictionaries: &[&str] = match opcode.name().split('_').next() {
            Some("ds") => &["ds"],
            Some("buffer") => &["mubuf"],
            Some("flat") => &["flat"],
            Some("global") if matches!(operands.first(), Some(Operand::Reg(_))) => &["global"],
            Some("global") => &["cache_scope"],
            Some("s") => &["smem"],
            _ => &["mfma", "matrix_fmt", "vop3", "dpp"],
        };
        if dictionaries == ["ds"] {
            self.set("ds", "na", 1 + u8::from(opcode.name().contains("2addr")));
        }
        for &(dictionary, field, modifier) in
            MODIFIERS.iter().filter(|entry| dictionaries.contains(&entry.0))
        {
            let value = operands.iter().find_map(|operand| match *operand {
                Operand::Modifier(found, value) if found == modifier => Some(value),
                _ => None,
            });
            let Some(value) = value else { continue };
            match modifier.value_names().and_then(|names| names.name(value)) {
                Some(name) => self.set(dictionary, field, in_quotes(name)),
                None if Modifier::read(modifier.name().as_bytes(), Argument::None).is_some() => {
                    self.set(dictionary, field, true)
                }
                None => self.set(dictionary, field, value),
            }
        }
    }
}

fn register_name(register: RegOperand) -> String {
    let name = register.first.to_string();
    let digits = name.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    match (register.first, digits.parse::<u16>()) {
        (Reg::SCC, _) => "SCC0".into(),
        (Reg::NULL, _) => in_quotes("null"),
        (_, Ok(first)) if register.len > 1 => {
            format!(
                "{}[{first}:{}]",
                &name[..name.len() - digits.len()],
                first + u16::from(register.len) - 1
            )
        }
        (_, Ok(_)) => name,
        (_, Err(_)) => name + "0",
    }
}
