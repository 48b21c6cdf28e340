; A trap handler may read M0.
    s_mov_b32 m0, s2
    s_trap 3
    s_endpgm
