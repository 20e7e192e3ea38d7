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
    pub late: bool,
    pub absent: bool,
    /// The time of handing in is written so that it sorts as text.
    pub submitted: Option<String>,
    pub notes: Vec<String>,
    /// The attempts before this one are listed from the first.
    pub earlier: Vec<Submission>,
    pub(super) files: Vec<SubmittedFile>,
}

#[derive(Default)]
pub struct Class {
    /// The submissions are sorted by id.
    pub submissions: Vec<Submission>,
    /// Lists the systems whose ways of naming files were recognised.
    pub systems: Vec<Lms>,
    pub notes: Vec<String>,
}
