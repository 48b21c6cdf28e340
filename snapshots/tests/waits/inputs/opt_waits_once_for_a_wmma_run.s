; RUN: opt StinkyWaitCntInsertionPass=mergeWaitsInWmmaRuns
; The second WMMA's wait goes before the first.
    ds_load_b128 v[8:11], v99
    ds_load_b128 v[32:35], v99
    ds_load_b128 v[40:43], v99
    v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
    v_wmma_f32_16x16x32_f16 v[24:31], v[32:39], v[16:23], v[24:31]
    s_endpgm
