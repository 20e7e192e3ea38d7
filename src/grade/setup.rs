//! Proves that a right answer can pass here, before any student's is judged.

use super::failure::Rerun;
use crate::model::{GraderError, Status};
use crate::problems::{Context, PrivateFile};
use crate::report::stored;
use crate::suite::counterexample::Attempt;
use crate::suite::{Suite, known};

/// Runs a known-good answer, which also imports the course's modules.
pub fn prove_setup(context: &Context, suite: &Suite) -> Result<(), GraderError> {
    let mut job = known::baseline(context, suite)?;
    job.source.extend(suite.modules.keys().map(|name| format!("__import__('{name}')\n")));
    let judged = suite.run(context, &job)?;
    if judged.all_pass() {
        return Ok(());
    }
    let attempt = Attempt { context, suite, job: &job };
    let failed = Rerun { attempt, places: &[], siblings: &[] }.verdict(&judged)?;
    let next_step: String = match (failed.status(), suite.question.private_files.first()) {
        (Status::Timeout | Status::Memory, _) => "Raise `limits` in the rubric".into(),
        (_, Some(PrivateFile { key, .. })) => format!(
            "Make sure that the {key} gives the same result each time, and that its judge accepts that as plain data"
        ),
        _ if !suite.modules.is_empty() => "Check the rubric's `modules`".into(),
        _ => "Run `ninehole doctor`".into(),
    };
    let (id, reason) = (&suite.question.id, stored::reason(&failed));
    let cause = format!("a known-good answer to {id} fails here: it {reason}");
    Err(GraderError::new(cause).with_next_step(next_step))
}
