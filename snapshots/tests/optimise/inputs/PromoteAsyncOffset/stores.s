; A store has its LDS address in the second operand.
    v_add_co_u32 v2, vcc_lo, 0x100, v0
    v_add_co_ci_u32 v3, null, 0, v1, vcc_lo
    global_store_async_from_lds_b128 v[2:3], v6, off
    v_add_co_u32 v4, vcc_lo, 0x200, v0
    v_add_co_ci_u32 v5, null, 0, v1, vcc_lo
    global_store_async_from_lds_b128 v[4:5], v6, off
    s_endpgm
