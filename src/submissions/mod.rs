//! Finds who handed in what, in a folder or in an LMS's download.

mod archive;
mod documents;
mod file;
mod items;
mod layout;
mod lms;
mod roster;
mod script;
mod submission;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use documents::{SubmittedFiles, open_one, open_text};
pub use layout::Layout;
pub use roster::Roster;
pub use submission::{Class, Submission};

use crate::files;
use crate::model::{Error, Result, text};
use file::{LARGEST_MB, SubmittedFile};
use layout::Detective;

/// Holds each file that was found as a part of a submission, before a student's parts are joined.
#[derive(Clone)]
pub struct Uploads {
    parts: Vec<Submission>,
    /// These say where the layout was in doubt.
    warnings: Vec<String>,
}

/// Lists the files under `paths`, each of which is a folder of submissions, a download, or one
/// student's file. The `reports` folder is nobody's, even if it is inside one of them. `answered`
/// lists the questions that some files answer, and is asked only where names leave a doubt.
pub fn find(
    paths: &[PathBuf],
    reports: &Path,
    layout: Option<Layout>,
    answered: &dyn Fn(&SubmittedFiles) -> Vec<usize>,
) -> Result<Uploads> {
    let answered = &|part: &Submission| answered(&part.open());
    let (mut parts, mut detective) = (Vec::new(), Detective { answered, warnings: Vec::new() });
    for path in paths {
        let (entries, zipped) = entries_in(path, reports)?;
        let Some(layout) = layout else {
            parts.extend(detective.identify(entries, zipped));
            continue;
        };
        let whole = path.canonicalize().unwrap_or(path.clone());
        let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        let (is_empty, found) = (entries.is_empty(), layout.read(&name, entries));
        if found.is_empty() && layout == Layout::Student {
            parts.push(Submission { id: name.into(), ..Submission::default() });
        } else if found.is_empty() && !is_empty {
            return Err(Error::in_file(path, "has no name that fits --layout. Choose another."));
        }
        parts.extend(found);
    }
    if parts.is_empty() {
        let shown = text::list(paths.iter().map(|path| path.display()));
        return Err(Error::Input(format!(
            "{shown}: no submissions found. Put one .py or .ipynb file, or one folder, for each \
             student there, or name the zip from your LMS."
        )));
    }
    Ok(Uploads { parts, warnings: detective.warnings })
}

impl Uploads {
    /// Gives each student one submission, which is their latest attempt.
    pub fn class(mut self) -> Class {
        let (mut systems, notes) = (Vec::new(), std::mem::take(&mut self.warnings));
        for part in &self.parts {
            systems.extend(part.lms.filter(|lms| !systems.contains(lms)));
        }
        Class { submissions: self.join_by(|part| part.id.clone()), systems, notes }
    }

    /// Keeps every attempt, in the order of handing in where that is known.
    pub fn attempts(self) -> Vec<Submission> {
        self.join_by(|part| (part.submitted.clone(), part.id.clone()))
    }

    fn join_by<K: Ord>(self, key: impl Fn(&Submission) -> K) -> Vec<Submission> {
        let mut groups: BTreeMap<K, Vec<Submission>> = BTreeMap::new();
        for part in self.parts {
            groups.entry(key(&part)).or_default().push(part);
        }
        groups.into_values().filter_map(latest).collect()
    }
}

/// Lists the files at `path`, and says whether they are in a zip.
fn entries_in(path: &Path, reports: &Path) -> Result<(Vec<SubmittedFile>, bool)> {
    let unreadable = |cause| Error::unreadable(path, &cause);
    if path.is_dir() {
        let mut entries = file::walk(path).map_err(unreadable)?;
        leave_out_reports(&mut entries, path, reports)?;
        return Ok((entries, false));
    }
    let entry = match path.as_os_str() == "-" {
        true => SubmittedFile::in_memory("stdin.py", files::read_file(path, LARGEST_MB)?),
        false => SubmittedFile::on_disk(path).map_err(unreadable)?,
    };
    if !entry.is_zip() {
        return Ok((vec![entry], false));
    }
    let entries = archive::download(&entry).map_err(|refusal| {
        Error::in_file(path, format!("{}. Download it again, or unzip it.", refusal.cause))
    })?;
    Ok((entries, true))
}

/// Drops the entries of the folder `root` that are in the folder for the reports. It must hold no code.
fn leave_out_reports(entries: &mut Vec<SubmittedFile>, root: &Path, reports: &Path) -> Result<()> {
    let (Ok(root), Ok(real)) = (root.canonicalize(), reports.canonicalize()) else { return Ok(()) };
    let Ok(below) = real.strip_prefix(root) else { return Ok(()) };
    let below = Vec::from_iter(below.iter().map(file::label));
    let mut inside = entries.extract_if(.., |entry| entry.path.starts_with(&below));
    match below.is_empty() || inside.any(|entry| entry.is_code() || entry.is_zip()) {
        true => Err(Error::in_file(reports, "holds submissions. Choose another --out.")),
        false => Ok(()),
    }
}

/// Joins the parts of each of one student's attempts, and gives the latest.
fn latest(mut parts: Vec<Submission>) -> Option<Submission> {
    parts.sort_by(|a, b| a.submitted.cmp(&b.submitted));
    // Unless every attempt has a date, none can be set aside.
    let undated = parts.first()?.submitted.is_none();
    let attempts = parts.chunk_by(|a, b| undated || a.submitted == b.submitted);
    let mut earlier = Vec::from_iter(attempts.filter_map(joined));
    let mut whole = earlier.pop()?;
    if let Some(when) = whole.submitted.as_ref().filter(|_| !earlier.is_empty()) {
        whole.notes.push(format!("the latest of {} attempts is from {when}", earlier.len() + 1));
    }
    Some(Submission { earlier, ..whole })
}

fn joined(parts: &[Submission]) -> Option<Submission> {
    let (last, others) = parts.split_last()?;
    let mut whole = last.clone();
    for part in others.iter().cloned() {
        whole.late |= part.late;
        // A student can add a timestamp of their own, so the latest one counts.
        whole.timestamp = whole.timestamp.max(part.timestamp);
        whole.return_as.extend(part.return_as);
        whole.name = whole.name.or(part.name);
        whole.notes.extend(part.notes);
        whole.files.extend(part.files);
    }
    whole.notes.dedup();
    whole.return_as.sort();
    whole.return_as.dedup();
    Some(whole)
}
