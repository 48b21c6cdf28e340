; RUN: fix
; The hardware still guards one VALU from another.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    v_mul_f32 v1, v0, v0
    s_endpgm
