//! Runs another program as a pass.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use waveproof_fuzz::{Breakdown, Language, Tool};

use super::Arguments;

/// The most that is read of a command's output. A file of programs is a thousandth of this.
const MOST_OUTPUT_BYTES: u64 = 1 << 29;
/// How much of a failing command's standard error is reported.
const ERROR_LINES: usize = 4;
/// The shell's exit codes for a command that it cannot find or run.
const NOT_RUN: [i32; 2] = [126, 127];

struct ShellPass {
    command: String,
    language: Language,
    timeout: Duration,
}

/// `command` as a pass. A command that the shell cannot run at all is an error.
pub fn pass(
    command: String,
    arguments: &Arguments,
) -> anyhow::Result<Tool<impl Fn(&str) -> Result<String, Breakdown> + Sync + use<>>> {
    let language = arguments.language();
    let pass = ShellPass { command, language, timeout: arguments.timeout };
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let status = pass.run(folder.path(), "").context("cannot start `sh`")?;
    ensure!(
        !status.and_then(|status| status.code()).is_some_and(|code| NOT_RUN.contains(&code)),
        "cannot run `{}`: {}",
        pass.command,
        errors(folder.path())
    );
    let rewrite = move |input: &str| {
        pass.rewrite(input).unwrap_or_else(|error| Err(Breakdown::Crash(error.to_string())))
    };
    Ok(Tool { language, rewrite })
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The start of the command's standard error, without the folder's random name.
fn errors(folder: &Path) -> String {
    let errors = read(&folder.join("stderr")).unwrap_or_default();
    let lines: Vec<_> = errors.lines().take(ERROR_LINES).collect();
    lines.join("\n").replace(&format!("{}/", folder.display()), "").chars().take(1000).collect()
}

impl ShellPass {
    fn rewrite(&self, input: &str) -> io::Result<Result<String, Breakdown>> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        Ok(match self.run(folder, input)? {
            None => Err(Breakdown::Timeout),
            Some(status) if !status.success() => {
                Err(Breakdown::Crash(format!("{status}\n{}", errors(folder)).trim_end().into()))
            }
            Some(_) => {
                let printed = folder.join("stdout");
                let output = if self.command.contains("{out}") {
                    folder.join(format!("out.{}", self.language))
                } else if printed.metadata()?.len() > 0 {
                    printed
                } else {
                    folder.join(format!("in.{}", self.language))
                };
                read(&output).map_err(|error| Breakdown::Garbled(format!("no output: {error}")))
            }
        })
    }

    /// Runs the command on `input` in `folder`. `None` if it had to be killed.
    fn run(&self, folder: &Path, input: &str) -> io::Result<Option<ExitStatus>> {
        let mut shell = Command::new("sh");
        let mut command = self.command.clone();
        for name in ["in", "out"] {
            let path = folder.join(format!("{name}.{}", self.language));
            let variable = format!("WAVEPROOF_{}", name.to_uppercase());
            // A path that the shell could take for more than text goes through the environment.
            let is_plain = |text: &&str| {
                text.bytes().all(|c| c.is_ascii_alphanumeric() || b"/._-".contains(&c))
            };
            let word =
                path.to_str().filter(is_plain).map_or(format!("\"${variable}\""), Into::into);
            command = command.replace(&format!("{{{name}}}"), &word);
            shell.env(variable, path);
        }
        let path = folder.join(format!("in.{}", self.language));
        fs::write(&path, input)?;
        // In a group of its own, it can be killed with its children, and Ctrl-C does not reach it.
        let mut child = (shell.args(["-c", &command]).process_group(0))
            .stdin(File::open(path)?)
            .stdout(File::create(folder.join("stdout"))?)
            .stderr(File::create(folder.join("stderr"))?)
            .spawn()?;
        let group = Pid::from_child(&child);
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(move || sender.send(child.wait()));
            let status = receiver.recv_timeout(self.timeout).ok();
            if status.is_none() {
                // This fails only if the command has ended in the meantime.
                let _ = kill_process_group(group, Signal::KILL);
            }
            status.transpose()
        })
    }
}
