//! What StinkyTofu's `mod.*` dictionaries hold, for both reading and printing.

use waveproof_isa::{AluField, Modifier, Opcode, op};

/// The dictionary and field of each modifier that has one to itself.
pub(super) const MODIFIERS: &[(&str, &str, Modifier)] = &[
    ("ds", "offset", Modifier::Offset),
    ("ds", "offset0", Modifier::Offset0),
    ("ds", "offset1", Modifier::Offset1),
    ("mubuf", "offen", Modifier::Offen),
    ("mubuf", "offset12", Modifier::Offset),
    ("mubuf", "scope", Modifier::Scope),
    ("mubuf", "th", Modifier::Th),
    ("mubuf", "nv", Modifier::Nv),
    ("flat", "offset12", Modifier::Offset),
    ("global", "offset", Modifier::Offset),
    ("global", "th", Modifier::Th),
    ("global", "scope", Modifier::Scope),
    ("smem", "offset", Modifier::Offset),
    ("smem", "nv", Modifier::Nv),
    ("cache_scope", "scope", Modifier::Scope),
    ("mfma", "reuseA", Modifier::MatrixAReuse),
    ("mfma", "reuseB", Modifier::MatrixBReuse),
    ("matrix_fmt", "fmtA", Modifier::MatrixAFmt),
    ("matrix_fmt", "fmtB", Modifier::MatrixBFmt),
    ("matrix_fmt", "scaleFmtA", Modifier::MatrixAScaleFmt),
    ("matrix_fmt", "scaleFmtB", Modifier::MatrixBScaleFmt),
    ("matrix_fmt", "scaleSelA", Modifier::MatrixAScale),
    ("matrix_fmt", "scaleSelB", Modifier::MatrixBScale),
    ("vop3", "clamp", Modifier::Clamp),
    ("vop3", "omod", Modifier::Omod),
    ("dpp", "dppCtrl", Modifier::DppCtrl),
    ("dpp", "boundCtrl", Modifier::BoundCtrl),
    ("dpp", "fi", Modifier::Fi),
];

/// Where each counter wait repeats its threshold, highest byte of the immediate first.
pub(super) const THRESHOLDS: &[(Opcode, &str, &[&str])] = &[
    (op::S_WAIT_LOADCNT, "swaitcnt", &["vlcnt"]),
    (op::S_WAIT_DSCNT, "swaitcnt", &["dlcnt"]),
    (op::S_WAIT_KMCNT, "swaitcnt", &["kmcnt"]),
    (op::S_WAIT_LOADCNT_DSCNT, "swaitcnt", &["vlcnt", "dlcnt"]),
    (op::S_WAIT_STORECNT_DSCNT, "swaitcnt", &["vscnt", "dlcnt"]),
    (op::S_WAIT_STORECNT, "swaitstorecnt", &["storecnt"]),
    (op::S_WAIT_STORECNT, "swaitcnt", &["vscnt"]),
    (op::S_WAIT_TENSORCNT, "swaittensorcnt", &["tlcnt"]),
    (op::S_WAIT_ASYNCCNT, "swaitasynccnt", &["asynccnt"]),
];

/// The fields of `mod.waitalu`, in the order in which they print.
pub(super) const ALU_FIELDS: [AluField; 7] = {
    use AluField::*;
    [VaVdst, VaSdst, VaSsrc, HoldCnt, VmVsrc, VaVcc, SaSdst]
};

/// The kinds in `mod.delayalu`, with the code of distance 0.
pub(super) const DELAY_KINDS: [(&str, i64); 4] =
    [("NO_DEP", 0), ("VALU", 0), ("TRANS", 4), ("SALU", 8)];
