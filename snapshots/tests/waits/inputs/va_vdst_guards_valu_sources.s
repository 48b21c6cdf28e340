; RUN: fix
; A load may not overwrite what a VALU has yet to read.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    ds_load_b32 v1, v9
    s_endpgm
