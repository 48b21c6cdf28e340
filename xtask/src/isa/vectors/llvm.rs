//! Asks LLVM's tools what instructions mean.

use std::collections::HashSet;
use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::project::output;

/// An instruction as LLVM printed and encoded it.
pub struct Answer {
    pub text: String,
    pub bytes: Vec<u8>,
}

pub fn parse_bytes(list: &str) -> Option<Vec<u8>> {
    let bytes = list.split([',', ' ', '[', ']']).filter(|byte| !byte.is_empty());
    bytes.map(|byte| u8::from_str_radix(byte.strip_prefix("0x")?, 16).ok()).collect()
}

fn llvm_mc(halves: bool) -> Command {
    let mut command = Command::new("llvm-mc-22");
    command.args(["-triple=amdgcn", "-mcpu=gfx1250"]);
    command.arg(if halves { "-mattr=+real-true16" } else { "-mattr=-real-true16" });
    command
}

fn temporary(lines: &[impl AsRef<str>]) -> Result<tempfile::NamedTempFile> {
    let mut file = tempfile::NamedTempFile::new()?;
    let text: String = lines.iter().flat_map(|line| [line.as_ref(), "\n"]).collect();
    file.write_all(text.as_bytes())?;
    Ok(file)
}

/// Assembles or disassembles each line. A line that LLVM refuses, or that awaits a linker, is `None`.
pub fn translate(lines: &[&str], disassemble: bool, halves: bool) -> Result<Vec<Option<Answer>>> {
    // A marker after each line keeps the answers in step, however many instructions a line gives.
    let (marker, marked) = ("s_sleep 0x7357", "0x57,0x73,0x83,0xbf");
    let input = lines.iter().flat_map(|line| match disassemble {
        true => [format!("[{line}]"), format!("[{marked}]")],
        false => [line.to_string(), marker.to_owned()],
    });
    let input = temporary(&Vec::from_iter(input))?;
    let mut command = llvm_mc(halves);
    command.arg("-show-encoding").args(disassemble.then_some("-disassemble")).arg(input.path());
    let result = command.output().context("cannot run llvm-mc-22")?;
    let complaints = String::from_utf8_lossy(&result.stderr);
    let refused: HashSet<usize> = complaints
        .lines()
        .filter_map(|line| {
            line.strip_prefix(input.path().to_str()?)?.split(':').nth(1)?.parse().ok()
        })
        .collect();

    let printed = String::from_utf8_lossy(&result.stdout);
    let printed =
        Vec::from_iter(printed.lines().filter_map(|line| line.split_once("; encoding: ")));
    let groups = printed.split_inclusive(|(text, _)| text.trim() == marker);
    let answers = groups.enumerate().map(|(index, group)| match *group {
        [(text, bytes), _] if !refused.contains(&(2 * index + 1)) => {
            Some(Answer { text: text.trim().to_owned(), bytes: parse_bytes(bytes)? })
        }
        _ => None,
    });
    let answers = Vec::from_iter(answers);
    ensure!(answers.len() == lines.len(), "llvm-mc-22 stopped early:\n{complaints:.2000}");
    Ok(answers)
}

/// Assembles each line in the syntax that it uses for 16-bit registers.
pub fn assemble(lines: &[String]) -> Result<Vec<Option<Answer>>> {
    let lines = Vec::from_iter(lines.iter().map(String::as_str));
    let answers = translate(&lines, false, false)?.into_iter().zip(translate(&lines, false, true)?);
    let names_half = |line: &str| line.contains(".l") || line.contains(".h");
    Ok(answers
        .zip(lines)
        .map(|((whole, halves), line)| if names_half(line) { halves } else { whole })
        .collect())
}

/// Disassembles each instruction while `banks` is in force, which adds comments such as `/*v259*/`.
pub fn disassemble_under_banks(instructions: &[&[u8]], banks: u8) -> Result<Vec<String>> {
    let setter = format!("s_set_vgpr_msb {banks}");
    let lines = instructions.iter().flat_map(|bytes| {
        let bytes = Vec::from_iter(bytes.iter().map(u8::to_string));
        [setter.clone(), format!(".byte {}", bytes.join(","))]
    });
    let (input, object) = (temporary(&Vec::from_iter(lines))?, tempfile::NamedTempFile::new()?);
    output(llvm_mc(true).arg("-filetype=obj").arg(input.path()).arg("-o").arg(object.path()))?;
    let listing = output(
        Command::new("llvm-objdump-22").args(["-d", "--mattr=+real-true16"]).arg(object.path()),
    )?;
    let lines = listing.lines().filter_map(|line| line.strip_prefix('\t')?.split("//").next());
    let (mut rest, mut texts) = (Vec::from_iter(lines).into_iter().peekable(), Vec::new());
    while rest.next().is_some() {
        texts.extend(rest.next().map(str::to_owned));
        while rest.next_if(|line| !line.starts_with("s_set_vgpr_msb")).is_some() {}
    }
    ensure!(texts.len() == instructions.len(), "llvm-objdump-22 lost step");
    Ok(texts)
}
