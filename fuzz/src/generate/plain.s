; The plainest instruction of each kind that the model tells apart.
; As an alphabet, v0 and v16 stand for any two registers, and those from v160 for themselves.
v_add_f32 v0, v16, v16
v_cmp_eq_u32 vcc_lo, v16, v16
v_cmpx_eq_u32 v16, v16
v_readfirstlane_b32 s0, v16
v_writelane_b32 v0, s0, 0
v_permlane16_b32 v0, v16, s0, s0
v_add_nc_u64 v[0:1], v[16:17], v[16:17]
v_cvt_f64_f32 v[0:1], v16
v_perm_pk16_b4_u4 v[0:1], v16, v16, v[16:17]
v_nop
v_fma_f64 v[0:1], v[16:17], v[16:17], v[16:17]
v_rcp_f32 v0, v16
v_s_rcp_f32 s0, s1
v_rcp_f64 v[0:1], v[16:17]
v_dot4_u32_u8 v0, v16, v16, v16
v_wmma_f32_16x16x4_f32 v[0:7], v[16:17], v[16:17], v[0:7]
v_wmma_f32_16x16x32_f16 v[0:7], v[16:23], v[16:23], v[0:7]
v_wmma_f16_16x16x32_f16 v[0:3], v[16:23], v[16:23], v[0:3]
v_wmma_f32_16x16x64_fp8_fp8 v[0:7], v[16:23], v[16:23], v[0:7]
v_wmma_f32_16x16x128_fp8_fp8 v[0:7], v[16:31], v[16:31], v[0:7]
v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[16:23], v[16:23], v[0:7], v16, v16 matrix_a_fmt:MATRIX_FMT_FP4 matrix_b_fmt:MATRIX_FMT_FP4
v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[16:31], v[16:31], v[0:7], v16, v16
v_wmma_i32_16x16x64_iu8 v[0:7], v[16:23], v[16:23], v[0:7]
v_swmmac_f32_16x16x64_f16 v[0:7], v[16:23], v[16:31], v16
v_swmmac_i32_16x16x128_iu8 v[0:7], v[16:23], v[16:31], v[16:17]
global_load_b32 v0, v16, s[0:1]
global_store_b32 v16, v0, s[0:1]
global_atomic_add_u32 v16, v0, s[0:1]
buffer_load_b32 v0, v16, s[0:3], null offen
buffer_store_b32 v0, v16, s[0:3], null offen
scratch_load_b32 v0, v16, off
scratch_store_b32 v16, v0, off
flat_load_b32 v0, v[16:17]
flat_store_b32 v[16:17], v0
global_prefetch_b8 v16, s[0:1]
flat_prefetch_b8 v[16:17]
global_load_async_to_lds_b32 v0, v16, s[0:1]
global_store_async_from_lds_b32 v16, v0, s[0:1]
global_inv
global_wb
tensor_load_to_lds s[0:3], s[4:11]
ds_load_b32 v0, v16
ds_store_b32 v16, v0
s_load_b32 s0, s[2:3], 0x0
s_mov_b32 s2, s0
s_cmp_eq_u32 s0, s1
s_mov_b32 exec_lo, s0
s_and_saveexec_b32 s0, s1
s_barrier_signal -1
s_barrier_wait -1
