; Instructions with a rule of their own, which few programs contain.
ds_atomic_async_barrier_arrive_b64 v16
s_prefetch_data s[0:1], 0x0, null, 0
s_sleep 0x8000
s_dcache_inv
s_sendmsg sendmsg(MSG_INTERRUPT)
s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_DOORBELL)
s_barrier_signal_isfirst -1
s_setprio 1
s_getreg_b32 s0, hwreg(2)
s_getreg_b32 s0, hwreg(20)
s_getreg_b32 s0, hwreg(33)
s_add_co_u32 s102, src_flat_scratch_base_lo, s0
s_mov_b32 s0, src_flat_scratch_base_lo
s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 1), 0
s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 2, 1), 1
s_nop 0
