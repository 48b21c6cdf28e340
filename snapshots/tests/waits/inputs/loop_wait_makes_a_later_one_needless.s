; RUN: fix
; The wait that the back edge needs also covers v0 from before the loop.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_mov_b32 v0, 0
.Lloop:
    ds_store_b32 v9, v1
    ds_store_b32 v9, v0
    v_add_f32 v1, v2, v3
    s_cbranch_scc1 .Lloop
    s_endpgm
