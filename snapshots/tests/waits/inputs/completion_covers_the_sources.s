; RUN: fix
; The load has read and translated v2 once its result is there.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    global_load_b32 v0, v[2:3], off
    v_add_f32 v2, v0, v0
    s_endpgm
