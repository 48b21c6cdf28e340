; RUN: opt InsertWaitAluPass
; VA-18, where `fix` would wait for nothing.
    v_add_f32 v0, v1, v2
    s_and_saveexec_b32 s0, s1
    s_endpgm
