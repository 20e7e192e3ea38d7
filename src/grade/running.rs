//! Finds the code by which a student passes a question, so that it can be run on further cases.

use super::plans::{self, PlanRunner};
use super::{Cache, document, helpers::Helpers, sections, student};
use crate::model::{GraderError, Place, Verdict, text};
use crate::problems::Context;
use crate::runner::Job;
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;

pub struct Passing {
    pub job: Job,
    /// Each line of the job's source is at this place in the student's file.
    pub places: Vec<Place>,
}

/// Gives the verdict, and the code if that is correct.
pub fn passing(
    context: &Context,
    suite: &Suite,
    files: &SubmittedFiles,
) -> Result<(Verdict, Option<Passing>), GraderError> {
    let mut chosen = files.documents.first();
    if files.documents.len() != 1 || suite.question.is_marked_by_hand() {
        let verdict = student::grade_question(context, suite, &Cache::default(), files);
        chosen = files.documents.iter().find(|file| Some(&file.name) == verdict.file.as_ref());
        if !verdict.is_correct() {
            return Ok((verdict, None));
        }
    }
    let chosen = chosen.ok_or(GraderError::new("the answer went missing"))?;
    let helpers = &Helpers::new(&suite.question, chosen, &files.documents);
    let (runner, chosen) =
        (PlanRunner { context, suite, helpers }, &*sections::view(&suite.question, chosen));
    let (verdict, plan) = context.retrying(|| document::grade(runner, chosen))?;
    let verdict = Verdict { file: Some(text::one_line(&chosen.name, 200)), ..verdict };
    let plan = plan.filter(|_| verdict.is_correct());
    Ok((
        verdict,
        plan.map(|plan| Passing { job: plans::job(suite, &plan, chosen), places: plan.places }),
    ))
}
