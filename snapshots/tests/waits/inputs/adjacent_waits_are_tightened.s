; RUN: fix
; The other fields stay, and two counters share an instruction.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    global_load_b32 v1, v[4:5], off
    ds_load_b32 v2, v8
    v_add_f32 v0, v6, v7
    s_wait_loadcnt 0x3
    s_wait_alu depctr_hold_cnt(0) depctr_va_vdst(5)
    ds_store_2addr_b32 v0, v1, v2 offset1:1
    s_endpgm
