//! Makes Gradescope's autograder, and the results that it reports.

pub mod bundle;

use serde_json::{Value, json};

use super::feedback::{AnswerFeedback, StudentFeedback};
use super::letter;
use crate::model::Status;

const NOT_GRADED: &str = "This submission could not be graded, through no fault of yours. This is not a zero: please tell your teacher.";

/// Makes the content of Gradescope's `results.json`. The student's `flags` are shown only to staff.
///
/// Gradescope insists on `score` or `tests`. An answer that is ungraded has a test without a score,
/// and one that is unmarked has no maximum either, since Gradescope adds hand marks of its own.
pub fn results(feedback: &StudentFeedback, flags: &[String]) -> Value {
    let entry = |answer: &AnswerFeedback| {
        let only = (feedback.answers.len() == 1).then(|| "Length".into());
        let name = only.unwrap_or(format!("{} length", answer.question));
        let length = answer.length.filter(|_| answer.status == Status::Correct)?;
        Some(json!({ "name": name, "value": length, "order": "asc" }))
    };
    let mut tests = Vec::from_iter(feedback.answers.iter().zip(1..).map(test));
    tests.extend((!flags.is_empty()).then(|| {
        let output = flags.join("\n");
        json!({"name": "Needs a look", "output": output, "output_format": "text", "visibility": "hidden"})
    }));
    without_nulls(json!({
        "score": feedback.total,
        "output": feedback.answers.iter().any(|it| it.status == Status::Ungraded).then_some(NOT_GRADED),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
        "leaderboard": Vec::from_iter(feedback.answers.iter().filter_map(entry)),
    }))
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, it| !it.is_null()));
    object
}

fn test((answer, number): (&AnswerFeedback, usize)) -> Value {
    let is_unmarked = answer.status == Status::Unmarked;
    let has_passed = matches!(answer.status, Status::Correct | Status::Marked);
    without_nulls(json!({
        "name": answer.question,
        "number": number.to_string(),
        "score": answer.mark,
        "max_score": (!is_unmarked).then_some(answer.most),
        "status": (!is_unmarked).then_some(if has_passed { "passed" } else { "failed" }),
        "output": letter::details(answer).join("\n"),
        "output_format": "text",
        "visibility": "visible",
    }))
}
