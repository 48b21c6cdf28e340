; The first base is gone by the second copy, which becomes the base of the third.
    global_load_async_to_lds_b128 v6, v[0:1], off
    v_add_nc_u64 v[2:3], 64, v[0:1]
    v_add_nc_u64 v[4:5], 0x80, v[0:1]
    v_add_nc_u32 v0, 16, v6
    global_load_async_to_lds_b128 v0, v[2:3], off
    global_load_async_to_lds_b128 v6, v[4:5], off
    s_endpgm
