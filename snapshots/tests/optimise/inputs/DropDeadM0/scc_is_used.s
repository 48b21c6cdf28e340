; M0 is dead, but the carry is not.
    s_add_co_u32 m0, s2, s3
    s_cselect_b32 s4, 1, 2
    v_mov_b32 v1, s4
    ds_store_b32 v0, v1
    s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
    s_endpgm
