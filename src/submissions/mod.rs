//! Finds who handed in what, in a folder or in an LMS's download.

mod archive;
mod documents;
mod entry;
mod layout;
mod lms;
mod notebook;
mod roster;
mod script;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use documents::{SubmittedFiles, open_one, open_text};
use entry::SubmittedFile;
pub use roster::Roster;

use crate::files;
use crate::model::identity::Lms;
use crate::model::{Error, Result, text};

/// One student's files, which are read only when they are graded.
#[derive(Clone, Default)]
pub struct Submission {
    pub id: String,
    pub lms: Option<Lms>,
    pub name: Option<String>,
    pub aliases: Vec<String>,
    pub late: bool,
    pub absent: bool,
    /// When, in a form that sorts.
    pub submitted: Option<String>,
    pub notes: Vec<String>,
    files: Vec<SubmittedFile>,
}

pub struct Class {
    /// In order of id.
    pub submissions: Vec<Submission>,
    /// The systems whose ways of naming files were recognised.
    pub systems: Vec<Lms>,
    pub notes: Vec<String>,
}

/// Each path is a folder of submissions, a download, or one student's file. The `reports` folder
/// is nobody's, even if it is inside one of them.
pub fn find(paths: &[PathBuf], reports: &Path) -> Result<Class> {
    let mut by_student: BTreeMap<String, Vec<Submission>> = BTreeMap::new();
    let mut systems = Vec::new();
    for part in parts(paths, reports)? {
        systems.extend(part.lms.filter(|lms| !systems.contains(lms)));
        by_student.entry(part.id.clone()).or_default().push(part);
    }
    Ok(Class {
        submissions: by_student.into_values().filter_map(latest).collect(),
        systems,
        notes: Vec::new(),
    })
}

/// As `find`, but with every attempt, in the order of handing in where that is known.
pub fn attempts(paths: &[PathBuf], reports: &Path) -> Result<Vec<Submission>> {
    let mut attempts: BTreeMap<_, Vec<Submission>> = BTreeMap::new();
    for part in parts(paths, reports)? {
        attempts.entry((part.submitted.clone(), part.id.clone())).or_default().push(part);
    }
    Ok(attempts.into_values().filter_map(latest).collect())
}

fn parts(paths: &[PathBuf], reports: &Path) -> Result<Vec<Submission>> {
    let parts = paths.iter().map(|path| parts_in(path, reports)).collect::<Result<Vec<_>>>()?;
    if parts.iter().all(Vec::is_empty) {
        let shown = text::list(paths.iter().map(|path| path.display()));
        return Err(Error::Input(format!(
            "{shown}: no submissions found. Put one .py or .ipynb file, or one folder, for each \
             student there, or name the zip from your LMS."
        )));
    }
    Ok(parts.into_iter().flatten().collect())
}

fn parts_in(path: &Path, reports: &Path) -> Result<Vec<Submission>> {
    let unreadable = |cause| Error::unreadable(path, &cause);
    if path.is_dir() {
        return Ok(layout::identify(entry::walk(path, reports).map_err(unreadable)?, false));
    }
    let entry = match path.as_os_str() == "-" {
        true => {
            SubmittedFile::in_memory("stdin.py", files::read_file(path, documents::LARGEST_MB)?)
        }
        false => SubmittedFile::on_disk(path).map_err(unreadable)?,
    };
    if !entry.is_zip() {
        return Ok(layout::identify(vec![entry], false));
    }
    let entries = archive::download(&entry).map_err(|refusal| {
        Error::in_file(path, format!("{}. Download it again, or unzip it.", refusal.cause))
    })?;
    Ok(layout::identify(entries, true))
}

/// Joins the parts of one student's latest attempt.
fn latest(mut parts: Vec<Submission>) -> Option<Submission> {
    parts.sort_by(|a, b| a.submitted.cmp(&b.submitted));
    // Unless every attempt has a date, none can be set aside.
    let undated = parts.first()?.submitted.is_none();
    let dated = |a: &Submission, b: &Submission| undated || a.submitted == b.submitted;
    let attempts = parts.chunk_by(dated).count();
    let mut whole = parts.pop()?;
    for part in parts.into_iter().filter(|part| dated(part, &whole)).collect::<Vec<_>>() {
        whole.late |= part.late;
        whole.name = whole.name.or(part.name);
        whole.notes.extend(part.notes);
        whole.files.extend(part.files);
    }
    if let Some(when) = whole.submitted.as_ref().filter(|_| attempts > 1) {
        whole.notes.push(format!("the latest of {attempts} attempts was graded, from {when}"));
    }
    whole.notes.dedup();
    Some(whole)
}
