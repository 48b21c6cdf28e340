//! What single instructions compute, each against another way to say it.

use waveproof_equiv::{Options, Verdict, compare};
use waveproof_ir::text::program;

use crate::{assert_differs, assert_same};

/// A kernel that runs `body` with every lane on and the lane's number in v9, and stores v[0:1].
fn storing(body: &str) -> String {
    format!(
        "s_mov_b32 exec_lo, -1 | v_mbcnt_lo_u32_b32 v9, -1, 0 | {body} | v_lshlrev_b32 v8, 3, v9 | global_store_b64 v8, v[0:1], s[20:21] | s_endpgm"
    )
}

#[test]
fn two_spellings_of_one_result_agree() {
    for (old, new) in [
        (
            "v_add_nc_u64 v[0:1], v[2:3], v[4:5]",
            "v_add_co_u32 v0, vcc_lo, v2, v4 | v_add_co_ci_u32 v1, null, v3, v5, vcc_lo",
        ),
        (
            "v_sub_nc_u64 v[0:1], v[2:3], v[4:5]",
            "v_sub_co_u32 v0, s3, v2, v4 | v_subrev_co_ci_u32 v1, null, v5, v3, s3",
        ),
        (
            "v_add_nc_u64 v[0:1], -256, v[2:3]",
            "s_mov_b64 s[0:1], 256 | v_sub_nc_u64 v[0:1], v[2:3], s[0:1]",
        ),
        ("v_mad_nc_u64_u32 v[0:1], v2, v3, 0", "v_mul_lo_u32 v0, v2, v3 | v_mul_hi_u32 v1, v2, v3"),
        ("v_mad_nc_i64_i32 v[0:1], v2, v3, 0", "v_mul_lo_u32 v0, v2, v3 | v_mul_hi_i32 v1, v2, v3"),
        (
            "v_lshl_add_u64 v[0:1], v[2:3], 2, v[4:5]",
            "v_lshlrev_b64 v[0:1], 2, v[2:3] | v_add_nc_u64 v[0:1], v[0:1], v[4:5]",
        ),
        ("v_bfe_i32 v0, v2, 4, 8", "v_lshlrev_b32 v0, 20, v2 | v_ashrrev_i32 v0, 24, v0"),
        ("v_bitop3_b32 v0, v2, v3, v4 bitop3:0xca", "v_bfi_b32 v0, v2, v3, v4"),
        ("v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0", "v_swap_b32 v0, v1"),
        (
            "v_dual_mov_b32 v0, 1 :: v_dual_bitop2_b32 v1, v2, v3 bitop3:0x54",
            "v_mov_b32 v0, 1 | v_or_b32 v1, v2, v3",
        ),
        ("v_perm_b32 v0, v2, v3, 0x05040302", "v_alignbit_b32 v0, v2, v3, 16"),
        ("v_min_i32 v0, v2, v3", "v_cmp_gt_i32 vcc_lo, v2, v3 | v_cndmask_b32 v0, v2, v3, vcc_lo"),
        (
            "v_max_u32 v0, v2, v3",
            "v_mov_b32 v0, v2 | v_cmpx_lt_u32 v2, v3 | v_mov_b32 v0, v3 | s_mov_b32 exec_lo, -1",
        ),
        ("v_mov_b16 v0.h, v2.l", "v_perm_b32 v0, v2, v0, 0x05040100"),
        ("v_cndmask_b32 v0, -v2, -v2, s0", "v_xor_b32 v0, 0x80000000, v2"),
        (
            "s_set_vgpr_msb 0x40 | v_mov_b32 v2, v3 | s_set_vgpr_msb 1 | v_mov_b32 v0, v2 | s_set_vgpr_msb 0",
            "v_mov_b32 v0, v3",
        ),
        ("s_mov_b32 m0, 2 | v_movrels_b32 v0, v3", "v_mov_b32 v0, v5"),
        ("s_mul_i32 s2, s0, 5 | v_mov_b32 v0, s2", "s_lshl2_add_u32 s2, s0, s0 | v_mov_b32 v0, s2"),
        // Uninterpreted, but known to be spellings of each other.
        ("v_fmac_f32 v0, v2, v3", "v_fma_f32 v0, v3, v2, v0"),
        ("v_fmamk_f32 v0, v2, 0x41200000, v3", "v_fma_f32 v0, v2, 0x41200000, v3"),
        (
            "v_dual_add_f32 v0, v2, v3 :: v_dual_mul_f32 v1, v4, v6",
            "v_add_f32 v0, v3, v2 | v_mul_f32 v1, v4, v6",
        ),
        (
            "v_cmp_lt_f32 s0, v2, v3 | v_cndmask_b32 v0, 1, 2, s0",
            "v_cmp_ngt_f32 s0, v3, v2 | v_cndmask_b32 v0, 2, 1, s0",
        ),
        (
            "v_pk_add_f32 v[0:1], v[2:3], v[0:1] op_sel_hi:[1,0] neg_hi:[0,1]",
            "v_sub_f32 v1, v3, v0 | v_add_f32 v0, v2, v0",
        ),
        // Between lanes.
        (
            "v_mov_b32_dpp v0, v2 quad_perm:[1,0,3,2]",
            "ds_swizzle_b32 v0, v2 offset:swizzle(SWAP,1)",
        ),
        (
            "v_mov_b32_dpp v0, v2 row_xmask:5",
            "v_xor_b32 v3, 5, v9 | v_lshlrev_b32 v3, 2, v3 | ds_bpermute_b32 v0, v3, v2",
        ),
        ("v_mov_b32_dpp v0, v2 row_half_mirror", "v_mov_b32_dpp v0, v2 dpp8:[7,6,5,4,3,2,1,0]"),
        (
            "v_mov_b32_dpp v0, v9 row_shr:1 bound_ctrl:1",
            "v_and_b32 v3, 15, v9 | v_cmp_eq_u32 s0, 0, v3 | v_add_nc_u32 v0, -1, v9 | v_cndmask_b32 v0, v0, 0, s0",
        ),
        (
            "s_mov_b32 s0, 0x76543210 | v_permlanex16_b32 v0, v2, s0, 0xfedcba98",
            "v_xor_b32 v3, 16, v9 | v_lshlrev_b32 v3, 2, v3 | ds_permute_b32 v0, v3, v2",
        ),
        (
            "v_readlane_b32 s0, v2, 4 | v_mov_b32 v0, s0",
            "s_mov_b32 exec_lo, 0xf0 | v_readfirstlane_b32 s0, v2 | s_mov_b32 exec_lo, -1 | v_mov_b32 v0, s0",
        ),
        (
            "v_writelane_b32 v0, s0, 3",
            "s_mov_b32 exec_lo, 8 | v_mov_b32 v0, s0 | s_mov_b32 exec_lo, -1",
        ),
        // Addresses.
        (
            "global_load_b64 v[0:1], v9, s[0:1] offset:8 scale_offset",
            "v_mad_nc_u64_u32 v[2:3], v9, 8, s[0:1] | global_load_b64 v[0:1], v[2:3], off offset:8",
        ),
        (
            "global_load_i8 v0, v[2:3], off offset:1",
            "global_load_b32 v0, v[2:3], off | v_bfe_i32 v0, v0, 8, 8",
        ),
        (
            "global_load_d16_hi_b16 v0, v[2:3], off",
            "global_load_u16 v4, v[2:3], off | v_mov_b16 v0.h, v4.l",
        ),
        (
            "ds_load_2addr_stride64_b32 v[0:1], v2 offset0:1 offset1:2",
            "ds_load_b32 v0, v2 offset:256 | ds_load_b32 v1, v2 offset:512",
        ),
        (
            "ds_load_b32 v0, v2",
            "s_mov_b64 s[0:1], src_shared_base | v_mov_b32 v3, s1 | flat_load_b32 v0, v[2:3]",
        ),
        (
            "s_load_b32 s4, s[2:3], 0x10 | v_mov_b32 v0, s4",
            "v_mov_b32 v2, 0 | global_load_b32 v0, v2, s[2:3] offset:16",
        ),
        (
            "s_mov_b64 s[0:1], 0x1000 | s_mov_b64 s[2:3], 1 | buffer_load_b32 v0, v9, s[0:3], null offen",
            "s_mov_b64 s[0:1], 0x1000 | global_load_b32 v0, v9, s[0:1]",
        ),
        (
            "scratch_store_b64 off, v[2:3], off offset:8 | scratch_load_b32 v0, off, off offset:12",
            "v_mov_b32 v0, v3",
        ),
    ] {
        assert_same(&storing(old), &storing(new));
    }
}

#[test]
fn near_misses_differ() {
    const WMMA: &str = "v_wmma_f32_16x16x32_f16 v[16:23], v[24:31], v[32:39], v[16:23] | v_readlane_b32 s0, v16, 0 | v_mov_b32 v0, s0";
    for (old, new) in [
        (
            "v_add_nc_u64 v[0:1], v[2:3], v[4:5]",
            "v_add_nc_u32 v0, v2, v4 | v_add_nc_u32 v1, v3, v5",
        ),
        ("v_ashrrev_i32 v0, 1, v2", "v_lshrrev_b32 v0, 1, v2"),
        ("v_add_nc_u32 v0, v2, v3", "v_add_nc_u32 v0, v2, v3 clamp"),
        ("v_sub_f32 v0, v2, v3", "v_sub_f32 v0, v3, v2"),
        ("v_add_f32 v0, v2, v3", "v_add_f32 v0, -v2, v3"),
        ("v_add_f64 v[0:1], |v[2:3]|, 1.0", "v_add_f64 v[0:1], v[2:3], 1.0"),
        ("v_fma_f32 v0, v2, v3, v4", "v_fma_f32 v0, v2, v4, v3"),
        (
            "v_pk_mul_f32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]",
            "v_pk_mul_f32 v[0:1], v[4:5], v[2:3] op_sel:[1,0]",
        ),
        (
            "v_cmp_lt_f32 s0, v2, v3 | v_mov_b32 v0, s0",
            "v_cmp_le_f32 s0, v2, v3 | v_mov_b32 v0, s0",
        ),
        (
            "v_cmp_lt_f32 s0, v2, v3 | v_mov_b32 v0, s0",
            "v_cmp_nge_f32 s0, v2, v3 | v_mov_b32 v0, s0",
        ),
        (
            "s_mov_b32 vcc_lo, 0 | v_div_fmas_f32 v0, v2, v3, v4",
            "s_mov_b32 vcc_lo, 4 | v_div_fmas_f32 v0, v2, v3, v4",
        ),
        ("s_round_mode 1 | v_exp_f32 v0, v2", "s_round_mode 2 | v_exp_f32 v0, v2"),
        ("v_mov_b32_dpp v0, v2 row_shr:1", "v_mov_b32_dpp v0, v2 row_shr:1 bound_ctrl:1"),
        ("v_mov_b32_dpp v0, v2 row_mirror", "v_mov_b32_dpp v0, v2 row_mirror row_mask:1"),
        ("s_add_f16 s0, s1, s2 | v_mov_b32 v0, s0", "s_add_f16 s0, s1, s3 | v_mov_b32 v0, s0"),
        // Lane 0's result depends on another lane's input.
        (WMMA, &format!("v_writelane_b32 v39, 7, 20 | {WMMA}")),
        (
            "ds_load_tr8_b64 v[0:1], v2 | v_readlane_b32 s0, v0, 0 | v_mov_b64 v[0:1], s[0:1]",
            "v_writelane_b32 v2, 64, 5 | ds_load_tr8_b64 v[0:1], v2 | v_readlane_b32 s0, v0, 0 | v_mov_b64 v[0:1], s[0:1]",
        ),
    ] {
        assert_differs(&storing(old), &storing(new));
    }
}

#[test]
fn division_by_reciprocal_is_exact() {
    let divide = "v_and_b32 v2, 0xff, v2 | v_cvt_f32_u32 v3, 7 | v_rcp_iflag_f32 v3, v3 | v_mul_f32 v3, 0x4f7ffffe, v3 | v_cvt_u32_f32 v3, v3 | v_add_nc_u32 v2, 1, v2 | v_mul_hi_u32 v0, v2, v3";
    assert_same(
        &storing(divide),
        &storing("v_and_b32 v2, 0xff, v2 | v_mul_hi_u32 v0, 0x24924925, v2"),
    );
}

#[test]
fn every_instruction_in_the_table_runs() {
    use waveproof_ir::{Listing, Program};
    use waveproof_isa::{
        Class, Flow, Format, Kinds, Opcode, Operand, Part, Reg, RegOperand, bind, op,
    };
    let mut ran = 0;
    for opcode in Opcode::all()
        .filter(|opcode| opcode.info().flow == Flow::Next && opcode.info().class != Class::Unknown)
    {
        let plain = opcode.info().signatures.iter().filter(|each| {
            matches!(each.format, Format::Plain | Format::Atomic | Format::Vop32 | Format::Vop64)
        });
        for signature in plain {
            let operands = signature.params.iter().zip(0..).map(|(param, at)| {
                let register = |first| Operand::Reg(RegOperand::new(first, param.len, Part::Whole));
                match param.kinds {
                    kinds if kinds.contains(Kinds::VGPR) => register(Reg::vgpr(32 * at)),
                    kinds if kinds.contains(Kinds::SGPR) => register(Reg::sgpr(16 * at)),
                    kinds if kinds.contains(Kinds::VCC) => register(Reg::VCC_LO),
                    kinds if kinds.contains(Kinds::OFF) => Operand::Off,
                    _ => Operand::Constant(1),
                }
            });
            let mut operands: Vec<_> = operands.collect();
            if bind(opcode, &mut operands).is_ok() {
                let mut listing = Listing::default();
                listing.push(opcode, &operands, 0);
                listing.push(op::S_ENDPGM, &[], 1);
                let program = Program::new(listing);
                let outcomes =
                    compare(&program, &program, Options { runs: 2, runs_identical: true, seed: 0 });
                assert!(
                    matches!(outcomes[0].verdict, Verdict::NoDifference { runs: 2.., .. }),
                    "{}: {outcomes:?}",
                    opcode.name()
                );
                ran += 1;
            }
        }
    }
    assert!(ran > 1300, "{ran}");
}

#[test]
fn stir_compares_with_assembly() {
    let stir = program(
        r#"st.func @f() {
^entry:
  s0 = "st.s_mov_b32"(0)
  Successors: ^again
^again:
  v1 = "st.v_add_nc_u32"(v1, v2)
  s0 = "st.s_add_u32"(s0, 1)
  SCC0 = "st.s_cmp_lt_u32"(s0, 3)
  "st.s_cbranch_scc1"("again", SCC0)
  Successors: ^again, ^done
^done:
  "st.ds_store_b32"(v0, v1) { mod.ds = { na = 1, offset = 64, gds = false } }
  "st.s_endpgm"()
}"#,
    );
    for (times, agrees) in [(3, true), (4, false)] {
        let assembly = program(&format!(
            "v_mad_u32 v1, v2, {times}, v1\n ds_store_b32 v0, v1 offset:64\n s_endpgm"
        ));
        assert_eq!(compare(&stir, &assembly, Options::default())[0].verdict.agrees(), agrees);
    }
}
