; RUN: fix
; X-8: the hardware holds the load until the store it overwrites is translated.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
    global_store_b32 v[0:1], v2, off
    global_load_b32 v2, v[4:5], off
    v_mov_b32 v0, 0
    s_endpgm
