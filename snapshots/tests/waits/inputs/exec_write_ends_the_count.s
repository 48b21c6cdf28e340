; RUN: fix
; Under an EXEC of zero the later adds are skipped. The write itself needs no wait.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    v_add_f32 v3, v1, v2
    s_and_saveexec_b32 s0, s1
    v_add_f32 v4, v1, v2
    v_add_f32 v5, v1, v2
    ds_store_b32 v9, v0
    s_endpgm
