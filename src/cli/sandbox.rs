//! Decides whether the guards are enough to run other people's code here.

use std::path::PathBuf;

use crate::model::{Error, Isolation, Result};
use crate::platform::advice;
use crate::rubric::Course;
use crate::runner::{self, Runner};
use crate::suite::teacher_cases;

/// Says what an answer could reach that it should not, and how to mend that. `others` are private
/// files and folders besides the course's own.
pub fn gap(runner: &Runner, course: &Course, others: &[PathBuf]) -> Result<Option<String>> {
    let guards = runner.guards()?;
    if guards.level == Isolation::None {
        return Ok(Some(advice::NO_ISOLATION.into()));
    }
    if !guards.seccomp && advice::OFFERS_EVERY_GUARD {
        super::output::warn(advice::NO_CALL_FILTER);
    }
    let questions = course.rubric.questions.iter();
    let named = questions.flat_map(|question| &question.private_files).map(|file| &file.path);
    let private = course.path.iter().chain(named).chain(others).cloned();
    let own = Vec::from_iter(private.chain([teacher_cases::folder(course)]));
    let exposed = runner::exposed(runner, &own)?;
    let why = advice::why_readable(guards.level);
    Ok(exposed.map(|path| format!("{}: answers could read this, since {why}", path.display())))
}

/// Refuses to go on without the guards, in a command that runs other people's code.
pub fn require(runner: &Runner, course: &Course, others: &[PathBuf], waived: bool) -> Result<()> {
    let Some(gap) = gap(runner, course, others)? else { return Ok(()) };
    if !waived {
        let waiver = "pass --no-sandbox if you trust every answer";
        return Err(Error::Grader(match runner.guards()?.level {
            Isolation::None => format!("{gap}.\n{}, or {waiver}.", advice::WHERE_ISOLATED),
            _ => format!("{gap}, or {waiver}."),
        }));
    }
    super::output::warn(&format!("{gap}. Going on, as --no-sandbox says."));
    Ok(())
}

/// Only warns, in a command that people run on their own code. A student's handout holds no secret, so
/// there it says nothing.
pub fn warn_of_gap(runner: &Runner, course: &Course) -> Result<()> {
    let has_secrets = course.path.is_some() && !course.rubric.practice;
    if has_secrets && let Some(gap) = gap(runner, course, &[])? {
        super::output::warn(&format!("{gap}. Going on; run only code that you trust."));
    }
    Ok(())
}
