//! The errors for files that cannot be read or written.

use std::path::Path;

use crate::model::Error;

/// Gives the system's words for an error, without its number.
pub fn os_error(error: &std::io::Error) -> String {
    let number = error.raw_os_error().map_or(String::new(), |code| format!(" (os error {code})"));
    error.to_string().trim_end_matches(&number).to_lowercase()
}

impl Error {
    pub fn unreadable(path: &Path, cause: &std::io::Error) -> Self {
        let cause = os_error(cause);
        Self::in_file(path, format!("cannot be read: {cause}. Check the path and its permissions."))
    }

    pub fn unwritable(path: &Path, cause: &std::io::Error) -> Self {
        Self::Grader(format!(
            "{}: cannot be written: {}. Check the folder's permissions and free space, or choose \
             another place with --out.",
            path.display(),
            os_error(cause)
        ))
    }
}
