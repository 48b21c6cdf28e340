; VA-3: the load may overwrite v1 before the addition has read it.
	.type load_overwrites_valu_source,@function
load_overwrites_valu_source:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	v_add_f32 v0, v1, v1
	ds_load_b32 v1, v2
	s_endpgm
