//! Errors, limits, and input that is not for us.

use waveproof_ir::{ReadError, text};

use crate::{KERNEL, error, try_unit, why_unknown};

#[test]
fn another_target_is_named() {
    for directive in [
        ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942:xnack-\"",
        ".amd_amdgpu_isa \"amdgcn--amdpal--gfx942\"",
    ] {
        assert_eq!(
            text::listing(&format!("{directive}\n.if")),
            Err(ReadError::OtherTarget("gfx942".into()))
        );
    }
    assert!(
        text::listing(".amdgcn_target \"amdgcn-amd-amdhsa--gfx1250:xnack+\"\ns_endpgm").is_ok()
    );
}

#[test]
fn other_files_are_not_gpu_code() {
    for input in [
        &b""[..],
        b"\n\n; nothing\n",
        b"{\"name\": \"kernel\"}",
        b".text\nmain:\n\tmovq %rsp, %rbp\n\tret\n",
        b"#include <stdio.h>\nint main() { /* never closed",
        b"import triton\nv_ptrs += 1\n",
        b"%0 = \"tt.load\"(%1) : i32\n",
        b"a.out:\tfile format elf64-x86-64\n",
        b"\x89PNG\r\n\x1a\n\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\nv_ x",
    ] {
        assert_eq!(
            try_unit(input, &[]).err(),
            Some(ReadError::NotGpuCode),
            "{}",
            input.escape_ascii()
        );
    }
    assert_eq!(why_unknown("; stray\0\ns_endpgm"), "understood");
    assert_eq!(why_unknown("v_frobnicate v0"), "unknown instruction `v_frobnicate`");
}

#[test]
fn faults_name_their_file_and_line() {
    for (input, message) in [
        ("/* open", "main.s:2: this comment is never closed"),
        (".if 1", "main.s:2: this `.if` has no `.endif`"),
        (".if 0", "main.s:2: this `.if` has no `.endif`"),
        (".endif", "main.s:2: `.endif` has no `.if`"),
        (".if missing\n.endif", "main.s:2: `missing` has no constant value here"),
        (".rept 1/0\n.endr", "main.s:2: `1/0` has no constant value here"),
        (".macro M", "main.s:2: this block has no `.endm`"),
        (".macro M a:req\n.endm\nM", "main.s:4: the macro needs a value for `a`"),
        (".macro M\n.endm\nM 1", "main.s:4: the macro is given too many arguments"),
        (
            ".macro M\nx:\n.endm\nM\nM",
            "main.s:3: `x` is already defined (reached from line 6 of main.s)",
        ),
        (".error \"too wide\"", "main.s:2: the input stops with `.error` \"too wide\""),
        (".amdgpu_metadata", "main.s:2: `.amdgpu_metadata` has no `.end_amdgpu_metadata`"),
        (".include \"gone.inc\"", "main.s:2: cannot include `gone.inc`: no such file"),
        (
            "#if FAST",
            "main.s:2: this needs the C preprocessor: pass the output of `clang -E` instead",
        ),
    ] {
        assert_eq!(error(&format!("s_nop 0\n{input}\ns_endpgm")), message);
    }
    let included = try_unit(b"s_nop 0\n.include \"a\"", &[("a", "\n\n.endr")]).unwrap_err();
    assert_eq!(
        included.to_string(),
        "lib/a:3: `.endr` has no block to end (reached from line 2 of main.s)"
    );
}

#[test]
fn utf16_is_refused_by_name() {
    let bytes: Vec<u8> = "\u{feff}s_endpgm".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(try_unit(&bytes, &[]).unwrap_err().to_string().contains("UTF-16"));
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(error(".macro M\nM\n.endm\nM").contains("nest more than 64 deep"));
    assert!(error(".rept 1 << 40\ns_nop 0\n.endr").contains("expand more than 4000000 times"));
    assert!(error(".macro M a\nM \\a\\a\n.endm\nM x").contains("an argument is longer than 1 MiB"));
    let wide = format!(".rept 1000000\n; {}\n.endr", "x".repeat(1000));
    assert!(error(&wide).contains("expands to more than 512 MiB"));
    let circular = try_unit(b".include \"a\"", &[("a", ".include \"a\"")]).unwrap_err();
    assert!(circular.to_string().contains("nest more than 64 deep"));
    let often = try_unit(b".rept 10001\n.include \"a\"\n.endr", &[("a", "")]).unwrap_err();
    assert!(often.to_string().contains("includes more than 10000 files"));
    let deep = format!("s_nop {}", "(".repeat(100_000));
    assert_eq!(why_unknown(&deep), "expressions nest more than 200 deep");
}

#[test]
fn symbols_that_are_circular_or_double_at_each_step_have_no_value() {
    assert_eq!(why_unknown("a = b\nb = a\ns_nop a"), "`a` has no constant value here");
    let doubling = format!("a = later\n{}later = 0\ns_nop a", "a = a + a\n".repeat(100));
    assert_eq!(why_unknown(&doubling), "`a` has no constant value here");
}

#[test]
fn no_prefix_of_a_file_causes_a_panic() {
    for input in [KERNEL, crate::stir::MODULE, crate::objdump::LISTING, crate::rewriting::MACROS] {
        for end in 0..input.len() {
            if let Ok(unit) = try_unit(&input.as_bytes()[..end], &[]) {
                for at in (0..unit.listing.statements.len() as u32).rev().take(2) {
                    assert!(unit.source.site(&unit.listing, at, 0).written.is_some());
                }
            }
        }
    }
}
