; RUN: fix
; Each half of the loop waits for the other.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
.Lloop:
    ds_store_b32 v9, v0
    v_add_f32 v0, v0, v1
    s_cbranch_scc1 .Lloop
    s_endpgm
