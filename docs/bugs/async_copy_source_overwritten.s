; VM-1: the addition may overwrite the LDS address before the copy has read it.
	.type async_copy_source_overwritten,@function
async_copy_source_overwritten:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	global_load_async_to_lds_b32 v0, v[2:3], off
	v_add_f32 v0, v1, v1
	s_endpgm
