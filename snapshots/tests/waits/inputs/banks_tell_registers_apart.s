; RUN: fix
; The first store reads v0, and only the second reads v256.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    s_set_vgpr_msb 0x40
    v_mov_b32 v0, 0
    s_set_vgpr_msb 0x4000
    ds_store_b32 v9, v0
    s_set_vgpr_msb 0x4
    ds_store_b32 v9, v0
    s_endpgm
