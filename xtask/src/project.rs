//! What every task needs: the project's folders, the corpus, the binary and other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use waveproof_ir::Program;

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// A path in the folder of corpus, cases and reference files, which lies beside the checkout
/// unless `WAVEPROOF_SHARED` names another.
pub fn shared(relative: &str) -> PathBuf {
    let folder = std::env::var_os("WAVEPROOF_SHARED").map(PathBuf::from);
    folder.unwrap_or_else(|| workspace().join("../shared")).join(relative)
}

/// The files under `folder` whose names end in `.extension`, sorted. Finding none is an error.
pub fn files(folder: &Path, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut paths =
        entries.map(|entry| Ok(entry?.into_path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    ensure!(!paths.is_empty(), "no .{extension} file under {}", folder.display());
    Ok(paths)
}

/// The gfx1250 assembly files under `corpus/<compiler>`, or of every compiler if that is empty.
pub fn corpus(compiler: &str) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths = files(&shared("corpus").join(compiler), "s")?;
    paths.retain(|path| !path.to_string_lossy().ends_with("_gfx1201.s"));
    Ok(paths)
}

/// The `waveproof` binary: the one that `WAVEPROOF` names, or else a fresh build in `profile`.
pub fn binary(profile: &str) -> anyhow::Result<PathBuf> {
    if let Some(path) = std::env::var_os("WAVEPROOF") {
        return Ok(std::path::absolute(path)?);
    }
    let messages = output(
        Command::new(env!("CARGO"))
            .args(["build", "--package", "waveproof", "--profile", profile])
            .arg("--message-format=json-render-diagnostics")
            .current_dir(workspace()),
    )?;
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok())
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no executable")
}

/// The standard output of `command`, which must succeed.
pub fn output(command: &mut Command) -> anyhow::Result<String> {
    let result = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let errors = String::from_utf8_lossy(&result.stderr);
    ensure!(result.status.success(), "{command:?} failed with {}:\n{errors}", result.status);
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}

/// The bytes of the file at `path`, or an error that names it.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The same, for UTF-8 text.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads and resolves the gfx1250 code in the file at `path`.
pub fn program(path: &Path) -> anyhow::Result<Program> {
    let name = path.to_string_lossy();
    let bytes = read(path)?;
    let unit = waveproof_ir::read(&bytes, &name, &mut waveproof_ir::no_includes);
    Ok(Program::new(unit.with_context(|| name.to_string())?.listing))
}
