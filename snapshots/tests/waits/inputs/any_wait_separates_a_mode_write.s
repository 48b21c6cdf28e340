; RUN: fix --rebuild
; The needless wait goes, so something must take its place.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
    s_wait_alu depctr_va_vdst(0)
    s_set_vgpr_msb 0x40
    v_mov_b32 v0, 0
    s_endpgm
