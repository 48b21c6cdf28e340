; RUN: fix --expert
; Normal mode at the call and the return, with a drain before the return.
    .type f,@function
f:
    s_wait_loadcnt_dscnt 0x0
    s_wait_kmcnt 0x0
    v_mov_b32 v0, 0
    s_swap_pc_i64 s[30:31], s[0:1]
    v_add_f32 v0, v0, v0
    s_set_pc_i64 s[30:31]
