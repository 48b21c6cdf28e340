; COEX-5: the copy is no VALU, so it does not part the addition from the reciprocal.
	.type async_copy_counted_as_filler,@function
async_copy_counted_as_filler:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	v_rcp_f32 v0, v1
	global_load_async_to_lds_b32 v4, v[2:3], off
	v_add_f32 v5, v0, v0
	s_endpgm
