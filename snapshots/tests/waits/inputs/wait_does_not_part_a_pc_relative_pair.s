; RUN: fix
; The addend counts the bytes from s_get_pc_i64.
    s_load_b32 s6, s[0:1], 0x0
    s_get_pc_i64 s[4:5]
    s_add_co_i32 s6, .Lfar, 4
.Lfar:
    s_endpgm
