; A writer and a reader in each pipe and FIFO, an EXEC write, and partial waits.
; v0 stands for any register, and those from v160 for themselves.
v_mov_b32 v0, 0
v_mov_b32 v160, v0
v_rcp_f32 v0, 1.0
v_rcp_f32 v161, v0
v_floor_f64 v[0:1], 1.0
v_floor_f64 v[162:163], v[0:1]
v_wmma_f32_16x16x32_f16 v[0:7], v[176:183], v[176:183], 0
v_wmma_f32_16x16x32_f16 v[168:175], v[0:7], v[0:7], 0
global_load_b32 v0, v176, s[0:1]
global_store_b32 v176, v0, s[0:1]
ds_load_b32 v0, v176
ds_store_b32 v176, v0
flat_load_b32 v0, v[176:177]
flat_store_b32 v[176:177], v0
s_mov_b32 exec_lo, s2
s_wait_alu depctr_va_vdst(1) depctr_vm_vsrc(1)
s_wait_loadcnt_dscnt 0x101
s_wait_storecnt_dscnt 0x0
