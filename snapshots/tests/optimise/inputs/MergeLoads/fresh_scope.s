; A wider scope asks for a fresh value.
    global_load_b32 v2, v[0:1], off scope:SCOPE_DEV
    global_load_b32 v3, v[0:1], off scope:SCOPE_DEV
    s_wait_loadcnt 0x0
    v_add_nc_u32 v2, v2, v3
    ds_store_b32 v7, v2
    s_endpgm
