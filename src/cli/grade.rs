//! Runs `ninehole grade`.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::class::ClassOptions;
use super::hand_marks::HandMarks;
use super::{DONE, INCOMPLETE, course_files, output};
use crate::model::{Answer, Result, Status, text};
use crate::submissions::Roster;
use crate::{grade, report};

/// Grade a class and write its reports
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole grade ~/Downloads/submissions.zip --out reports")]
pub struct Args {
    #[command(flatten)]
    class: ClassOptions,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let (course, out) = (self.class.reading.rubric.load()?, &self.class.out);
        if course.rubric.practice {
            output::warn(
                "this is a practice rubric, so the cases are public and the marks are not safe",
            );
        }
        let roster = course_files::roster(&course, self.class.reading.roster.as_deref())?;
        let overrides = HandMarks::read(&course)?;
        let (uploads, pool) = self.class.find(&course)?;
        let mut class = uploads.class();
        roster.iter().for_each(|roster| roster.apply(&mut class));
        for system in &class.systems {
            output::note(&format!("reading the files as {system:?} names them"));
        }
        let sheets = roster.iter().map(Roster::path).chain(overrides.iter().map(HandMarks::path));
        let sheets = Vec::from_iter(sheets.map(Path::to_owned));
        let (run, staging) = self.class.start(course, pool, &sheets, report::FILES)?;
        for error in run.suites.iter().filter_map(|suite| suite.ensure_built().err()) {
            output::warn(&format!("{error}."));
        }

        let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::new(class.submissions.len() as u64);
        bar.set_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.tick();
        let results = grade::results(&run, class, &|| bar.inc(1));
        bar.finish_and_clear();
        let mut results = results?;
        overrides.map(|overrides| overrides.apply(&mut results, out)).transpose()?;

        report::write_all(&results, staging)?;
        results.notes.iter().for_each(|note| output::warn(note));
        output::print(&report::table::render(&results))?;
        output::note(&format!("for the full report, open {}", out.join("index.html").display()));
        for suite in run.suites.iter().filter(|suite| suite.is_thin(&run.course)) {
            let (id, cases) = (&suite.question.id, text::count(suite.cases.len(), "case"));
            output::note(&format!(
                "{id} has only {cases}, so wrong answers may pass; `ninehole grow` proposes more"
            ));
        }
        let waiting = |status| {
            let waits = |answer: &Answer| answer.status == status && answer.mark().is_none();
            results.students.iter().filter(|student| student.answers.iter().any(waits)).count()
        };
        let (ungraded, unmarked) = (waiting(Status::Ungraded), waiting(Status::Unmarked));
        if unmarked > 0 {
            let students = text::count(unmarked, "student");
            output::note(&format!("{students} with answers for you to mark, in overrides.csv"));
        }
        if ungraded > 0 {
            let students = text::count(ungraded, "student");
            output::warn(&format!("{students} left without a mark; each reason says what to do"));
        }
        Ok(if ungraded > 0 { INCOMPLETE } else { DONE })
    }
}
