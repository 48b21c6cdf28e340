; DEALLOC_VGPRS does not read M0, so both steps of the value go.
    s_lshl_b32 m0, s2, 4
    s_add_co_i32 m0, m0, 1
    s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
    s_endpgm
