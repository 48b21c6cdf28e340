//! The sentences that describe a finding, shared by text and SARIF.

use waveproof_isa::{Assumptions, HazardKind, Reg, Rule, explain};

use super::{Finding, Pair};

/// A few words on the rule with this id.
pub fn rule_title(id: &str) -> &'static str {
    explain::find(id).map_or("", |entry| entry.title)
}

/// What the assumption with this id claims of the hardware.
pub fn claim(id: &str) -> &'static str {
    explain::find(id)
        .and_then(|entry| entry.leniency.as_ref())
        .map_or("", |leniency| &leniency.claim)
}

pub fn title(finding: &Finding) -> String {
    let pair = finding.first_pair();
    let victim = &pair.victim.mnemonic;
    if finding.wait.is_none() && pair.producer == pair.victim {
        format!("`{victim}` breaks the rule \"{}\"", rule_title(&finding.rule))
    } else if finding.rule == <&str>::from(Rule::Abi2) {
        format!("`{victim}` may use {} while the caller's work on it is pending", pair.register)
    } else {
        format!("`{victim}` may {}", crossing(pair))
    }
}

/// What the victim does, such as "read v1 before `v_mov_b32` has written it (RAW)".
pub fn crossing(pair: &Pair) -> String {
    let (Pair { kind, register, .. }, producer) = (pair, &pair.producer.mnemonic);
    match verbs(pair) {
        Some([victim, _, done]) => {
            format!("{victim} {register} before `{producer}` has {done} it ({kind})")
        }
        None => format!("come too soon after `{producer}`"),
    }
}

/// What to write under the producer and under the victim.
pub fn labels(pair: &Pair) -> (String, String) {
    match verbs(pair) {
        Some([victim, producer, _]) => {
            (format!("{producer} {}", pair.register), format!("can {victim} it first"))
        }
        None => ("may not have taken effect".into(), "comes too soon".into()),
    }
}

/// What the victim does, what the producer does, and what it has then done, if a register is at stake.
fn verbs(pair: &Pair) -> Option<[&'static str; 3]> {
    let is = |kind: HazardKind| pair.kind == <&str>::from(kind);
    (pair.register != Reg::WAVE.to_string()).then(|| {
        if is(HazardKind::Raw) {
            ["read", "writes", "written"]
        } else if is(HazardKind::War) {
            ["overwrite", "reads", "read"]
        } else {
            ["overwrite", "writes", "written"]
        }
    })
}

pub fn cure(finding: &Finding) -> String {
    match &finding.wait {
        Some(wait) => format!("insert `{wait}` before {}", finding.first_pair().victim),
        None => format!("no wait can cure this; see `waveproof explain {}`", finding.rule),
    }
}

pub fn dispute(finding: &Finding) -> Option<String> {
    let rules = finding.rests_on.join(" and ");
    (!rules.is_empty())
        .then(|| format!("disputed: it is safe if the hardware keeps {rules}, as LLVM assumes"))
}

/// `label`, made true of producers that do not simply stand above their victim.
pub fn producer_label(finding: &Finding, label: String, stands_below: bool) -> String {
    if finding.rule == <&str>::from(Rule::Abi2) {
        "the function is entered here".into()
    } else if stands_below {
        format!("{label}, earlier on the path")
    } else {
        label
    }
}

pub fn proof_covers(assumptions: &str) -> String {
    format!(
        "A proof covers one wave's registers, on every path and at any latency, in the model with --assume {assumptions}. It does not cover races in memory."
    )
}

/// A command to paste. A token holds only for the same functions and assumptions.
pub fn replay_command(
    path: &str,
    assumptions: Assumptions,
    kernels: &[String],
    token: &str,
) -> String {
    let assume = assumptions.to_string();
    let mut words = vec!["waveproof", "sim", path];
    if assumptions != Assumptions::default() {
        words.extend(["--assume", &assume]);
    }
    words.extend(kernels.iter().flat_map(|name| ["--kernel", name]));
    words.extend(["--replay", token]);
    format!("to see it happen: {}", shlex::try_join(words).unwrap_or_default())
}
