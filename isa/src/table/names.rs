//! The symbolic names in operands, for both reading and printing.

/// Names for the values of one field. A value's first name is the one printed.
#[derive(Clone, Copy, Debug)]
pub struct Names(pub &'static [(&'static str, u16)]);

impl Names {
    /// The value with this name, in any letter case.
    pub fn value(self, name: &[u8]) -> Option<i64> {
        let mut entries = self.0.iter();
        entries.find(|entry| entry.0.as_bytes().eq_ignore_ascii_case(name)).map(|e| e.1.into())
    }

    /// The name of this value.
    pub fn name(self, value: i64) -> Option<&'static str> {
        self.0.iter().find(|entry| i64::from(entry.1) == value).map(|entry| entry.0)
    }
}

/// Hardware registers, the first argument of `hwreg(..)`.
pub const HWREGS: Names = Names(&[
    ("HW_REG_WAVE_MODE", 1),
    ("HW_REG_MODE", 1),
    ("HW_REG_WAVE_STATUS", 2),
    ("HW_REG_STATUS", 2),
    ("HW_REG_WAVE_STATE_PRIV", 4),
    ("HW_REG_STATE_PRIV", 4),
    ("HW_REG_WAVE_GPR_ALLOC", 5),
    ("HW_REG_GPR_ALLOC", 5),
    ("HW_REG_WAVE_LDS_ALLOC", 6),
    ("HW_REG_LDS_ALLOC", 6),
    ("HW_REG_IB_STS", 7),
    ("HW_REG_PERF_SNAPSHOT_DATA", 10),
    ("HW_REG_PERF_SNAPSHOT_PC_LO", 11),
    ("HW_REG_PERF_SNAPSHOT_PC_HI", 12),
    ("HW_REG_PERF_SNAPSHOT_DATA1", 15),
    ("HW_REG_PERF_SNAPSHOT_DATA2", 16),
    ("HW_REG_WAVE_EXCP_FLAG_PRIV", 17),
    ("HW_REG_EXCP_FLAG_PRIV", 17),
    ("HW_REG_WAVE_EXCP_FLAG_USER", 18),
    ("HW_REG_EXCP_FLAG_USER", 18),
    ("HW_REG_WAVE_TRAP_CTRL", 19),
    ("HW_REG_TRAP_CTRL", 19),
    ("HW_REG_WAVE_SCRATCH_BASE_LO", 20),
    ("HW_REG_SCRATCH_BASE_LO", 20),
    ("HW_REG_WAVE_SCRATCH_BASE_HI", 21),
    ("HW_REG_SCRATCH_BASE_HI", 21),
    ("HW_REG_WAVE_HW_ID1", 23),
    ("HW_REG_HW_ID1", 23),
    ("HW_REG_WAVE_HW_ID2", 24),
    ("HW_REG_HW_ID2", 24),
    ("HW_REG_WAVE_SCHED_MODE", 26),
    ("HW_REG_IB_STS2", 28),
    ("HW_REG_SHADER_CYCLES_LO", 29),
    ("HW_REG_SHADER_CYCLES_HI", 30),
    ("HW_REG_WAVE_DVGPR_ALLOC_LO", 31),
    ("HW_REG_DVGPR_ALLOC_LO", 31),
    ("HW_REG_WAVE_DVGPR_ALLOC_HI", 32),
    ("HW_REG_DVGPR_ALLOC_HI", 32),
    ("HW_REG_XNACK_STATE_PRIV", 33),
    ("HW_REG_XNACK_MASK", 34),
]);

/// Messages, the first argument of `sendmsg(..)`.
pub const MESSAGES: Names = Names(&[
    ("MSG_INTERRUPT", 1),
    ("MSG_HS_TESSFACTOR", 2),
    ("MSG_DEALLOC_VGPRS", 3),
    ("MSG_GS_ALLOC_REQ", 9),
    ("MSG_SAVEWAVE_HAS_TDM", 10),
    ("MSG_RTN_GET_DOORBELL", 128),
    ("MSG_RTN_GET_DDID", 129),
    ("MSG_RTN_GET_TMA", 130),
    ("MSG_RTN_GET_REALTIME", 131),
    ("MSG_RTN_SAVE_WAVE", 132),
    ("MSG_RTN_GET_TBA", 133),
    ("MSG_RTN_GET_TBA_TO_PC", 134),
    ("MSG_RTN_GET_SE_AID_ID", 135),
    ("MSG_RTN_GET_CLUSTER_BARRIER_STATE", 136),
]);

/// The source encoding of `src_scc`, which binding turns into [`crate::Reg::SCC`].
pub const SRC_SCC: u8 = 253;

/// The values of [`crate::Operand::Special`].
pub const SPECIAL_SOURCES: Names = Names(&[
    ("src_flat_scratch_base_lo", 230),
    ("src_flat_scratch_base_hi", 231),
    ("src_shared_base", 235),
    ("shared_base", 235),
    ("src_shared_limit", 236),
    ("shared_limit", 236),
    ("src_private_base", 237),
    ("private_base", 237),
    ("src_private_limit", 238),
    ("private_limit", 238),
    ("src_scc", SRC_SCC as u16),
    ("scc", SRC_SCC as u16),
]);

const DELAY_IDS: Names = Names(&[
    ("NO_DEP", 0),
    ("VALU_DEP_1", 1),
    ("VALU_DEP_2", 2),
    ("VALU_DEP_3", 3),
    ("VALU_DEP_4", 4),
    ("TRANS32_DEP_1", 5),
    ("TRANS32_DEP_2", 6),
    ("TRANS32_DEP_3", 7),
    ("FMA_ACCUM_CYCLE_1", 8),
    ("SALU_CYCLE_1", 9),
    ("SALU_CYCLE_2", 10),
    ("SALU_CYCLE_3", 11),
]);

const DELAY_SKIPS: Names =
    Names(&[("SAME", 0), ("NEXT", 1), ("SKIP_1", 2), ("SKIP_2", 3), ("SKIP_3", 4), ("SKIP_4", 5)]);

/// A field of `s_delay_alu`, written `name(VALUE)`.
#[derive(Clone, Copy, Debug)]
pub struct DelayField {
    /// The name before the parenthesis.
    pub name: &'static str,
    /// The position of its lowest bit.
    pub shift: u8,
    /// Its width.
    pub bits: u8,
    /// The names of its values.
    pub values: Names,
}

/// The fields of `s_delay_alu`, in the order that they print (DLY-1).
pub const DELAY_FIELDS: [DelayField; 3] = [
    DelayField { name: "instid0", shift: 0, bits: 4, values: DELAY_IDS },
    DelayField { name: "instskip", shift: 4, bits: 3, values: DELAY_SKIPS },
    DelayField { name: "instid1", shift: 7, bits: 4, values: DELAY_IDS },
];

/// The immediate for `hwreg(id, offset, size)`, unless an argument is out of range.
pub fn hwreg(id: i64, offset: i64, size: i64) -> Option<i64> {
    ((0..64).contains(&id) && (0..32).contains(&offset) && (1..=32).contains(&size))
        .then(|| id | offset << 6 | (size - 1) << 11)
}

/// The id, offset and size in an `hwreg(..)` immediate.
pub const fn hwreg_fields(immediate: i64) -> (i64, i64, i64) {
    (immediate & 63, immediate >> 6 & 31, (immediate >> 11 & 31) + 1)
}

/// The offset for `swizzle(mode, arguments..)`, where `mode` is not `BITMASK_PERM`.
pub fn swizzle(mode: &[u8], arguments: &[i64]) -> Option<i64> {
    let group = |size: i64, sizes: std::ops::RangeInclusive<i64>| {
        sizes.contains(&size) && size.count_ones() == 1
    };
    match (mode.to_ascii_uppercase().as_slice(), arguments) {
        (b"QUAD_PERM", [_, _, _, _]) => Some(0x8000 | pack_list(arguments, 2)?),
        (b"SWAP", &[size]) if group(size, 1..=16) => Some(31 | size << 10),
        (b"REVERSE", &[size]) if group(size, 2..=32) => Some(31 | (size - 1) << 10),
        (b"BROADCAST", &[size, lane]) if group(size, 2..=32) && (0..size).contains(&lane) => {
            Some((32 - size) | lane << 5)
        }
        (b"FFT", &[lanes @ 0..32]) => Some(0xe000 | lanes),
        (b"ROTATE", &[direction @ 0..2, size @ 0..32]) => {
            Some(0xc000 | direction << 10 | size << 5)
        }
        _ => None,
    }
}

/// The offset for `swizzle(BITMASK_PERM, "mask")`.
pub fn swizzle_bitmask(mask: &[u8]) -> Option<i64> {
    let mask: &[u8; 5] = mask.try_into().ok()?;
    mask.iter().try_fold(0, |offset, letter| {
        let (and, or, xor) = match letter {
            b'0' => (0, 0, 0),
            b'1' => (0, 1, 0),
            b'p' => (1, 0, 0),
            b'i' => (1, 0, 1),
            _ => return None,
        };
        Some(offset << 1 | and | or << 5 | xor << 10)
    })
}

/// Packs a list of `bits`-wide elements, the first one lowest.
pub(super) fn pack_list(list: &[i64], bits: u32) -> Option<i64> {
    list.iter().rev().try_fold(0, |packed, &element| {
        (0..1 << bits).contains(&element).then_some(packed << bits | element)
    })
}
