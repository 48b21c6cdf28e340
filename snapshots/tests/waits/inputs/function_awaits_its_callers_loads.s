; RUN: fix
; Any register may be pending at entry, and no load may be at the return.
    .type f,@function
f:
    v_add_f32 v0, v0, s4
    global_load_b32 v0, v[2:3], off
    s_set_pc_i64 s[30:31]
