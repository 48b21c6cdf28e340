; RUN: fix
; Memory or LDS may serve it.
    flat_load_b32 v0, v[2:3]
    v_mov_b32 v1, v0
    s_endpgm
