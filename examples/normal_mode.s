; Doubles an array in normal scheduling mode, where the hardware guards VALU results by itself.
; It is proved as it stands. Try `waveproof fix --expert`.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.text
	.globl normal_mode
	.type normal_mode,@function
normal_mode:
	s_load_b64 s[2:3], s[0:1], 0x0
	v_lshlrev_b32 v0, 2, v0
	s_wait_kmcnt 0x0
	global_load_b32 v1, v0, s[2:3]
	s_wait_loadcnt 0x0
	v_add_f32 v1, v1, v1
	global_store_b32 v0, v1, s[2:3]
	s_endpgm
