//! A report as SARIF 2.1.0, which code-scanning services show beside the source.

use std::collections::BTreeSet;
use std::hash::Hasher;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::baseline::Identity;
use super::{FileReport, Finding, Report, Severity, Site, wording};

const NOT_UNDERSTOOD: &str = "not-understood";
const BANK: &str = "bank-mismatch";
const WHOLE_WAVE: &str = "whole-wave";

pub fn log(report: &Report) -> Value {
    let rules: BTreeSet<&str> = report.findings().map(|finding| finding.rule.as_ref()).collect();
    let rules = rules.into_iter().map(|id| (id, wording::rule_title(id))).chain([
        (NOT_UNDERSTOOD, "Code that is not understood is never proved."),
        (BANK, "A register is written for another bank than the one in force."),
        (WHOLE_WAVE, "A whole-wave function must restore what its caller relies on."),
    ]);
    let unreadable: Vec<Value> = (report.files.iter())
        .filter_map(|file| {
            let place = json!({"physicalLocation": {"artifactLocation": {"uri": uri(&file.path)}}});
            Some(json!({"level": "error", "message": {"text": file.error.as_ref()?}, "locations": [place]}))
        })
        .collect();
    let mut run = json!({
        "tool": {"driver": {
            "name": "waveproof",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": rules.map(|(id, text)| json!({"id": id, "shortDescription": {"text": text}})).collect::<Value>(),
        }},
        "invocations": [{"executionSuccessful": unreadable.is_empty(), "toolExecutionNotifications": unreadable}],
        "properties": {"assume": report.assume},
    });
    // `json!` would copy the results, of which there can be many.
    run["results"] = report.files.iter().flat_map(results).collect();
    let mut log =
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0"});
    log["runs"] = Value::Array(vec![run]);
    log
}

fn results(file: &FileReport) -> impl Iterator<Item = Value> {
    let violations = file.violations().map(|remark| (WHOLE_WAVE, "error", remark));
    let doubts = file.not_understood.iter().map(|remark| (NOT_UNDERSTOOD, "warning", remark));
    let warnings = file.warnings.iter().map(|remark| (BANK, "warning", remark));
    let remarks = violations.chain(doubts).chain(warnings).map(|(id, level, remark)| {
        json!({
            "ruleId": id,
            "level": level,
            "message": {"text": remark.message},
            "locations": [location(file, &remark.site, &remark.function, &remark.site.text)],
        })
    });
    file.findings.iter().map(|finding| result(file, finding)).chain(remarks)
}

fn result(file: &FileReport, finding: &Finding) -> Value {
    let pair = finding.first_pair();
    let sentences =
        [Some(wording::title(finding)), Some(wording::cure(finding)), wording::dispute(finding)];
    let risk = Some(format!("risk: {}", finding.risk.summary));
    let mut fingerprint = fnv::FnvHasher::default();
    fingerprint.write(Identity::of(finding, pair).to_string().as_bytes());
    let (producer, victim) = wording::labels(pair);
    let mut result = json!({
        "ruleId": finding.rule,
        "level": if finding.severity == Severity::Error { "error" } else { "warning" },
        "message": {"text": sentences.into_iter().chain([risk]).flatten().collect::<Vec<_>>().join("; ")},
        "locations": [location(file, &pair.victim, &finding.function, &victim)],
        "relatedLocations": [location(file, &pair.producer, &finding.function, &producer)],
        "partialFingerprints": {"waveproof/v1": format!("{:016x}", fingerprint.finish())},
    });
    if let Some(known) = finding.known {
        result["baselineState"] = if known { "unchanged" } else { "new" }.into();
    }
    result
}

fn location(file: &FileReport, site: &Site, function: &str, message: &str) -> Value {
    let mut physical =
        json!({"artifactLocation": {"uri": uri(site.file.as_ref().unwrap_or(&file.path))}});
    if let Some(line) = site.line {
        physical["region"] = json!({"startLine": line, "snippet": {"text": site.text}});
    }
    if let Some(address) = site.address {
        physical["address"] = json!({"absoluteAddress": address});
    }
    json!({
        "physicalLocation": physical,
        "logicalLocations": [{"name": function, "kind": "function"}],
        "message": {"text": message},
    })
}

fn uri(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches("./"), ESCAPED))
}
