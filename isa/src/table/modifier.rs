//! Modifiers: the named values after an instruction's operands.

use std::fmt;

use super::names::{Names, pack_list};

/// A named modifier. A flag has the value 1; a list holds its first element lowest.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Modifier {
    /// `-x`, as a mask in which bit 0 is the first positional operand.
    Neg,
    /// `|x|`, as such a mask.
    Abs,
    /// `idxen`.
    Idxen,
    /// `offen`.
    Offen,
    /// `offset:N`, in bytes.
    Offset,
    /// `offset0:N`, in elements.
    Offset0,
    /// `offset1:N`, in elements.
    Offset1,
    /// `scale_offset`.
    ScaleOffset,
    /// `th:..`, the temporal hint. An atomic returns if bit 0 is set.
    Th,
    /// `scope:..`: 0 to 3 for CU, SE, DEV and SYS.
    Scope,
    /// `nv`.
    Nv,
    /// `r128`.
    R128,
    /// `tfe`.
    Tfe,
    /// `bitop3:N`, a truth table.
    Bitop3,
    /// `index_key:N`.
    IndexKey,
    /// `matrix_a_fmt:..`: 0 to 4 for FP8, BF8, FP6, BF6 and FP4.
    MatrixAFmt,
    /// `matrix_b_fmt:..`.
    MatrixBFmt,
    /// `matrix_a_scale:..`.
    MatrixAScale,
    /// `matrix_b_scale:..`.
    MatrixBScale,
    /// `matrix_a_scale_fmt:..`.
    MatrixAScaleFmt,
    /// `matrix_b_scale_fmt:..`.
    MatrixBScaleFmt,
    /// `matrix_a_reuse`.
    MatrixAReuse,
    /// `matrix_b_reuse`.
    MatrixBReuse,
    /// `op_sel:[..]`, less the elements that a VGPR's `.h` stands for.
    OpSel,
    /// `op_sel_hi:[..]`.
    OpSelHi,
    /// `neg_lo:[..]`.
    NegLo,
    /// `neg_hi:[..]`.
    NegHi,
    /// `byte_sel:N`.
    ByteSel,
    /// `scale_sel:N`.
    ScaleSel,
    /// `clamp`.
    Clamp,
    /// 1 to 3 for `mul:2`, `mul:4` and `div:2`.
    Omod,
    /// `quad_perm:[..]`, `row_shl:N` and their kin, as encoded.
    DppCtrl,
    /// `dpp8:[..]`.
    Dpp8,
    /// `row_mask:N`.
    RowMask,
    /// `bank_mask:N`.
    BankMask,
    /// `bound_ctrl:1`.
    BoundCtrl,
    /// `fi:1`.
    Fi,
}

/// What follows a modifier's name in assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument<'a> {
    /// Nothing, as in `clamp`.
    None,
    /// `:16`.
    Number(i64),
    /// `:SCOPE_SYS`.
    Name(&'a [u8]),
    /// `:[0,1]`.
    List(&'a [i64]),
}

/// Which names an instruction's temporal hint takes.
#[derive(Clone, Copy)]
pub(super) enum Access {
    Load,
    Store,
    Atomic,
}

const LOAD_HINTS: Names = Names(&[
    ("TH_LOAD_RT", 0),
    ("TH_LOAD_NT", 1),
    ("TH_LOAD_HT", 2),
    ("TH_LOAD_LU", 3),
    ("TH_LOAD_BYPASS", 3),
    ("TH_LOAD_NT_RT", 4),
    ("TH_LOAD_RT_NT", 5),
    ("TH_LOAD_NT_HT", 6),
    ("TH_DEFAULT", 0),
]);
const STORE_HINTS: Names = Names(&[
    ("TH_STORE_RT", 0),
    ("TH_STORE_NT", 1),
    ("TH_STORE_HT", 2),
    ("TH_STORE_WB", 3),
    ("TH_STORE_RT_WB", 3),
    ("TH_STORE_BYPASS", 3),
    ("TH_STORE_NT_RT", 4),
    ("TH_STORE_RT_NT", 5),
    ("TH_STORE_NT_HT", 6),
    ("TH_STORE_NT_WB", 7),
]);
const ATOMIC_HINTS: Names = Names(&[
    ("TH_ATOMIC_RT", 0),
    ("TH_ATOMIC_RETURN", 1),
    ("TH_ATOMIC_RT_RETURN", 1),
    ("TH_ATOMIC_NT", 2),
    ("TH_ATOMIC_NT_RETURN", 3),
    ("TH_ATOMIC_CASCADE_RT", 4),
    ("TH_ATOMIC_CASCADE_NT", 6),
]);
const SCOPES: Names =
    Names(&[("SCOPE_CU", 0), ("SCOPE_SE", 1), ("SCOPE_DEV", 2), ("SCOPE_SYS", 3)]);
const MATRIX_FORMATS: Names = Names(&[
    ("MATRIX_FMT_FP8", 0),
    ("MATRIX_FMT_BF8", 1),
    ("MATRIX_FMT_FP6", 2),
    ("MATRIX_FMT_BF6", 3),
    ("MATRIX_FMT_FP4", 4),
]);
const MATRIX_SCALES: Names = Names(&[("MATRIX_SCALE_ROW0", 0), ("MATRIX_SCALE_ROW1", 1)]);
const MATRIX_SCALE_FORMATS: Names = Names(&[
    ("MATRIX_SCALE_FMT_E8", 0),
    ("MATRIX_SCALE_FMT_E5M3", 1),
    ("MATRIX_SCALE_FMT_E4M3", 2),
]);

/// DPP controls with a number: the name, the encoding of 0, and the least number allowed.
const DPP_ROWS: [(&str, i64, i64); 5] = [
    ("row_shl", 0x100, 1),
    ("row_shr", 0x110, 1),
    ("row_ror", 0x120, 1),
    ("row_share", 0x150, 0),
    ("row_xmask", 0x160, 0),
];
const DPP_MIRRORS: Names = Names(&[("row_mirror", 0x140), ("row_half_mirror", 0x141)]);

impl Modifier {
    /// Whether a modifier starts with this lower-case word.
    pub fn is_name(name: &[u8]) -> bool {
        Modifier::named(name).is_some()
    }

    fn named(name: &[u8]) -> Option<Modifier> {
        use strum::VariantArray;
        match name {
            b"offset" => Some(Modifier::Offset),
            b"neg" | b"abs" | b"omod" | b"dpp_ctrl" => None,
            b"mul" | b"div" => Some(Modifier::Omod),
            b"quad_perm" => Some(Modifier::DppCtrl),
            _ if DPP_MIRRORS.value(name).is_some() => Some(Modifier::DppCtrl),
            _ if DPP_ROWS.iter().any(|row| row.0.as_bytes() == name) => Some(Modifier::DppCtrl),
            _ => Modifier::VARIANTS.iter().copied().find(|each| each.name().as_bytes() == name),
        }
    }

    /// The modifier and value that a lower-case name and its argument stand for.
    pub fn read(name: &[u8], argument: Argument<'_>) -> Option<(Modifier, i64)> {
        let modifier = Modifier::named(name)?;
        let value = match (modifier, argument) {
            (Modifier::Omod, Argument::Number(factor)) => match (name, factor) {
                (_, 1) => 0,
                (b"mul", 2) => 1,
                (b"mul", 4) => 2,
                (b"div", 2) => 3,
                _ => return None,
            },
            (Modifier::DppCtrl, _) => dpp_control(name, argument)?,
            (Modifier::Dpp8, Argument::List(lanes)) if lanes.len() == 8 => pack_list(lanes, 3)?,
            (Modifier::Th, Argument::Name(hint)) => [LOAD_HINTS, STORE_HINTS, ATOMIC_HINTS]
                .iter()
                .find_map(|names| names.value(hint))?,
            (_, Argument::Name(value)) => modifier.value_names()?.value(value)?,
            (_, Argument::List(list)) if modifier.is_list() && list.len() <= 4 => {
                pack_list(list, 1)?
            }
            (_, Argument::None) if modifier.is_flag() => 1,
            (_, Argument::Number(value)) if !modifier.is_flag() && !modifier.is_list() => value,
            _ => return None,
        };
        Some((modifier, value))
    }

    /// The name in assembly, for those that have one name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The names of its values. Those of `th` depend on the instruction, and are not given.
    pub fn value_names(self) -> Option<Names> {
        match self {
            Modifier::Scope => Some(SCOPES),
            Modifier::MatrixAFmt | Modifier::MatrixBFmt => Some(MATRIX_FORMATS),
            Modifier::MatrixAScale | Modifier::MatrixBScale => Some(MATRIX_SCALES),
            Modifier::MatrixAScaleFmt | Modifier::MatrixBScaleFmt => Some(MATRIX_SCALE_FORMATS),
            _ => None,
        }
    }

    fn is_flag(self) -> bool {
        use Modifier::*;
        matches!(
            self,
            Idxen | Offen | ScaleOffset | Nv | R128 | Tfe | MatrixAReuse | MatrixBReuse | Clamp
        )
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self, Modifier::OpSel | Modifier::OpSelHi | Modifier::NegLo | Modifier::NegHi)
    }

    /// Writes any modifier but a source mask or `th`. A list gets `elements` elements.
    pub(super) fn write(self, f: &mut fmt::Formatter<'_>, value: i64, elements: u8) -> fmt::Result {
        let name = self.name();
        match self {
            Modifier::Omod => f.write_str(["mul:1", "mul:2", "mul:4", "div:2"][value as usize & 3]),
            Modifier::Dpp8 => write_list(f, name, value, 8, 3),
            Modifier::DppCtrl if value < 0x100 => write_list(f, "quad_perm", value, 4, 2),
            Modifier::DppCtrl => {
                match (DPP_ROWS.iter().find(|row| row.1 == value & !15), DPP_MIRRORS.name(value)) {
                    (Some((name, ..)), _) => write!(f, "{name}:{}", value & 15),
                    (_, Some(name)) => f.write_str(name),
                    _ => write!(f, "{name}:{value:#x}"),
                }
            }
            Modifier::RowMask | Modifier::BankMask | Modifier::Bitop3 => {
                write!(f, "{name}:{value:#x}")
            }
            _ if self.is_flag() => f.write_str(name),
            _ if self.is_list() => write_list(f, name, value, elements, 1),
            _ => match self.value_names().and_then(|names| names.name(value)) {
                Some(value) => write!(f, "{name}:{value}"),
                None => write!(f, "{name}:{value}"),
            },
        }
    }
}

/// Writes `th:..`, whose name depends on the kind of access and on its scope.
pub(super) fn write_hint(
    f: &mut fmt::Formatter<'_>,
    hint: i64,
    access: Access,
    scope: i64,
) -> fmt::Result {
    let name = match (access, hint, scope) {
        (Access::Load, 3, 3) => Some("TH_LOAD_BYPASS"),
        (Access::Store, 3, 3) => Some("TH_STORE_BYPASS"),
        (Access::Load, ..) => LOAD_HINTS.name(hint),
        (Access::Store, ..) => STORE_HINTS.name(hint),
        (Access::Atomic, ..) => ATOMIC_HINTS.name(hint),
    };
    match name {
        Some(name) => write!(f, "th:{name}"),
        None => write!(f, "th:{hint:#x}"),
    }
}

fn dpp_control(name: &[u8], argument: Argument<'_>) -> Option<i64> {
    match argument {
        Argument::None => DPP_MIRRORS.value(name),
        Argument::List(lanes) if name == b"quad_perm" && lanes.len() == 4 => pack_list(lanes, 2),
        Argument::Number(number) => {
            let &(_, zero, least) = DPP_ROWS.iter().find(|row| row.0.as_bytes() == name)?;
            (least..16).contains(&number).then(|| zero + number)
        }
        _ => None,
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, name: &str, list: i64, len: u8, bits: u8) -> fmt::Result {
    write!(f, "{name}:")?;
    for index in 0..len {
        let separator = if index == 0 { '[' } else { ',' };
        write!(f, "{separator}{}", list >> (index * bits) & ((1 << bits) - 1))?;
    }
    f.write_str("]")
}
