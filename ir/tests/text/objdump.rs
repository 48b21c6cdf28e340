//! Listings from `llvm-objdump`.

use waveproof_ir::{InputFormat, Program, RewriteError, text};

use crate::{error, unit};

pub const LISTING: &str = "
k.co:\tfile format elf64-amdgpu

Disassembly of section .text:

0000000000001600 <first>:
\tv_mov_b32_e32 v0, 0x1234                 // 000000001600: 7E0002FF 00001234

0000000000001608 <again>:
\ts_cbranch_scc1 65535                     // 000000001608: BFA2FFFF <again>
\ts_endpgm                                 // 00000000160C: BFB00000
\t.long 0xffffffff                         // 000000001610: FFFFFFFF
\t\t...

0000000000001700 <second>:
\ts_get_pc_i64 s[0:1]                      // 000000001700: BE804700
\ts_add_nc_u64 s[0:1], s[0:1], lit64(0x0)  // 000000001704: A980FE00 00000000 00000000
\t\t0000000000001708:  R_AMDGPU_REL64\tcallee+0x4
\ts_swap_pc_i64 s[30:31], s[0:1]           // 000000001710: BE9E4900
\ts_endpgm                                 // 000000001714: BFB00000
";

#[test]
fn branches_are_followed_by_address() {
    for input in [LISTING.into(), LISTING.replace('\n', "\r\n"), LISTING.replace('\t', "        ")]
    {
        let program = text::program(&input);
        let shapes = program
            .functions
            .iter()
            .map(|it| (it.name.as_str(), it.cfg.edge_count(), it.doubts.len()));
        assert_eq!(shapes.collect::<Vec<_>>(), [("first", 3, 0), ("second", 1, 0)]);
    }
}

#[test]
fn a_site_has_both_line_and_address() {
    let unit = unit(LISTING);
    let site = unit.source.site(&unit.listing, 1, 0);
    assert_eq!((site.text.as_str(), site.address), ("s_cbranch_scc1 65535", Some(0x1608)));
    assert_eq!(site.written.unwrap().line, 10);
    assert_eq!(unit.source.format(), InputFormat::Disassembly);
    assert_eq!(unit.source.rewrite(&unit.listing, &[]), Err(RewriteError::NeedsAssembly));
}

#[test]
fn a_reachable_long_is_refused() {
    let message = error(&LISTING.replacen("s_endpgm", "s_nop 0 ", 1));
    assert!(
        message.starts_with("main.s:12: ") && message.ends_with("pass the code object itself"),
        "{message}"
    );
}

#[test]
fn sections_may_repeat_addresses() {
    let section = "Disassembly of section .text.k:\n\n0000000000000000 <k>:\n\ts_endpgm // 000000000000: BFB00000\n";
    let input = section.repeat(2);
    let unit = unit(&input);
    assert_eq!(unit.source.site(&unit.listing, 2, 0).address, Some(0));
    assert_eq!(Program::new(unit.listing).functions.len(), 2);
}

/// A listing of four-byte instructions, in which a line that ends in a colon is a label.
fn listing_of(lines: &[&str]) -> String {
    let mut address = 0;
    let lines = lines.iter().map(|line| match line.strip_suffix(':') {
        Some(label) => format!("{address:016x} <{label}>:\n"),
        None => {
            address += 4;
            format!("\t{line} // {:012X}: 00000000\n", address - 4)
        }
    });
    lines.collect()
}

#[test]
fn exactly_the_labels_that_nothing_reaches_start_functions() {
    let input = listing_of(&[
        "first:",
        "s_get_pc_i64 s[0:1]",
        "s_add_co_u32 s0, s0, 12",
        "s_add_co_ci_u32 s1, s1, 0",
        "s_set_pc_i64 s[0:1]",
        "far:",
        "s_endpgm",
        "v_nop",
        "after_dead_code:",
        "s_branch 0",
        "inner:",
        "s_endpgm",
        "third:",
        "s_endpgm",
    ]);
    let names: Vec<String> =
        text::program(&input).functions.into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["first", "after_dead_code", "third"]);
}
