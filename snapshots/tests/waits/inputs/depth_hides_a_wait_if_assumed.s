; RUN: fix --assume stinkytofu
; After eleven more in its FIFO, VM-11 takes a source as read.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    ds_store_b32 v0, v1
    .rept 11
    ds_store_b32 v2, v3
    .endr
    v_mov_b32 v0, 0
    s_endpgm
