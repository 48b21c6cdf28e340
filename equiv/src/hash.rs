//! The hash behind random states and uninterpreted functions. It is the same on every host.

/// A well-mixed function of both arguments.
#[inline]
pub fn mix(state: u64, value: u64) -> u64 {
    let mut x = (state.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    x = (x ^ x >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    x ^ x >> 32
}

/// A hash of a name.
pub fn of_name(name: &str) -> u64 {
    name.bytes().fold(0, |state, byte| mix(state, byte.into()))
}
