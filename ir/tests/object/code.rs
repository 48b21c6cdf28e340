use waveproof_ir::object::{self, Origins};
use waveproof_ir::{DoubtKind, FunctionKind, Program};
use waveproof_isa::{Opcode, Operand, Relocation, op};

use crate::{LINKED, UNLINKED};

fn read(bytes: &[u8]) -> (Program, Origins<'_>) {
    let (listing, origins) = object::find(bytes).unwrap().remove(0).read().unwrap();
    (Program::new(listing), origins)
}

fn origin_of(program: &Program, opcode: Opcode) -> u32 {
    program.listing.statements.iter().find(|each| each.opcode == opcode).unwrap().origin
}

/// `bytes` with the first `old` word replaced.
fn patched(bytes: &[u8], old: u32, new: u32) -> Vec<u8> {
    let at = bytes.windows(4).position(|word| word == old.to_le_bytes()).unwrap();
    [&bytes[..at], &new.to_le_bytes(), &bytes[at + 4..]].concat()
}

#[test]
fn entries_come_from_descriptors_and_function_symbols() {
    use FunctionKind::{Callable, Kernel};
    for bytes in [UNLINKED, LINKED] {
        let (program, _) = read(bytes);
        let functions = program.functions.iter().map(|each| (each.name.as_str(), each.kind));
        let expected = [
            ("jumps_over_data", Kernel),
            ("two_entries", Kernel),
            ("two_entries.preloaded", Kernel),
            ("one_entry", Kernel),
            ("helper", Callable),
        ];
        assert_eq!(Vec::from_iter(functions), expected);
    }
}

#[test]
fn a_function_is_found_after_its_symbol_is_stripped() {
    let (program, _) = read(include_bytes!("fixtures/stripped.co"));
    let last = program.functions.last().unwrap();
    assert!(last.name.starts_with("function_0x"), "{}", last.name);
    assert_eq!((program.functions.len(), last.kind), (5, FunctionKind::Callable));
}

#[test]
fn data_does_not_swallow_the_code_after_it() {
    for bytes in [UNLINKED, LINKED] {
        let kernel = &read(bytes).0.functions[0];
        let names = Vec::from_iter(kernel.insts.iter().map(|inst| inst.opcode.name()));
        let expected = "s_branch s_get_pc_i64 s_add_co_u32 s_add_co_ci_u32 s_set_pc_i64 \
            s_get_pc_i64 s_add_nc_u64 s_swap_pc_i64 s_get_pc_i64 s_add_nc_u64 s_endpgm";
        assert_eq!(names.join(" "), expected);
        assert_eq!(kernel.doubts, []);
    }
}

#[test]
fn a_word_that_does_not_decode_is_a_doubt_only_if_it_is_reached() {
    let endpgm = 0xbfb00000;
    let bytes = patched(LINKED, endpgm, 0xffffffff);
    let (program, origins) = read(&bytes);
    let doubt = program.functions[0].doubts[0];
    assert_eq!(doubt.kind, DoubtKind::UnknownInstruction);
    let origin = program.listing.statements[doubt.statement as usize].origin;
    assert_eq!(origins.word(origin), Some(0xffffffff));

    let bytes = patched(LINKED, 0xee05007c, 0xffffffff);
    assert_eq!(read(&bytes).0.functions[0].doubts, []);
}

#[test]
fn a_jump_into_the_middle_of_reachable_code_is_not_followed_wrongly() {
    // `s_branch 1` becomes a conditional branch, so that the data is reached and overlaps `.Lnear`.
    let bytes = patched(LINKED, 0xbfa00001, 0xbfa10001);
    let doubts = &read(&bytes).0.functions[0].doubts;
    assert_eq!(doubts[0].kind, DoubtKind::UnresolvedJump);
}

#[test]
fn a_relocation_to_an_external_name_is_a_symbol() {
    let listing = read(UNLINKED).0.listing;
    let symbols = listing.operands.iter().filter_map(|operand| match *operand {
        Operand::Symbol { id, relocation, addend } => {
            Some((listing.symbols[id as usize].name.as_str(), relocation, addend))
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(symbols), [("external", Relocation::Indirect, 4)]);
}

#[test]
fn addresses_are_those_that_objdump_prints() {
    let (program, origins) = read(UNLINKED);
    assert_eq!(origins.address(origin_of(&program, op::S_GET_PC_I64)), 8);
    assert_eq!(origins.address(origin_of(&program, op::V_MOV_B32)), 8);
    let (program, origins) = read(LINKED);
    assert_eq!(origins.address(origin_of(&program, op::S_GET_PC_I64)), 0x1500 + 8);
}

#[test]
fn debug_info_gives_source_lines() {
    for bytes in [UNLINKED, LINKED] {
        let (program, origins) = read(bytes);
        for (opcode, line) in [(op::S_BRANCH, 7), (op::S_SWAP_PC_I64, 9), (op::V_MOV_B32, 30)] {
            let expected = Some(("src/kernels.hip".to_owned(), line));
            assert_eq!(origins.compiled_from(origin_of(&program, opcode)), expected);
        }
    }
}

#[test]
fn damage_anywhere_gives_an_error_or_a_program() {
    let mut read_whole = 0;
    for original in [UNLINKED, LINKED] {
        for (at, value) in (0..original.len()).flat_map(|at| [(at, 0xff), (at, 0x01)]) {
            let mut bytes = original.to_vec();
            bytes[at] = value;
            for object in object::find(&bytes).unwrap_or_default() {
                let Ok((listing, origins)) = object.read() else { continue };
                for statement in listing.statements.iter().step_by(64) {
                    let origin = statement.origin;
                    let _ = (
                        origins.address(origin),
                        origins.word(origin),
                        origins.compiled_from(origin),
                    );
                }
                read_whole += Program::new(listing).functions.len().min(1);
            }
        }
    }
    assert!(read_whole > UNLINKED.len());
}
