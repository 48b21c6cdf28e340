; RUN: fix
; The multiply could stand in the slot, but the wait that it needs cannot.
    ds_load_b32 v8, v9
    v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]
    v_mul_f32 v10, v8, v8
    s_endpgm
