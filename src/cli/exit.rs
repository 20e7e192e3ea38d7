//! Lists the exit codes.

use crate::model::{Error, Status};

pub const DONE: u8 = 0;
pub const WRONG: u8 = 1;
pub const UNUSABLE: u8 = 2;
pub const INCOMPLETE: u8 = 3;

pub fn code_for_status(status: Status) -> u8 {
    match status {
        Status::Correct | Status::Unmarked | Status::Marked => DONE,
        Status::Ungraded => INCOMPLETE,
        _ => WRONG,
    }
}

pub fn code_for_error(error: &Error) -> u8 {
    match error {
        Error::Input(_) => UNUSABLE,
        Error::Grader(_) => INCOMPLETE,
    }
}
