//! Holds who handed in what, for one student and for a class.

use super::file::SubmittedFile;
use crate::model::identity::Lms;

/// Holds one student's files, which are read only when they are graded.
#[derive(Clone, Default)]
pub struct Submission {
    pub id: String,
    pub lms: Option<Lms>,
    pub name: Option<String>,
    pub aliases: Vec<String>,
    /// Only an LMS's own number, which may match by chance, ties the work to its row of the roster.
    pub unconfirmed: bool,
    pub late: bool,
    pub absent: bool,
    /// The time of handing in is written so that it sorts as text.
    pub submitted: Option<String>,
    /// This is the time with its zone, where the download gives more than `submitted` holds.
    pub timestamp: Option<String>,
    /// The LMS would take the student's feedback under any of these names.
    pub return_as: Vec<String>,
    pub notes: Vec<String>,
    /// The attempts before this one are listed from the first.
    pub earlier: Vec<Submission>,
    pub(super) files: Vec<SubmittedFile>,
}

impl Submission {
    /// Lists when each attempt was handed in, as far as that is known. The latest comes last.
    pub fn times(&self) -> Vec<String> {
        // In an LMS's download, a `timestamp.txt` is only something that the student handed in.
        let is_trusted = matches!(self.lms, None | Some(Lms::Nbgrader | Lms::Gradescope));
        let time = |attempt: &Self| {
            attempt.timestamp.clone().filter(|_| is_trusted).or(attempt.submitted.clone())
        };
        self.earlier.iter().chain([self]).filter_map(time).collect()
    }
}

#[derive(Clone, Default)]
pub struct Class {
    /// The submissions are sorted by id.
    pub submissions: Vec<Submission>,
    /// Lists the systems whose ways of naming files were recognised.
    pub systems: Vec<Lms>,
    pub notes: Vec<String>,
}
