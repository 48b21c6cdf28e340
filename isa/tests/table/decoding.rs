use waveproof_isa::{Assembly, Instruction, Operand, Usage, bind, decode};

fn bytes(words: &str) -> Vec<u8> {
    words.split(' ').flat_map(|word| u32::from_str_radix(word, 16).unwrap().to_le_bytes()).collect()
}

fn decoded(words: &str) -> Option<Instruction> {
    let (code, mut operands) = (bytes(words), Vec::new());
    let decoded = decode(&code, &mut operands)?;
    assert_eq!(decoded.size, code.len(), "{words}");
    Some(Instruction { opcode: decoded.opcode, operands: operands.into() })
}

fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("encodings.txt").lines().filter_map(|line| line.trim_end().split_once(" = "))
}

fn example(mnemonic: &str) -> Instruction {
    decoded(examples().find(|(_, text)| text.starts_with(mnemonic)).unwrap().0).unwrap()
}

#[test]
fn words_decode_and_print_as_they_were_written() {
    for (words, text) in examples() {
        assert_eq!(decoded(words).unwrap().to_string(), text);
    }
}

#[test]
fn an_instruction_that_is_cut_short_does_not_decode_whole() {
    for (words, text) in examples() {
        let code = bytes(words);
        for len in 0..code.len() {
            let mut operands = Vec::new();
            match decode(&code[..len], &mut operands) {
                Some(_) => assert!(text.starts_with("v_wmma_scale") && len >= 8, "{text}"),
                None => assert_eq!(operands, []),
            }
        }
    }
}

#[test]
fn bits_that_shipped_kernels_fill_differently_are_ignored() {
    for (mnemonic, words) in [
        ("v_wmma_scale", "cc350000 00000728 cc332000 1a022108"),
        ("v_wmma_scale", "cc350000 02000728 cc332000 1a022108"),
        ("v_wmma_f32_32x16", "cc880000 1c024110"),
        ("tensor_load", "d0310000 00000000 7c7c0400"),
    ] {
        assert_eq!(decoded(words), Some(example(mnemonic)));
    }
}

#[test]
fn invalid_operands_do_not_decode() {
    // No opcode; an odd SGPR pair; a tuple past s105; a reserved source; a scalar as matrix A.
    for words in ["00000000", "be800103", "f4005a00 f8000000", "be8000e0", "cc884000 1c024010"] {
        assert_eq!(decoded(words), None, "{words}");
    }
}

#[test]
fn banks_go_by_the_slot_in_the_encoding() {
    // src0 is in bank 1, src1 in 2, src2 in 3, and dst in 0.
    for (mnemonic, expected) in [
        ("v_fmamk", "v1, v258, 0x12345678, v771"),
        ("buffer_atomic", "v1, v258, s[4:7]"),
        ("global_atomic", "v1, v[258:259], v516, off"),
        ("global_load_async", "v1, v258, s[4:5]"),
        ("global_store_async", "v[258:259], v513, off"),
        ("ds_store_2addr", "v257, v514, v771"),
        ("v_wmma_scale", "v[0:7], v[264:271], v[528:539], 0, v40, s3"),
        ("v_swmmac", "v[0:7], v[264:271], v[528:543], v800"),
    ] {
        let Instruction { opcode, operands } = example(mnemonic);
        let text = Assembly::new(opcode, &operands).physical(0b00_11_10_01).to_string();
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn registers_have_their_usage() {
    use Usage::*;
    for (mnemonic, expected) in [
        ("v_fmac", &[ReadWrite, Read, Read][..]),
        ("v_swap", &[ReadWrite, ReadWrite]),
        ("v_mov_b32", &[Write, Read]),
        ("v_cmp_lt", &[Write, Read, Read]),
        ("buffer_atomic", &[ReadWrite, Read, Read, Read]),
        ("global_atomic", &[Write, Read, Read]),
        ("global_load_async", &[Read, Read, Read]),
        ("v_wmma_f32_32x16", &[Write, MatrixInput, MatrixInput, Accumulator]),
        ("v_swmmac", &[ReadWrite, MatrixInput, MatrixInput, MatrixInput]),
    ] {
        let usages = example(mnemonic).operands.into_iter().filter_map(|operand| match operand {
            Operand::Reg(register) => Some(register.usage),
            _ => None,
        });
        assert_eq!(Vec::from_iter(usages), expected, "{mnemonic}");
    }
}

#[test]
fn whatever_decodes_is_already_bound_and_prints() {
    let mut state = 1_u128;
    let mut random = || {
        state = state.wrapping_mul(0x2360ed051fc65da44385df649fccf645).wrapping_add(1);
        state ^ state >> 64
    };
    let mut decodable = 0;
    for _ in 0..400_000 {
        // Most encodings want many bits clear.
        let bits = random() & (random() & random() | 0xffff_c000);
        let mut operands = Vec::new();
        let Some(decoded) = decode(&bits.to_le_bytes(), &mut operands) else { continue };
        let text = Assembly::new(decoded.opcode, &operands).to_string();
        let mut again = operands.clone();
        assert_eq!(bind(decoded.opcode, &mut again), Ok(()), "{text}");
        assert!(again == operands || text.contains("lit64"), "{text}: {again:?}");
        decodable += 1;
    }
    assert!(decodable > 100_000);
}
