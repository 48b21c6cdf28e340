; RUN: opt RemoveWaitAluPass
; That write cannot be deleted, so neither can the wait.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 3), 6
    v_add_f32 v0, v1, v2
    s_wait_alu depctr_va_vdst(0)
    ds_store_b32 v9, v0
    s_endpgm
