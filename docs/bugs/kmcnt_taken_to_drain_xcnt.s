; X-6: on the path with the store, the wait for the scalar load leaves its translation unanswered.
	.type kmcnt_taken_to_drain_xcnt,@function
kmcnt_taken_to_drain_xcnt:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
	s_cbranch_execz store
	s_load_b32 s2, s[0:1], 0x0
	s_branch join
store:
	global_store_b32 v[0:1], v2, off
join:
	s_mov_b32 exec_lo, s2
	s_endpgm
