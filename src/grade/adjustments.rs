//! Reads and applies what people add to the automatic results: marks, comments and extensions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::earlier::EarlierResults;
use crate::model::{Error, Result, Results};
use crate::report::changes::Changes;
use crate::rubric::{Course, Rubric};
use crate::score::by_hand::lock::{self, OverrideLock};
use crate::score::by_hand::{self, Book, MarkSheet};
use crate::score::extensions::Extensions;
use crate::score::late;
use crate::{files, report};

/// These are the places of a course's own sheets, whether or not they exist yet.
pub struct SheetPaths {
    pub overrides: PathBuf,
    pub markers: PathBuf,
    pub extensions: PathBuf,
}

impl SheetPaths {
    /// A sheet that was not found has its usual name.
    pub fn new(course: &Course, overrides: Option<PathBuf>, extensions: Option<PathBuf>) -> Self {
        let usual =
            |name: &str| course.folder.strip_prefix(".").unwrap_or(&course.folder).join(name);
        Self {
            overrides: overrides.unwrap_or(usual("overrides.csv")),
            markers: usual(by_hand::FOLDER),
            extensions: extensions.unwrap_or(usual("extensions.csv")),
        }
    }

    pub fn all(&self) -> [PathBuf; 3] {
        [&self.overrides, &self.markers, &self.extensions].map(PathBuf::clone)
    }

    /// Lists the files that exist.
    pub fn files(&self) -> Vec<PathBuf> {
        files::files_at(&self.all())
    }
}

pub struct Adjustments {
    pub paths: SheetPaths,
    /// This is the fingerprint of the sheets as they were read.
    pub fingerprint: String,
    pub extensions: Option<Extensions>,
    sheets: Vec<Arc<MarkSheet>>,
    lock: OverrideLock,
    stored_lock: OverrideLock,
    lock_path: PathBuf,
    pub last: Option<EarlierResults>,
}

impl Adjustments {
    /// Reads everything before any grading, so that a mistake costs no time. `last` are the results of
    /// the run before, for whose code a new typed mark was made.
    pub fn read(course: &Course, paths: SheetPaths, last: Option<EarlierResults>) -> Result<Self> {
        let lock_path = course.folder.join("overrides.lock");
        let mut lock = OverrideLock { format: lock::FORMAT, ..OverrideLock::default() };
        if lock_path.exists() && !paths.files().is_empty() {
            let stored = serde_json::from_str(&files::decode(&files::read_file(&lock_path, 64)?));
            let cause =
                "is damaged, or from a later ninehole. Delete it to confirm every override.";
            let stored = stored.ok().filter(|stored: &OverrideLock| stored.format == lock::FORMAT);
            lock = stored.ok_or_else(|| Error::in_file(&lock_path, cause))?;
        }
        let (fingerprint, extensions, sheets) = Default::default();
        let stored_lock = lock.clone();
        let mut read =
            Self { paths, fingerprint, extensions, sheets, lock, stored_lock, lock_path, last };
        read.reread(&course.rubric)?;
        Ok(read)
    }

    /// Reads the sheets again if any has changed.
    pub fn reread(&mut self, rubric: &Rubric) -> Result<()> {
        let (now, SheetPaths { overrides, markers, extensions }) =
            (files::fingerprint_of(&self.paths.all()), &self.paths);
        if now == self.fingerprint {
            return Ok(());
        }
        self.sheets = MarkSheet::read_all(overrides, markers, rubric, &self.sheets)?;
        self.extensions =
            rubric.late.as_ref().map(|it| Extensions::read(extensions, it)).transpose()?;
        self.fingerprint = now;
        Ok(())
    }

    /// Sorts the marks by the answers of these automatic results.
    pub fn book(&mut self, results: &Results) -> Book {
        Book::new(self.sheets.clone(), results, &mut self.lock, self.last.as_ref())
    }

    /// Makes the final results of the automatic ones, and compares them with any earlier results.
    pub fn apply(&mut self, rubric: &Rubric, results: &mut Results) -> Result<Option<Changes>> {
        self.book(results).apply(results, report::wording::flag);
        let markers = &self.paths.markers;
        for path in self.paths.files().iter().filter(|path| path.starts_with(markers)) {
            let note = format!(
                "{} was not read, as it is no CSV file in {}",
                path.display(),
                markers.display()
            );
            results.notes.extend((!MarkSheet::is_a_markers(markers, path)).then_some(note));
        }
        if let Some((policy, extensions)) = rubric.late.as_ref().zip(self.extensions.as_ref()) {
            let (granted, warnings) = extensions.of_class(&results.students)?;
            results.notes.extend(warnings);
            late::apply(policy, &granted, results);
        } else if self.paths.extensions.exists() {
            let path = self.paths.extensions.display();
            results.notes.push(format!("{path} was not read, as the rubric has no `late`"));
        }
        Ok(self.last.as_ref().map(|last| Changes::between(last, results)))
    }

    pub fn save_lock(&self) -> Result<()> {
        let save =
            |path: &Path| files::overwrite(path, report::json::to_string(&self.lock).as_bytes());
        if self.lock == self.stored_lock { Ok(()) } else { save(&self.lock_path) }
    }
}
