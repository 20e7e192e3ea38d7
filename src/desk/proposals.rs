//! Holds the cases that `grow` proposes, and adds them to the course or takes them back.

use std::path::PathBuf;

use crate::files;
use crate::grade::Pool;
use crate::grade::grow::{self, Entry};
use crate::model::{Error, Result};
use crate::rubric::Course;
use crate::submissions::Submission;
use crate::suite::{Suite, teacher_cases};

#[derive(Default)]
pub struct Proposals {
    pub list: Vec<Proposal>,
    /// These say what was tried for each question, and what went wrong.
    pub notes: Vec<String>,
}

pub struct Proposal {
    pub question: usize,
    pub entry: Entry,
    /// Once it is accepted, these files hold it, with this fingerprint.
    pub saved: Option<(Vec<PathBuf>, String)>,
}

impl Proposals {
    pub fn grow(pool: &Pool, course: &Course, class: &[Submission]) -> Result<Self> {
        let mut all = Self::default();
        for (question, asked) in
            course.rubric.questions.iter().enumerate().filter(|(_, it)| it.can_grow())
        {
            let (suite, _) = Suite::secret(&pool.context, course, asked)?;
            match grow::listing(pool, &suite, class, course.rubric.seed()) {
                Ok(listing) => {
                    all.notes.extend([listing.summary].into_iter().chain(listing.warnings));
                    all.list.extend(listing.cases.into_iter().map(|entry| Proposal {
                        question,
                        entry,
                        saved: None,
                    }));
                }
                Err(error) => all.notes.push(format!("{error}.")),
            }
        }
        Ok(all)
    }
}

impl Proposal {
    /// Saves the case, or deletes it again if it was saved here and has not been edited.
    pub fn toggle(&mut self, course: &Course) -> Result<()> {
        let Some((paths, fingerprint)) = &self.saved else { return self.accept(course) };
        if files::fingerprint_of(paths) != *fingerprint {
            let cause = "The case's file has been changed since, so it was left alone. Delete it from cases/ yourself.";
            return Err(Error::Input(cause.into()));
        }
        for path in paths {
            std::fs::remove_file(path).map_err(|cause| Error::unwritable(path, &cause))?;
        }
        self.saved = None;
        Ok(())
    }

    fn accept(&mut self, course: &Course) -> Result<()> {
        let listed = || files::files_at(&[teacher_cases::folder(course)]);
        let (before, asked) = (listed(), &course.rubric.questions[self.question]);
        teacher_cases::save_grown(course, asked, std::slice::from_ref(&self.entry.case))?;
        let new = Vec::from_iter(listed().into_iter().filter(|path| !before.contains(path)));
        let fingerprint = files::fingerprint_of(&new);
        self.saved = Some((new, fingerprint));
        Ok(())
    }
}
