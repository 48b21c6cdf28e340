; Documented readers, the undocumented id 10 and unknown ids all keep their write.
    s_mov_b32 m0, s0
    s_sendmsg sendmsg(MSG_INTERRUPT)
    s_mov_b32 m0, s1
    s_sendmsghalt sendmsg(MSG_INTERRUPT)
    s_mov_b32 m0, s2
    s_sendmsg 2
    s_mov_b32 m0, s3
    s_sendmsg 9
    s_mov_b32 m0, s4
    s_sendmsg 10
    s_mov_b32 m0, s5
    s_sendmsg 14
    s_endpgm
