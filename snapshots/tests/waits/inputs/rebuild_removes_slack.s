; RUN: fix --rebuild
; One wait is too strict, one needless, and one right. Scalar fields stay.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    v_add_f32 v3, v1, v2
    s_wait_alu depctr_va_vdst(0)
    ds_store_b32 v9, v0
    s_wait_alu depctr_vm_vsrc(0) depctr_sa_sdst(0)
    s_mov_b32 s0, 0
    s_wait_alu depctr_vm_vsrc(0)
    v_mov_b32 v0, 0
    s_endpgm
