; RUN: fix
; No more than 63 can be in flight, so the first is done and the second is not.
    ds_load_b32 v0, v9
    ds_load_b32 v1, v9
    .rept 62
    ds_store_b32 v9, v8
    .endr
    v_mov_b32 v2, v0
    v_mov_b32 v3, v1
    s_endpgm
