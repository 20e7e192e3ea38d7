//! The two ways a command can fail, each with its exit code.

use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

/// A message that names the file, the cause and the next step.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage or unusable input.
    #[error("{0}")]
    Input(String),
    /// The grader could not do its job.
    #[error("{0}")]
    Grader(String),
}

impl Error {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Input(_) => 2,
            Self::Grader(_) => 3,
        }
    }

    pub fn in_file(path: &Path, message: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {message}", path.display()))
    }

    pub fn at_line(path: &Path, line: usize, message: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}:{line}: {message}", path.display()))
    }
}
