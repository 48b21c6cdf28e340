; y = a * x + y in expert scheduling mode, with both of its s_wait_alu missing.
; Try `waveproof check`, then `waveproof fix`.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.text
	.globl saxpy
	.type saxpy,@function
saxpy:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	s_load_b128 s[4:7], s[0:1], 0x0
	s_load_b32 s8, s[0:1], 0x10
	s_wait_kmcnt 0x0
	v_lshlrev_b32 v0, 2, v0
	global_load_b32 v1, v0, s[4:5]
	global_load_b32 v2, v0, s[6:7]
	s_wait_loadcnt 0x0
	v_fmac_f32 v2, s8, v1
	global_store_b32 v0, v2, s[6:7]
	s_endpgm
