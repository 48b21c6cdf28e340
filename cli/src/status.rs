//! What a command concludes, and the exit code that says so.

use std::process::ExitCode;

/// An outcome. They are ordered by precedence, so `max` joins those of several files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Exit 0: proved, or nothing found.
    #[default]
    Clean,
    /// Exit 3: only disputed findings, or something not understood.
    Unproved,
    /// Exit 1: a hazard, or a difference in what is computed.
    Hazard,
    /// Exit 2: bad usage or unreadable input.
    Unusable,
}

impl Status {
    /// The exit codes, for `--help`.
    pub const HELP: &str = "\
Exit codes:
  0  proved (for sim and fuzz: nothing found)
  1  a hazard, or for diff a difference in what is computed
  2  bad usage or unreadable input
  3  not proved: only disputed findings, or something not understood";
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Clean => 0,
            Status::Hazard => 1,
            Status::Unusable => 2,
            Status::Unproved => 3,
        })
    }
}
