//! Runs `ninehole rank`.

use indicatif::ProgressBar;

use super::class::ClassOptions;
use super::{DONE, INCOMPLETE, course_files, output};
use crate::files::Staging;
use crate::grade::{self, GrownFailure};
use crate::model::{Result, Status};
use crate::report::leaderboard::{self, public::Openness};
use crate::report::wording::GROWN_CASE;

/// Rank golf entries, shortest first, and write the leaderboard
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole rank submissions --pseudonyms")]
pub struct Args {
    #[command(flatten)]
    class: ClassOptions,
    /// Show pseudonyms in the table and on the page. The JSON and CSV say who is who
    #[arg(long)]
    pseudonyms: bool,
    /// Show the entries' code, on the leaderboard and on a page of its own
    #[arg(long)]
    reveal: bool,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let (mut course, out) = (self.class.reading.rubric.load()?, &self.class.out);
        course.strip_for_golf()?;
        let roster =
            course_files::roster(&course, self.class.reading.roster.as_deref(), &self.class.paths)?;
        let (uploads, pool) = self.class.find(&course)?;
        let (mut class, attempts) = (uploads.clone().class(), uploads.attempts());
        if !self.pseudonyms {
            class.notes.iter().for_each(|note| output::warn(note));
        } else if !class.notes.is_empty() {
            output::warn(
                "it is unclear whose some files are. Run this without --pseudonyms to see",
            );
        }
        roster.iter().for_each(|roster| roster.apply(&mut class));
        let sheets = Vec::from_iter(roster.map(|roster| roster.path().to_owned()));
        let claim = |inputs: &_| Staging::open(out, leaderboard::FILES, inputs);
        let stamp = grade::Stamp::start(&pool);
        let (mut run, staging) = self.class.start(course, pool, &sheets, claim)?;
        run.cache = grade::Cache::in_folder(out.join(".cache"), true, stamp);

        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(std::time::Duration::from_millis(200));
        let board = grade::rank(&run, &class.submissions, &attempts, &|doing| {
            spinner.set_message(doing.to_owned())
        });
        spinner.finish_and_clear();
        let (board, grown) = board?;
        for GrownFailure { question, reason, entries, is_disputed } in grown {
            let how_many =
                if entries == 1 { "1 entry".into() } else { format!("{entries} entries") };
            output::warn(&match is_disputed {
                true => format!(
                    "{question}: most entries fail a grown case, so none was demoted by it; one {reason}. If that is within the question, add it to cases/"
                ),
                false => format!(
                    "{question}: {how_many} lost a place, of which one {reason}; {GROWN_CASE}"
                ),
            });
        }

        let openness = Openness { pseudonyms: self.pseudonyms, code: self.reveal, demotions: true };
        leaderboard::write_all(&board, openness, staging)?;
        output::print(&leaderboard::table(&board, self.pseudonyms))?;
        output::note(&format!("to project it, open {}", out.join("leaderboard.html").display()));
        if self.reveal {
            output::note(&format!("for the code, open {}", out.join("reveal.html").display()));
        }
        let rejected = board.questions.iter().flat_map(|hole| &hole.rejected);
        let ungraded: Vec<_> = rejected.filter(|entry| entry.status == Status::Ungraded).collect();
        for entry in &ungraded {
            // A reason can hold a file's name.
            let reason = if self.pseudonyms { "leaderboard.json says why" } else { &entry.reason };
            let golfer = leaderboard::label(&entry.golfer, self.pseudonyms);
            output::warn(&format!("an entry of {golfer} was not judged: {reason}"));
        }
        Ok(if ungraded.is_empty() { DONE } else { INCOMPLETE })
    }
}
