; RUN: fix
; Its one wait suits the caller that leaves fewer followers.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v0, v1, v2
    v_add_f32 v3, v1, v2
    v_add_f32 v4, v1, v2
    s_call_i64 s[4:5], .Lstore
    s_wait_dscnt 0x0
    v_add_f32 v0, v1, v2
    v_add_f32 v3, v1, v2
    s_call_i64 s[4:5], .Lstore
    s_endpgm
.Lstore:
    ds_store_b32 v9, v0
    s_set_pc_i64 s[4:5]
