; Every register that the kernel has is in use at the second copy, and none is added.
    global_load_async_to_lds_b128 v2, v3, s[0:1]
    s_add_nc_u64 s[2:3], s[0:1], 64
    global_load_async_to_lds_b128 v2, v3, s[2:3]
    ds_store_b128 v0, v[0:3]
    s_endpgm
