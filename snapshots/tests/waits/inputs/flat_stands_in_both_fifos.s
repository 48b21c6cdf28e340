; RUN: fix
; It gets the larger of its two counts, not their sum.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    flat_store_b32 v[0:1], v2
    ds_store_b32 v4, v5
    ds_store_b32 v4, v5
    global_store_b32 v[6:7], v8, off
    v_mov_b32 v2, 0
    s_endpgm
