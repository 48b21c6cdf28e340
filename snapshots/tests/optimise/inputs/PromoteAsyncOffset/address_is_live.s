; The second address is needed afterwards, so folding it would gain nothing.
    global_load_async_to_lds_b128 v6, v[0:1], off
    v_add_nc_u64 v[2:3], 64, v[0:1]
    global_load_async_to_lds_b128 v6, v[2:3], off
    global_store_b32 v[2:3], v6, off
    s_endpgm
