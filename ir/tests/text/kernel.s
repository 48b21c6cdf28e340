	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.text
	.globl	scale                           ; -- Begin function scale
	.p2align	8
	.type	scale,@function
scale:                                  ; @scale
; %bb.0:
	.loc	1 12 0
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	s_load_b128 s[4:7], s[0:1], 0x10 nv
	v_dual_mov_b32 v2, 0 :: v_dual_bitop2_b32 v1, 31, v0 bitop3:0x40
	s_wait_kmcnt 0x0
	s_and_saveexec_b32 s2, vcc_lo
	s_cbranch_execz .LBB0_2
.LBB0_1:                                ; =>This Inner Loop Header: Depth=1
	s_wait_alu depctr_va_vdst(0) depctr_vm_vsrc(1)
	global_load_b128 v[4:7], v1, s[4:5] offset:-16 scale_offset th:TH_LOAD_LU scope:SCOPE_SE
	s_wait_loadcnt_dscnt 0x102
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(SALU_CYCLE_1)
	v_fma_f32 v3, -v4, |v5|, -0.5
	v_mov_b32_dpp v8, v3 row_xmask:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_mov_b32_dpp v9, v8 row_xmask:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_pk_mul_f32 v[4:5], v[4:5], v[6:7] op_sel_hi:[1,0]
	v_cvt_f32_f16_e32 v10, v9.h
	v_cmp_gt_f32_e32 vcc_lo, 0x42c80000, v10
	ds_swizzle_b32 v11, v10 offset:swizzle(SWAP,16)
	ds_store_2addr_b32 v1, v10, v11 offset0:4 offset1:8
	s_set_vgpr_msb 0x41                     ;  msbs: dst=1 src0=1 src1=0 src2=0
	v_wmma_f32_16x16x32_f16 v[0:7] /*v[256:263]*/, v[8:15] /*v[264:271]*/, v[250:257], 0
	s_set_vgpr_msb 0x4100
	s_cbranch_vccnz .LBB0_1
.LBB0_2:
	s_or_b32 exec_lo, exec_lo, s2
	s_get_pc_i64 s[8:9]
	s_add_nc_u64 s[8:9], s[8:9], helper@rel64+4
	s_swap_pc_i64 s[30:31], s[8:9]
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
	.section	.rodata,"a",@progbits
	.amdhsa_kernel scale
		.amdhsa_next_free_vgpr 272
		.amdhsa_next_free_sgpr 32
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	scale, .Lfunc_end0-scale
	.set scale.num_vgpr, max(272, helper.num_vgpr)
	.type	helper,@function
helper:
	s_wait_loadcnt_dscnt 0x0
	s_wait_kmcnt 0x0
	s_set_pc_i64 s[30:31]
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.asciz	"a string with ; and /* in it"
	.amdgpu_metadata
---
amdhsa.kernels:
  - .name: "scale /* it's
    s_nop: 0
...
	.end_amdgpu_metadata
