//! The instructions that programs are made of, grouped by how the model treats them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use waveproof_ir::text;
use waveproof_isa::{
    Class, Flow, Format, Instruction, Kinds, Modifier, Opcode, Operand, Param, Part, Reg,
    RegOperand, Signature, Traits, Usage, bind, classify, op,
};

/// The plainest instruction of each kind, as assembly.
pub(crate) const PLAIN: &str = include_str!("plain.s");
/// Instructions with a rule of their own.
pub(crate) const RARE: &str = include_str!("rare.s");

/// The traits that split a class into families.
const TELLING: Traits = Traits::WRITES_EXEC
    .union(Traits::WRITES_SGPR)
    .union(Traits::IGNORES_EXEC)
    .union(Traits::PERMLANE)
    .union(Traits::WIDE_RESULT)
    .union(Traits::BUFFER)
    .union(Traits::SCRATCH)
    .union(Traits::ATOMIC)
    .union(Traits::NEEDS_XCNT_ZERO)
    .union(Traits::READS_SCRATCH_BASE)
    .union(Traits::READS_STATUS)
    .union(Traits::READS_REPLAY_STATE);

/// Instructions that the model treats alike.
#[derive(Debug)]
pub(super) struct Family {
    pub class: Class,
    pub traits: Traits,
    /// The plainest first. Their registers are placeholders.
    pub members: Vec<Instruction>,
}

/// What members of one family share.
fn family_key(instruction: &Instruction) -> (Class, u64, bool) {
    let (class, traits) = classify(instruction.opcode, &instruction.operands);
    let writes_vgpr = instruction.operands.iter().any(|operand| {
        matches!(operand, Operand::Reg(reg)
            if reg.first.is_vgpr() && matches!(reg.usage, Usage::Write | Usage::ReadWrite))
    });
    (class, (traits & TELLING).bits(), writes_vgpr)
}

/// Sorts `instructions` into families, keeping their order within each.
pub(super) fn families(instructions: impl Iterator<Item = Instruction>) -> Vec<Family> {
    let mut families = BTreeMap::new();
    for instruction in instructions {
        let (class, traits) = classify(instruction.opcode, &instruction.operands);
        let new = || Family { class, traits, members: Vec::new() };
        families.entry(family_key(&instruction)).or_insert_with(new).members.push(instruction);
    }
    families.into_values().collect()
}

/// The plainest instruction that the model treats like `instruction`.
pub(crate) fn plainest(instruction: &Instruction) -> Option<&'static Instruction> {
    static ALL: LazyLock<Vec<Instruction>> = LazyLock::new(|| instructions(PLAIN));
    ALL.iter().find(|plain| family_key(plain) == family_key(instruction))
}

/// The VGPRs that a placeholder stands for: `v0..v15` are the first, and `v16..v31` the second.
pub(crate) const PLACEHOLDER_VGPRS: u16 = 16;

/// The operands that are placeholders, each with its number.
pub(crate) fn placeholders(
    operands: &mut [Operand],
) -> impl Iterator<Item = (usize, &mut RegOperand)> {
    operands.iter_mut().filter_map(|operand| match operand {
        Operand::Reg(reg) if reg.first.0 < 2 * PLACEHOLDER_VGPRS => {
            Some((usize::from(reg.first.0 / PLACEHOLDER_VGPRS), reg))
        }
        _ => None,
    })
}

/// The instructions of assembly that ships with this crate.
pub(crate) fn instructions(assembly: &str) -> Vec<Instruction> {
    let listing = text::listing(assembly).expect("the built-in instructions can be read");
    (0..listing.statements.len() as u32)
        .map(|statement| listing.instruction(statement))
        .filter(|instruction| instruction.opcode != op::END)
        .collect()
}

/// A few forms of each signature in the table, less those that steer the wave or set its modes.
pub(super) fn table() -> impl Iterator<Item = Instruction> {
    let signatures = Opcode::all()
        .filter(|&opcode| is_ordinary(opcode))
        .flat_map(|opcode| opcode.info().signatures.iter().map(move |&each| (opcode, each)));
    let halves = |format| signatures.clone().filter(move |(_, each)| each.format == format);
    let pairs = [(Format::DualX, Format::DualY), (Format::Dual3X, Format::Dual3Y)]
        .into_iter()
        .flat_map(|(first, second)| halves(first).zip(halves(second).cycle().step_by(5)))
        .map(|((opcode, first), (second_opcode, second))| {
            let mut both = operands(first, None);
            both.push(Operand::Dual(second_opcode));
            both.extend(operands(second, None));
            (opcode, both)
        });
    let singles = signatures.clone().flat_map(|(opcode, signature)| {
        [None, Some(Kinds::SGPR), Some(Kinds::INLINE), Some(Kinds::OFF)]
            .map(|unusual| (opcode, operands(signature, unusual)))
    });
    let mut forms: Vec<_> = singles
        .chain(pairs)
        .filter_map(|(opcode, mut operands)| {
            bind(opcode, &mut operands).ok()?;
            Some(Instruction { opcode, operands: operands.into() })
        })
        .filter(assembles)
        .collect();
    forms.dedup();
    forms.into_iter()
}

/// Whether `llvm-mc` 22 takes it, with its default flags and any registers.
fn assembles(Instruction { opcode, operands }: &Instruction) -> bool {
    let has = |wanted: fn(&Operand) -> bool| operands.iter().any(wanted);
    match *opcode {
        op::V_MOV_B16 | op::V_SWAP_B16 => false,
        op::V_DUAL_DOT2ACC_F32_F16 | op::V_DUAL_DOT2ACC_F32_BF16 => false,
        op::V_PK_ADD_F32 | op::V_PK_MUL_F32 | op::V_PK_FMA_F32 => {
            !has(|operand| matches!(operand, Operand::Reg(reg) if !reg.first.is_vgpr()))
        }
        _ if opcode.info().class == Class::Store => {
            !has(|operand| matches!(operand, Operand::Modifier(Modifier::Tfe, _)))
        }
        _ => true,
    }
}

fn is_ordinary(opcode: Opcode) -> bool {
    let info = opcode.info();
    let computes = match info.class {
        Class::Salu => {
            let mut params = info.signatures.iter().flat_map(|signature| signature.params);
            params.clone().count() > 0
                && params.all(|param| !param.kinds.contains(Kinds::IMMEDIATE))
                && opcode != op::S_GET_PC_I64
        }
        Class::ScalarLoad => true,
        Class::AsyncArrive | Class::Unknown => false,
        _ => info.traits.intersects(Traits::VALU | Traits::MEMORY | Traits::TENSOR),
    };
    computes && info.flow == Flow::Next && !info.traits.contains(Traits::INDEXED)
}

/// Registers wherever they are allowed, but for the first source that can be `unusual`.
fn operands(signature: &Signature, mut unusual: Option<Kinds>) -> Vec<Operand> {
    let needs_scalar =
        |param: &Param| param.usage == Usage::Read && !param.kinds.contains(Kinds::VGPR);
    // A VALU can read only so many scalar values.
    if signature.format != Format::Plain && signature.params.iter().any(needs_scalar) {
        unusual = None;
    }
    let mut operands: Vec<Operand> = (signature.params.iter())
        .map(|param| {
            let is_source = !matches!(param.usage, Usage::Write | Usage::ReadWrite);
            let chosen = unusual.take_if(|&mut kind| is_source && param.kinds.contains(kind));
            operand(param, chosen.unwrap_or(param.kinds))
        })
        .collect();
    let required = signature.modifiers.iter().filter(|param| param.default.is_none());
    operands.extend(required.map(|param| Operand::Modifier(param.modifier, 1)));
    if signature.format == Format::AtomicReturn {
        operands.push(Operand::Modifier(Modifier::Th, 1));
    }
    operands
}

fn operand(param: &Param, kinds: Kinds) -> Operand {
    let register = |first| Operand::Reg(RegOperand::new(first, param.len, Part::Whole));
    if kinds.contains(Kinds::VGPR) {
        register(Reg::vgpr(0))
    } else if kinds.contains(Kinds::VCC) {
        register(Reg::VCC_LO)
    } else if kinds.contains(Kinds::M0) {
        register(Reg::M0)
    } else if kinds.contains(Kinds::SGPR) {
        register(Reg::sgpr(0))
    } else if kinds.contains(Kinds::OFF) {
        Operand::Off
    } else {
        Operand::Constant(0)
    }
}
