//! Says what happened when student code ran. All of it but the ending is the child's own claim.

use serde::{Deserialize, Serialize};

use super::Value;

/// An execution is the result of one batch of steps.
#[derive(Debug, Default)]
pub struct Execution {
    /// There is one for each step that finished, in order.
    pub observations: Vec<Observation>,
    pub ending: Ending,
    /// This is set once the top-level statements have run.
    pub has_loaded: bool,
    /// Only the start of what the code printed is kept.
    pub output: String,
    /// This is the first exception among the top-level statements that were allowed to fail.
    pub tolerated: Option<Raised>,
}

/// An observation is what one step did. All but its outcome is filled only if the job asks for it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Observation {
    pub outcome: Outcome,
    pub arguments_after: Vec<Value>,
    pub printed: String,
    /// A program ended with this code, and left these files new or changed.
    pub exit_code: Option<usize>,
    pub files: Vec<DataFile>,
}

/// A data file is one in a child's scratch folder. Its name is its path there, with `/` between
/// the parts.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct DataFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Outcome {
    Returned(Value),
    Raised(Box<Raised>),
    /// A test ended its child in this way.
    Stopped(Box<Ending>),
}

impl From<Outcome> for Observation {
    fn from(outcome: Outcome) -> Self {
        let (arguments_after, printed, exit_code, files) = Default::default();
        Self { outcome, arguments_after, printed, exit_code, files }
    }
}

impl Observation {
    pub fn returned(&self) -> Option<&Value> {
        if let Outcome::Returned(value) = &self.outcome { Some(value) } else { None }
    }

    pub fn raised(&self) -> Option<&Raised> {
        if let Outcome::Raised(raised) = &self.outcome { Some(raised) } else { None }
    }
}

/// This describes a Python exception.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Raised {
    pub class: String,
    /// These are the names of the classes that it derives from.
    pub bases: Vec<String>,
    pub message: String,
    /// The innermost line of the job's own code is counted from 1.
    pub line: Option<usize>,
    /// An import looked for this top-level package in vain.
    pub missing_package: Option<String>,
    /// That package seems to be a misspelling of this one.
    pub meant_package: Option<String>,
    /// This is set if it comes of something that the guards refused.
    pub was_refused: bool,
    /// This is set if it may come of this machine's files, Python or packages.
    pub may_be_local: bool,
    /// This is set if the prelude or the adapter raised it.
    pub is_in_teachers_code: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Ending {
    /// Every step was taken, or so many in a row raised that the rest were left out.
    #[default]
    Finished,
    /// The code raised before the first step.
    LoadFailed(Raised),
    /// The CPU limit ran out. It was `stuck` if a single step, or the loading, took most of it.
    OutOfCpu {
        stuck: bool,
    },
    /// The code slept or waited until the wall-clock backstop.
    Idle,
    /// A test ran out of the shorter time that it had, because others ran out of the full time.
    Hurried,
    OutOfMemory,
    TooMuchOutput,
    /// The files in the scratch folder passed their quota.
    ScratchFull,
    /// The results so far fill the space that is kept for them.
    ResultsTooLarge,
    Exited(i32),
    /// The words say how, such as "segmentation fault".
    Crashed(String),
    /// The code wrote to the channel that carries its results.
    Tampered,
}
