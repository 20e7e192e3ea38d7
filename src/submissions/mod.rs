//! Finds who handed in what, in a folder or in an LMS's download.

mod archive;
mod documents;
mod file;
mod layout;
mod lms;
mod notebook;
mod roster;
mod script;
mod submission;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use documents::{SubmittedFiles, open_one, open_text};
pub use roster::Roster;
pub use submission::{Class, Submission};

use crate::files;
use crate::model::{Error, Result, text};
use file::{LARGEST_MB, SubmittedFile};

/// Holds each file that was found as a part of a submission, before a student's parts are joined.
#[derive(Clone)]
pub struct Uploads(Vec<Submission>);

/// Lists the files under `paths`, each of which is a folder of submissions, a download, or one
/// student's file. The `reports` folder is nobody's, even if it is inside one of them.
pub fn find(paths: &[PathBuf], reports: &Path) -> Result<Uploads> {
    let mut parts = Vec::new();
    for path in paths {
        parts.extend(parts_in(path, reports)?);
    }
    if parts.is_empty() {
        let shown = text::list(paths.iter().map(|path| path.display()));
        return Err(Error::Input(format!(
            "{shown}: no submissions found. Put one .py or .ipynb file, or one folder, for each \
             student there, or name the zip from your LMS."
        )));
    }
    Ok(Uploads(parts))
}

impl Uploads {
    /// Keeps each student's latest attempt.
    pub fn class(self) -> Class {
        let mut systems = Vec::new();
        for part in &self.0 {
            systems.extend(part.lms.filter(|lms| !systems.contains(lms)));
        }
        Class { submissions: self.join_by(|part| part.id.clone()), systems, notes: Vec::new() }
    }

    /// Keeps every attempt, in the order of handing in where that is known.
    pub fn attempts(self) -> Vec<Submission> {
        self.join_by(|part| (part.submitted.clone(), part.id.clone()))
    }

    fn join_by<K: Ord>(self, key: impl Fn(&Submission) -> K) -> Vec<Submission> {
        let mut groups: BTreeMap<K, Vec<Submission>> = BTreeMap::new();
        for part in self.0 {
            groups.entry(key(&part)).or_default().push(part);
        }
        groups.into_values().filter_map(latest).collect()
    }
}

fn parts_in(path: &Path, reports: &Path) -> Result<Vec<Submission>> {
    let unreadable = |cause| Error::unreadable(path, &cause);
    if path.is_dir() {
        return Ok(layout::identify(file::walk(path, reports).map_err(unreadable)?, false));
    }
    let entry = match path.as_os_str() == "-" {
        true => SubmittedFile::in_memory("stdin.py", files::read_file(path, LARGEST_MB)?),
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
