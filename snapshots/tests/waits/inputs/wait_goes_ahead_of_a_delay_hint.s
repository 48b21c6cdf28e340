; RUN: fix
; The hint stays with its instruction.
    ds_load_b32 v0, v8
    s_delay_alu instid0(VALU_DEP_1)
    v_mov_b32 v1, v0
    s_endpgm
