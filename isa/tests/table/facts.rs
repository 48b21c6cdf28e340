use waveproof_isa::{Argument, Class, Flow, Modifier, Opcode, Reg, Traits, names, op};

fn named(name: &str) -> Option<Opcode> {
    Opcode::from_name(name.as_bytes())
}

#[test]
fn every_mnemonic_is_found_by_its_name() {
    assert!(Opcode::all().len() > 1300);
    for opcode in Opcode::all() {
        assert_eq!(named(opcode.name()), Some(opcode));
        assert!(!opcode.info().signatures.is_empty(), "{opcode:?}");
    }
}

#[test]
fn old_names_and_suffixes_are_understood() {
    for (name, opcode) in [
        ("s_addc_u32", op::S_ADD_CO_CI_U32),
        ("s_swappc_b64", op::S_SWAP_PC_I64),
        ("s_andn2_b32", op::S_AND_NOT1_B32),
        ("s_waitcnt_depctr", op::S_WAIT_ALU),
        ("ds_read_b128", op::DS_LOAD_B128),
        ("global_load_dwordx4", op::GLOBAL_LOAD_B128),
        ("v_add_u32_e32", op::V_ADD_NC_U32),
        ("v_mov_b32_e64_dpp", op::V_MOV_B32),
    ] {
        assert_eq!(named(name), Some(opcode), "{name}");
    }
    for name in ["", "_e32", "s_waitcnt", "s_barrier", "unknown", "end", "v_mov_b32_e32_e32"] {
        assert_eq!(named(name), None, "{name}");
    }
}

#[test]
fn classes_follow_the_model() {
    for (opcode, class) in [
        (op::V_ADD_F64, Class::Double),
        (op::V_CVT_F32_F64, Class::Double),
        (op::V_CVT_F64_F32, Class::ValuDoubtful),
        (op::V_CMPX_LT_F64, Class::ValuDoubtful),
        (op::V_DUAL_FMA_F64, Class::ValuDoubtful),
        (op::V_RCP_F64, Class::TransF64),
        (op::V_S_RSQ_F16, Class::Trans),
        (op::V_LSHLREV_B64, Class::ValuInt64),
        (op::V_DOT4_U32_U8, Class::Dot),
        (op::V_WMMA_F32_16X16X32_BF16, Class::WmmaHalf),
        (op::V_WMMA_F16_16X16X64_FP8_BF8, Class::WmmaShort),
        (op::V_WMMA_I32_16X16X64_IU8, Class::WmmaInt),
        (op::V_WMMA_SCALE16_F32_32X16X128_F4, Class::WmmaScaledLong),
        (op::V_WMMA_F32_16X16X16_F16, Class::Unknown),
        (op::BUFFER_ATOMIC_ADD_U32, Class::Store),
        (op::FLAT_LOAD_B32, Class::FlatLoad),
        (op::CLUSTER_LOAD_B64, Class::Load),
        (op::CLUSTER_LOAD_ASYNC_TO_LDS_B8, Class::AsyncLoad),
        (op::S_SENDMSG_RTN_B32, Class::Message),
    ] {
        assert_eq!(opcode.info().class, class, "{opcode:?}");
    }
}

#[test]
fn traits_agree_with_the_names_that_the_model_defines_them_by() {
    for opcode in Opcode::all().filter(|opcode| opcode.info().class != Class::Unknown) {
        let (name, info) = (opcode.name(), opcode.info());
        for (traits, prefixes) in [
            (Traits::VALU, &["v_"][..]),
            (Traits::VMEM, &["buffer_", "global_", "scratch_", "flat_", "cluster_"]),
            (Traits::LDS, &["ds_"]),
            (Traits::FLAT, &["flat_"]),
            (Traits::BUFFER, &["buffer_"]),
            (Traits::SCRATCH, &["scratch_"]),
            (Traits::TENSOR, &["tensor_"]),
            (Traits::WAIT, &["s_wait_"]),
        ] {
            let expected = prefixes.iter().any(|prefix| name.starts_with(prefix));
            assert_eq!(info.traits.contains(traits), expected, "{name} {traits:?}");
        }
        if info.traits.contains(Traits::VMEM) {
            assert_eq!(info.traits.contains(Traits::ATOMIC), name.contains("_atomic_"), "{name}");
        }
        assert!(info.flow == Flow::Next || info.traits.contains(Traits::DRAINS_XCNT), "{name}");
    }
}

#[test]
fn implicit_registers_are_those_that_no_encoding_names() {
    let implicit = |opcode: Opcode| (opcode.info().implicit_reads, opcode.info().implicit_writes);
    assert_eq!(implicit(op::V_CNDMASK_B32), (&[][..], &[][..]));
    assert_eq!(implicit(op::V_DIV_FMAS_F32).0, [Reg::VCC_LO]);
    assert_eq!(implicit(op::V_CMPX_EQ_U32), (&[][..], &[Reg::EXEC_LO][..]));
    assert_eq!(implicit(op::S_CBRANCH_EXECZ).0, [Reg::EXEC_LO]);
    assert_eq!(implicit(op::S_AND_SAVEEXEC_B32).1, [Reg::EXEC_LO, Reg::SCC]);
    assert_eq!(implicit(op::CLUSTER_LOAD_B32).0, [Reg::M0]);
}

#[test]
fn a_float_takes_the_width_of_its_operand() {
    for (opcode, position, value, bits) in [
        (op::V_ADD_F32, 1, -1.0, Some(0xbf80_0000_u32 as i32 as i64)),
        (op::V_ADD_F16, 1, 1.5, Some(0x3e00)),
        (op::V_ADD_F16, 1, 6e-8, Some(1)),
        (op::V_ADD_F16, 1, 65504.0, Some(0x7bff)),
        (op::V_ADD_F16, 1, 65520.0, None),
        (op::V_RCP_BF16, 1, 0.15915494, Some(0x3e22)),
        (op::V_ADD_F64, 1, 3.0, Some(0x4008 << 48)),
        (op::V_CMP_LT_F16, 0, 2.0, Some(0x4000)),
        (op::DS_LOAD_B32, 1, 1.0, None),
    ] {
        assert_eq!(opcode.float_bits(position, value), bits, "{opcode:?} {value}");
    }
}

#[test]
fn modifiers_and_names_read_as_their_encodings() {
    let read = |name: &str, argument| Modifier::read(name.as_bytes(), argument);
    assert_eq!(read("th", Argument::Name(b"TH_ATOMIC_NT_RETURN")), Some((Modifier::Th, 3)));
    assert_eq!(read("div", Argument::Number(2)), Some((Modifier::Omod, 3)));
    assert_eq!(read("quad_perm", Argument::List(&[3, 2, 1, 0])), Some((Modifier::DppCtrl, 0x1b)));
    assert_eq!(read("row_shl", Argument::Number(0)), None);
    assert_eq!(read("clamp", Argument::Number(1)), None);
    assert_eq!(names::hwreg(26, 0, 2), Some(0x081a));
    assert_eq!(names::hwreg(26, 0, 33), None);
    assert_eq!(names::swizzle(b"SWAP", &[16]), Some(0x401f));
}
