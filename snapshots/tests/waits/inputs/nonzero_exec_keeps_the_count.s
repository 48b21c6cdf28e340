; RUN: fix
; With all lanes on, nothing is skipped.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    s_mov_b32 exec_lo, -1
    v_add_f32 v4, v1, v2
    ds_store_b32 v9, v0
    s_endpgm
