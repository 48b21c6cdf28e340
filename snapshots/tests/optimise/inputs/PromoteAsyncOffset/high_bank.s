; The correction needs other banks than the copy has.
    s_set_vgpr_msb 0x40
    global_load_async_to_lds_b128 v6, v[0:1], off
    s_set_vgpr_msb 0x4000
    v_add_nc_u64 v[2:3], 64, v[0:1]
    s_set_vgpr_msb 0x40
    global_load_async_to_lds_b128 v7, v[2:3], off
    s_endpgm
