; RUN: fix
; Distance alone retires nothing: the wait is the weakest that the field holds.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    .rept 70
    v_add_f32 v3, v1, v2
    .endr
    ds_store_b32 v9, v0
    s_endpgm
