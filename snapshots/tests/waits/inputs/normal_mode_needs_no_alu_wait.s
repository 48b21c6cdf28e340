; RUN: fix
; Outside expert mode the hardware guards both ALU counters.
    v_add_f32 v0, v1, v2
    ds_store_b32 v9, v0
    v_mov_b32 v0, 0
    s_endpgm
