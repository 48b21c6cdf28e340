; RUN: fix
; Two loads may write one register out of order.
    global_load_b32 v0, v[2:3], off
    global_load_b32 v0, v[4:5], off
    s_endpgm
