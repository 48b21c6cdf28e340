; RUN: fix --assume llvm
; VA-15 makes a wide WMMA a follower of any pipe.
    s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
    v_add_f32 v90, v91, v92
    v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
    ds_store_b32 v99, v90
    s_endpgm
