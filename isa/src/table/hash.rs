//! The hash of mnemonics. The build script fills the table with it, and lookup follows it.

const SLOT_BITS: u32 = 13;
pub const SLOTS: usize = 1 << SLOT_BITS;

/// The slots in which to look for `name`, in order.
#[inline]
pub fn probe(name: &[u8]) -> impl Iterator<Item = usize> {
    let mix = |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e3779b97f4a7c15);
    let words = name.as_chunks::<8>().0.iter().map(|chunk| u64::from_le_bytes(*chunk));
    let tail = match name.last_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let first = (mix(words.fold(0, mix), tail) >> (64 - SLOT_BITS)) as usize;
    (first..first + SLOTS).map(|slot| slot % SLOTS)
}
