; RUN: fix
; Other VALU count as fillers, and a matrix input needs one more.
    v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
    v_mov_b32 v90, 0
    v_mov_b32 v91, v0
    v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
    v_wmma_f32_16x16x32_f16 v[24:31], v[0:7], v[16:23], v[24:31]
    s_endpgm
