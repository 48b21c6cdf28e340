; The first write reaches a reader on one path. The second reaches none.
    s_mov_b32 m0, s2
    s_cmp_eq_u32 s3, 0
    s_cbranch_scc1 done
    ds_store_addtid_b32 v1
    v_readfirstlane_b32 m0, v2
done:
    s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
    s_endpgm
