#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| waveproof_ir_fuzz::exercise(bytes, "input.co"));
