//! The waits that the passes emit: locked by snapshots, and judged on random programs.
//!
//! Each file in `inputs/` shows one behaviour. Its first line says what to run: `fix` or `opt` with
//! their flags, and for `opt` the passes without their dashes.

mod properties;

use waveproof_ir::{Program, no_includes, read};
use waveproof_passes::stinkytofu::{Pass, Pipeline, Settings};
use waveproof_passes::{FixOptions, fix};
use waveproof_snapshots::{Judges, show};

#[derive(Default)]
struct Run<'a> {
    options: FixOptions<'a>,
    settings: Settings,
    passes: Vec<(Pass, Vec<&'a str>)>,
}

fn parse(line: &str) -> Run<'_> {
    let mut run = Run::default();
    let mut words = line.strip_prefix("; RUN: ").expect("a RUN line").split(' ').skip(1);
    while let Some(word) = words.next() {
        let mut value = || words.next().expect("a value");
        match word {
            "--rebuild" => run.options.rebuild = true,
            "--expert" => run.options.expert = true,
            "--assume" => run.settings.assumptions = value().parse().unwrap(),
            "--from-label" => run.settings.from_label = Some(value().into()),
            "--to-label" => run.settings.to_label = Some(value().into()),
            "--NumWaves" => run.settings.waves = value().parse().ok(),
            _ => {
                let mut parts = word.split(['=', ',']);
                run.passes
                    .push((parts.next().and_then(Pass::by_name).expect("a pass"), parts.collect()));
            }
        }
    }
    run
}

#[test]
fn waits() {
    insta::glob!("inputs/*.s", |path| {
        let text = std::fs::read_to_string(path).unwrap();
        let run = parse(text.lines().next().unwrap());
        let unit = read(text.as_bytes(), "input.s", &mut no_includes).unwrap();
        let program = Program::new(unit.listing);
        let mut judges = Judges::new(run.settings.assumptions);
        let patch = if run.passes.is_empty() {
            fix(&program, &judges.model, run.options)
        } else {
            let mut pipeline = Pipeline::new(&program, &unit.source, run.settings).unwrap();
            run.passes.iter().for_each(|(pass, options)| pipeline.run(*pass, options).unwrap());
            pipeline.patch()
        };
        let shown = show(&text, &program.listing, &unit.source, &patch);

        let written = unit.source.rewrite(&program.listing, &patch.edits).unwrap();
        let result = waveproof_ir::text::program(&String::from_utf8(written).unwrap());
        if patch.incurable.is_empty() {
            judges.require_safe(&result).unwrap_or_else(|error| panic!("{shown}{error}"));
        } else {
            assert!(!judges.proves(&result), "{shown}is proved after all");
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(shown);
        });
    });
}
