; VM-8: the wait for the LDS load says nothing of the store, which may not have read v1.
	.type dscnt_taken_to_cover_a_store,@function
dscnt_taken_to_cover_a_store:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	global_store_b32 v[2:3], v1, off
	ds_load_b32 v4, v5
	v_add_f32 v1, v4, v4
	s_endpgm
