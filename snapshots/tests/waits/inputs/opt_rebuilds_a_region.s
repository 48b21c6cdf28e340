; RUN: opt RemoveWaitAluPass InsertWaitAluPass --from-label .Lloop --to-label .Ldone
; The waits and the mode write outside it stay.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    s_wait_alu depctr_va_vdst(0)
.Lloop:
    v_add_f32 v0, v1, v2
    s_wait_alu depctr_va_vdst(0)
    v_add_f32 v3, v1, v2
    ds_store_b32 v9, v0
    s_wait_dscnt 0x0
    s_cbranch_scc1 .Lloop
.Ldone:
    s_wait_alu depctr_va_vdst(0)
    s_endpgm
