use waveproof_isa::{
    Assembly, BindError, Modifier, Opcode, Operand, Part, Reg, RegOperand, bind, op,
};

fn v(first: u16, len: u8) -> Operand {
    Operand::Reg(RegOperand::new(Reg::vgpr(first), len, Part::Whole))
}

fn s(first: u16, len: u8) -> Operand {
    Operand::Reg(RegOperand::new(Reg::sgpr(first), len, Part::Whole))
}

fn bound(opcode: Opcode, operands: &[Operand]) -> Result<String, BindError> {
    let mut operands = operands.to_vec();
    bind(opcode, &mut operands)?;
    Ok(Assembly::new(opcode, &operands).to_string())
}

#[test]
fn different_spellings_of_an_instruction_become_one() {
    use Operand::{Constant, Modifier as With};
    let null = s(124, 1);
    for (opcode, operands, expected) in [
        (op::V_CNDMASK_B32, &[v(0, 1), v(1, 1), v(2, 1)][..], "v_cndmask_b32 v0, v1, v2, vcc_lo"),
        (op::V_CMP_EQ_U32, &[Constant(0xffff_ffff), v(2, 1)], "v_cmp_eq_u32 vcc_lo, -1, v2"),
        (
            op::V_CMP_LT_F32,
            &[v(1, 1), v(2, 1), With(Modifier::Neg, 1), With(Modifier::DppCtrl, 0x140)],
            "v_cmp_lt_f32 vcc_lo, -v1, v2 row_mirror",
        ),
        (
            op::S_LOAD_B32,
            &[s(0, 1), s(2, 2), null, With(Modifier::Offset, 8)],
            "s_load_b32 s0, s[2:3], 0x8",
        ),
        (op::S_LOAD_B32, &[s(0, 1), s(2, 2)], "s_load_b32 s0, s[2:3], 0x0"),
        (op::DS_LOAD_B32, &[v(0, 1), v(1, 1), With(Modifier::Offset, 0)], "ds_load_b32 v0, v1"),
        (
            op::V_ADD_F16,
            &[v(0, 1), v(1, 1), v(2, 1), With(Modifier::OpSel, 5)],
            "v_add_f16 v0.h, v1.h, v2.l",
        ),
        (op::S_ENDPGM, &[Constant(0)], "s_endpgm"),
    ] {
        assert_eq!(bound(opcode, operands).as_deref(), Ok(expected));
    }
}

#[test]
fn operands_that_do_not_fit_are_refused() {
    use Operand::{Constant, Dual, Modifier as With, Off};
    let zero = Constant(0);
    for (opcode, operands, error) in [
        (op::V_ADD_F32, &[v(0, 1), v(1, 1)][..], BindError::Count),
        (op::DS_LOAD_B64, &[v(0, 1), v(1, 1)], BindError::Operand(0)),
        (op::S_MOV_B32, &[s(0, 1), v(1, 1)], BindError::Operand(1)),
        (op::S_MOV_B32, &[s(0, 1), Constant(1 << 32)], BindError::Operand(1)),
        (op::GLOBAL_LOAD_B32, &[v(0, 1), v(2, 1), Off], BindError::Operand(2)),
        (
            op::DS_LOAD_B32,
            &[v(0, 1), v(1, 1), With(Modifier::Offset, -1)],
            BindError::Modifier(Modifier::Offset),
        ),
        (
            op::BUFFER_LOAD_B32,
            &[v(0, 1), v(1, 1), s(4, 4), s(0, 1)],
            BindError::MissingModifier(Modifier::Offen),
        ),
        (op::GLOBAL_ATOMIC_ADD_U32, &[v(0, 1), v(2, 2), v(1, 1), Off], BindError::AtomicReturn),
        (
            op::V_WMMA_F32_16X16X128_F8F6F4,
            &[v(0, 8), v(8, 8), v(16, 16), zero],
            BindError::Operand(1),
        ),
        (op::V_DUAL_MOV_B32, &[v(0, 1), zero], BindError::Pairing),
        (
            op::V_MOV_B32,
            &[v(0, 1), zero, Dual(op::V_DUAL_MOV_B32), v(1, 1), zero],
            BindError::Pairing,
        ),
    ] {
        assert_eq!(bound(opcode, operands), Err(error), "{opcode:?}");
    }
}
