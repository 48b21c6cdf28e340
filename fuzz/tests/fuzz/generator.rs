use std::collections::BTreeSet;

use strum::VariantArray;
use waveproof_fuzz::{Feature, Generator, Language};
use waveproof_ir::{Function, FunctionKind, Listing, Program, text};
use waveproof_isa::{Class, Opcode, Traits};

fn programs(without: &[Feature], count: u64) -> Vec<Program> {
    let generator = Generator::new(without);
    (0..count).map(|seed| Program::new(generator.program(seed))).collect()
}

#[test]
fn programs_are_understood_and_about_fifty_instructions_long() {
    let programs = programs(&[], 2000);
    for program in &programs {
        let assembly = || text::to_assembly(&program.listing);
        assert_eq!(program.functions.len(), 1, "{}", assembly());
        assert_eq!(program.functions[0].doubts, [], "{}", assembly());
    }
    let total: usize = programs.iter().map(|program| program.listing.statements.len() - 1).sum();
    assert!((47..55).contains(&(total / programs.len())), "{}", total / programs.len());
}

#[test]
fn every_class_of_instruction_and_most_mnemonics_occur() {
    let programs = programs(&[], 10_000);
    let insts = || programs.iter().flat_map(|program| &program.functions[0].insts);
    let classes: BTreeSet<_> = insts().map(|inst| inst.kind.class).collect();
    let left_out =
        [Class::ProloguePrefetch, Class::Delay, Class::Clause, Class::Marker, Class::Unknown];
    for class in Class::VARIANTS.iter().filter(|class| !left_out.contains(class)) {
        assert!(classes.contains(class), "{class:?}");
    }
    let opcodes: BTreeSet<_> = insts().map(|inst| inst.opcode).collect();
    assert!(opcodes.len() * 10 > Opcode::COUNT * 8, "{} of {}", opcodes.len(), Opcode::COUNT);
}

#[test]
fn a_feature_occurs_unless_it_is_left_out() {
    type Shows = fn(&Function) -> bool;
    let has_loop: Shows =
        |function| function.cfg.raw_edges().iter().any(|edge| edge.target() <= edge.source());
    let features: [(&[Feature], Shows); 6] = [
        (&[Feature::Loops, Feature::Jumps], has_loop),
        (&[Feature::Branches, Feature::Loops, Feature::Jumps, Feature::Calls], |function| {
            function.cfg.node_count() > 1
        }),
        (&[Feature::Calls], |function| function.kind == FunctionKind::Callable),
        (&[Feature::Banks], |function| function.insts.iter().any(|inst| inst.banks != 0)),
        (&[Feature::Exec, Feature::Calls], |function| {
            function.traits.contains(Traits::WRITES_EXEC)
        }),
        (&[Feature::Waits], |function| function.traits.contains(Traits::WAIT)),
    ];
    let all = programs(&[], 300);
    for (without, shows) in features {
        let occurs = |programs: &[Program]| programs.iter().any(|each| shows(&each.functions[0]));
        assert!(occurs(&all) && !occurs(&programs(without, 300)), "{without:?}");
    }
}

/// All that the judges see of a program, but for its bank switches.
fn meaning(listing: Listing) -> Vec<String> {
    let program = Program::new(listing);
    let function = &program.functions[0];
    let insts = function
        .insts
        .iter()
        .filter(|inst| ![Class::Marker, Class::SetBanks].contains(&inst.kind.class));
    insts.map(|inst| format!("{} {:?}", inst.opcode.name(), function.accesses_of(inst))).collect()
}

#[test]
fn programs_read_back_from_assembly_and_from_stir() {
    for language in [Language::Assembly, Language::Stir] {
        for Program { listing, .. } in programs(&[], 1000) {
            let written = language.write(&listing).unwrap();
            let read = text::listing(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
            for (read, generated) in meaning(read).iter().zip(meaning(listing)) {
                assert_eq!(*read, generated, "{written}");
            }
        }
    }
}

#[test]
fn programs_for_llvm_can_be_written_as_mir() {
    let generator = Generator::for_mir(&[]);
    for seed in 0..200 {
        assert!(Language::Mir.write(&generator.program(seed)).is_ok());
    }
    let program = text::listing(
        ".type k,@function\nk:\ntop:\nds_store_b32 v1, v2\ns_cbranch_scc1 top\ns_endpgm",
    );
    let mir = Language::Mir.write(&program.unwrap()).unwrap();
    let body = "  bb.1:
    DS_WRITE_B32_gfx9 $vgpr1, $vgpr2, 0, 0, implicit $exec
    S_CBRANCH_SCC1 %bb.1, implicit $scc
  bb.3:
    S_ENDPGM 0
";
    assert!(mir.contains(body), "{mir}");
}
