//! Holds what a contest tells a golfer besides a verdict.

use crate::model::{Cause, text};

pub const DEMOTED: &str = "It was correct at first, but a deeper check found a case that it fails, so it has lost its place.";

/// Words a cause whose own reason is for the teacher, if the golfer can act on it.
pub fn for_a_golfer(cause: &Cause) -> Option<String> {
    let Cause::MissingPackage { package, .. } = cause else { return None };
    let package = text::one_line(package, 60);
    Some(format!(
        "It needs the package {package}, which this server lacks. Do without it, or ask your teacher."
    ))
}
