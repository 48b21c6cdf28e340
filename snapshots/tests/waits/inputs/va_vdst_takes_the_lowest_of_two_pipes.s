; RUN: fix
; One wait acts on every pipe.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    v_rcp_f32 v3, v1
    v_add_f32 v4, v1, v2
    v_add_f32 v5, v1, v2
    v_rcp_f32 v6, v1
    ds_store_b32 v3, v0
    s_endpgm
