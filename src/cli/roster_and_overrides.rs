//! Reads the files in which a teacher steps in: the roster and the overrides.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files;
use crate::model::{Error, Result, Results};
use crate::report;
use crate::rubric::Course;
use crate::score::overrides::{OverrideLock, Overrides};
use crate::submissions::{Class, Roster};

const LOCK_FORMAT: u32 = 1;

/// Finds the course's file of this name, in any letter case and under the endings that Windows adds.
fn beside_rubric(course: &Course, name: &str) -> Option<PathBuf> {
    let listed = std::fs::read_dir(&course.folder).into_iter().flatten().flatten();
    let named = |path: &PathBuf| {
        let found = path.file_name().map(|found| found.to_string_lossy().to_lowercase());
        let ending = found.as_ref().and_then(|found| found.strip_prefix(name));
        ending.is_some_and(|end| [".csv", ".tsv", ".csv.txt", ".csv.csv", ".xlsx"].contains(&end))
    };
    let mut found: Vec<PathBuf> = listed.map(|entry| entry.path()).filter(named).collect();
    // A workbook alone is refused when read, rather than passed over in silence.
    found.sort_by_key(|path| (path.extension().is_some_and(|end| end == "xlsx"), path.clone()));
    found.first().map(|path| path.strip_prefix(".").unwrap_or(path).to_owned())
}

pub struct RosterAndOverrides {
    /// These files were read.
    pub files: Vec<PathBuf>,
    roster: Option<Roster>,
    overrides: Option<Overrides>,
    lock: OverrideLock,
    lock_path: PathBuf,
}

impl RosterAndOverrides {
    /// Reads everything before any grading, so that a mistake costs no time.
    pub fn read(course: &Course, roster: Option<&Path>) -> Result<Self> {
        let roster = roster.map(Path::to_owned).or(beside_rubric(course, "roster"));
        let overrides = beside_rubric(course, "overrides");
        let lock_path = course.folder.join("overrides.lock");
        let mut lock = OverrideLock { format: LOCK_FORMAT, ..OverrideLock::default() };
        if overrides.is_some() && lock_path.exists() {
            let stored = serde_json::from_str(&files::decode(&files::read_file(&lock_path, 64)?));
            let cause =
                "is damaged, or from a later ninehole. Delete it to confirm every override.";
            let stored = stored.ok().filter(|stored: &OverrideLock| stored.format == LOCK_FORMAT);
            lock = stored.ok_or_else(|| Error::in_file(&lock_path, cause))?;
        }
        let read_overrides = |path| Overrides::read(path, &course.rubric);
        Ok(Self {
            roster: roster.as_deref().map(Roster::read).transpose()?,
            overrides: overrides.as_deref().map(read_overrides).transpose()?,
            files: roster.into_iter().chain(overrides).collect(),
            lock,
            lock_path,
        })
    }

    pub fn add_roster(&self, class: &mut Class) {
        self.roster.iter().for_each(|roster| roster.apply(class));
    }

    /// `reports` is the folder that still holds the last run's results.
    pub fn set_marks(mut self, results: &mut Results, reports: &Path) -> Result<()> {
        let Some(overrides) = self.overrides else { return Ok(()) };
        let known = self.lock.submissions.len();
        // A first run has no results to look back at.
        let previous = last_submissions(reports).unwrap_or_default();
        overrides.apply(results, &mut self.lock, &previous, report::wording::flag);
        if self.lock.submissions.len() > known {
            files::overwrite(&self.lock_path, report::json::to_string(&self.lock).as_bytes())?;
        }
        Ok(())
    }
}

fn last_submissions(reports: &Path) -> Option<BTreeMap<String, Option<String>>> {
    #[derive(serde::Deserialize)]
    struct Last {
        students: Vec<Student>,
    }
    #[derive(serde::Deserialize)]
    struct Student {
        id: String,
        submission: Option<String>,
    }
    let file = std::io::BufReader::new(std::fs::File::open(reports.join("results.json")).ok()?);
    let last: Last = serde_json::from_reader(file).ok()?;
    Some(last.students.into_iter().map(|student| (student.id, student.submission)).collect())
}
