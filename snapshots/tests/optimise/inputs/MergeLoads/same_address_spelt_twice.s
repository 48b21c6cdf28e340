; The address is the same, whether the constant is added or in the field.
    global_load_b96 v[4:6], v[0:1], off offset:16
    v_add_nc_u64 v[2:3], 16, v[0:1]
    global_load_b96 v[8:10], v[2:3], off
    s_wait_loadcnt 0x0
    ds_store_b96 v7, v[8:10]
    s_endpgm
