; RUN: fix
; One wait retires the read on each path, so nothing is missing.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    s_cbranch_scc1 .Lstore
    global_load_b32 v0, v[2:3], off
    s_branch .Ljoin
.Lstore:
    global_store_b32 v[2:3], v1, off
.Ljoin:
    s_wait_loadcnt 0x0
    s_wait_storecnt 0x0
    v_mov_b32 v2, 0
    s_endpgm
