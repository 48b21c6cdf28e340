; VA-1: the copy may read its LDS address before the addition has written it.
	.type async_copy_reads_valu_result,@function
async_copy_reads_valu_result:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	v_add_f32 v0, v1, v1
	global_load_async_to_lds_b32 v0, v[2:3], off
	s_endpgm
