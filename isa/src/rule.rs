//! The rules that a finding can break.

use strum::{Display, EnumCount, EnumString, IntoStaticStr, VariantArray};

/// How two accesses to one register went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum HazardKind {
    /// The victim reads before the producer has written.
    Raw,
    /// The victim writes before the producer has read.
    War,
    /// The victim writes before the producer has written.
    Waw,
}

/// A hazard rule. It prints and parses as its id.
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
    EnumCount,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Rule {
    /// A function returns in expert mode to callers that expect normal mode.
    #[strum(to_string = "SM-7")]
    Sm7,
    /// A call in expert mode with ALU work pending.
    #[strum(to_string = "SM-8")]
    Sm8,
    /// A change of scheduling mode with ALU work pending.
    #[strum(to_string = "SM-9")]
    Sm9,
    /// A memory instruction reads a VALU result.
    #[strum(to_string = "VA-1")]
    Va1,
    /// A memory instruction overwrites a VALU result.
    #[strum(to_string = "VA-2")]
    Va2,
    /// A memory instruction overwrites a VALU source.
    #[strum(to_string = "VA-3")]
    Va3,
    /// A VALU overwrites the source of a memory instruction.
    #[strum(to_string = "VM-1")]
    Vm1,
    /// A load overwrites the source of a memory instruction.
    #[strum(to_string = "VM-2")]
    Vm2,
    /// The result of a load is used before it arrives.
    #[strum(to_string = "CNT-2")]
    Cnt2,
    /// The result of a scalar load or message is used before it arrives.
    #[strum(to_string = "CNT-3")]
    Cnt3,
    /// The result of a flat load is used before both halves finish.
    #[strum(to_string = "CNT-4")]
    Cnt4,
    /// Two VMEM loads write one register.
    #[strum(to_string = "CNT-7")]
    Cnt7,
    /// Two LDS loads write one register.
    #[strum(to_string = "CNT-8")]
    Cnt8,
    /// SCC is used before a barrier delivers it.
    #[strum(to_string = "CNT-14")]
    Cnt14,
    /// The source of an instruction that may be replayed is overwritten.
    #[strum(to_string = "X-5")]
    X5,
    /// EXEC is written under an instruction that may be replayed.
    #[strum(to_string = "X-6")]
    X6,
    /// Banks are switched under an instruction that may be replayed.
    #[strum(to_string = "X-11")]
    X11,
    /// A flat load overwrites a source of its replay group.
    #[strum(to_string = "X-13")]
    X13,
    /// A scalar load overwrites a source of its replay group, or its own.
    #[strum(to_string = "X-14")]
    X14,
    /// An atomic may be repeated by an earlier instruction's replay.
    #[strum(to_string = "X-15")]
    X15,
    /// A scalar prefetch or a long sleep with translations unanswered.
    #[strum(to_string = "X-16")]
    X16,
    /// A function uses a register that its caller may have left pending.
    #[strum(to_string = "ABI-2")]
    Abi2,
    /// A call with translations unanswered.
    #[strum(to_string = "ABI-3")]
    Abi3,
    /// A return with work pending.
    #[strum(to_string = "ABI-4")]
    Abi4,
    /// A MODE write whose effect on the banks is in doubt.
    #[strum(to_string = "MSB-5")]
    Msb5,
    /// A bank switch straight after a MODE write is lost.
    #[strum(to_string = "MSB-7")]
    Msb7,
    /// A bank field differs between paths, or is not zero at a call or return.
    #[strum(to_string = "MSB-8")]
    Msb8,
    /// A matrix instruction reads a matrix result too soon.
    #[strum(to_string = "COEX-1")]
    Coex1,
    /// A VALU touches a matrix result or input too soon.
    #[strum(to_string = "COEX-2")]
    Coex2,
    /// A VALU overwrites matrix C too soon.
    #[strum(to_string = "COEX-3")]
    Coex3,
    /// A VALU touches a transcendental's operands too soon.
    #[strum(to_string = "COEX-5")]
    Coex5,
    /// A transcendental or XDL instruction does the same.
    #[strum(to_string = "COEX-6")]
    Coex6,
    /// A matrix instruction reads the result of the f32 WMMA too soon.
    #[strum(to_string = "COEX-7")]
    Coex7,
    /// `v_permlane*` straight after `v_cmpx`.
    #[strum(to_string = "HAZ-1")]
    Haz1,
    /// The wrong instruction after `v_perm_pk16_*`.
    #[strum(to_string = "HAZ-2")]
    Haz2,
    /// A status register is read with work in flight.
    #[strum(to_string = "HAZ-3")]
    Haz3,
    /// The scratch base is read too soon after it is written.
    #[strum(to_string = "HAZ-4")]
    Haz4,
    /// The asynchronous barrier arrive without `vm_vsrc(0)` around it.
    #[strum(to_string = "HAZ-5")]
    Haz5,
    /// A MODE write too soon after a VALU.
    #[strum(to_string = "HAZ-6")]
    Haz6,
    /// Two tensor instructions with no `tensorcnt` wait between.
    #[strum(to_string = "HAZ-7")]
    Haz7,
    /// State is read straight after `s_setprio` or `s_sethalt`.
    #[strum(to_string = "HAZ-9")]
    Haz9,
    /// VGPRs are freed under a scratch store, or used once freed.
    #[strum(to_string = "MSG-3")]
    Msg3,
}
