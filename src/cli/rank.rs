//! `ninehole rank`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::by_hand::RosterAndOverrides;
use super::options::{self, PythonOption, RubricOption};
use super::{DONE, INCOMPLETE, output, sandbox};
use crate::files::Staging;
use crate::grade::{Cache, rank};
use crate::model::{Question, Result, Status, text};
use crate::report::leaderboard::{self, public::Openness};
use crate::score::ranking;
use crate::submissions;

/// Rank golf entries, shortest first, and write the leaderboard
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole rank submissions --pseudonyms")]
pub struct Args {
    /// Folders of entries, LMS downloads, or single files
    #[arg(value_name = "PATH", default_value = "submissions")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rubric: RubricOption,
    /// The folder for the leaderboard
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Show pseudonyms in the table and on the page. The JSON and CSV say who is who
    #[arg(long)]
    pseudonyms: bool,
    /// Put the entries' code on the page
    #[arg(long)]
    reveal: bool,
    /// How many entries run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
    /// Go on even if entries cannot be kept away from your files
    #[arg(long)]
    no_sandbox: bool,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let uploads = submissions::find(&self.paths, &self.out)?;
        let mut attempts = uploads.clone().attempts();
        let (by_hand, mut class) = (RosterAndOverrides::read(&course, None)?, uploads.class());
        by_hand.add_roster(&mut class);
        for attempt in &mut attempts {
            let student = class.submissions.iter().find(|student| student.id == attempt.id);
            attempt.name = student.and_then(|student| student.name.clone());
        }
        let mut pool = self.python.pool(self.jobs)?;
        let questions = Vec::from_iter(course.rubric.questions.iter().map(Question::for_golf));
        let tasks = options::tasks(&course, &questions, &pool)?;
        let staging = Staging::open(&self.out)?;
        let private = [&self.paths[..], &by_hand.files, std::slice::from_ref(&self.out)].concat();
        sandbox::insist(&pool.lane.runner, &course, &private, self.no_sandbox)?;

        let cache =
            Cache::in_folder(self.out.join(".cache"), &pool.interpreter, &pool.lane.runner.host()?);
        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(std::time::Duration::from_millis(200));
        let hole = |task: &crate::grade::Task| {
            let progress =
                |doing: &str| spinner.set_message(format!("{}: {doing}", task.question.id));
            rank(&mut pool, &course.rubric, task, &attempts, &cache, &progress)
        };
        let holes: std::result::Result<Vec<_>, _> = tasks.iter().map(hole).collect();
        spinner.finish_and_clear();
        let board = ranking::leaderboard(&course.rubric.title, holes?);

        let openness = Openness { pseudonyms: self.pseudonyms, code: self.reveal, demotions: true };
        leaderboard::write_all(&board, openness, staging)?;
        output::print(&leaderboard::table(&board, self.pseudonyms))?;
        output::note(&format!(
            "to project it, open {}",
            self.out.join("leaderboard.html").display()
        ));
        let rejected = board.questions.iter().flat_map(|hole| &hole.rejected);
        let ungraded: Vec<_> = rejected.filter(|entry| entry.status == Status::Ungraded).collect();
        for entry in &ungraded {
            output::warn(&format!(
                "an entry of {} was not judged: {}",
                text::one_line(&entry.golfer.id, 60),
                entry.reason
            ));
        }
        Ok(if ungraded.is_empty() { DONE } else { INCOMPLETE })
    }
}
