; RUN: fix
; Each use waits for its own load only.
    global_load_b32 v0, v[8:9], off
    global_load_b32 v1, v[8:9], off offset:4
    ds_load_b32 v2, v10
    v_mov_b32 v4, v0
    v_add_f32 v5, v1, v2
    s_endpgm
