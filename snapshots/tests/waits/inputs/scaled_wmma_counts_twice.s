; RUN: fix
; The fused scale load is a follower too.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
    v_wmma_scale_f32_16x16x128_f8f6f4 v[24:31], v[32:47], v[48:63], v[24:31], v64, v65
    ds_store_b32 v99, v0
    s_endpgm
