//! Vector arithmetic: what is exact, and which uninterpreted function stands for the rest.

use std::sync::LazyLock;

use smallvec::SmallVec;
use waveproof_isa::{Modifier, Opcode, Reg, op};

use super::kernels::{self, DIVISION_SCALE, EQUAL, GREATER, Kernel, LESS, UNORDERED};
use super::operand::{Arg, At, Operands};
use crate::hash::{mix, of_name};
use crate::start::LANES;

/// An instruction in which each lane computes its result from its own sources.
pub struct Lanewise {
    pub formula: Formula,
    pub sources: SmallVec<[Arg; 3]>,
    /// A VGPR, or the SGPR of `v_s_*`.
    pub value: Option<Arg>,
    /// A compare's result or a carry, one bit a lane.
    pub flag: Option<Arg>,
    /// Where the first source comes from.
    pub dpp: Option<Box<Dpp>>,
}

#[derive(Clone, Copy)]
pub enum Formula {
    Exact {
        value: Option<Kernel>,
        flag: Option<Kernel>,
        table: u64,
    },
    /// A predicate on an uninterpreted order, so that `a < b` is still `b > a`.
    FloatCompare {
        key: u64,
        predicate: u64,
    },
    Uninterpreted {
        key: u64,
        commutes: bool,
        gives_integer: bool,
    },
}

pub struct Dpp {
    /// The lane that each lane reads, if there is one.
    pub from: [Option<u8>; LANES],
    /// The lanes that `row_mask` and `bank_mask` leave on.
    pub enabled: u32,
    /// Whether a lane without a source reads zero, rather than being switched off.
    pub reads_zero: bool,
    pub reads_inactive: bool,
}

/// The formula of each opcode when it has no modifier. Compares and the spellings of one operation
/// are told by their names, which are systematic; the hazard model has no need of these facts.
static FORMULAS: LazyLock<Vec<Option<Formula>>> = LazyLock::new(|| {
    let mut formulas = vec![None; Opcode::COUNT];
    Opcode::all().for_each(|opcode| formulas[opcode.index()] = Some(formula(opcode)));
    formulas
});

/// The plainest instruction that computes the same from its sources, a tied destination being last
/// and a subtrahend negated.
fn plain_name(opcode: Opcode) -> String {
    let spellings = [
        ("v_dual_", "v_"),
        ("bitop2", "bitop3"),
        ("fmac_", "fma_"),
        ("fmaak_", "fma_"),
        ("fmamk_", "fma_"),
        ("v_cmpx_", "v_cmp_"),
        ("v_sub_f32", "v_add_f32"),
        ("v_subrev_f32", "v_add_f32"),
    ];
    spellings.iter().fold(opcode.name().to_owned(), |name, (from, to)| name.replace(from, to))
}

fn predicate(name: &str) -> Option<u64> {
    Some(match name {
        "lt" => LESS,
        "eq" => EQUAL,
        "gt" => GREATER,
        "le" => LESS | EQUAL,
        "ge" => GREATER | EQUAL,
        "ne" | "lg" => LESS | GREATER,
        "u" => UNORDERED,
        "o" => !UNORDERED,
        _ => !predicate(name.strip_prefix('n')?)?,
    })
}

fn formula(opcode: Opcode) -> Formula {
    let name = plain_name(opcode);
    let plain = Opcode::from_name(name.as_bytes()).unwrap_or(opcode);
    let words: Vec<&str> = name.split('_').collect();
    if let ["v", "cmp", relation, operand_type] = words[..]
        && let Some(predicate) = predicate(relation)
    {
        return match kernels::compare(operand_type) {
            flag @ Some(_) => Formula::Exact { value: None, flag, table: predicate },
            None => Formula::FloatCompare { key: of_name(operand_type), predicate },
        };
    }
    match kernels::value(plain) {
        value @ Some(_) => Formula::Exact { value, flag: kernels::carry(plain), table: 0 },
        None => Formula::Uninterpreted {
            key: of_name(&name),
            commutes: matches!(
                words[1..],
                ["add" | "mul" | "fma" | "maximum" | "minimum", "f16" | "f32" | "f64"]
                    | ["max" | "min", "num", _]
                    | ["pk", "add" | "mul" | "fma", _]
            ),
            gives_integer: matches!(words[1..], ["cvt", "i32", _] | ["frexp", "exp", ..]),
        },
    }
}

/// Whether this compares integers, in the scalar or the vector unit.
pub fn is_compare(opcode: Opcode) -> bool {
    let scalar = waveproof_isa::scalar::evaluate(opcode, Default::default());
    scalar.is_some_and(|outputs| outputs.result.is_none())
        || matches!(FORMULAS[opcode.index()], Some(Formula::Exact { value: None, .. }))
}

pub fn lanewise(operands: &Operands) -> Lanewise {
    use op::*;
    let (opcode, info) = (operands.opcode, operands.opcode.info());
    let is_scalar = info.traits.contains(waveproof_isa::Traits::TRANS);
    let value = operands.results().find(|arg| arg.is_vector() || is_scalar);
    let flag = match info.implicit_writes {
        [reg, ..] => Some(Arg::new(At::Register(*reg), 1)),
        [] => operands.results().find(|arg| !arg.is_vector() && !is_scalar),
    };
    let mut sources: SmallVec<[Arg; 3]> =
        operands.sources().filter(|arg| !arg.is_written).collect();
    if matches!(
        opcode,
        V_CNDMASK_B16
            | V_CNDMASK_B32
            | V_DUAL_CNDMASK_B32
            | V_ADD_CO_CI_U32
            | V_SUB_CO_CI_U32
            | V_SUBREV_CO_CI_U32
    ) && let Some(last) = sources.last_mut()
    {
        last.is_mask = true;
    }
    sources.extend(value.filter(|value| value.is_read || info.merges));
    if info.implicit_reads.contains(&Reg::VCC_LO) {
        sources.push(Arg { is_mask: true, ..Arg::new(At::Register(Reg::VCC_LO), 1) });
    }
    let subtrahend = match opcode {
        V_SUB_F32 | V_DUAL_SUB_F32 => sources.get_mut(1),
        V_SUBREV_F32 | V_DUAL_SUBREV_F32 => sources.get_mut(0),
        _ => None,
    };
    subtrahend.into_iter().for_each(|source| source.flipped ^= 1 << 31);
    let mut formula = FORMULAS[opcode.index()].expect("markers are not VALU");
    let (modifiers, table) =
        (operands.uninterpreted_modifiers(), operands.get(Modifier::Bitop3) as u64);
    let is_division = matches!(opcode, V_MUL_F32 | V_DUAL_MUL_F32)
        && sources.iter().any(|source| source.at == At::Constant(DIVISION_SCALE));
    if modifiers != 0 {
        let key = mix(mix(of_name(&plain_name(opcode)), modifiers), table);
        formula = Formula::Uninterpreted { key, commutes: false, gives_integer: false };
    } else if is_division {
        formula = Formula::Exact { value: Some(kernels::PRODUCT), flag: None, table };
    } else if let Formula::Exact { table: own, .. } = &mut formula {
        *own |= table;
    }
    Lanewise { formula, sources, value, flag, dpp: dpp(operands).map(Box::new) }
}

/// Packed f32 arithmetic as the two instructions that it stands for.
pub fn unpacked(operands: &Operands) -> Option<[Lanewise; 2]> {
    let single = match operands.opcode {
        op::V_PK_ADD_F32 => op::V_ADD_F32,
        op::V_PK_MUL_F32 => op::V_MUL_F32,
        op::V_PK_FMA_F32 => op::V_FMA_F32,
        _ => return None,
    };
    let half = |word: u8, selects: i64, negates: i64| {
        let sources = operands.sources().zip(0..).map(|(source, index)| {
            let word = (selects >> index & 1) as u8;
            let flipped = (negates as u64 >> index & 1) << 31;
            // What the upper half of a scalar or a constant gives is not documented.
            (source.is_vector() || word == 0).then(|| Arg { flipped, ..source.slice(word, 1) })
        });
        Some(Lanewise {
            formula: FORMULAS[single.index()].filter(|_| operands.get(Modifier::Clamp) == 0)?,
            sources: sources.collect::<Option<_>>()?,
            value: Some(operands.arg(0).slice(word, 1)),
            flag: None,
            dpp: None,
        })
    };
    Some([
        half(0, operands.get(Modifier::OpSel), operands.get(Modifier::NegLo))?,
        half(1, operands.find(Modifier::OpSelHi).unwrap_or(-1), operands.get(Modifier::NegHi))?,
    ])
}

fn dpp(operands: &Operands) -> Option<Dpp> {
    let reads_inactive = operands.get(Modifier::Fi) != 0;
    if let Some(lanes) = operands.find(Modifier::Dpp8) {
        let from = std::array::from_fn(|lane| {
            Some((lane & !7) as u8 | (lanes >> (3 * (lane % 8))) as u8 & 7)
        });
        return Some(Dpp { from, enabled: u32::MAX, reads_zero: true, reads_inactive });
    }
    let control = operands.find(Modifier::DppCtrl)?;
    let from = std::array::from_fn(|lane| {
        let (column, amount) = (lane as i64 % 16, control % 16);
        let source = match control {
            0..0x100 => column & !3 | control >> (2 * (column % 4)) & 3,
            0x100..0x110 => column + amount,
            0x110..0x120 => column - amount,
            0x120..0x130 => (column - amount) & 15,
            0x140 => 15 - column,
            0x141 => column ^ 7,
            0x150..0x160 => amount,
            _ => column ^ amount,
        };
        (0..16).contains(&source).then_some((lane & 16) as u8 | source as u8)
    });
    let [rows, banks] =
        [Modifier::RowMask, Modifier::BankMask].map(|mask| operands.find(mask).unwrap_or(15));
    let enabled = (0..LANES).fold(0, |mask, lane| {
        mask | ((rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) as u32) << lane
    });
    Some(Dpp { from, enabled, reads_zero: operands.get(Modifier::BoundCtrl) != 0, reads_inactive })
}
