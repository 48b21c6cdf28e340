//! Works out what holds for a mnemonic whatever its encoding.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};

use super::overrides::values;
use super::records::Encoding;

/// The columns of a mnemonic's row that come before its encodings.
pub fn describe(
    mnemonic: &str,
    encodings: &[Encoding<'_>],
    changes: &[&str],
    latencies: &HashMap<&str, u16>,
) -> Result<String> {
    let has = |flag: &str| encodings.iter().any(|encoding| encoding.flag(flag));
    let setting = |key| values(changes, key).last();
    let (class, mut traits) = family(mnemonic, has);
    let class = setting("class").unwrap_or(class);
    let flow = setting("flow").unwrap_or("Next");

    let write = encodings.iter().find_map(|encoding| encoding.list("SchedRW").next());
    let write = write.context("no SchedRW")?;
    let latency = latencies.get(write).with_context(|| format!("no latency for {write}"))?;
    let latency = setting("latency").map_or(Ok(*latency), str::parse)?;
    let issue = setting("issue").map_or(Ok(issue_cycles(write)), str::parse)?;

    traits.extend(changes.iter().filter_map(|change| change.strip_prefix('+')));
    traits.retain(|name| !changes.contains(&format!("-{name}").as_str()));
    let is_quick = matches!(class, "Valu" | "ValuNop" | "Dot") && issue == 1;
    let is_vector_trans = class == "Trans" && write != "WritePseudoScalarTrans";
    if is_quick || is_vector_trans || traits.contains("XDL") {
        traits.insert("MAY_FOLLOW_PERM");
    }
    if flow != "Next" {
        traits.insert("DRAINS_XCNT");
    }

    let is_vector = ["VALU", "VMEM", "LDS", "TENSOR"].iter().any(|each| traits.contains(each));
    let mut reads = implicit(encodings, "Uses");
    let mut writes = implicit(encodings, "Defs");
    writes.extend(values(changes, "writes"));
    if is_vector {
        reads.remove("EXEC_LO");
    }
    if mnemonic.starts_with("v_dual_") {
        // A pair lists the registers of both halves. Only `v_dual_cndmask_b32` has one: an operand.
        reads.clear();
    }
    let [traits, reads, writes] = [traits, reads, writes].map(|names| {
        if names.is_empty() { "-".to_owned() } else { Vec::from_iter(names).join(",") }
    });
    Ok(format!("{class} {traits} {flow} {latency} {issue} {reads} {writes}"))
}

/// The class and traits that LLVM's flags give.
fn family<'a>(mnemonic: &str, has: impl Fn(&str) -> bool) -> (&'a str, BTreeSet<&'a str>) {
    let is_atomic = has("IsAtomicRet") || has("IsAtomicNoRet");
    let stores = is_atomic || has("mayStore") && !has("mayLoad");
    let (class, traits): (_, &[_]) = if has("TENSOR_CNT") {
        ("Tensor", &["TENSOR"])
    } else if has("MUBUF") {
        (if stores { "Store" } else { "Load" }, &["VMEM", "BUFFER"])
    } else if has("FlatScratch") {
        (if stores { "Store" } else { "Load" }, &["VMEM", "SCRATCH"])
    } else if has("FLAT") && mnemonic.starts_with("flat_") {
        (if stores { "FlatStore" } else { "FlatLoad" }, &["VMEM", "FLAT"])
    } else if has("FLAT") {
        (if stores { "Store" } else { "Load" }, &["VMEM"])
    } else if has("DS") {
        ("Lds", &["LDS"])
    } else if has("SMRD") {
        ("ScalarLoad", &["SMEM"])
    } else if has("is_wmma_xdl") {
        ("Unknown", &["VALU", "MATRIX", "IGNORES_EXEC", "XDL"])
    } else if has("IsWMMA") || has("IsSWMMAC") {
        ("Unknown", &["VALU", "MATRIX", "IGNORES_EXEC"])
    } else if has("TRANS") {
        ("Trans", &["VALU", "TRANS"])
    } else if has("IsDOT") {
        ("Dot", &["VALU"])
    } else if has("VALU") {
        ("Valu", &["VALU"])
    } else {
        ("Salu", &[])
    };
    (class, traits.iter().copied().chain(is_atomic.then_some("ATOMIC")).collect())
}

/// How long a kind of write keeps its pipe. LLVM 22 has no such figures; these are a later LLVM's.
fn issue_cycles(write: &str) -> u8 {
    match write {
        "Write64Bit" | "WriteTrans32" | "WritePseudoScalarTrans" => 2,
        "WriteIntMul" | "WriteQuarterRate32" => 4,
        "WriteDouble" | "WriteDoubleAdd" | "WriteDoubleCvt" | "WriteTrans64" => 32,
        _ => 1,
    }
}

/// The registers in `field` of every encoding. One that only some list is an operand of those.
fn implicit<'a>(encodings: &[Encoding<'a>], field: &'a str) -> BTreeSet<&'a str> {
    [("SCC", "SCC"), ("VCC", "VCC_LO"), ("M0", "M0"), ("EXEC", "EXEC_LO")]
        .into_iter()
        .filter(|(theirs, _)| encodings.iter().all(|each| each.list(field).any(|r| r == *theirs)))
        .map(|(_, ours)| ours)
        .collect()
}
