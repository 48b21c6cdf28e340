; A new address, an overwritten result and a new EXEC each keep the next load.
    global_load_b32 v2, v[0:1], off
    v_add_nc_u32 v0, 4, v0
    global_load_b32 v3, v[0:1], off
    v_not_b32 v3, v3
    global_load_b32 v4, v[0:1], off
    s_mov_b32 exec_lo, -1
    global_load_b32 v5, v[0:1], off
    ds_store_b128 v7, v[2:5]
    s_endpgm
