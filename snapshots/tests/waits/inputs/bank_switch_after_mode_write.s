; RUN: fix
; It would be lost.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
    s_set_vgpr_msb 0x40
    v_mov_b32 v0, 0
    s_endpgm
