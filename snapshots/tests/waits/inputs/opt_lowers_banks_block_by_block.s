; RUN: opt RaiseVgprMsbPass InsertVgprMsbPass
; The loop is entered and left with the banks at zero.
    s_set_vgpr_msb 0x41
.Lloop:
    v_add_f32 v1, v2, v3
    s_cbranch_scc1 .Lloop
    s_set_vgpr_msb 0x4100
    v_mov_b32 v0, 0
    s_endpgm
