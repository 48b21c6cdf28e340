//! A temporary folder with the examples in it, in which to run the binary.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const OTHER_TARGET: &str = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\nk:\n s_endpgm\n";

/// Safe only if a VALU counts while EXEC is zero (VA-19).
pub const DISPUTED: &str = "v_mov_b32 v1, 0
    s_mov_b32 exec_lo, s2
    v_mov_b32 v2, 0
    s_mov_b32 exec_lo, -1
    s_wait_alu depctr_va_vdst(1)
    ds_store_b32 v0, v1";

/// A kernel in expert mode. `body` starts on line 4.
pub fn kernel(name: &str, body: &str) -> String {
    format!(
        ".type {name},@function\n{name}:\ns_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2\n{body}\ns_endpgm\n"
    )
}

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for source in ["../examples", "tests/data"] {
            for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(source)).unwrap() {
                let entry = entry.unwrap();
                fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
            }
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// The binary with the arguments in `line`, which is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_waveproof"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs `line`, which must exit with `code`.
    #[track_caller]
    pub fn run(&self, line: &str, code: i32) -> Run {
        self.pipe("", line, code)
    }

    #[track_caller]
    pub fn pipe(&self, stdin: &str, line: &str, code: i32) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!(run.code, Some(code), "waveproof {line}\n{}{}", run.stdout, run.stderr);
        run
    }

    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"), code).stdout).unwrap()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Run {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Checks standard error.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Run {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }
}

/// The value at `pointer` in each element of `array`.
pub fn column(array: &Value, pointer: &str) -> Vec<Value> {
    array
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}
