; The clause shrinks, and the wait still covers the store before the barrier.
    ds_store_b32 v6, v7
    s_clause 0x2
    ds_load_b32 v2, v0
    ds_load_b32 v4, v1
    ds_load_b32 v3, v0
    s_wait_dscnt 0x3
    s_barrier_signal -1
    s_barrier_wait -1
    s_wait_dscnt 0x0
    ds_store_b96 v7, v[2:4]
    s_endpgm
