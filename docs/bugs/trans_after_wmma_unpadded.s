; COEX-2: the reciprocal reads the matrix result with no fillers between.
	.type trans_after_wmma_unpadded,@function
trans_after_wmma_unpadded:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
	v_rcp_f32 v24, v0
	s_endpgm
