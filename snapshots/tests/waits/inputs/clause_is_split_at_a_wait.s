; RUN: fix
; The third and fourth loads need the results of the first two.
    s_clause 0x4
    global_load_b32 v0, v[8:9], off
    global_load_b32 v1, v[8:9], off offset:4
    global_load_b32 v2, v0, s[0:1]
    global_load_b32 v3, v1, s[0:1]
    global_load_b32 v4, v[8:9], off offset:8
    s_endpgm
