//! `ninehole grade`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::by_hand::RosterAndOverrides;
use super::options::{self, PythonOption, RubricOption};
use super::{DONE, INCOMPLETE, output, sandbox};
use crate::files::Staging;
use crate::grade::{Cache, grade_class};
use crate::model::{Result, text};
use crate::report;
use crate::submissions;

/// Grade a class and write its reports
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole grade ~/Downloads/submissions.zip --out reports")]
pub struct Args {
    /// Folders of submissions, LMS downloads, or single files
    #[arg(value_name = "PATH", default_value = "submissions")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rubric: RubricOption,
    /// The folder for the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// A CSV list of the class, to add absent students and other ids [default: roster.csv]
    #[arg(long, value_name = "F")]
    roster: Option<PathBuf>,
    /// How many answers run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
    /// Go on even if answers cannot be kept away from your files
    #[arg(long)]
    no_sandbox: bool,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        if course.rubric.practice {
            output::warn(
                "this is a practice rubric, so the cases are public and the marks are not safe",
            );
        }
        let by_hand = RosterAndOverrides::read(&course, self.roster.as_deref())?;
        let mut class = submissions::find(&self.paths, &self.out)?.class();
        by_hand.add_roster(&mut class);
        for system in &class.systems {
            output::note(&format!("reading the files as {system:?} names them"));
        }
        let mut pool = self.python.pool(self.jobs)?;
        let tasks = options::tasks(&course, &course.rubric.questions, &pool)?;
        tasks
            .iter()
            .filter_map(|task| task.whole().err())
            .for_each(|fault| output::warn(&format!("{fault}.")));
        let host = pool.lane.runner.host()?;
        let staging = Staging::open(&self.out)?;
        let private = [&self.paths[..], &by_hand.files, std::slice::from_ref(&self.out)].concat();
        sandbox::insist(&pool.lane.runner, &course, &private, self.no_sandbox)?;

        let cache = Cache::in_folder(self.out.join(".cache"), &pool.interpreter, &host);
        let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}, {eta} left");
        let bar = ProgressBar::new(class.submissions.len() as u64)
            .with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.tick();
        let results = grade_class(&mut pool, &course, &tasks, class, &cache, || bar.inc(1));
        bar.finish_and_clear();
        let mut results = results?;
        by_hand.set_marks(&mut results, &self.out)?;

        report::write_all(&results, staging)?;
        results.notes.iter().for_each(|note| output::warn(note));
        output::print(&report::table::render(&results))?;
        output::note(&format!(
            "for the full report, open {}",
            self.out.join("index.html").display()
        ));
        let ungraded = results.students.iter().filter(|student| student.total.is_none()).count();
        if ungraded > 0 {
            output::warn(&format!(
                "{} left without a mark; each reason says what to do",
                text::count(ungraded, "student")
            ));
        }
        Ok(if ungraded > 0 { INCOMPLETE } else { DONE })
    }
}
