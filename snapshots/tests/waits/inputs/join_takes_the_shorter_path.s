; RUN: fix
; The branch skips two of the three followers.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    v_add_f32 v3, v1, v2
    s_cbranch_scc1 .Ljoin
    v_add_f32 v4, v1, v2
    v_add_f32 v5, v1, v2
.Ljoin:
    ds_store_b32 v9, v0
    s_endpgm
