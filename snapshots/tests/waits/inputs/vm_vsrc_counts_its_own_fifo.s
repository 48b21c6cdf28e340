; RUN: fix
; The global stores say nothing of the LDS FIFO.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    ds_store_b32 v0, v1
    ds_store_b32 v2, v3
    global_store_b32 v[4:5], v6, off
    global_store_b32 v[4:5], v6, off
    v_mov_b32 v0, 0
    s_endpgm
