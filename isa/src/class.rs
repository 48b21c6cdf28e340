//! Instructions that the hardware model treats alike share a class.

/// Which pipe, FIFO and counters an instruction uses.
///
/// The table gives each mnemonic one. The classes marked *refined* depend on operands or on the
/// surrounding code, and come from resolving a program.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::EnumCount,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Class {
    /// Ordinary VALU, in the CSMACC pipe.
    Valu,
    /// 64-bit integer VALU (VA-16).
    ValuInt64,
    /// VALU that LLVM puts in CSMACC against its nature (VA-16): `v_fmac_f64`, `v_cvt_f64_*`,
    /// f64 compares, VOPD with an f64 half, a lone `v_wmma_ld_scale*`.
    ValuDoubtful,
    /// `v_perm_pk16_*` (HAZ-2).
    PermPk16,
    /// `v_nop`.
    ValuNop,
    /// Other f64 VALU, in the DPMACC pipe.
    Double,
    /// Transcendentals of 32 or 16 bits, `v_s_*` included.
    Trans,
    /// `v_rcp_f64`, `v_rsq_f64`, `v_sqrt_f64`.
    TransF64,
    /// `v_dot*`.
    Dot,
    /// `v_wmma_f32_16x16x4_f32`, which does not run in XDL.
    WmmaF32,
    /// WMMA on f16 or bf16.
    WmmaHalf,
    /// WMMA on fp8 or bf8, 16x16x64; *refined*: f8f6f4 with both inputs in FP4.
    WmmaShort,
    /// WMMA with K = 128: fp8, bf8, f8f6f4 and f4.
    WmmaLong,
    /// *Refined*: scaled f8f6f4 with both inputs in FP4.
    WmmaScaledShort,
    /// Other `v_wmma_scale*`.
    WmmaScaledLong,
    /// WMMA on iu8.
    WmmaInt,
    /// SWMMAC on floats.
    Swmmac,
    /// SWMMAC on iu8.
    SwmmacInt,

    /// A buffer, global, scratch or cluster load; *refined*: such an atomic that returns.
    Load,
    /// A buffer, global or scratch store, or such an atomic that does not return.
    Store,
    /// A `flat_*` load; *refined*: a flat atomic that returns.
    FlatLoad,
    /// A `flat_*` store, or a flat atomic that does not return.
    FlatStore,
    /// `global_prefetch_b8`.
    Prefetch,
    /// `flat_prefetch_b8`.
    FlatPrefetch,
    /// *Refined*: the prefetch in LLVM's kernel prologue (VM-14).
    ProloguePrefetch,
    /// `*_load_async_to_lds_*`.
    AsyncLoad,
    /// `global_store_async_from_lds_*`.
    AsyncStore,
    /// `global_inv`.
    Invalidate,
    /// `global_wb`, `global_wbinv`.
    WriteBack,
    /// `tensor_load_to_lds`, `tensor_store_from_lds`.
    Tensor,
    /// Every `ds_*` but the next.
    Lds,
    /// `ds_atomic_async_barrier_arrive_b64`.
    AsyncArrive,

    /// A scalar load.
    ScalarLoad,
    /// `s_prefetch_*`, `s_buffer_prefetch_data`, `s_atc_probe*`.
    ScalarPrefetch,
    /// Other work on `kmcnt`: `s_dcache_inv`, `s_sendmsg*`, `s_get_barrier_state`, `s_barrier_leave`.
    Message,
    /// `s_barrier_signal_isfirst`.
    BarrierIsFirst,
    /// *Refined*: `s_sendmsg` that frees the VGPRs (MSG-3).
    FreeVgprs,
    /// Scalar arithmetic, and every scalar instruction with no class of its own.
    Salu,
    /// `s_wait_*`.
    Wait,
    /// `s_delay_alu`.
    Delay,
    /// `s_clause`.
    Clause,
    /// `s_set_vgpr_msb`.
    SetBanks,
    /// `s_setprio`, `s_sethalt` (HAZ-9).
    SetState,
    /// *Refined*: `s_setreg*` to MODE.
    SetMode,
    /// *Refined*: `s_setreg*` that writes 0 to DEP_MODE.
    LeaveExpert,
    /// `s_barrier_signal`.
    BarrierSignal,
    /// `s_barrier_wait`.
    BarrierWait,
    /// Branches, and `s_set_pc_i64`, `s_swap_pc_i64`, `s_call_i64`, `s_add_pc_i64` to known code.
    Branch,
    /// `s_endpgm*`.
    End,

    /// *Refined*: a call by LLVM's convention, or a tail call (ABI-3).
    Call,
    /// *Refined*: a return by LLVM's convention (ABI-4).
    Return,
    /// *Refined*: stands first in a callable function, for what its caller left pending (ABI-2).
    Entry,
    /// Takes no time and does nothing: a marker in the listing, not an instruction.
    Marker,
    /// Not understood. Code that reaches it is never proved.
    Unknown,
}
