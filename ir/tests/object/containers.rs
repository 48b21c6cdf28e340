use waveproof_ir::{ReadError, object};

use crate::{LINKED, UNLINKED};

const OTHER: &[u8] = include_bytes!("fixtures/gfx942.o");
const PLAIN: &[u8] = include_bytes!("fixtures/plain.bundle");
const ZSTD: &[u8] = include_bytes!("fixtures/zstd.bundle");
const HOST_HEADER: &[u8] = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0\x3e\0";

/// Each object's name, and its number of symbols or its error.
fn summary(bytes: &[u8]) -> Vec<String> {
    assert!(object::is_binary(bytes));
    let objects = object::find(bytes).unwrap().into_iter();
    let lines = objects.map(|object| {
        let name = object.name.replace("hipv4-amdgcn-amd-amdhsa--", "");
        match object.read() {
            Ok(_) => format!("{name} read"),
            Err(ReadError::OtherTarget(target)) => format!("{name} for {target}"),
            Err(error) => format!("{name} {error}"),
        }
    });
    lines.collect()
}

/// A version 2 bundle that says it expands to `size` bytes.
fn zlib_bundle(size: usize) -> Vec<u8> {
    let data = miniz_oxide::deflate::compress_to_vec_zlib(PLAIN, 1);
    let [len, size] = [data.len() + 24, size].map(|number| (number as u32).to_le_bytes());
    [&b"CCOB\x02\0\0\0"[..], &len, &size, &[0; 8], &data].concat()
}

#[test]
fn another_target_is_refused_by_name() {
    assert_eq!(summary(OTHER), [" for gfx942"]);
    for (machine, name) in
        [(0x3f, "gfx90a"), (0x4e, "gfx1201"), (0x5a, "gfx1251"), (0x5f, "gfx9-4-generic")]
    {
        let mut bytes = OTHER.to_vec();
        bytes[48] = machine;
        assert_eq!(summary(&bytes), [format!(" for {name}")]);
    }
}

#[test]
fn bundles_give_the_same_code_however_they_are_compressed() {
    let listing = |bytes| object::find(bytes).unwrap().pop().unwrap().read().unwrap().0;
    let zlib = zlib_bundle(PLAIN.len());
    for bundle in [PLAIN, ZSTD, &zlib] {
        assert_eq!(summary(bundle), ["gfx942 for gfx942", "gfx1250 read"]);
        assert_eq!(listing(bundle), listing(UNLINKED));
    }
}

#[test]
fn a_host_file_gives_each_object_once() {
    let decoys = b"__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa\0CCOB is text\0\x7fELF";
    let mut host = [HOST_HEADER, decoys].concat();
    assert_eq!(object::find(&host).err(), Some(ReadError::NotGpuCode));
    for (start, contents) in [(0x1000, PLAIN), (0x4000, ZSTD), (0x5001, LINKED)] {
        host.resize(start, 0);
        host.extend(contents);
    }
    let expected = [
        "0x1000:gfx942 for gfx942",
        "0x1000:gfx1250 read",
        "0x4000:gfx942 for gfx942",
        "0x4000:gfx1250 read",
        "0x5001 read",
    ];
    assert_eq!(summary(&host), expected);
}

#[test]
fn a_damaged_bundle_is_reported_and_hides_nothing_else() {
    let cut = &PLAIN[..PLAIN.len() - 1];
    assert_eq!(
        summary(cut)[..2],
        ["gfx942 for gfx942", "gfx1250 the bundle ends before this entry does"]
    );
    let found = summary(&[&zlib_bundle(PLAIN.len() - 1), LINKED].concat());
    assert!(found[0].ends_with("its compressed data is damaged"), "{found:?}");
    assert!(found[1].ends_with(" read"), "{found:?}");
    assert!(matches!(object::find(&PLAIN[..40]), Err(ReadError::Invalid(_))));
}

#[test]
fn a_bundle_that_expands_too_far_is_refused() {
    assert!(summary(&zlib_bundle(3 << 30))[0].ends_with("the limit is 2 GiB"));
}

#[test]
fn no_cut_or_changed_bundle_panics() {
    for original in [PLAIN, ZSTD] {
        for at in 0..original.len().min(1200) {
            let mut changed = original.to_vec();
            changed[at] ^= 0xff;
            for bytes in [&original[..at], &changed] {
                let objects = object::find(bytes).unwrap_or_default();
                assert!(objects.into_iter().filter_map(|object| object.read().ok()).count() <= 1);
            }
        }
    }
}
