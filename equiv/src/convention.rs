//! LLVM's calling conventions: the C one, and `amdgpu_gfx`, which whole-wave functions keep.

use waveproof_isa::Reg;

/// The pair that holds the return address.
pub const RETURN_ADDRESS: Reg = Reg::sgpr(30);
/// The stack pointer.
pub const STACK_POINTER: Reg = Reg::sgpr(32);

/// Whether this may hold an argument or, if it is a VGPR, a result.
pub fn is_argument(reg: Reg) -> bool {
    reg < Reg::vgpr(32) || (Reg::sgpr(0)..RETURN_ADDRESS).contains(&reg)
}

/// Whether a C function preserves this register.
pub fn is_callee_saved(reg: Reg) -> bool {
    match reg.0.checked_sub(Reg::VGPRS) {
        None => (40..256).contains(&reg.0) && reg.0 & 8 != 0,
        Some(number) => matches!(number, 30..=39 | 48..=55 | 64..=71 | 80..=87 | 96..=105),
    }
}

/// Whether an `amdgpu_gfx` function preserves this register. The stack, frame and base pointers count.
pub fn is_callee_saved_by_gfx(reg: Reg) -> bool {
    match reg.0.checked_sub(Reg::VGPRS) {
        None => is_callee_saved(reg),
        Some(number) => matches!(number, 4..=34 | 64..=105),
    }
}
