; Nothing merges across a store, a barrier, an invalidate or the arrival of a copy.
    global_load_b32 v2, v[0:1], off
    global_store_b32 v[8:9], v7, off
    global_load_b32 v3, v[0:1], off
    s_barrier_signal -1
    s_barrier_wait -1
    global_load_b32 v4, v[0:1], off
    global_inv scope:SCOPE_DEV
    global_load_b32 v5, v[0:1], off
    s_wait_asynccnt 0x0
    global_load_b32 v6, v[0:1], off
    ds_store_b128 v7, v[2:5]
    s_endpgm
