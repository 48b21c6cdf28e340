; All addresses are formed first. The lowest is the base, and hints stay as written.
    v_add_co_u32 v2, vcc_lo, 0x100, v0
    v_add_co_ci_u32 v3, null, 0, v1, vcc_lo
    v_add_co_u32 v4, vcc_lo, 0x200, v0
    v_add_co_ci_u32 v5, null, 0, v1, vcc_lo
    v_add_co_u32 v6, vcc_lo, 0x300, v0
    v_add_co_ci_u32 v7, null, 0, v1, vcc_lo
    global_load_async_to_lds_b128 v8, v[2:3], off
    global_load_async_to_lds_b128 v9, v[4:5], off th:TH_LOAD_NT
    global_load_async_to_lds_b128 v10, v[6:7], off scope:SCOPE_DEV
    s_endpgm
