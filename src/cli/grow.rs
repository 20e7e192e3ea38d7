//! Runs `ninehole grow`.

use std::path::PathBuf;

use indicatif::ProgressBar;

use super::class::Reading;
use super::options::{self, QuestionOption};
use super::{DONE, INCOMPLETE, course_files, output, sandbox};
use crate::grade::Pool;
use crate::grade::grow::{self, Listing};
use crate::model::{Error, Result, text};
use crate::report;
use crate::rubric::Course;
use crate::submissions::Submission;
use crate::suite::{Suite, teacher_cases};

/// Propose cases that would fail the wrong answers which pass today
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole grow submissions --save")]
pub struct Args {
    /// Folders of submissions, LMS downloads, or single files [default: submissions, if there are any]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    question: QuestionOption,
    /// Add the cases that keep to your examples to cases/
    #[arg(long)]
    save: bool,
    /// Also add the cases that are listed apart under this name
    #[arg(long, value_name = "NAME", requires = "save", value_delimiter = ',')]
    accept: Vec<String>,
    /// Print the cases as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.reading.rubric.load()?;
        let mut questions = self.question.some(&course)?;
        questions.retain(|question| question.can_grow());
        if questions.is_empty() || course.rubric.practice {
            let cause = "cases grow only for `custom` questions, and for `program` questions with a `reference`, in the teacher's own rubric";
            return Err(Error::Input(format!(
                "{cause}. For other questions, try `ninehole hunt` or `ninehole audit`."
            )));
        }
        let (class, pool) = self.class(&course)?;
        let (mut listings, mut code) = (Vec::new(), DONE);
        for suite in options::suites(&pool.context, &course, questions)? {
            let spinner =
                ProgressBar::new_spinner().with_message(format!("growing {}", suite.question.id));
            spinner.enable_steady_tick(std::time::Duration::from_millis(200));
            let listing = grow::listing(&pool, &suite, &class, course.rubric.seed());
            spinner.finish_and_clear();
            match listing {
                Ok(listing) => listings.push((suite, listing)),
                Err(error) => {
                    output::warn(&format!("{error}."));
                    code = INCOMPLETE;
                }
            }
        }
        let names = Vec::from_iter(
            listings.iter().flat_map(|(_, it)| &it.cases).filter_map(|it| it.name.as_ref()),
        );
        if let Some(unknown) = self.accept.iter().find(|name| !names.contains(name)) {
            let cause = format!("no case is listed apart as `{unknown}`, so nothing was saved");
            return Err(Error::Input(format!("{cause}. Run `ninehole grow` to see the names.")));
        }
        listings.iter().flat_map(|(_, it)| &it.warnings).for_each(|warning| output::warn(warning));
        output::print(&if self.json {
            let questions = Vec::from_iter(listings.iter().map(|(_, listing)| listing));
            report::json::to_string(&serde_json::json!({"format": 1, "questions": questions}))
        } else {
            Vec::from_iter(listings.iter().map(|(_, listing)| listing.in_words())).join("\n")
        })?;
        self.save(&course, &listings)?;
        Ok(code)
    }

    /// Finds the class. Before an exam is sat there is none.
    fn class(&self, course: &Course) -> Result<(Vec<Submission>, Pool)> {
        let usual = PathBuf::from("submissions");
        let has_any = || crate::files::files_in(&usual).is_ok_and(|files| !files.is_empty());
        let paths =
            if self.paths.is_empty() && has_any() { vec![usual] } else { self.paths.clone() };
        if paths.is_empty() {
            return Ok((Vec::new(), self.reading.pool()?));
        }
        let roster = course_files::roster(course, self.reading.roster.as_deref(), &paths)?;
        let (uploads, pool) = self.reading.find(course, &paths, "reports".as_ref())?;
        let mut class = uploads.class();
        roster.iter().for_each(|roster| roster.apply(&mut class));
        class.notes.iter().for_each(|note| output::warn(note));
        sandbox::require(&pool.context.runner, course, &paths, self.reading.no_sandbox)?;
        Ok((class.submissions, pool))
    }

    fn save(&self, course: &Course, listings: &[(Suite, Listing)]) -> Result<()> {
        for (suite, listing) in listings {
            let is_wanted =
                |it: &&grow::Entry| it.name.as_ref().is_none_or(|name| self.accept.contains(name));
            let cases =
                Vec::from_iter(listing.cases.iter().filter(is_wanted).map(|it| it.case.clone()));
            let count = text::count(cases.len(), "case");
            if self.save && !cases.is_empty() {
                let folder = teacher_cases::save_grown(course, &suite.question, &cases)?;
                output::note(&format!(
                    "saved {count} in {}; grade again to judge everybody by them",
                    folder.display()
                ));
            } else if self.save {
                output::note(&format!("nothing was saved for {}", listing.id));
            }
        }
        if !self.save && listings.iter().any(|(_, it)| !it.cases.is_empty()) {
            output::note("no mark has changed. --save keeps the cases that are like your examples");
        }
        Ok(())
    }
}
