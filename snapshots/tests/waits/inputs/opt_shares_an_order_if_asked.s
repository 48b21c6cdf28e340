; RUN: opt InsertWaitAluPass=assumeInOrderVaVdstAcrossPipes --assume HIDE-6
; The transcendental becomes a follower.
    v_add_f32 v0, v1, v2
    v_rcp_f32 v3, v1
    ds_store_b32 v9, v0
    s_endpgm
