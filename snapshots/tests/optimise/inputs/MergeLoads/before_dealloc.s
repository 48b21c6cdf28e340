; The copy is not put off past the point where the registers are freed.
    global_load_b32 v2, v[0:1], off
    global_load_b32 v3, v[0:1], off
    s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
    s_endpgm
