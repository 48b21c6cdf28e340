use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use waveproof_fuzz::{Breakdown, Campaign, Language, Report, Tool};
use waveproof_ir::{Program, Unit, no_includes, read};
use waveproof_isa::{Counter, Model};
use waveproof_passes::{FixOptions, fix};

use crate::campaign::names;

/// Our pass on text, blind to the counters that the generator should supply.
fn fixed(input: &str) -> String {
    let Unit { listing, source } = read(input.as_bytes(), "input", &mut no_includes).unwrap();
    let program = Program::new(listing);
    let except = [Counter::Loadcnt, Counter::Dscnt, Counter::Kmcnt, Counter::Xcnt, Counter::Coexec];
    let patch =
        fix(&program, &Model::default(), FixOptions { except: &except, ..FixOptions::default() });
    String::from_utf8(source.rewrite(&program.listing, &patch.edits).unwrap()).unwrap()
}

fn fuzz(language: Language, rewrite: impl Fn(&str) -> Result<String, Breakdown> + Sync) -> Report {
    let (tool, counters) = (Tool { language, rewrite }, [Counter::VaVdst, Counter::VmVsrc]);
    Campaign { counters: Some(&counters), ..Campaign::new(&tool, 300) }.run()
}

/// A tool that is right on every file without a write-back.
fn on_write_back(outcome: fn(String) -> Result<String, Breakdown>) -> Report {
    fuzz(Language::Assembly, |input| {
        let output = fixed(input);
        if input.contains("global_wb\n") { outcome(output) } else { Ok(output) }
    })
}

#[test]
fn a_right_tool_gets_many_functions_a_file_with_the_other_waits_supplied() {
    for language in [Language::Assembly, Language::Stir] {
        let files = AtomicUsize::new(0);
        let report = fuzz(language, |input| {
            files.fetch_add(1, Relaxed);
            Ok(fixed(input))
        });
        assert_eq!(report.failures, []);
        assert_eq!((report.totals.programs, files.into_inner()), (300, 3));
        assert!(report.rules.contains_key("VA-1") && !report.rules.contains_key("CNT-2"));
    }
}

#[test]
fn each_kind_of_breakdown_is_traced_to_one_instruction() {
    for (name, report) in [
        ("crash", on_write_back(|_| Err(Breakdown::Crash("no".into())))),
        ("changed", on_write_back(|output| Ok(output.replace("global_wb\n", "global_inv\n")))),
        ("garbled", on_write_back(|output| Ok(output.replace("global_wb\n", "nonsense\n")))),
    ] {
        assert_eq!(names(&report.failures), [name]);
        assert_eq!(report.failures[0].instructions, 2, "{}", report.failures[0].program);
    }
}

#[test]
fn a_time_out_ends_the_campaign() {
    let report = on_write_back(|_| Err(Breakdown::Timeout));
    assert_eq!(names(&report.failures), ["timeout"]);
    assert!(report.totals.programs < 256 && report.failures[0].program.contains("global_wb"));
}

#[test]
fn a_tool_that_always_fails_is_tried_once() {
    let report = fuzz(Language::Assembly, |_| Ok(String::new()));
    assert_eq!((report.failures.len(), report.totals.programs), (1, 1));
}

#[test]
fn leaving_out_expert_mode_is_no_way_to_pass() {
    let report = fuzz(Language::Assembly, |input| {
        Ok(fixed(input).replace("SCHED_MODE, 0, 2), 2", "SCHED_MODE, 0, 2), 0"))
    });
    assert_eq!(names(&report.failures), ["changed"]);
}
