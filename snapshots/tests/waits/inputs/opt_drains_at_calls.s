; RUN: opt InsertWaitAluPass
; StinkyTofu's convention, with a mode write at its entry label.
    s_mov_b32 s0, 0
label_ASM_Start:
    v_add_f32 v0, v1, v2
    s_call_i64 s[4:5], label_Activation
    s_endpgm
label_Activation:
    v_max_num_f32 v0, v0, 0
    s_set_pc_i64 s[4:5]
