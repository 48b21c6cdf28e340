; RUN: opt StinkyWaitCntInsertionPass=enableLoopCarriedTokenDeps
; The load needs the copy of the iteration before, and the copy the load.
.Lloop:
    ds_load_b32 v2, v0 // st.token:1
    s_wait_tensorcnt 0xa
    tensor_load_to_lds s[0:3], s[4:11] // st.token:1
    s_cbranch_scc1 .Lloop
    s_endpgm
