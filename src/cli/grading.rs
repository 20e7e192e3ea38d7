//! Grades a class and writes its reports, for `grade` and `review`.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::class::ClassOptions;
use super::last_run::LastRun;
use super::{course_files, output};
use crate::files::{self, Staging};
use crate::grade::{self, Adjustments, Cache, GradedClass, SheetPaths, Stamp};
use crate::model::{Result, Results, text};
use crate::report::changes::Changes;
use crate::report::{self, json};
use crate::submissions::Roster;
use crate::suite::{Suite, teacher_cases};

/// This says what a run may write in the reports' folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    Nothing,
    Cache,
    Reports,
}

pub struct Grading {
    pub class: GradedClass,
    /// These notes are worth reading last.
    pub advice: Vec<String>,
    pub writer: Option<Writer>,
}

/// A writer has claimed the reports' folder.
pub struct Writer {
    staging: Staging,
    folder: PathBuf,
    run: LastRun,
}

impl Writer {
    pub fn write(
        self,
        adjustments: &Adjustments,
        results: &Results,
        changes: Option<&Changes>,
    ) -> Result<()> {
        adjustments.save_lock()?;
        report::write_all(results, changes, self.staging)?;
        self.run.save(&self.folder);
        Ok(())
    }
}

impl ClassOptions {
    pub fn grade(&self, saving: Saving) -> Result<Grading> {
        let course = self.reading.rubric.load()?;
        if course.rubric.practice {
            output::warn(
                "this is a practice rubric, so the cases are public and the marks are not safe",
            );
        }
        let roster = course_files::roster(&course, self.reading.roster.as_deref(), &self.paths)?;
        let extensions =
            course.rubric.late.as_ref().map(|_| course_files::find(&course, "extensions"));
        let overrides = course_files::find(&course, "overrides")?;
        let sheets = SheetPaths::new(&course, overrides, extensions.transpose()?.flatten());
        let mut course_files = sheets.all().to_vec();
        course_files.extend(course.path.iter().cloned().chain([teacher_cases::folder(&course)]));
        let record = LastRun {
            typed_in: LastRun::way_back(&self.out),
            paths: self.paths.clone(),
            layout: self.reading.layout,
            roster: self.reading.roster.clone(),
            fingerprint: files::fingerprint_of(&course_files),
            course_files,
        };
        let earlier = json::read_earlier(&self.out).unwrap_or_else(|error| {
            output::warn(&error.to_string());
            None
        });
        let adjustments = Adjustments::read(&course, sheets, earlier)?;

        let (uploads, pool) = self.find(&course)?;
        let mut class = uploads.class();
        roster.iter().for_each(|roster| roster.apply(&mut class));
        for system in &class.systems {
            output::note(&format!("reading the files as {system:?} names them"));
        }
        let mut private = adjustments.paths.files();
        private.extend(roster.iter().map(Roster::path).map(Path::to_owned));
        let claim = |inputs: &_| match saving {
            Saving::Nothing => Ok(None),
            Saving::Cache => Staging::open(&self.out, &[], inputs).map(|_| None),
            Saving::Reports => Staging::open(&self.out, report::FILES, inputs).map(Some),
        };
        let stamp = Stamp::start(&pool);
        let (mut run, staging) = self.start(course, pool, &private, claim)?;
        run.cache = Cache::in_folder(self.out.join(".cache"), saving != Saving::Nothing, stamp);
        for error in run.suites.iter().filter_map(|suite| suite.ensure_built().err()) {
            output::warn(&format!("{error}."));
        }

        let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::new(class.submissions.len() as u64);
        bar.set_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.tick();
        let results = grade::results(&run, &class, &|| bar.inc(1));
        bar.finish_and_clear();
        let advice = run
            .suites
            .iter()
            .filter(|suite| suite.is_thin(&run.course))
            .map(advise_growing)
            .collect();
        let (course, submissions) = (run.course, class.submissions);
        let class = GradedClass { course, submissions, automatic: results?, adjustments };
        Ok(Grading {
            class,
            advice,
            writer: staging.map(|staging| Writer {
                staging,
                folder: self.out.clone(),
                run: record,
            }),
        })
    }
}

fn advise_growing(suite: &Suite) -> String {
    let (id, cases) = (&suite.question.id, text::count(suite.cases.len(), "case"));
    format!("{id} has only {cases}, so wrong answers may pass; `ninehole grow` proposes more")
}
