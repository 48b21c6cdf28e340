//! The properties by which hazard rules pick their victims and fillers.

use bitflags::bitflags;

bitflags! {
    /// What an instruction is, for the rules that apply to it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u64 {
        // Known from the mnemonic: the table holds these.

        /// Anything but a marker.
        const INSTRUCTION = 1 << 0;
        /// Every `v_*`, `v_nop` included.
        const VALU = 1 << 1;
        /// `v_nop`.
        const VALU_NOP = 1 << 2;
        /// WMMA or SWMMAC, the f32 form included; not `v_wmma_ld_scale*`.
        const MATRIX = 1 << 3;
        /// WMMA or SWMMAC that runs in XDL.
        const XDL = 1 << 4;
        /// A scaled WMMA.
        const SCALED = 1 << 5;
        /// A transcendental of any width.
        const TRANS = 1 << 6;
        /// `v_permlane*`.
        const PERMLANE = 1 << 7;
        /// XDL, single-cycle VALU, `v_nop`, or vector TRANS of 32 or 16 bits (HAZ-2).
        const MAY_FOLLOW_PERM = 1 << 8;
        /// VALU that runs even with EXEC = 0: matrix work, lane reads and writes, `v_nop` (VA-17).
        const IGNORES_EXEC = 1 << 9;
        /// Buffer, global, scratch, flat or cluster.
        const VMEM = 1 << 10;
        /// `ds_*`.
        const LDS = 1 << 11;
        /// `flat_*`.
        const FLAT = 1 << 12;
        /// `buffer_*`.
        const BUFFER = 1 << 13;
        /// `scratch_*`.
        const SCRATCH = 1 << 14;
        /// Scalar memory.
        const SMEM = 1 << 15;
        /// `tensor_*`.
        const TENSOR = 1 << 16;
        /// A VMEM or DS atomic.
        const ATOMIC = 1 << 17;
        /// `ds_atomic_async_barrier_arrive_b64`.
        const ASYNC_ARRIVE = 1 << 18;
        /// `s_wait_*`.
        const WAIT = 1 << 19;
        /// `s_set_vgpr_msb`.
        const SETS_BANKS = 1 << 20;
        /// Drains XCNT according to X-10.
        const DRAINS_XCNT = 1 << 21;
        /// Needs XCNT at zero: `s_prefetch_*`; by operand, the sleeps with bit 15 set.
        const NEEDS_XCNT_ZERO = 1 << 22;
        /// Addresses registers through M0: `v_movrel*`, `s_movrel*`, `v_swaprel_b32`.
        const INDEXED = 1 << 23;

        // Known from the operands.

        /// Names a VGPR.
        const USES_VGPR = 1 << 24;
        /// Writes a scalar register other than SCC and null.
        const WRITES_SGPR = 1 << 25;
        /// Writes EXEC.
        const WRITES_EXEC = 1 << 26;
        /// A flat load, or a scalar load of several dwords, into one of its own sources.
        const OVERWRITES_OWN_SOURCE = 1 << 27;
        /// Writes 8 or more VGPRs in XDL (VA-15).
        const WIDE_RESULT = 1 << 28;
        /// Reads `src_flat_scratch_base_*`, directly or by `s_getreg` (HAZ-4).
        const READS_SCRATCH_BASE = 1 << 29;
        /// `s_getreg` of a status or exception register (HAZ-3).
        const READS_STATUS = 1 << 30;
        /// `s_getreg` of a register that only the ISA guide lists under HAZ-3.
        const READS_REPLAY_STATE = 1 << 31;
        /// `s_setreg*` to MODE.
        const WRITES_MODE = 1 << 32;
        /// `s_setreg*` to `hwreg(MODE, 0, 1)` (HAZ-6).
        const WRITES_MODE_BIT_0 = 1 << 33;
        /// `s_sendmsg` that frees the VGPRs.
        const FREES_VGPRS = 1 << 34;
        /// Waits for `vm_vsrc(0)`.
        const AWAITS_SOURCES = 1 << 35;
        /// Waits for `sa_sdst(0)` and `va_sdst(0)`.
        const AWAITS_SGPRS = 1 << 36;
        /// Waits for zero in every field of `s_wait_alu` but `hold_cnt`.
        const AWAITS_ALU = 1 << 37;
        /// `s_wait_idle`.
        const AWAITS_IDLE = 1 << 38;
        /// Waits for a `tensorcnt` of 10 or less (HAZ-7).
        const AWAITS_TENSOR_ROOM = 1 << 39;

        // Known from the surrounding code.

        /// EXEC may be zero when it issues.
        const EXEC_MAY_BE_ZERO = 1 << 40;
        /// A write that changes DEP_MODE wherever work may be unprotected (SM-9).
        const SWITCHES_SCHEDULING = 1 << 41;
        /// A call or tail call by LLVM's convention.
        const CALL = 1 << 42;
        /// A return by LLVM's convention.
        const RETURN = 1 << 43;
        /// `s_barrier_wait` on the barrier of every `s_barrier_signal_isfirst` around (CNT-14).
        const AWAITS_IS_FIRST = 1 << 44;
        /// `s_set_vgpr_msb` with a memory instruction straight after it, in single-group mode.
        const KEEPS_GROUP = 1 << 45;
        /// Uses a bank field that differs between paths (MSB-8).
        const BANK_DIFFERS = 1 << 46;
        /// A call or return with a bank field that may not be zero (MSB-8).
        const BANK_NOT_RESET = 1 << 47;
        /// A MODE write whose two readings leave different banks (MSB-5).
        const BANK_READINGS_DIFFER = 1 << 48;
        /// A return that may be in expert mode, where every call is in normal mode (SM-7).
        const MODE_NOT_RESET = 1 << 49;

        /// VMEM or DS: a "memory instruction" in the rules.
        const MEMORY = Self::VMEM.bits() | Self::LDS.bits();
    }
}

impl Traits {
    /// Whether the hardware drops this instruction when EXEC is zero (VA-17).
    pub const fn is_skippable(self) -> bool {
        self.contains(Traits::VALU)
            && !self.intersects(Traits::IGNORES_EXEC.union(Traits::WRITES_SGPR))
    }
}

/// The instructions that have one of `any` and none of `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// At least one of these is needed.
    pub any: Traits,
    /// None of these is allowed.
    pub none: Traits,
}

impl Pattern {
    /// The instructions with one of `any`.
    pub const fn any(any: Traits) -> Pattern {
        Pattern { any, none: Traits::empty() }
    }

    /// This pattern, less the instructions with one of `none`.
    pub const fn except(self, none: Traits) -> Pattern {
        Pattern { any: self.any, none: self.none.union(none) }
    }

    /// Whether an instruction with these traits matches.
    #[inline]
    pub const fn matches(self, traits: Traits) -> bool {
        traits.intersects(self.any) && !traits.intersects(self.none)
    }
}
