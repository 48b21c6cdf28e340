; The field takes 0x7fffff, but neither one more nor a negative offset.
    global_load_async_to_lds_b128 v6, v[0:1], off
    v_add_nc_u64 v[2:3], 0x7fffff, v[0:1]
    global_load_async_to_lds_b128 v6, v[2:3], off
    v_add_nc_u64 v[4:5], 0x800000, v[0:1]
    global_load_async_to_lds_b128 v6, v[4:5], off
    v_add_nc_u64 v[8:9], -16, v[0:1]
    global_load_async_to_lds_b128 v6, v[8:9], off
    s_endpgm
