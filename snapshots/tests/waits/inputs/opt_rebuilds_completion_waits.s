; RUN: opt StinkyRemoveWaitCntPass StinkyWaitCntInsertionPass
; One counter a wait; storecnt stays.
    global_load_b32 v0, v[8:9], off
    ds_load_b32 v1, v10
    ds_load_b32 v2, v10 offset:4
    s_wait_loadcnt_dscnt 0x0
    v_add_f32 v3, v0, v1
    s_wait_storecnt 0x0
    s_endpgm
