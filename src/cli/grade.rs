//! Runs `ninehole grade`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::class::ClassOptions;
use super::roster_and_overrides::RosterAndOverrides;
use super::{DONE, INCOMPLETE, output};
use crate::model::{Result, text};
use crate::{grade, report, submissions};

/// Grade a class and write its reports
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole grade ~/Downloads/submissions.zip --out reports")]
pub struct Args {
    #[command(flatten)]
    class: ClassOptions,
    /// A CSV list of the class, to add absent students and other ids [default: roster.csv]
    #[arg(long, value_name = "F")]
    roster: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let (course, out) = (self.class.rubric.load()?, &self.class.out);
        if course.rubric.practice {
            output::warn(
                "this is a practice rubric, so the cases are public and the marks are not safe",
            );
        }
        let by_hand = RosterAndOverrides::read(&course, self.roster.as_deref())?;
        let mut class = submissions::find(&self.class.paths, out)?.class();
        by_hand.add_roster(&mut class);
        for system in &class.systems {
            output::note(&format!("reading the files as {system:?} names them"));
        }
        let (run, staging) = self.class.start(course, &by_hand.files, report::FILES)?;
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
        by_hand.set_marks(&mut results, out)?;

        report::write_all(&results, staging)?;
        results.notes.iter().for_each(|note| output::warn(note));
        output::print(&report::table::render(&results))?;
        output::note(&format!("for the full report, open {}", out.join("index.html").display()));
        let ungraded = results.students.iter().filter(|student| student.total.is_none()).count();
        if ungraded > 0 {
            let students = text::count(ungraded, "student");
            output::warn(&format!("{students} left without a mark; each reason says what to do"));
        }
        Ok(if ungraded > 0 { INCOMPLETE } else { DONE })
    }
}
