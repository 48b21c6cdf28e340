//! Translates LLVM's operand types.

use anyhow::{Context, Result};

use super::records::{Encoding, Records};

/// What an operand accepts, in the letters of `forms.txt`.
pub struct OperandType {
    pub kinds: String,
    pub len: u32,
    pub value: &'static str,
    /// A 16-bit register whose half is chosen by the top bit of its number.
    pub is_short: bool,
}

impl OperandType {
    pub fn of(records: &Records, name: &str, encoding: Encoding<'_>) -> Result<OperandType> {
        if let Some(value) = immediate(name, encoding) {
            let kinds = if name == "SplitBarrier" { "i" } else { "k" }.to_owned();
            return Ok(OperandType { kinds, len: 1, value, is_short: false });
        }
        let record = records.get(name)?;
        let class = if record.flag("RegClass") { record.text("RegClass") } else { name };
        let bits = class.split('_').find_map(|part| part.parse::<u32>().ok());
        let bits = bits.with_context(|| format!("{name} is not understood"))?;
        let mut kinds = match class {
            _ if class.starts_with("VS_") => "vs",
            _ if class.starts_with('S') => "s",
            _ => "v",
        }
        .to_owned();
        let constants = record.text("OperandType");
        if constants.contains("REG_IMM") || constants.contains("REG_INLINE") {
            kinds += if constants.contains("REG_IMM") { "il" } else { "i" };
        }
        if bits == 16 {
            kinds += "h";
        }
        let value = match constants.trim_end_matches("_SPLAT").rsplit('_').next() {
            Some("INT16") => "I16",
            Some("FP16") => "F16",
            Some("BF16") => "Bf16",
            Some("V2FP16") => "PackedF16",
            Some("V2BF16") => "PackedBf16",
            Some("INT64") => "I64",
            Some("FP64") => "F64",
            _ => "B32",
        };
        Ok(OperandType { kinds, len: bits.div_ceil(32), value, is_short: class.ends_with("Lo128") })
    }
}

fn immediate(name: &str, encoding: Encoding<'_>) -> Option<&'static str> {
    Some(match name {
        "s16imm" if encoding.flag("SOPK") => "Signed16",
        "s16imm" | "i16imm" | "i8imm" | "Endpgm" | "VersionImm" => "Unsigned16",
        "i32imm" if !encoding.flag("SOPK") => "Unsigned16",
        "i32imm" | "KImmFP32" | "SplitBarrier" => "B32",
        "KImmFP16" => "F16",
        "KImmFP64" => "F64",
        "SMEMOffset" => "Offset24",
        "SOPPBrTarget" => "Target",
        "hwreg" => "Hwreg",
        "SendMsg" => "Message",
        "DepCtr" => "WaitAlu",
        "SDelayALU" => "DelayAlu",
        _ => return None,
    })
}
