; RUN: opt RemoveWaitAluPass
; The mode write and both counted fields go.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    s_wait_alu depctr_va_vdst(0) depctr_hold_cnt(0)
    ds_store_b32 v9, v0
    s_wait_alu depctr_vm_vsrc(0)
    v_mov_b32 v0, 0
    s_endpgm
