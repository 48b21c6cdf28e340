; A matrix loop that alternates between two halves of LDS. It toggles its address while the loads
; may not have read it, which fails only when LDS is slow. Try `waveproof sim` and `waveproof time`.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.text
	.globl double_buffer
	.type double_buffer,@function
double_buffer:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	s_load_b96 s[4:6], s[0:1], 0x0
	v_lshlrev_b32 v0, 5, v0
	v_mov_b32 v1, v0
	v_mov_b64 v[24:25], 0
	v_mov_b64 v[26:27], 0
	v_mov_b64 v[28:29], 0
	v_mov_b64 v[30:31], 0
	s_wait_kmcnt 0x0
.Lnext_tile:
	s_wait_alu depctr_va_vdst(0)
	ds_load_b128 v[8:11], v1
	ds_load_b128 v[12:15], v1 offset:16
	ds_load_b128 v[16:19], v1 offset:1024
	ds_load_b128 v[20:23], v1 offset:1040
	s_sub_co_i32 s6, s6, 1
	s_cmp_lg_u32 s6, 0
	s_wait_dscnt 0x2
	v_xor_b32 v1, 0x800, v1
	s_wait_dscnt 0x0
	v_wmma_f32_16x16x32_f16 v[24:31], v[8:15], v[16:23], v[24:31]
	s_cbranch_scc1 .Lnext_tile
	s_wait_alu depctr_va_vdst(0)
	global_store_b128 v0, v[24:27], s[4:5]
	global_store_b128 v0, v[28:31], s[4:5] offset:16
	s_endpgm
