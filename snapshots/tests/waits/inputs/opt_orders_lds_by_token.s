; RUN: opt StinkyWaitCntInsertionPass --NumWaves 4 --assume HAZ-7
; Each barrier waits for its own token's accesses.
    tensor_load_to_lds s[0:3], s[4:11] // st.token:0
    tensor_load_to_lds s[12:15], s[4:11] // st.token:1
    ds_store_b32 v0, v1 // st.token:2
    ds_load_b32 v2, v0 // st.token:1
    s_barrier_signal -1 // st.token:0
    s_barrier_wait -1 // st.token:0
    s_barrier_signal -1 // st.token:2
    s_barrier_wait -1 // st.token:2
    s_endpgm
