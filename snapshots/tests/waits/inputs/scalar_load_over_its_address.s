; RUN: fix --assume none
; No wait can help.
    s_load_b64 s[0:1], s[0:1], 0x0
    s_endpgm
