//! Whether the guards are enough to run other people's code here.

use std::path::PathBuf;

use crate::model::{Course, Error, Isolation, Result};
use crate::platform::advice;
use crate::runner::{self, Runner};

/// What an answer could reach that it should not, and how to mend that. `others` are private
/// files and folders besides the course's own.
pub fn gap(runner: &Runner, course: &Course, others: &[PathBuf]) -> Result<Option<String>> {
    let guards = runner.host()?.guards;
    if guards.level == Isolation::None {
        return Ok(Some(advice::NO_ISOLATION.into()));
    }
    if !guards.seccomp {
        super::output::warn(advice::NO_CALL_FILTER);
    }
    let references = course
        .rubric
        .questions
        .iter()
        .filter_map(|q| Some(course.folder.join(q.reference.as_ref()?)));
    let own = course.path.iter().cloned().chain([crate::cases::folder(course)]).chain(references);
    let exposed = runner::exposed(runner, &own.chain(others.iter().cloned()).collect::<Vec<_>>())?;
    let why = advice::why_readable(guards.level);
    Ok(exposed.map(|path| format!("{}: answers could read this, since {why}", path.display())))
}

/// For commands that run other people's code.
pub fn insist(
    runner: &Runner,
    course: &Course,
    others: &[PathBuf],
    no_sandbox: bool,
) -> Result<()> {
    let Some(gap) = gap(runner, course, others)? else { return Ok(()) };
    if !no_sandbox {
        return Err(Error::Grader(format!(
            "{gap}, or pass --no-sandbox if you trust every answer."
        )));
    }
    super::output::warn(&format!("{gap}. Going on, as --no-sandbox says."));
    Ok(())
}

/// For commands that people run on their own code.
pub fn warn_of_gap(runner: &Runner, course: &Course) -> Result<()> {
    if let Some(gap) = gap(runner, course, &[])? {
        super::output::warn(&format!("{gap}. Going on; run only code that you trust."));
    }
    Ok(())
}
