//! Each hazard rule, with its clean twin.

use std::collections::BTreeSet;

use waveproof_ir::Program;
use waveproof_isa::{Model, Rule};
use waveproof_sim::{Options, Simulator};

use crate::kernel;

/// The statement that each marked line becomes, and its rule.
fn marked_victims(lines: &[&str]) -> BTreeSet<(u32, Rule)> {
    let statement = |line: usize| {
        // Statements are counted by assembling what comes before, less the closing two.
        let before =
            lines[..line].join("\n").replace("EXPERT", "s_nop 0").replace("MULTI_GROUP", "s_nop 0");
        let listing = waveproof_ir::text::listing(&format!("{before}\ns_endpgm")).unwrap();
        listing.statements.len() as u32 - 2
    };
    let marks =
        lines.iter().enumerate().filter_map(|(line, text)| Some((line, text.split_once("; ")?.1)));
    marks.map(|(line, rule)| (statement(line), rule.parse().unwrap())).collect()
}

/// The victims seen. Each one's token must replay to the same clash.
fn victims(simulator: &mut Simulator, program: &Program, seed: u64) -> BTreeSet<(u32, Rule)> {
    let report = simulator.run(program, &Options { seed, ..Options::quick(program) });
    let victims = report.hazards.iter().map(|hazard| {
        let replayed =
            simulator.replay(program, &hazard.replay.to_string().parse().unwrap()).unwrap();
        assert!(replayed.crossings.iter().any(|crossing| crossing.clash == hazard.clash));
        let victim = program.functions[hazard.function].insts[hazard.clash.victim as usize];
        (victim.statement, hazard.clash.rule)
    });
    victims.collect()
}

#[test]
fn each_rule_shows_exactly_its_victims_until_cured() {
    for case in include_str!("rules.txt").split("\n== ").skip(1) {
        let (heading, body) = case.split_once('\n').unwrap();
        let assumptions =
            heading.rsplit_once(" with ").and_then(|(_, list)| list.trim().parse().ok());
        let model = Model::new(assumptions.unwrap_or_default());
        let mut simulator = Simulator::new(&model);
        let uncured: Vec<&str> = body.lines().filter(|line| !line.ends_with("; cure")).collect();
        let (expected, hazardous, clean) =
            (marked_victims(&uncured), kernel(&uncured.join("\n")), kernel(body));
        assert!(!expected.is_empty(), "{heading}");
        for seed in 0..3 {
            assert_eq!(victims(&mut simulator, &hazardous, seed), expected, "{heading}");
            assert_eq!(victims(&mut simulator, &clean, seed), [].into(), "{heading}, cured");
        }
    }
}
