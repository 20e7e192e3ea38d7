//! Defines the ways in which a command, or the grading of one answer, can fail.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error ends a command. Its message names the file, the cause and the next step.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The command was used wrongly, or its input cannot be used.
    #[error("{0}")]
    Input(String),
    /// The grader could not do its job.
    #[error("{0}")]
    Grader(String),
}

impl Error {
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self::Input(format!("{}: {message}", path.display()))
    }

    pub fn at_line(path: &Path, line: usize, message: impl Display) -> Self {
        Self::Input(format!("{}:{line}: {message}", path.display()))
    }

    pub fn later_format(path: &Path, found: u32) -> Self {
        Self::in_file(
            path,
            format!("has format {found}, which this ninehole cannot read. Upgrade it."),
        )
    }

    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        let cause = os_error(cause);
        Self::in_file(path, format!("cannot be read: {cause}. Check the path and its permissions."))
    }

    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        if cause.kind() == io::ErrorKind::ResourceBusy {
            let cause = "is open in another program, such as Excel. Close it there, and try again.";
            return Self::Grader(format!("{}: {cause}", path.display()));
        }
        let (path, cause) = (path.display(), os_error(cause));
        Self::Grader(format!(
            "{path}: cannot be written: {cause}. Check the folder's permissions and free space, or \
             choose another place with --out."
        ))
    }
}

/// Gives the system's words for an error, without its number.
pub fn os_error(error: &io::Error) -> String {
    let number = error.raw_os_error().map_or(String::new(), |code| format!(" (os error {code})"));
    error.to_string().trim_end_matches(&number).trim_end_matches('.').to_lowercase()
}

/// A failure of the grader says nothing about the answer, so it never costs a mark.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct GraderError {
    pub cause: String,
    pub next_step: Option<String>,
    /// This is set where a second try could succeed, as after a process was killed.
    pub is_transient: bool,
}

impl GraderError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), next_step: None, is_transient: false }
    }

    pub fn transient(cause: impl Into<String>) -> Self {
        Self { is_transient: true, ..Self::new(cause) }
    }

    pub fn with_next_step(self, next_step: impl Into<String>) -> Self {
        Self { next_step: Some(next_step.into()), ..self }
    }
}

impl Display for GraderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let next_step = match &self.next_step {
            Some(next_step) => next_step,
            None if self.is_transient => "Try again, and if that fails run `ninehole doctor`",
            None => "Run `ninehole doctor` to check this machine",
        };
        write!(f, "{}. {next_step}", self.cause)
    }
}

impl From<io::Error> for GraderError {
    fn from(error: io::Error) -> Self {
        Self::transient(format!("a worker failed ({})", os_error(&error)))
    }
}

impl From<GraderError> for Error {
    fn from(error: GraderError) -> Self {
        Self::Grader(format!("{error}."))
    }
}
