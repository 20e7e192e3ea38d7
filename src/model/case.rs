//! Test cases, and what an answer made of them.

use super::{Outcome, Value};

/// One call of the student's function, and what it should return.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub family: &'static str,
    pub args: Vec<Value>,
    pub expected: Value,
}

/// A case with its judged outcome.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub outcome: &'a Outcome,
    pub passed: bool,
}
