; RUN: fix
; In multi-group mode a replay would read both again.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
    global_store_b32 v[0:1], v2, off
    global_store_b32 v[4:5], v6, off
    v_mov_b32 v2, 0
    s_mov_b32 exec_lo, -1
    s_endpgm
