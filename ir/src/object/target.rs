//! Tells which processor an ELF file is for.

use memchr::memmem;

/// The one target that is supported.
const SUPPORTED: &str = "gfx1250";

/// The processors by `EF_AMDGPU_MACH`, from 0x20 on.
const PROCESSORS: &str = "600 601 700 701 702 703 704 - 801 802 803 810 900 902 904 906 \
    908 909 90c 1010 1011 1012 1030 1031 1032 1033 602 705 805 1035 1034 90a \
    940 1100 1013 1150 1103 1036 1101 1102 1200 1250 1151 941 942 - 1201 950 \
    - 9-generic 10-1-generic 10-3-generic 11-generic 1152 - - 1153 12-generic 1251 - - - - 9-4-generic";

/// Whether `bytes` start with the header of a 64-bit, little-endian ELF file for an AMD GPU.
pub fn is_gpu_elf(bytes: &[u8]) -> bool {
    bytes.len() >= 64
        && bytes.starts_with(b"\x7fELF\x02\x01\x01")
        && bytes[18..20] == object::elf::EM_AMDGPU.0.to_le_bytes()
}

/// The processor that a GPU ELF file is for.
pub fn of_elf(elf: &[u8]) -> String {
    let machine = elf[48];
    let listed = machine.checked_sub(0x20).and_then(|at| PROCESSORS.split(' ').nth(at.into()));
    match listed.filter(|&name| name != "-") {
        Some(name) => format!("gfx{name}"),
        // A processor newer than the list still names itself in its metadata.
        None => in_triple(elf).unwrap_or_else(|| format!("AMD GPU {machine:#x}")),
    }
}

/// The processor in the first target triple within `text`.
pub fn in_triple(text: &[u8]) -> Option<String> {
    let name = &text[memmem::find(text, b"-gfx")? + 1..];
    let name =
        name.iter().take(32).take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-');
    Some(name.map(|&byte| char::from(byte)).collect())
}

/// Whether this is gfx1250, or its first stepping.
pub fn is_supported(processor: &str) -> bool {
    processor.trim_end_matches("-strict") == SUPPORTED
}
