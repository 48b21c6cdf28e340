//! The leniencies on which the sources disagree, each a named switch.

use std::str::FromStr;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A claim about the hardware that makes some wait unnecessary. It prints and parses as a rule id.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Assumption {
    /// A write of 0 to DEP_MODE settles all ALU work, and normal mode leaves none behind.
    #[strum(to_string = "SM-9")]
    Sm9,
    /// With SCHED_MODE bit 2 set, matrix results need next to no padding.
    #[strum(to_string = "SM-11")]
    Sm11,
    /// `v_nop` counts on `va_vdst`.
    #[strum(to_string = "VA-11")]
    Va11,
    /// A wide XDL instruction finishes after every earlier VALU.
    #[strum(to_string = "VA-15")]
    Va15,
    /// CSMACC work finishes after an earlier wide XDL instruction.
    #[strum(to_string = "VA-22")]
    Va22,
    /// Mnemonics of doubtful pipe run where LLVM puts them.
    #[strum(to_string = "VA-16")]
    Va16,
    /// 64-bit integer VALU runs in CSMACC.
    #[strum(to_string = "VA-16-INT64")]
    Va16Int64,
    /// A VALU counts even when EXEC is zero.
    #[strum(to_string = "VA-19", serialize = "VA-18")]
    Va19,
    /// XDL and CSMACC work is done once enough VALU has issued after it.
    #[strum(to_string = "HIDE-1", serialize = "HIDE-2", serialize = "HIDE-3")]
    Hide1,
    /// A VALU has read its sources once twelve more have issued.
    #[strum(to_string = "HIDE-4")]
    Hide4,
    /// The earlier, single-number form of HIDE-1.
    #[strum(to_string = "HIDE-5")]
    Hide5,
    /// VALU pipes share an order.
    #[strum(to_string = "HIDE-6")]
    Hide6,
    /// Buffer instructions share a FIFO with global ones.
    #[strum(to_string = "VM-3")]
    Vm3,
    /// Any completion wait also covers `vm_vsrc`, as LLVM 22 wrongly has it.
    #[strum(to_string = "VM-8")]
    Vm8,
    /// A translated instruction has read its sources.
    #[strum(to_string = "VM-9")]
    Vm9,
    /// A memory instruction has read its sources once eleven more have joined its FIFO.
    #[strum(to_string = "VM-11")]
    Vm11,
    /// The same, counted from a later flat instruction in either FIFO.
    #[strum(to_string = "VM-12")]
    Vm12,
    /// The address of the prologue's prefetch does not matter.
    #[strum(to_string = "VM-14")]
    Vm14,
    /// Cache instructions take a place in the TEX FIFO.
    #[strum(to_string = "VM-15")]
    Vm15,
    /// Tensor instructions take a place in the TEX FIFO.
    #[strum(to_string = "VM-15-TENSOR")]
    Vm15Tensor,
    /// A flat instruction keeps its place on both of its counters.
    #[strum(to_string = "CNT-5")]
    Cnt5,
    /// Either half of a flat instruction speaks for all of it. Implies CNT-5.
    #[strum(to_string = "CNT-6")]
    Cnt6,
    /// LDS results arrive in order.
    #[strum(to_string = "CNT-8")]
    Cnt8,
    /// Asynchronous copies also count on `loadcnt` or `storecnt`.
    #[strum(to_string = "CNT-9")]
    Cnt9,
    /// Asynchronous copies and prefetches are never replayed.
    #[strum(to_string = "X-2")]
    X2,
    /// In single-group mode the hardware drains scalar loads too.
    #[strum(to_string = "X-4")]
    X4,
    /// A VMEM instruction that overwrites an earlier one's source waits for its translation.
    #[strum(to_string = "X-8")]
    X8,
    /// Branches, `s_setreg`, messages and barriers drain XCNT.
    #[strum(to_string = "X-10")]
    X10,
    /// `s_set_vgpr_msb` drains XCNT.
    #[strum(to_string = "X-11")]
    X11,
    /// In multi-group mode a flat load may overwrite a pending source.
    #[strum(to_string = "X-13")]
    X13,
    /// A wide scalar load may overwrite its own address.
    #[strum(to_string = "X-14")]
    X14,
    /// A run of atomics shares one drain.
    #[strum(to_string = "X-15")]
    X15,
    /// `s_prefetch_*` needs no drain.
    #[strum(to_string = "X-16")]
    X16,
    /// A call or a return outlasts any co-execution window.
    #[strum(to_string = "ABI-3-COEX")]
    Abi3Coex,
    /// `s_setreg_imm32_b32` to MODE loads the banks from bits 19 to 12.
    #[strum(to_string = "MSB-5")]
    Msb5,
    /// WMMA with K = 128 needs three fillers, not four.
    #[strum(to_string = "COEX-2")]
    Coex2,
    /// Its scaled forms need two.
    #[strum(to_string = "COEX-2-SCALED")]
    Coex2Scaled,
    /// Matrix C may be overwritten at once.
    #[strum(to_string = "COEX-3")]
    Coex3,
    /// A later XDL instruction ends an earlier one's window.
    #[strum(to_string = "COEX-4")]
    Coex4,
    /// The hardware protects ordinary VALU after a transcendental.
    #[strum(to_string = "COEX-5")]
    Coex5,
    /// Only COEX-5 applies after a transcendental.
    #[strum(to_string = "COEX-6")]
    Coex6,
    /// `v_nop` separates `v_cmpx` from `v_permlane*`.
    #[strum(to_string = "HAZ-1")]
    Haz1,
    /// Only a consumer of `v_perm_pk16_*` needs padding.
    #[strum(to_string = "HAZ-2")]
    Haz2,
    /// `s_wait_alu 0` is enough before a status read.
    #[strum(to_string = "HAZ-3")]
    Haz3,
    /// Only a write to `hwreg(MODE, 0, 1)` needs padding.
    #[strum(to_string = "HAZ-6")]
    Haz6,
    /// Tensor instructions need no wait between them.
    #[strum(to_string = "HAZ-7")]
    Haz7,
}

/// The assumptions in force. One set governs the passes, the verifier and the simulator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assumptions(u64);

/// A word given to `--assume` that names nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is neither a preset (none, default, llvm, stinkytofu) nor a rule that can be assumed"
)]
pub struct UnknownAssumption(pub String);

impl Assumptions {
    /// Only what no source disputes.
    pub const NONE: Assumptions = Assumptions(0).and(&[Assumption::Vm3, Assumption::Vm14]);
    /// What the newest LLVM relies on, less the claims that have one origin or that a source denies.
    pub const DEFAULT: Assumptions = {
        use Assumption::*;
        Assumptions::NONE.and(&[
            Sm9, Va16, Va16Int64, Vm15, Cnt5, Cnt8, X2, X4, X8, X10, X11, X13, X14, X16, Abi3Coex,
            Msb5, Coex2, Coex6, Haz1, Haz3, Haz6,
        ])
    };
    /// Everything that the newest LLVM relies on. HAZ-7 is here so that it counts as disputed: LLVM
    /// obeys it, but gives no reason, and nearly all of AMD's hand-written kernels ignore it.
    pub const LLVM: Assumptions = {
        use Assumption::*;
        Assumptions::DEFAULT.and(&[Va11, Va15, Va19, Va22, Cnt6, Coex3, Haz7])
    };
    /// The default, with StinkyTofu's depth shortcuts, shared order and spacing rules.
    pub const STINKYTOFU: Assumptions = {
        use Assumption::*;
        Assumptions::DEFAULT.and(&[
            Hide1,
            Hide4,
            Hide5,
            Hide6,
            Vm11,
            Vm12,
            Vm15Tensor,
            X15,
            Coex2Scaled,
            Coex3,
            Coex4,
            Coex5,
            Haz2,
            Haz7,
        ])
    };
    /// The presets by name.
    pub const PRESETS: [(&str, Assumptions); 4] = [
        ("none", Assumptions::NONE),
        ("default", Assumptions::DEFAULT),
        ("llvm", Assumptions::LLVM),
        ("stinkytofu", Assumptions::STINKYTOFU),
    ];

    /// These and `more`.
    pub const fn and(mut self, mut more: &[Assumption]) -> Assumptions {
        while let [first, rest @ ..] = more {
            self.0 |= 1 << *first as u32;
            more = rest;
        }
        self
    }

    /// These and `other`'s.
    pub const fn union(self, other: Assumptions) -> Assumptions {
        Assumptions(self.0 | other.0)
    }

    /// These, less `assumption`.
    pub const fn without(self, assumption: Assumption) -> Assumptions {
        Assumptions(self.0 & !(1 << assumption as u32))
    }

    /// Whether `assumption` is in force.
    pub const fn has(self, assumption: Assumption) -> bool {
        self.0 & (1 << assumption as u32) != 0
    }

    /// Those in force, in a fixed order.
    pub fn iter(self) -> impl Iterator<Item = Assumption> {
        Assumption::VARIANTS.iter().copied().filter(move |&assumption| self.has(assumption))
    }
}

impl Default for Assumptions {
    fn default() -> Assumptions {
        Assumptions::DEFAULT
    }
}

/// Reads `--assume`: presets, rule ids and `no-` rule ids, separated by commas. Rule ids add to
/// the presets named, or to the default when none is.
impl FromStr for Assumptions {
    type Err = UnknownAssumption;

    fn from_str(list: &str) -> Result<Assumptions, UnknownAssumption> {
        let (mut presets, mut added, mut withdrawn) = (Vec::new(), Vec::new(), Vec::new());
        for word in list.split(',').map(str::trim) {
            let lower = word.to_ascii_lowercase();
            let rule = |id: &str| id.parse().map_err(|_| UnknownAssumption(word.to_owned()));
            if let Some((_, preset)) = Assumptions::PRESETS.iter().find(|(name, _)| *name == lower)
            {
                presets.push(*preset);
            } else if let Some(id) = lower.strip_prefix("no-") {
                withdrawn.push(rule(id)?);
            } else {
                added.push(rule(word)?);
            }
        }
        let base = presets.into_iter().reduce(Assumptions::union).unwrap_or_default();
        Ok(withdrawn.into_iter().fold(base.and(&added), Assumptions::without))
    }
}

/// Prints the shortest list that [`FromStr`] reads back.
impl std::fmt::Display for Assumptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [first, rest @ ..] = Assumptions::PRESETS;
        let distance = |preset: Assumptions| (preset.0 ^ self.0).count_ones();
        let (name, preset) = rest.into_iter().fold(first, |best, next| {
            if distance(next.1) < distance(best.1) { next } else { best }
        });
        f.write_str(name)?;
        for assumption in Assumptions(preset.0 ^ self.0).iter() {
            write!(f, ",{}{assumption}", if self.has(assumption) { "" } else { "no-" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_ids_add_to_the_default_unless_a_preset_is_named() {
        assert_eq!("va-15".parse(), Ok(Assumptions::DEFAULT.and(&[Assumption::Va15])));
        assert_eq!("VA-15, none".parse(), Ok(Assumptions::NONE.and(&[Assumption::Va15])));
        assert_eq!("llvm,no-VA-22".parse(), Ok(Assumptions::LLVM.without(Assumption::Va22)));
        assert_eq!("VA-1".parse::<Assumptions>(), Err(UnknownAssumption("VA-1".into())));
    }

    #[test]
    fn every_set_prints_as_a_list_that_reads_back() {
        for (_, preset) in Assumptions::PRESETS {
            for &assumption in Assumption::VARIANTS {
                for set in [preset.and(&[assumption]), preset.without(assumption)] {
                    assert_eq!(set.to_string().parse(), Ok(set));
                }
            }
        }
    }
}
