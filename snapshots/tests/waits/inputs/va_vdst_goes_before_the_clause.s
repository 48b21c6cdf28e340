; RUN: fix
; One wait serves every member.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_mov_b32 v0, 0
    v_mov_b32 v1, 0
    v_mov_b32 v2, 0
    s_clause 0x1
    global_store_b32 v[8:9], v0, off
    global_store_b32 v[8:9], v1, off offset:4
    s_endpgm
