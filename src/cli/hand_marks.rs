//! Applies the course's overrides, and keeps their lock.

use std::path::{Path, PathBuf};

use super::course_files;
use crate::model::{Error, Result, Results};
use crate::rubric::Course;
use crate::score::lock::{self, LastRun, OverrideLock};
use crate::score::overrides::Overrides;
use crate::{files, report};

pub struct HandMarks {
    overrides: Overrides,
    lock: OverrideLock,
    lock_path: PathBuf,
}

impl HandMarks {
    /// Reads everything before any grading, so that a mistake costs no time.
    pub fn read(course: &Course) -> Result<Option<Self>> {
        let Some(path) = course_files::find(course, "overrides")? else { return Ok(None) };
        let lock_path = course.folder.join("overrides.lock");
        let mut lock = OverrideLock { format: lock::FORMAT, ..OverrideLock::default() };
        if lock_path.exists() {
            let stored = serde_json::from_str(&files::decode(&files::read_file(&lock_path, 64)?));
            let cause =
                "is damaged, or from a later ninehole. Delete it to confirm every override.";
            let stored = stored.ok().filter(|stored: &OverrideLock| stored.format == lock::FORMAT);
            lock = stored.ok_or_else(|| Error::in_file(&lock_path, cause))?;
        }
        Ok(Some(Self { overrides: Overrides::read(&path, &course.rubric)?, lock, lock_path }))
    }

    pub fn path(&self) -> &Path {
        &self.overrides.path
    }

    /// `reports` is the folder that still holds the last run's results, unless this is the first.
    pub fn apply(mut self, results: &mut Results, reports: &Path) -> Result<()> {
        let before = self.lock.clone();
        let file = std::fs::File::open(reports.join("results.json")).map(std::io::BufReader::new);
        let last: Option<LastRun> = file.ok().and_then(|file| serde_json::from_reader(file).ok());
        let last = last.unwrap_or_default();
        self.overrides.apply(results, &mut self.lock, &last, report::wording::flag);
        if self.lock != before {
            files::overwrite(&self.lock_path, report::json::to_string(&self.lock).as_bytes())?;
        }
        Ok(())
    }
}
