//! Remembers what the reports were made from, so that later commands read the same class, and can tell
//! when the reports are out of date. It is kept with the cache, and nothing is lost without it.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::output;
use crate::files;
use crate::submissions::Layout;

const NAME: &str = ".cache/last-run.json";

#[derive(Deserialize, Serialize)]
pub struct LastRun {
    /// All paths are as they were typed in this folder. It is given from the reports' own, if they are
    /// within it, so that a course can be moved.
    pub typed_in: PathBuf,
    pub paths: Vec<PathBuf>,
    pub layout: Option<Layout>,
    pub roster: Option<PathBuf>,
    /// These files and folders of the course decide marks, and had this fingerprint.
    pub course_files: Vec<PathBuf>,
    pub fingerprint: String,
}

impl LastRun {
    pub fn read(reports: &Path) -> Option<Self> {
        let stored = serde_json::from_slice(&std::fs::read(reports.join(NAME)).ok()?).ok();
        let here = Path::new(".").canonicalize().ok();
        stored.filter(|run: &Self| reports.join(&run.typed_in).canonicalize().ok() == here)
    }

    /// Gives the way from the reports' folder to the current one.
    pub fn way_back(reports: &Path) -> PathBuf {
        match reports.components().all(|step| matches!(step, Component::Normal(_))) {
            true => reports.iter().map(|_| "..").collect(),
            false => std::env::current_dir().unwrap_or_default(),
        }
    }

    pub fn save(&self, reports: &Path) {
        let _ = serde_json::to_vec(self).map(|json| files::overwrite(&reports.join(NAME), &json));
    }
}

/// Warns if marks were given, or the course was changed, after the reports were written.
pub fn warn_if_outdated(reports: &Path) {
    if LastRun::read(reports)
        .is_some_and(|run| files::fingerprint_of(&run.course_files) != run.fingerprint)
    {
        output::warn(
            "the hand marks, extensions, cases or rubric have changed since these results were written, so this export lacks those changes. Grade again, and export again",
        );
    }
}
