//! Runs `ninehole rank`.

use indicatif::ProgressBar;

use super::class::ClassOptions;
use super::roster_and_overrides::RosterAndOverrides;
use super::{DONE, INCOMPLETE, output};
use crate::model::{Result, Status, text};
use crate::report::leaderboard::{self, public::Openness};
use crate::rubric::Question;
use crate::{grade, submissions};

/// Rank golf entries, shortest first, and write the leaderboard
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole rank submissions --pseudonyms")]
pub struct Args {
    #[command(flatten)]
    class: ClassOptions,
    /// Show pseudonyms in the table and on the page. The JSON and CSV say who is who
    #[arg(long)]
    pseudonyms: bool,
    /// Put the entries' code on the page
    #[arg(long)]
    reveal: bool,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let (mut course, out) = (self.class.rubric.load()?, &self.class.out);
        course.rubric.questions.iter_mut().for_each(Question::strip_for_golf);
        let uploads = submissions::find(&self.class.paths, out)?;
        let (mut class, mut attempts) = (uploads.clone().class(), uploads.attempts());
        let by_hand = RosterAndOverrides::read(&course, None)?;
        by_hand.add_roster(&mut class);
        for attempt in &mut attempts {
            let student = class.submissions.iter().find(|student| student.id == attempt.id);
            attempt.name = student.and_then(|student| student.name.clone());
        }
        let (run, staging) = self.class.start(course, &by_hand.files, leaderboard::FILES)?;

        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(std::time::Duration::from_millis(200));
        let board = grade::rank(&run, &attempts, &|doing| spinner.set_message(doing.to_owned()));
        spinner.finish_and_clear();
        let board = board?;

        let openness = Openness { pseudonyms: self.pseudonyms, code: self.reveal, demotions: true };
        leaderboard::write_all(&board, openness, staging)?;
        output::print(&leaderboard::table(&board, self.pseudonyms))?;
        output::note(&format!("to project it, open {}", out.join("leaderboard.html").display()));
        let rejected = board.questions.iter().flat_map(|hole| &hole.rejected);
        let ungraded: Vec<_> = rejected.filter(|entry| entry.status == Status::Ungraded).collect();
        for entry in &ungraded {
            let golfer = text::one_line(&entry.golfer.id, 60);
            output::warn(&format!("an entry of {golfer} was not judged: {}", entry.reason));
        }
        Ok(if ungraded.is_empty() { DONE } else { INCOMPLETE })
    }
}
