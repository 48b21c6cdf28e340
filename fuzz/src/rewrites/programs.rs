//! Random programs that are dense in what one pass looks for, and in what must stop it.

use rand::{RngExt, SeedableRng};

use crate::generate::Random;

/// Kernels that write M0 in several ways, among messages and other readers of it.
pub fn messages(seed: u64) -> String {
    program(
        seed,
        &[
            "s_mov_b32 m0, {s}",
            "s_mov_b32 m0, {k}",
            "s_lshl_b32 m0, {s}, 2",
            "s_add_co_i32 m0, m0, {s}",
            "s_cmov_b32 m0, {s}",
            "s_bitset1_b32 m0, 3",
            "v_readfirstlane_b32 m0, {v}",
            "s_cselect_b32 {s}, {s}, {k}\n v_mov_b32 {v}, {s}",
            "s_mov_b32 m0, {s}\n s_sendmsg sendmsg(MSG_INTERRUPT)",
            "s_sendmsg {message}",
            "s_sendmsghalt {message}",
            "s_sendmsg_rtn_b32 {s}, sendmsg(MSG_RTN_GET_DOORBELL)",
            "ds_store_addtid_b32 {v}",
            "s_barrier_signal m0",
            "v_add_nc_u32 {v}, m0, {v}",
            "s_ttracedata",
        ],
    )
}

/// Asynchronous copies whose addresses are formed in several ways from a few bases.
pub fn async_copies(seed: u64) -> String {
    program(
        seed,
        &[
            "v_add_nc_u64 {A}, {offset}, v[0:1]\n global_load_async_to_lds_{width} {v}, {=A}, off{hints}",
            "v_add_nc_u64 {A}, {offset}, v[0:1]\n global_store_async_from_lds_{width} {=A}, {v}, off{hints}",
            "v_add_nc_u64 {A}, {offset}, {=A}\n global_load_async_to_lds_{width} {v}, {=A}, off offset:{k}",
            "v_add_co_u32 v12, vcc_lo, {offset}, v0\n v_add_co_ci_u32 v13, null, 0, v1, vcc_lo\n global_load_async_to_lds_b32 {v}, v[12:13], off",
            "v_add_co_u32 v14, s9, v0, {offset}\n v_add_co_ci_u32 v15, null, v1, {high}, s9\n global_store_async_from_lds_b64 v[14:15], {v}, off",
            "v_lshl_add_u64 {A}, v[0:1], 0, 64\n cluster_load_async_to_lds_b32 {v}, {=A}, off",
            "global_load_async_to_lds_{width} {v}, {a}, off{hints}",
            "s_add_nc_u64 {P}, s[0:1], {offset}\n global_load_async_to_lds_b64 {v}, {v}, {=P} scale_offset",
            "s_add_co_u32 s6, s0, {offset}\n s_add_co_ci_u32 s7, s1, 0\n global_store_async_from_lds_b32 {v}, {v}, s[6:7]",
            "global_load_async_to_lds_b32 {v}, {v}, s[0:1]",
            "v_add_nc_u64 {A}, {offset}, {a}",
            "v_mov_b64 {A}, {a}",
            "global_store_b64 v[0:1], {a}, off",
            "v_cndmask_b32 {v}, {v}, {v}, vcc_lo",
        ],
    )
}

/// Loads of a few addresses, among stores, barriers, scopes and hints.
pub fn repeated_loads(seed: u64) -> String {
    program(
        seed,
        &[
            "global_load_b32 {v}, v[0:1], off{hints}",
            "global_load_b32 {v}, v[0:1], off{hints}",
            "global_load_b32 {v}, v[0:1], off\n global_store_b32 {a}, {v}, off\n global_load_b32 {v}, v[0:1], off",
            "s_clause 2\n global_load_b32 {v}, v[0:1], off\n global_load_b32 {v}, v[0:1], off offset:4\n global_load_b32 {v}, v[0:1], off{hints}",
            "v_add_nc_u64 {A}, 4, v[0:1]\n global_load_b32 {v}, {=A}, off",
            "global_load_b64 {A}, {a}, off{hints}",
            "global_load_b96 v[2:4], v0, s[0:1]\n global_load_b96 v[4:6], v0, s[0:1]",
            "global_load_b96 v[2:4], v0, s[0:1]\n global_load_b96 v[6:8], v0, s[0:1]",
            "global_load_u8 {v}, v[0:1], off\n global_load_d16_hi_b16 {v}, v[0:1], off",
            "flat_load_b32 {v}, v[0:1]{hints}",
            "buffer_load_b32 {v}, v0, s[12:15], null offen{hints}",
            "scratch_load_b32 {v}, v0, off\n scratch_load_b32 {v}, off, s0",
            "ds_load_b32 {v}, v0\n s_wait_dscnt 1",
            "ds_load_b32 {v}, v0",
            "s_load_b32 {s}, s[0:1], 0x10\n v_mov_b32 {v}, {s}",
            "{fence}",
        ],
    )
}

/// What each placeholder may stand for. `{=A}` repeats the last `{A}`.
const CHOICES: &[(&str, &[&str])] = &[
    ("v", &["v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9"]),
    ("A", &["v[10:11]", "v[12:13]", "v[14:15]", "v[16:17]"]),
    ("a", &["v[0:1]", "v[0:1]", "v[10:11]", "v[12:13]"]),
    ("s", &["s8", "s9", "s10"]),
    ("P", &["s[2:3]", "s[4:5]"]),
    ("k", &["0", "4", "16", "256"]),
    ("offset", &["0", "16", "256", "512", "516", "0x1000", "-16", "0x7ffff0", "0x800000"]),
    ("high", &["0", "0", "0", "1", "-1"]),
    ("width", &["b8", "b32", "b64", "b128"]),
    ("message", &["1", "2", "9", "10", "14", "0x23"]),
    (
        "hints",
        &[
            "",
            "",
            "",
            "",
            " th:TH_{kind}_NT",
            " th:TH_{kind}_HT",
            " scope:SCOPE_DEV",
            " th:TH_{kind}_NT scope:SCOPE_SYS",
        ],
    ),
    (
        "fence",
        &[
            "global_store_b32 v[10:11], v2, off",
            "ds_store_b32 v10, v3",
            "scratch_store_b32 v0, v3, off",
            "global_atomic_add_u32 v[0:1], v3, off",
            "global_load_async_to_lds_b32 v0, v[0:1], off",
            "s_barrier_signal -1\n s_barrier_wait -1",
            "global_inv scope:SCOPE_DEV",
            "s_dcache_inv",
        ],
    ),
];

/// What any program may hold, to disturb registers and lanes.
const NOISE: &[&str] = &[
    "v_add_nc_u32 {v}, {v}, {v}",
    "v_mul_f32 {v}, {v}, {v}",
    "v_add_nc_u32 v0, 4, v0",
    "v_mov_b32_dpp {v}, v12 row_shr:1",
    "v_mov_b32_dpp v12, {v} row_shr:1",
    "v_readlane_b32 {s}, v14, 31\n v_mov_b32 {v}, {s}",
    "v_add_nc_u16 v12, {v}, {v}",
    "s_cmp_lt_u32 {s}, {s}",
];

const ENDINGS: &[&str] = &[
    "s_endpgm",
    "s_mov_b32 exec_lo, -1\n global_store_b128 v[0:1], v[2:5], off\n s_endpgm",
    "global_store_b128 v[0:1], v[2:5], off\n global_store_b128 v[0:1], v[6:9], off offset:16\n s_endpgm",
    "global_store_b128 v[0:1], v[2:5], off\n s_wait_storecnt 0\n s_mov_b32 m0, {s}\n s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)\n s_endpgm",
    "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 0\n s_set_pc_i64 s[30:31]",
];

struct Writer<'a> {
    random: Random,
    templates: &'a [&'a str],
    text: String,
    labels: u32,
}

fn program(seed: u64, templates: &[&str]) -> String {
    let mut writer =
        Writer { random: Random::seed_from_u64(seed), templates, text: "f:\n".into(), labels: 0 };
    if writer.random.random_ratio(1, 2) {
        writer.line("s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2");
    }
    writer.body(0);
    writer.one_of(ENDINGS);
    writer.text
}

impl Writer<'_> {
    fn pick<'t>(&mut self, options: &[&'t str]) -> &'t str {
        options[self.random.random_range(0..options.len() as u32) as usize]
    }

    fn one_of(&mut self, templates: &[&str]) {
        let template = self.pick(templates);
        self.line(template);
    }

    /// Appends `template` with its placeholders filled in.
    fn line(&mut self, template: &str) {
        let mut last = "";
        self.text.push(' ');
        for (index, piece) in template.split(['{', '}']).enumerate() {
            let word = match CHOICES.iter().find(|(name, _)| *name == piece) {
                _ if index % 2 == 0 => piece,
                Some((_, options)) => self.pick(options),
                None => last,
            };
            if matches!(piece, "A" | "P") {
                last = word;
            }
            self.text += &word
                .replace("{kind}", if template.contains("from_lds") { "STORE" } else { "LOAD" });
        }
        self.text.push('\n');
    }

    /// Straight code, with branches, loops that end, narrowed EXEC and other banks around parts of it.
    fn body(&mut self, depth: u32) {
        for _ in 0..self.random.random_range(2..10u32) {
            let (label, saved) = (format!(".L{}", self.labels), format!("s{}", 20 + depth));
            let (open, close) = match self
                .random
                .random_range(0..if depth < 2 { 24u32 } else { 20 })
            {
                0..16 => {
                    self.one_of(self.templates);
                    continue;
                }
                16..20 => {
                    self.one_of(NOISE);
                    continue;
                }
                20 => (
                    format!("s_bitcmp1_b32 s16, {depth}\n s_cbranch_scc1 {label}"),
                    format!("{label}:"),
                ),
                21 => (
                    format!("s_mov_b32 {saved}, 0\n{label}:"),
                    format!(
                        "s_add_co_i32 {saved}, {saved}, 1\n s_cmp_lt_u32 {saved}, 3\n s_cbranch_scc1 {label}"
                    ),
                ),
                22 => (
                    format!("s_and_saveexec_b32 {saved}, 0x5555aaaa"),
                    format!("s_mov_b32 exec_lo, {saved}"),
                ),
                _ if depth == 0 => (
                    format!("s_set_vgpr_msb {}", self.pick(&["0x55", "0x40", "0x04"])),
                    "s_set_vgpr_msb 0".into(),
                ),
                _ => continue,
            };
            self.labels += 1;
            self.line(&open);
            self.body(depth + 1);
            self.line(&close);
        }
    }
}
