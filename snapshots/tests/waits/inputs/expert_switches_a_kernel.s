; RUN: fix --expert
; The mode write stays out of the loop.
.Lloop:
    ds_store_b32 v9, v0
    v_add_f32 v0, v0, v1
    s_cbranch_scc1 .Lloop
    s_endpgm
