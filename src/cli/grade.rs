//! Runs `ninehole grade`.

use super::class::ClassOptions;
use super::grading::{Grading, Saving};
use super::{DONE, INCOMPLETE, output};
use crate::grade::GradedClass;
use crate::model::{Answer, Result, Results, text};
use crate::report::{self, changes};

/// After a run, the terminal shows this many of its changes.
const CHANGES_SHOWN: usize = 20;

/// Grade a class and write its reports
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole grade ~/Downloads/submissions.zip --out reports")]
pub struct Args {
    #[command(flatten)]
    class: ClassOptions,
    /// Only print which marks would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let saving = if self.dry_run { Saving::Nothing } else { Saving::Reports };
        let Grading { class, advice, writer } = self.class.grade(saving)?;
        let GradedClass { course, automatic: mut results, mut adjustments, .. } = class;
        let changes = adjustments.apply(&course.rubric, &mut results)?;
        writer.map(|writer| writer.write(&adjustments, &results, changes.as_ref())).transpose()?;
        results.notes.iter().for_each(|note| output::warn(note));
        let out = &self.class.out;
        if self.dry_run {
            let first =
                || format!("There are no earlier results in {} to change.\n", out.display());
            output::print(&changes.map_or_else(first, |changes| changes.table(usize::MAX)))?;
            output::note("this was a dry run, so nothing was written");
            return Ok(tell_of_waiting(&results));
        }
        output::print(&report::table::render(&results))?;
        if let Some(changes) = changes.filter(|changes| !changes.list.is_empty()) {
            output::print(&format!("\n{}", changes.table(CHANGES_SHOWN)))?;
            output::note(&format!("every change is in {}", out.join(changes::FILE).display()));
        }
        output::note(&format!("for the full report, open {}", out.join("index.html").display()));
        advice.iter().for_each(|note| output::note(note));
        Ok(tell_of_waiting(&results))
    }
}

/// Says how many students have no total yet, and gives the exit code.
fn tell_of_waiting(results: &Results) -> u8 {
    let waiting = |is_for_teacher: bool| {
        let waits = |it: &Answer| it.mark().is_none() && it.awaits_hand_mark() == is_for_teacher;
        results.students.iter().filter(|student| student.answers.iter().any(waits)).count()
    };
    let (stuck, unmarked) = (waiting(false), waiting(true));
    if unmarked > 0 {
        let students = text::count(unmarked, "student");
        output::note(&format!(
            "{students} with answers for you to mark, in `ninehole review` or overrides.csv"
        ));
    }
    if stuck > 0 {
        let students = text::count(stuck, "student");
        output::warn(&format!(
            "{students} left without a mark; each reason or flag says what to do"
        ));
    }
    if stuck > 0 { INCOMPLETE } else { DONE }
}
