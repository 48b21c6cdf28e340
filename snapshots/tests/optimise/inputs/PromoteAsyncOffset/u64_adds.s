; A copy with a scalar base, then two whose addresses come from 64-bit adds.
    v_mov_b32 v1, 0
    v_and_b32 v0, 0x3ff, v0
    v_add_nc_u64 v[2:3], s[0:1], v[0:1]
    global_load_async_to_lds_b128 v1, v0, s[0:1]
    v_add_nc_u64 v[4:5], 0x100, v[2:3]
    global_load_async_to_lds_b128 v1, v[4:5], off
    v_add_nc_u64 v[2:3], 0x200, v[2:3]
    global_load_async_to_lds_b128 v1, v[2:3], off
    s_endpgm
