use crate::cause::Cause;
use waveproof_ir::Program;
pub(crate) fn first_change(_: &Program, _: &Program) -> Option<String> {
    None
}
pub(crate) fn differences(_: &Program, _: &Program) -> Vec<(Cause, String)> {
    Vec::new()
}
