//! From a `.stir` instruction to an opcode and operands.
//!
//! StinkyTofu does not check operand lists. One that fits the instruction table is bound like
//! assembly. In any other, results are written and sources are read.

use std::borrow::Cow;

use waveproof_isa::{
    AluField, Argument, Class, Flow, Kinds, Modifier, Opcode, Operand, Param, Part, Reg,
    RegOperand, Relocation, Usage, bind, names, op,
};

use super::dictionaries::{ALU_FIELDS, DELAY_KINDS, MODIFIERS, THRESHOLDS};
use super::syntax::{Value, Written, number, unquoted};
use crate::text::asm::{Parser, opcode_named};
use crate::text::cursor::{Cursor, lower, quoted};

type Lowered<T> = Result<T, Cow<'static, str>>;

/// Gives the id of a name. The flag says that it is a callee.
type Names<'n> = dyn FnMut(&[u8], bool) -> u32 + 'n;

/// Puts the operands of `written` in `out`, or says why it is not understood.
pub(super) fn instruction(
    written: &Written<'_>,
    names: &mut Names<'_>,
    out: &mut Vec<Operand>,
) -> Lowered<Opcode> {
    out.clear();
    if let Some(text) = written.field("assembly", "text") {
        return assembly(text, names, out);
    }
    let opcode = match lower(written.mnemonic, &mut [0; _]) {
        b"fence" | b"scheduling_fence" => return Ok(op::FENCE),
        b"asm_directive" => return directive(written),
        name => opcode_named(name)
            .ok_or_else(|| format!("unknown instruction {}", quoted(written.mnemonic)))?,
    };
    let flow = opcode.info().flow;
    let label = written.field("label", "label");
    if let Some(immediate) = immediate_in_dictionary(opcode, written)? {
        out.push(Operand::Constant(immediate));
    } else if let (Flow::Jump | Flow::Branch, Some(label)) = (flow, label) {
        out.push(symbol(names(label, false)));
    } else {
        operands(opcode, written, names, out)?;
    }
    if matches!(flow, Flow::SetPc | Flow::SwapPc) {
        out.extend(label.map(|label| symbol(names(label, false))));
        let callees = written.field("call_targets", "callees").unwrap_or_default();
        let callees =
            callees.split(|byte| b"[],\"@ \t\r\n".contains(byte)).filter(|name| !name.is_empty());
        out.extend(callees.map(|name| symbol(names(name, true))));
    }
    u16::try_from(out.len()).map(|_| opcode).map_err(|_| "too many callees".into())
}

pub(super) fn symbol(id: u32) -> Operand {
    Operand::Symbol { id, relocation: Relocation::Relative, addend: 0 }
}

/// `mod.assembly` holds an instruction that StinkyTofu's syntax cannot express.
fn assembly(text: &[u8], names: &mut Names<'_>, out: &mut Vec<Operand>) -> Lowered<Opcode> {
    let mut parser = Parser::default();
    parser.has_physical_vgprs = true;
    let mut cursor = Cursor::assembly(text, 0);
    let opcode = parser.instruction(cursor.word(), &mut cursor).map_err(|fault| fault.message)?;
    out.extend(parser.operands.iter().map(|&operand| match operand {
        Operand::Symbol { id, relocation, addend } => {
            Operand::Symbol { id: names(parser.symbols.listed_name(id), false), relocation, addend }
        }
        other => other,
    }));
    Ok(opcode)
}

/// A directive is kept as a marker, unless it may bring in or turn off instructions.
fn directive(written: &Written<'_>) -> Lowered<Opcode> {
    let mut texts = written.sources.iter().map(|source| unquoted(source.text));
    let is_comment = |text: &[u8]| {
        let text = String::from_utf8_lossy(text).replace("\\n", "\n");
        Cursor::assembly(text.as_bytes(), 0).skip_lines() == b'\n'
    };
    match lower(texts.next().unwrap_or_default(), &mut [0; _]) {
        b".set" | b".align" | b".p2align" | b"macro" => Ok(op::FENCE),
        b"textblock" if texts.all(is_comment) => Ok(op::FENCE),
        _ => Err("verbatim text is not read: pass the emitted assembly instead".into()),
    }
}

/// The immediate of a wait or of `s_delay_alu`, where a dictionary gives it.
fn immediate_in_dictionary(opcode: Opcode, written: &Written<'_>) -> Lowered<Option<i64>> {
    if opcode == op::S_WAIT_ALU
        && (written.sources.is_empty() || written.dictionary("waitalu").next().is_some())
    {
        let immediate = ALU_FIELDS.into_iter().try_fold(AluField::NO_WAIT, |immediate, field| {
            match written.field("waitalu", field.into()).map(number) {
                None | Some(Some(-1)) => Ok(immediate),
                Some(Some(value)) if (0..=field.no_wait().into()).contains(&value) => {
                    Ok(field.set(immediate, value as u8))
                }
                Some(_) => Err(format!("`{field}` is out of range")),
            }
        });
        return Ok(Some(immediate?.into()));
    }
    if !written.sources.is_empty() {
        return Ok(None);
    }
    if opcode == op::S_DELAY_ALU {
        let id = |kind: &str, distance: &str| {
            let kind = written.field("delayalu", kind).unwrap_or_default();
            let zero =
                DELAY_KINDS[1..].iter().find(|entry| kind.eq_ignore_ascii_case(entry.0.as_bytes()));
            zero.zip(written.number("delayalu", distance))
                .map_or(0, |(zero, distance)| zero.1 + (distance & 7))
        };
        let skip = written.number("delayalu", "instSkip").unwrap_or(0).clamp(0, 7);
        let values =
            [id("instid0Type", "instid0Distance"), skip, id("instid1Type", "instid1Distance")];
        return Ok(Some(
            names::DELAY_FIELDS.iter().zip(values).map(|(field, value)| value << field.shift).sum(),
        ));
    }
    Ok(THRESHOLDS.iter().filter(|entry| entry.0 == opcode).find_map(|&(_, dictionary, fields)| {
        let threshold =
            |field: &str| written.number(dictionary, field).filter(|value| (0..64).contains(value));
        fields.iter().try_fold(0, |immediate, field| Some(immediate << 8 | threshold(field)?))
    }))
}

fn operands(
    opcode: Opcode,
    written: &Written<'_>,
    names: &mut Names<'_>,
    out: &mut Vec<Operand>,
) -> Lowered<()> {
    let info = opcode.info();
    let masks = positional_operands(opcode, written, names, out)?;
    if matches!(info.flow, Flow::Jump | Flow::Branch) {
        out.retain(|operand| !matches!(operand, Operand::Reg(_)));
    }
    let positional = out.len();
    out.extend(
        masks
            .into_iter()
            .filter(|mask| mask.1 != 0)
            .map(|(modifier, mask)| Operand::Modifier(modifier, mask)),
    );
    out.extend(modifiers(written));
    let mut bound = out.clone();
    let fit = bind(opcode, &mut bound);
    if fit.is_ok() && keeps_results(out, &bound) {
        *out = bound;
        return Ok(());
    }
    // What these do lies in an immediate, so nothing can be assumed without it.
    let needs_exact_operands = matches!(info.class, Class::Wait)
        || matches!(info.flow, Flow::Jump | Flow::Branch | Flow::Call | Flow::AddPc)
        || matches!(opcode, op::S_SET_VGPR_MSB | op::S_CLAUSE);
    let lacks_hwreg = matches!(opcode, op::S_SETREG_B32 | op::S_SETREG_IMM32_B32)
        && !matches!(out[..], [Operand::Constant(_), _, ..]);
    if let (Err(error), true) = (fit, needs_exact_operands || lacks_hwreg) {
        return Err(format!("bad operands for `{}`: {error}", opcode.name()).into());
    }
    fit_loosely(opcode, out, positional);
    Ok(())
}

/// Appends the results and the sources, and gives the masks of their source modifiers.
fn positional_operands(
    opcode: Opcode,
    written: &Written<'_>,
    names: &mut Names<'_>,
    out: &mut Vec<Operand>,
) -> Lowered<[(Modifier, i64); 2]> {
    let (mut negated, mut absolute) = (0, 0);
    for (usage, list, implicit, prefix) in [
        (Usage::Write, &written.results, opcode.info().implicit_writes, "dst"),
        (Usage::Read, &written.sources, opcode.info().implicit_reads, "src"),
    ] {
        for (index, argument) in list.iter().enumerate() {
            let position = out.len().min(62);
            let indexed = |dictionary: &str, name: &str| {
                written.dictionary(dictionary).next()?;
                written.number(dictionary, &format!("{name}{prefix}{index}"))
            };
            negated |= i64::from(indexed("vop3", "neg_") == Some(1)) << position;
            absolute |= i64::from(indexed("vop3", "abs_") == Some(1)) << position;
            out.push(match argument.value {
                Value::Token => continue,
                Value::Register { register, .. }
                    if register.first == Reg::SCC && implicit.contains(&Reg::SCC) =>
                {
                    continue;
                }
                Value::Register { register, is_negated } => {
                    negated |= i64::from(is_negated) << position;
                    let part = match indexed("true16", "").filter(|_| register.first.is_vgpr()) {
                        Some(0) => Part::Low,
                        Some(1) => Part::High,
                        _ => register.part,
                    };
                    Operand::Reg(RegOperand { usage, part, ..register })
                }
                Value::Integer(value) => Operand::Constant(value),
                Value::Float(value) => Operand::Constant(
                    opcode.float_bits(position, value).unwrap_or((value as f32).to_bits().into()),
                ),
                Value::Name(name) if name.eq_ignore_ascii_case(b"off") => Operand::Off,
                Value::Name(name) => match names::SPECIAL_SOURCES.value(name) {
                    Some(source) => Operand::Special(source as u8),
                    None => symbol(names(name, false)),
                },
                Value::Invalid => {
                    return Err(format!("{} is not an operand here", quoted(argument.text)).into());
                }
            });
        }
    }
    Ok([(Modifier::Neg, negated), (Modifier::Abs, absolute)])
}

fn modifiers<'w>(written: &'w Written<'_>) -> impl Iterator<Item = Operand> + 'w {
    let has_dictionaries = written.fields.iter().any(|field| !field.dictionary.is_empty());
    let known = if has_dictionaries { MODIFIERS } else { &[] };
    known.iter().filter_map(|&(dictionary, field, modifier)| {
        let text = written.field(dictionary, field)?;
        let named = || Some(Modifier::read(modifier.name().as_bytes(), Argument::Name(text))?.1);
        let value = number(text).or_else(named)?;
        (value != 0 && (value > 0 || modifier == Modifier::Offset))
            .then_some(Operand::Modifier(modifier, value))
    })
}

fn registers(operands: &[Operand]) -> impl Iterator<Item = &RegOperand> {
    operands.iter().filter_map(|operand| {
        if let Operand::Reg(register) = operand { Some(register) } else { None }
    })
}

/// Whether binding left every result written. A source may become a result, as it would once emitted.
fn keeps_results(written: &[Operand], bound: &[Operand]) -> bool {
    let is_written =
        |register: &&RegOperand| matches!(register.usage, Usage::Write | Usage::ReadWrite);
    let mut results = registers(written).filter(is_written);
    results
        .all(|result| registers(bound).filter(is_written).any(|other| other.first == result.first))
}

/// Gives each register the usage and slot that it has in the signature which fits best.
fn fit_loosely(opcode: Opcode, operands: &mut Vec<Operand>, positional: usize) {
    let fits =
        opcode.info().signatures.iter().map(|each| align(each.params, &operands[..positional]));
    let (taken, unused) = fits
        .min_by_key(|(taken, unused)| {
            let lacks_result = unused.iter().any(|param| is_result(param));
            (taken.iter().filter(|param| param.is_none()).count(), lacks_result, unused.len())
        })
        .unwrap_or_default();
    for (operand, param) in operands.iter_mut().zip(taken) {
        if let (Operand::Reg(register), Some(param)) = (operand, param) {
            register.usage = param.usage;
            register.slot = param.slot.filter(|_| register.first.is_vgpr());
        }
    }
    let implied_vcc = unused.iter().filter(|param| param.kinds.contains(Kinds::VCC)).map(|param| {
        Operand::Reg(RegOperand {
            usage: param.usage,
            ..RegOperand::new(Reg::VCC_LO, 1, Part::Whole)
        })
    });
    operands.splice(positional..positional, implied_vcc);
}

fn is_result(param: &Param) -> bool {
    matches!(param.usage, Usage::Write | Usage::ReadWrite)
}

/// For each operand the first free parameter that could take it, and the parameters left over.
fn align<'p>(
    params: &'p [Param],
    operands: &[Operand],
) -> (Vec<Option<&'p Param>>, Vec<&'p Param>) {
    let mut unused: Vec<&Param> = params.iter().collect();
    let taken = operands.iter().map(|operand| {
        let (kind, usage) = match operand {
            Operand::Reg(register) if register.first.is_vgpr() => (Kinds::VGPR, register.usage),
            Operand::Reg(register) => (Kinds::SGPR | Kinds::VCC | Kinds::M0, register.usage),
            Operand::Off => (Kinds::OFF, Usage::Read),
            _ => (Kinds::INLINE | Kinds::LITERAL | Kinds::IMMEDIATE, Usage::Read),
        };
        let fits = |param: &&Param| {
            let is_used_so =
                if usage == Usage::Write { is_result(param) } else { param.usage != Usage::Write };
            is_used_so && param.kinds.intersects(kind)
        };
        unused.iter().position(fits).map(|index| unused.remove(index))
    });
    (taken.collect(), unused)
}
