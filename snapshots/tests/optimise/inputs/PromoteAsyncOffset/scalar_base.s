; Scalar bases are shared too.
    global_load_async_to_lds_b128 v2, v3, s[0:1]
    s_add_co_u32 s2, s0, 64
    s_add_co_ci_u32 s3, s1, 0
    global_load_async_to_lds_b128 v1, v3, s[2:3]
    s_endpgm
