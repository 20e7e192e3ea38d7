//! What happened when student code ran. All of it but the ending is the child's own claim.

use super::Value;

/// The result of one batch of calls.
#[derive(Debug)]
pub struct Execution {
    /// One per call that finished, in order.
    pub outcomes: Vec<Outcome>,
    pub ending: Ending,
    /// The start of what the code printed.
    pub output: String,
    /// The first exception among top-level statements that were allowed to fail.
    pub tolerated: Option<Raised>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Returned(Value),
    Raised(Box<Raised>),
}

/// A Python exception.
#[derive(Clone, Debug, PartialEq)]
pub struct Raised {
    /// The name of its class.
    pub kind: String,
    pub message: String,
    /// The innermost line of the code that ran, from 1.
    pub line: Option<usize>,
    /// The top-level package that an import looked for in vain.
    pub missing_package: Option<String>,
}

/// How a batch ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// Every call was made, or so many in a row raised that the rest were left out.
    Finished,
    /// The code raised before the first call.
    LoadFailed(Raised),
    /// The CPU limit ran out. `stuck` if a single call, or the loading, took most of it.
    OutOfCpu {
        stuck: bool,
    },
    /// The code slept or waited until the wall-clock backstop.
    Idle,
    OutOfMemory,
    Exited(i32),
    Crashed(String),
    /// The code wrote to the channel that carries its results.
    Tampered,
}
