; VA-1: the copy is no VALU, so va_vdst(1) does not retire the addition.
	.type async_copy_counted_as_valu,@function
async_copy_counted_as_valu:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	v_add_f32 v0, v1, v1
	global_load_async_to_lds_b32 v4, v[2:3], off
	ds_store_b32 v5, v0
	s_endpgm
