; Scalar loads merge too.
    s_load_b64 s[4:5], s[0:1], 0x10
    s_load_b64 s[6:7], s[0:1], 0x10
    s_wait_kmcnt 0x0
    global_store_b32 v0, v1, s[6:7]
    s_endpgm
