; RUN: fix --assume none
; X-11 spares the bank switch only while the load comes straight after it.
    ds_load_b64 v[4:5], v9
    global_load_b32 v0, v[2:3], off
    s_set_vgpr_msb 0x40
    global_load_b32 v1, v[4:5], off
    s_endpgm
