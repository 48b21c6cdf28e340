; RUN: fix
; Scalar work is no filler.
    v_rcp_f32 v0, v1
    s_mov_b32 s0, 0
    v_mul_f32 v2, v0, v0
    s_endpgm
