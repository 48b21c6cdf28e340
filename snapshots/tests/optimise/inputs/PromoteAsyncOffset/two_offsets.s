; One pair of registers is reused for all three addresses, so the corrections go elsewhere.
    v_add_co_u32 v2, vcc_lo, 0x100, v0
    v_add_co_ci_u32 v3, null, 0, v1, vcc_lo
    global_load_async_to_lds_b128 v6, v[2:3], off
    v_add_co_u32 v2, vcc_lo, 0x200, v0
    v_add_co_ci_u32 v3, null, 0, v1, vcc_lo
    global_load_async_to_lds_b128 v6, v[2:3], off
    v_add_co_u32 v2, vcc_lo, 0x204, v0
    v_add_co_ci_u32 v3, null, 0, v1, vcc_lo
    global_load_async_to_lds_b128 v6, v[2:3], off
    s_endpgm
