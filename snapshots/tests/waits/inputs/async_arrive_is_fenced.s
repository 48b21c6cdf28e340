; RUN: fix
; HAZ-5 holds in either mode.
    v_mov_b32 v1, 0
    ds_atomic_async_barrier_arrive_b64 v0
    s_endpgm
