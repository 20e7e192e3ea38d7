//! Remembers what the reports were made from, so that later commands read the same class, and can tell
//! when the reports are out of date. It is kept with the cache, and nothing is lost without it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::output;
use crate::files;
use crate::submissions::Layout;

const NAME: &str = ".cache/last-run.json";

#[derive(Deserialize, Serialize)]
pub struct LastRun {
    /// All paths are as they were typed, so they hold only where this one still names the reports.
    pub reports: PathBuf,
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
        stored.filter(|run: &Self| run.reports == reports)
    }

    pub fn save(&self) {
        let _ =
            serde_json::to_vec(self).map(|json| files::overwrite(&self.reports.join(NAME), &json));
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
