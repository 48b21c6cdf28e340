; RUN: opt InsertCoexecHazardPass
; COEX-6, which `fix` leaves out by default.
    v_rcp_f32 v0, v1
    v_sqrt_f32 v2, v0
    s_endpgm
