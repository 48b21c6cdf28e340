; RUN: fix
; They return in any order.
    s_load_b32 s4, s[0:1], 0x0
    s_load_b32 s5, s[0:1], 0x4
    s_add_co_i32 s6, s4, 1
    s_endpgm
